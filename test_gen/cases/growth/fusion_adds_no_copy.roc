# In each loop, the first half of a chain holds something that the second half updates.
# args: 3000
# stats: copied_bytes<=300000
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg

upto = |n| List.range({ start: At(0u64), end: Before(n) })

bump = |counts, i| List.update(counts, i, |count| count + 1)

# The source is a slice of the state.
from_a_slice = |counts, round| List.take_first(counts, 2) |> List.map(|c| (c + round) % 50) |> List.walk(counts, bump)

# A field of the state is captured, and the fold can stop.
from_a_field = |state, round|
    [round, round + 1]
    |> List.keep_if(|i| (List.get(state.counts, i) ?? 0) < 1000)
    |> List.walk_until(state, |s, i| Continue({ s & counts: bump(s.counts, i) }))

# The generator holds the state.
from_map2 = |counts, round| List.map2(counts, [round, round], |c, r| (c + r) % 50) |> List.walk(counts, bump)

# The caller passes one list twice.
twice = |counts, same, round| upto(round % 3) |> List.map(|i| Num.rem(List.get(same, i) ?? 0, 50)) |> List.walk(counts, bump)

# The map picks rows out of a grid that then dies, and the fold updates them.
picked = |grid, round|
    upto(2)
    |> List.map(|y| List.get(grid, y) ?? [])
    |> List.walk([], |rows, row| List.append(rows, List.set(row, round, round)))

# A statement between the map and the fold updates a list that the map read by another name.
between = |boxed, round|
    seen = when boxed is
        Some(counts) -> upto(round % 3) |> List.map(|i| List.get(counts, i) ?? 0)
        None -> []
    later = when boxed is
        Some(counts) -> Some(bump(counts, round))
        None -> None
    if List.sum(seen) == 12345678 then None else later

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    zeros = |{}| List.repeat(0u64, n)
    totals = [
        List.walk(upto(n), zeros({}), from_a_slice) |> List.sum,
        List.walk(upto(n), { counts: zeros({}), other: 0 }, from_a_field).counts |> List.sum,
        List.walk(upto(n), zeros({}), from_map2) |> List.sum,
        List.walk(upto(n), zeros({}), |counts, round| twice(counts, counts, round)) |> List.sum,
        List.walk(upto(n), [zeros({}), zeros({})], picked) |> List.join |> List.sum,
        when List.walk(upto(n), Some(zeros({})), between) is
            Some(counts) -> List.sum(counts)
            None -> 0,
    ]
    Stdout.line!(Inspect.to_str(totals))
