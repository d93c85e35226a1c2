# Rows are fetched and stored through helpers and combinators, which must be inlined at the dev level too.
# args: 2000
# stats: copies=0
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg

upto = |n| List.range({ start: At(0u64), end: Before(n) })

row_at = |grid, y|
    when List.get(grid, y % List.len(grid)) is
        Ok(row) -> row
        Err(_) -> crash("no row ${Num.to_str(y)}")

with_row = |grid, y, row| List.set(grid, y % List.len(grid), row)

through_helpers = |grid, i| with_row(grid, i, List.set(row_at(grid, i), i, i))

through_combinators = |grid, i|
    when List.get(grid, i % 3) |> Result.map_ok(|row| List.append(row, i)) is
        Ok(row) -> List.set(grid, i % 3, row)
        Err(_) -> grid

through_a_dict = |groups, i|
    Dict.insert(groups, i % 3, Dict.get(groups, i % 3) |> Result.with_default([]) |> List.append(i))

# Each branch updates the row, and another still needs the grid.
in_branches = |grid, i|
    when List.get(grid, i % 3) is
        Ok(row) ->
            if i % 5 == 0 then
                List.set(grid, i % 3, List.append(row, i))
            else if i % 5 == 1 then
                grid
            else
                List.set(grid, i % 3, List.set(row, i, 1))

        Err(_) -> grid

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    total = |step| List.walk(upto(n), List.map(upto(3), |i| List.repeat(i, n)), step) |> List.join |> List.sum
    groups = List.walk(upto(n), Dict.empty({}), through_a_dict)
    Stdout.line!(Inspect.to_str([total(through_helpers), total(through_combinators), total(in_branches), Dict.len(groups)]))
