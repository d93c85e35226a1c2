module []

## Types whose values can be shown: all but functions and what contains one. An opaque type that does not list it
## is shown as `<opaque>`.
Inspect implements
    to_inspector : val -> Inspector f where val implements Inspect, f implements InspectFormatter

## Shows one value to the formatter `f`.
Inspector f := (f -> f) where f implements InspectFormatter

## A fold over a collection's elements, such as `List.walk`.
ElemWalker state collection elem : collection, state, (state, elem -> state) -> state

## A fold over a collection's keys and values, such as `Dict.walk`.
KeyValWalker state collection key val : collection, state, (state, key, val -> state) -> state

## Something that values can be shown to.
InspectFormatter implements
    init : {} -> f where f implements InspectFormatter
    tag : Str, List (Inspector f) -> Inspector f where f implements InspectFormatter
    tuple : List (Inspector f) -> Inspector f where f implements InspectFormatter
    record : List { key : Str, value : Inspector f } -> Inspector f where f implements InspectFormatter
    bool : Bool -> Inspector f where f implements InspectFormatter
    str : Str -> Inspector f where f implements InspectFormatter
    list : list, ElemWalker state list elem, (elem -> Inspector f) -> Inspector f where f implements InspectFormatter
    set : set, ElemWalker state set elem, (elem -> Inspector f) -> Inspector f where f implements InspectFormatter
    dict : dict, KeyValWalker state dict key value, (key -> Inspector f), (value -> Inspector f) -> Inspector f where f implements InspectFormatter
    opaque : * -> Inspector f where f implements InspectFormatter
    function : * -> Inspector f where f implements InspectFormatter
    u8 : U8 -> Inspector f where f implements InspectFormatter
    u16 : U16 -> Inspector f where f implements InspectFormatter
    u32 : U32 -> Inspector f where f implements InspectFormatter
    u64 : U64 -> Inspector f where f implements InspectFormatter
    u128 : U128 -> Inspector f where f implements InspectFormatter
    i8 : I8 -> Inspector f where f implements InspectFormatter
    i16 : I16 -> Inspector f where f implements InspectFormatter
    i32 : I32 -> Inspector f where f implements InspectFormatter
    i64 : I64 -> Inspector f where f implements InspectFormatter
    i128 : I128 -> Inspector f where f implements InspectFormatter
    f32 : F32 -> Inspector f where f implements InspectFormatter
    f64 : F64 -> Inspector f where f implements InspectFormatter
    dec : Dec -> Inspector f where f implements InspectFormatter

custom : (f -> f) -> Inspector f where f implements InspectFormatter
custom = |show| @Inspector(show)

apply : Inspector f, f -> f where f implements InspectFormatter
apply = |@Inspector(show), formatter| show(formatter)

inspect : val -> f where val implements Inspect, f implements InspectFormatter
inspect = |value| Inspect.apply(Inspect.to_inspector(value), Inspect.init({}))

to_str : val -> Str where val implements Inspect
to_str = |value| Inspect.#append("", value)

# What derived implementations call

#append : Str, val -> Str where val implements Inspect
#append = |text, value| write(text, Inspect.to_inspector(value))

# The REPL and a failed `expect` start their text with a NUL, which no inspected value does, to be told where each string ends.
#appendStr : Str, Str -> Str
#appendStr = |text, quoted|
    escaped =
        if Str.starts_with(text, "\u(0)") then
            quoted |> Str.replace_each("\\", "\\\\") |> Str.replace_each("\"", "\\\"")
        else
            quoted
    visible =
        escaped
        |> Str.replace_each("\u(feff)", "\\u(feff)")
        |> Str.replace_each("\u(200b)", "\\u(200b)")
        |> Str.replace_each("\u(200c)", "\\u(200c)")
        |> Str.replace_each("\u(200d)", "\\u(200d)")
    text |> Str.concat("\"") |> Str.concat(visible) |> Str.concat("\"")

#appendList : Str, List a -> Str where a implements Inspect
#appendList = |text, elems| Str.concat(append_from(Str.concat(text, "["), elems, 0), "]")

append_from : Str, List a, U64 -> Str where a implements Inspect
append_from = |text, elems, index|
    if index < List.len(elems) then
        separated = if index == 0 then text else Str.concat(text, ", ")
        append_from(Inspect.#append(separated, List.#getUnsafe(elems, index)), elems, Num.add_wrap(index, 1))
    else
        text

# The formatter of `Inspect.to_str`

Text := Str
    implements [
        InspectFormatter {
            init: text_init,
            tag: text_tag,
            tuple: text_tuple,
            record: text_record,
            bool: text_bool,
            str: text_str,
            list: text_list,
            set: text_set,
            dict: text_dict,
            opaque: text_opaque,
            function: text_function,
            u8: text_number,
            u16: text_number,
            u32: text_number,
            u64: text_number,
            u128: text_number,
            i8: text_number,
            i16: text_number,
            i32: text_number,
            i64: text_number,
            i128: text_number,
            f32: text_number,
            f64: text_number,
            dec: text_number,
        },
    ]

write : Str, Inspector Text -> Str
write = |text, @Inspector(show)|
    @Text(longer) = show(@Text(text))
    longer

writing : (Str -> Str) -> Inspector Text
writing = |extend| @Inspector(|@Text(text)| @Text(extend(text)))

word : Str -> Inspector Text
word = |spelling| writing(|text| Str.concat(text, spelling))

# The text so far, and what goes before the next item.
Listing : (Str, Str)

bracketed : Str, Str, (Listing -> Listing) -> Inspector Text
bracketed = |open, close, add_items| writing(|text| Str.concat(add_items((Str.concat(text, open), "")).0, close))

add_item : Listing, Inspector Text -> Listing
add_item = |(text, separator), item| (write(Str.concat(text, separator), item), ", ")

add_pair : Listing, Inspector Text, Inspector Text -> Listing
add_pair = |listing, key, value| add_item((add_item(listing, key).0, ": "), value)

text_init : {} -> Text
text_init = |{}| @Text("")

text_tag : Str, List (Inspector Text) -> Inspector Text
text_tag = |name, payloads|
    add_payload = |(text, _), payload| add_item((text, " "), payload)
    if List.is_empty(payloads) then
        word(name)
    else
        bracketed("(${name}", ")", |listing| List.walk(payloads, listing, add_payload))

text_tuple : List (Inspector Text) -> Inspector Text
text_tuple = |parts| bracketed("(", ")", |listing| List.walk(parts, listing, add_item))

text_record : List { key : Str, value : Inspector Text } -> Inspector Text
text_record = |fields|
    bracketed("{", "}", |start| List.walk(fields, start, |listing, { key, value }| add_pair(listing, word(key), value)))

text_list : items, ElemWalker Listing items elem, (elem -> Inspector Text) -> Inspector Text
text_list = |items, walk, show|
    bracketed("[", "]", |start| walk(items, start, |listing, elem| add_item(listing, show(elem))))

text_set : items, ElemWalker Listing items elem, (elem -> Inspector Text) -> Inspector Text
text_set = |items, walk, show|
    bracketed("{", "}", |start| walk(items, start, |listing, elem| add_item(listing, show(elem))))

text_dict : items, KeyValWalker Listing items k v, (k -> Inspector Text), (v -> Inspector Text) -> Inspector Text
text_dict = |items, walk, show_key, show_value|
    add_entry = |listing, key, value| add_pair(listing, show_key(key), show_value(value))
    bracketed("{", "}", |start| walk(items, start, add_entry))

text_bool : Bool -> Inspector Text
text_bool = |condition| word(if condition then "Bool.true" else "Bool.false")

text_str : Str -> Inspector Text
text_str = |quoted| writing(|text| Inspect.#appendStr(text, quoted))

text_number : Num * -> Inspector Text
text_number = |n| word(Num.to_str(n))

text_opaque : * -> Inspector Text
text_opaque = |_| word("<opaque>")

text_function : * -> Inspector Text
text_function = |_| word("<function>")
