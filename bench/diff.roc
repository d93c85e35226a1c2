app [main!] { pf: platform "cli" }
# Compares two versions of a file line by line, with Myers' algorithm, and prints the patch.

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

Edit : [Keep Str, Insert Str, Delete Str]

## For each diagonal, the furthest line of the old file that so many edits reach.
Frontier : List U64

reach : Frontier, U64 -> U64
reach = |frontier, index| List.get(frontier, index) ?? 0

comes_by_insert : Frontier, U64 -> Bool
comes_by_insert = |previous, index|
    index == 0 or (index < List.len(previous) and reach(previous, index - 1) < reach(previous, index))

slide : List Str, List Str, U64, U64 -> U64
slide = |old, new, x, y|
    when (List.get(old, x), List.get(new, y)) is
        (Ok(a), Ok(b)) if a == b -> slide(old, new, x + 1, y + 1)
        _ -> x

start_of : Frontier, U64 -> U64
start_of = |previous, index| if comes_by_insert(previous, index) then reach(previous, index) else reach(previous, index - 1) + 1

search : List Str, List Str, List Frontier -> (List Frontier, U64)
search = |old, new, trace|
    edits = List.len(trace)
    previous = List.last(trace) ?? []
    frontier = List.map(
        upto(edits + 1),
        |index|
            x = start_of(previous, index)
            slide(old, new, x, x + edits - 2 * index),
    )
    last = (List.len(old) + edits) |> Num.sub_checked(List.len(new))
    when last is
        Ok(twice) if Num.is_even(twice) and reach(frontier, twice // 2) >= List.len(old) -> (List.append(trace, frontier), twice // 2)
        _ -> search(old, new, List.append(trace, frontier))

backtrack : List Str, List Str, List Frontier, U64, List Edit -> List Edit
backtrack = |old, new, trace, index, script|
    when trace is
        [] -> List.reverse(script)
        [.. as earlier, frontier] ->
            previous = List.last(earlier) ?? []
            x = start_of(previous, index)
            kept = List.sublist(old, { start: x, len: reach(frontier, index) - x }) |> List.walk_backwards(script, |acc, line| List.append(acc, Keep(line)))
            if List.is_empty(earlier) then
                List.reverse(kept)
            else if comes_by_insert(previous, index) then
                backtrack(old, new, earlier, index, List.append(kept, Insert(List.get(new, x + List.len(earlier) - 2 * index - 1) ?? "")))
            else
                backtrack(old, new, earlier, index - 1, List.append(kept, Delete(List.get(old, x - 1) ?? "")))

diff : List Str, List Str -> List Edit
diff = |old, new|
    (trace, index) = search(old, new, [])
    backtrack(old, new, trace, index, [])

render : Edit -> Str
render = |edit|
    when edit is
        Keep(line) -> " ${line}"
        Insert(line) -> "+${line}"
        Delete(line) -> "-${line}"

random_line : U64 -> Str
random_line = |roll|
    when roll % 5 is
        0 -> "}"
        1 -> "    return total_${Num.to_str(roll % 13)};"
        _ -> "    let value_${Num.to_str(roll % 97)} = compute(input, ${Num.to_str(roll % 89)});"

revise : List Str, U64 -> List Str
revise = |lines, seed|
    change = |line, roll|
        when roll % 16 is
            0 -> []
            1 -> [line, random_line(roll)]
            2 -> [random_line(roll)]
            _ -> [line]
    List.map2(lines, generate(List.len(lines), seed, |roll| roll), change) |> List.join

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    old = generate(2000, 42, random_line)
    checksum = List.walk(
        upto(rounds),
        0,
        |hash, round|
            patch = diff(old, revise(old, round + 1)) |> List.map(render) |> Str.join_with("\n")
            Str.walk_utf8(patch, hash, |acc, byte| mix(acc, Num.to_u64(byte))),
    )
    Stdout.line!("checksum ${Num.to_str(checksum)}")
