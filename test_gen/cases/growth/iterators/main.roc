# A loop over a chain of closures is a plain loop: neither its start nor a step allocates.
# args: 2000
# stats: copies=0 allocations<=30
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg
import Iter

sum = |iter| Iter.fold(iter, 0, Num.add)

over_list = |weights, round| Iter.list(weights) |> Iter.fold(0, |total, weight| total + weight * round % 11)

# The shape that a `for` loop has.
indexed_total = |iter, total|
    when Iter.next(iter) is
        One({ item: (index, value), rest }) -> indexed_total(rest, total + index * (value % 17))
        Skip({ rest }) -> indexed_total(rest, total)
        Done -> total

adapters = |weights, round|
    Iter.list(weights) |> Iter.map(|w| w + round) |> Iter.keep_if(|w| w % 3 != 0) |> Iter.with_index |> indexed_total(0)

nested = |round|
    Iter.range(0, round % 9) |> Iter.fold(0, |total, i| total + (Iter.range(i, 12) |> Iter.map(|j| i * j) |> sum))

digits = |number, base| Iter.custom(number, |rest| if rest == 0 then Err(NoMore) else Ok((rest % base, rest // base)))

joined = |weights, round|
    Iter.range(0, 5) |> Iter.concat(digits(round, 7) |> Iter.drop_first(1)) |> Iter.concat(Iter.list(weights)) |> Iter.take_first(11) |> sum

four_stages = |iter, k|
    iter |> Iter.map(|x| x + k) |> Iter.keep_if(|x| x % 7 != k) |> Iter.drop_first(1) |> Iter.map(|x| x * 3 % 1001)

sixteen_stages = |round| Iter.range(0, round % 40) |> four_stages(1) |> four_stages(2) |> four_stages(3) |> four_stages(4) |> sum

# Other iterators are this one's state.
zip = |lefts, rights|
    step = |(left, right)|
        when Iter.next(left) is
            One(a) ->
                when Iter.next(right) is
                    One(b) -> Ok((a.item * b.item, (a.rest, b.rest)))
                    _ -> Err(NoMore)

            _ -> Err(NoMore)
    Iter.custom((lefts, rights), step)

zipped = |weights, round| zip(Iter.list(weights), Iter.range(round, round + 4)) |> sum

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    weights = [n % 7 + 1, 12, 5, n % 13, 40, 8]
    total = |work| Iter.range(0, n) |> Iter.map(work) |> sum
    totals = [
        total(|round| over_list(weights, round)),
        total(|round| adapters(weights, round)),
        total(nested),
        total(|round| joined(weights, round)),
        total(sixteen_stages),
        total(|round| zipped(weights, round)),
    ]
    Stdout.line!(Inspect.to_str(totals))
