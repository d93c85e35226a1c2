# An update that can fail leaves the list alone when it does, so to fall back on the old list costs no copy.
# args: 2000
# stats: copies=0
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg

upto = |n| List.range({ start: At(0u64), end: Before(n) })

try_set = |list, index, value| if index < List.len(list) then Ok(List.set(list, index, value)) else Err(OutOfBounds)

try_update = |list, index, change| if index < List.len(list) then Ok(List.update(list, index, change)) else Err(OutOfBounds)

# There is no row 3, and the last columns are past the end.
get_then_set = |grid, i|
    row = List.get(grid, i % 4) ?? []
    try_set(grid, i % 4, try_set(row, i + 5, i) ?? row) ?? grid

updating = |grid, i| try_update(grid, i % 4, |row| try_set(row, i + 5, i) ?? row) ?? grid

returning_early = |grid, i|
    row = List.get(grid, i % 3)?
    try_set(grid, i % 3, try_set(row, i, i)?)

two_rows = |grid, i|
    (y, z) = (i % 4, (i + 1) % 4)
    upper = List.get(grid, y) ?? []
    lower = List.get(grid, z) ?? []
    once = try_set(grid, y, try_set(upper, i, 1) ?? upper) ?? grid
    try_set(once, z, try_set(lower, i, 2) ?? lower) ?? once

three_deep = |cube, i|
    grid = List.get(cube, i % 3) ?? []
    row = List.get(grid, i % 4) ?? []
    try_set(cube, i % 3, try_set(grid, i % 4, try_set(row, i, i) ?? row) ?? grid) ?? cube

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    blank = |{}| List.map(upto(3), |i| List.repeat(i, n))
    total = |grid| List.join(grid) |> List.sum
    totals = [
        List.walk(upto(n), List.repeat(0, n), |list, i| try_set(list, i * 2, i) ?? list) |> List.sum,
        List.walk(upto(n), blank({}), get_then_set) |> total,
        List.walk(upto(n), blank({}), updating) |> total,
        (List.walk_try(upto(n), blank({}), returning_early) ?? []) |> total,
        List.walk(upto(n), blank({}), two_rows) |> total,
        List.walk(upto(n), [blank({}), blank({})], three_deep) |> List.join |> total,
    ]
    Stdout.line!(Inspect.to_str(totals))
