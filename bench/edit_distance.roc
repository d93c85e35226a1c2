app [main!] { pf: platform "cli" }
# Levenshtein distances between all pairs of some words, a row at a time.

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

next_row : List U64, U8, List U8 -> List U64
next_row = |above, letter, word|
    first = (List.first(above) ?? 0) + 1
    List.walk_with_index(
        word,
        List.with_capacity(List.len(above)) |> List.append(first),
        |row, other, index|
            replace = (List.get(above, index) ?? 0) + (if letter == other then 0 else 1)
            delete = (List.get(above, index + 1) ?? 0) + 1
            insert = (List.last(row) ?? 0) + 1
            List.append(row, List.min([replace, delete, insert]) ?? 0),
    )

distance : List U8, List U8 -> U64
distance = |from, to|
    last_row = List.walk(from, upto(List.len(to) + 1), |above, letter| next_row(above, letter, to))
    List.last(last_row) ?? 0

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    words = generate(count, 42, |roll| generate(16 + roll % 32, roll + 1, |r| Num.to_u8(r % 4) + 'a'))
    hash = List.walk(words, 0, |h, from| mix(h, List.map(words, |to| distance(from, to)) |> List.sum))
    Stdout.line!("checksum ${Num.to_str(hash)}")
