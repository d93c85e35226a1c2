# Neither a take, nor an update that is moved up or down, may copy what the program as written does not.
# args: 2000
# stats: copied_bytes<=500000
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg

upto = |n| List.range({ start: At(0u64), end: Before(n) })

# The grid is shared, and is stored into only once.
rarely_stored = |grid, i|
    when List.get(grid, i) is
        Ok(row) ->
            longer = List.append(row, i)
            if List.sum(longer) == 14 then List.len(List.set(grid, i, longer)) else 0

        Err(_) -> 0

# The concatenation copies `small` either way, unless it waits, and then it would make the append copy `big`.
waiting = |big, i|
    small = List.repeat(i, i % 3)
    joined = List.concat(small, List.take_last(big, 1))
    longer = List.append(big, List.sum(small))
    if List.len(joined) > 9 then [] else longer

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    grid = List.map(upto(n), |i| [i])
    stored = List.walk(upto(n), 0, |total, i| total + rarely_stored(grid, i))
    Stdout.line!(Inspect.to_str([stored + List.len(grid), List.len(List.walk(upto(n), List.repeat(0, n), waiting))]))
