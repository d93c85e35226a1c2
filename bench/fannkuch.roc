app [main!] { pf: platform "cli" }
# Counts the pancake flips that sort the top of every permutation, visiting them in lexicographic order.

import pf.Arg exposing [Arg]
import pf.Stdout

Tally : { visited : U64, most : U64, checksum : I64 }

reverse_between : List U8, U64, U64 -> List U8
reverse_between = |items, low, high|
    if low < high then reverse_between(List.swap(items, low, high), low + 1, high - 1) else items

count_flips : List U8, U64 -> U64
count_flips = |stack, flips|
    when stack is
        [] | [0, ..] -> flips
        [top, ..] -> count_flips(reverse_between(stack, 0, Num.to_u64(top)), flips + 1)

last_ascent : List U8, U64 -> Result (U64, U8) [NotFound]
last_ascent = |items, index|
    if index == 0 then
        Err(NotFound)
    else
        when (List.get(items, index - 1), List.get(items, index)) is
            (Ok(left), Ok(right)) if left < right -> Ok((index - 1, left))
            _ -> last_ascent(items, index - 1)

next_permutation : List U8 -> Result (List U8) [NotFound]
next_permutation = |items|
    last = List.len(items) - 1
    (position, pivot) = last_ascent(items, last)?
    successor = List.find_last_index(items, |item| item > pivot)?
    Ok(List.swap(items, position, successor) |> reverse_between(position + 1, last))

visit : List U8, Tally -> Tally
visit = |items, { visited, most, checksum }|
    flips = count_flips(items, 0)
    tally = {
        visited: visited + 1,
        most: Num.max(most, flips),
        checksum: if Num.is_even(visited) then checksum + Num.to_i64(flips) else checksum - Num.to_i64(flips),
    }
    when next_permutation(items) is
        Ok(next) -> visit(next, tally)
        Err(NotFound) -> tally

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    n = read_size(args)?
    tally = visit(List.range({ start: At(0), end: Before(Num.to_u8(n)) }), { visited: 0, most: 0, checksum: 0 })
    Stdout.line!("visited ${Num.to_str(tally.visited)} most ${Num.to_str(tally.most)} checksum ${Num.to_str(tally.checksum)}")
