app [main!] { pf: platform "cli" }
# Compresses text with LZW and expands it again, with a dictionary of prefix codes.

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

Compressor : { table : Dict (U16, U8) U16, current : U16, codes : List U16 }

Expander : { entries : List (List U8), previous : List U8, output : List U8 }

table_limit : U64
table_limit = 4096

encode_byte : Compressor, U8 -> Compressor
encode_byte = |{ table, current, codes }, byte|
    when Dict.get(table, (current, byte)) is
        Ok(code) -> { table, current: code, codes }
        Err(KeyNotFound) ->
            next_code = 256 + Dict.len(table)
            {
                table: if next_code < table_limit then Dict.insert(table, (current, byte), Num.to_u16(next_code)) else table,
                current: Num.to_u16(byte),
                codes: List.append(codes, current),
            }

compress : List U8 -> List U16
compress = |bytes|
    when bytes is
        [] -> []
        [first, .. as rest] ->
            final = List.walk(rest, { table: Dict.empty({}), current: Num.to_u16(first), codes: [] }, encode_byte)
            List.append(final.codes, final.current)

decode_code : Expander, U16 -> Expander
decode_code = |{ entries, previous, output }, code|
    entry =
        when List.get(entries, Num.to_u64(code)) is
            Ok(known) -> known
            Err(OutOfBounds) -> List.append_if_ok(previous, List.first(previous))
    grown =
        if List.is_empty(previous) or List.len(entries) >= table_limit then
            entries
        else
            List.append(entries, List.append_if_ok(previous, List.first(entry)))
    { entries: grown, previous: entry, output: List.concat(output, entry) }

expand : List U16 -> List U8
expand = |codes|
    entries = List.map(upto(256), |byte| [Num.to_u8(byte)])
    List.walk(codes, { entries, previous: [], output: [] }, decode_code).output

random_text : U64 -> List U8
random_text = |seed|
    words = generate(300, 7, |roll| generate(2 + roll % 7, roll + 1, |r| 'a' + Num.to_u8(r % 26)) |> List.append(' '))
    generate(30_000, seed, |roll| List.get(words, (roll // 300) % (1 + roll % 300)) ?? []) |> List.join

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    text = random_text(42)
    checksum = List.walk_try(
        upto(rounds),
        0,
        |hash, round|
            input = List.drop_first(text, round)
            codes = compress(input)
            if expand(codes) == input then
                Ok(List.walk(codes, hash, |acc, code| mix(acc, Num.to_u64(code))))
            else
                Err(RoundTripFailed(round)),
    )?
    Stdout.line!("checksum ${Num.to_str(checksum)}")
