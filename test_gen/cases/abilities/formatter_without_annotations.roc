# A formatter chooses the state of its walkers, even when its functions' inferred types leave that state open.
module []

Words := List Str implements [
        InspectFormatter {
            init,
            tag,
            tuple,
            record,
            list,
            set,
            dict,
            str: say,
            bool: unknown,
            opaque: unknown,
            function: unknown,
            u8: number,
            u16: number,
            u32: number,
            u64: number,
            u128: number,
            i8: number,
            i16: number,
            i32: number,
            i64: number,
            i128: number,
            f32: number,
            f64: number,
            dec: number,
        },
    ]

init = |{}| @Words([])
say = |word| Inspect.custom(|@Words(earlier)| @Words(List.append(earlier, word)))
number = |n| say(Num.to_str(n))
unknown = |_| say("?")
tuple = |parts| Inspect.custom(|start| List.walk(parts, start, |fmt, part| Inspect.apply(part, fmt)))
tag = |name, parts| tuple(List.prepend(parts, say(name)))
record = |fields| tuple(List.join_map(fields, |{ key, value }| [say(key), value]))

# The state is a tuple, of which each use names another part.
list = |items, walk, show|
    numbered = |(fmt, index), item| (Inspect.apply(tuple([number(index), show(item)]), fmt), index + 1)
    Inspect.custom(|start| walk(items, (start, 0u8), numbered).0)

# The state is a union, of which each use names other tags.
set = |items, walk, show|
    when walk(items, Nothing, |_, item| Last(item)) is
        Last(item) -> show(item)
        _ -> say("empty")

dict = |items, walk, show_key, show_value|
    tuple(walk(items, [], |parts, key, value| List.concat(parts, [show_key(key), show_value(value)])))

Reversed a := List a implements [Inspect { to_inspector: inspect_reversed }]

inspect_reversed = |@Reversed(items)| Inspect.list(items, List.walk_backwards, Inspect.to_inspector)

words = |value|
    @Words(all) = Inspect.inspect(value)
    Str.join_with(all, " ")

expect words([["a"], ["b", "c"]]) == "0 0 a 1 0 b 1 c"
expect words({ stack: @Reversed([1.5, 2.5]) }) == "stack 0 2.5 1 1.5"
expect words(Dict.from_list([("x", Set.from_list([Red, Green])), ("y", Set.empty({}))])) == "x Green y empty"
