app [main!] { pf: platform "cli" }
# Prints a JSON tree and parses it back, by recursive descent over a list of bytes.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

generate : U64, U64, (U64 -> a) -> List a
generate = |count, first_seed, make|
    fill = |items, seed|
        if List.len(items) == count then
            items
        else
            next = next_seed(seed)
            fill(List.append(items, make(next)), next)

    fill(List.with_capacity(count), first_seed)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

Json : [Null, Boolean Bool, Number U64, Text Str, Array (List Json), Object (List (Str, Json))]

Parsed a : Result (a, List U8) [Unexpected U64]

print : Json, Str -> Str
print = |json, out|
    when json is
        Null -> Str.concat(out, "null")
        Boolean(flag) -> Str.concat(out, if flag then "true" else "false")
        Number(number) -> Str.concat(out, Num.to_str(number))
        Text(text) -> Str.concat(out, "\"${text}\"")
        Array(items) ->
            List.walk_with_index(items, Str.concat(out, "["), |acc, item, index| print(item, separate(acc, index)))
            |> Str.concat("]")

        Object(fields) ->
            List.walk_with_index(fields, Str.concat(out, "{"), |acc, (key, value), index| print(value, Str.concat(separate(acc, index), "\"${key}\": ")))
            |> Str.concat("}")

separate : Str, U64 -> Str
separate = |out, index| if index == 0 then out else Str.concat(out, ", ")

skip_spaces : List U8 -> List U8
skip_spaces = |bytes|
    when bytes is
        [' ', .. as rest] | ['\n', .. as rest] -> skip_spaces(rest)
        _ -> bytes

parse_value : List U8 -> Parsed Json
parse_value = |input|
    bytes = skip_spaces(input)
    when bytes is
        ['n', 'u', 'l', 'l', .. as rest] -> Ok((Null, rest))
        ['t', 'r', 'u', 'e', .. as rest] -> Ok((Boolean(Bool.true), rest))
        ['f', 'a', 'l', 's', 'e', .. as rest] -> Ok((Boolean(Bool.false), rest))
        ['"', ..] -> parse_text(bytes) |> Result.map_ok(|(text, rest)| (Text(text), rest))
        ['[', ']', .. as rest] -> Ok((Array([]), rest))
        ['[', .. as rest] -> parse_items(rest, [])
        ['{', '}', .. as rest] -> Ok((Object([]), rest))
        ['{', .. as rest] -> parse_fields(rest, [])
        [digit, ..] if digit >= '0' and digit <= '9' -> Ok(parse_number(bytes, 0))
        _ -> Err(Unexpected(List.len(bytes)))

parse_number : List U8, U64 -> (Json, List U8)
parse_number = |bytes, number|
    when bytes is
        [digit, .. as rest] if digit >= '0' and digit <= '9' -> parse_number(rest, number * 10 + Num.to_u64(digit - '0'))
        _ -> (Number(number), bytes)

consume : List U8, U8 -> Result (List U8) [Unexpected U64]
consume = |bytes, wanted|
    when skip_spaces(bytes) is
        [first, .. as rest] if first == wanted -> Ok(rest)
        _ -> Err(Unexpected(List.len(bytes)))

parse_text : List U8 -> Parsed Str
parse_text = |bytes|
    inside = consume(bytes, '"')?
    { before, after } = List.split_first(inside, '"') ? |_| Unexpected(0)
    text = Str.from_utf8(before) ? |_| Unexpected(List.len(inside))
    Ok((text, after))

parse_items : List U8, List Json -> Parsed Json
parse_items = |bytes, items|
    (item, after) = parse_value(bytes)?
    when skip_spaces(after) is
        [',', .. as rest] -> parse_items(rest, List.append(items, item))
        [']', .. as rest] -> Ok((Array(List.append(items, item)), rest))
        _ -> Err(Unexpected(List.len(after)))

parse_fields : List U8, List (Str, Json) -> Parsed Json
parse_fields = |bytes, fields|
    (key, after_key) = parse_text(bytes)?
    (value, after) = parse_value(consume(after_key, ':')?)?
    when skip_spaces(after) is
        [',', .. as rest] -> parse_fields(rest, List.append(fields, (key, value)))
        ['}', .. as rest] -> Ok((Object(List.append(fields, (key, value))), rest))
        _ -> Err(Unexpected(List.len(after)))

random_json : U64, U64 -> Json
random_json = |roll, depth|
    when roll % (if depth == 0 then 5 else 9) is
        0 -> Null
        1 -> Boolean(Num.is_even(roll))
        2 -> Number(roll % 100_000)
        3 -> Text("user ${Num.to_str(roll % 1000)}")
        4 -> Text("https://example.com/items/${Num.to_str(roll)}")
        5 | 6 -> Array(generate(roll % 7, roll + 1, |r| random_json(r, depth - 1)))
        _ -> Object(generate(roll % 8, roll + 1, |r| ("field_${Num.to_str(r % 50)}", random_json(r, depth - 1))))

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    round_trip = |(document, total), round|
        text = print(Array([Number(round), document]), "")
        (parsed, _) = parse_value(Str.to_utf8(text))?
        Ok((parsed, total + Str.count_utf8_bytes(text)))
    (final, bytes) = List.walk_try(upto(rounds), (Array(generate(1000, 42, |roll| random_json(roll, 4))), 0), round_trip)?
    checksum = Str.walk_utf8(print(final, ""), 0, |hash, byte| mix(hash, Num.to_u64(byte)))
    Stdout.line!("bytes ${Num.to_str(bytes)} checksum ${Num.to_str(checksum)}")
