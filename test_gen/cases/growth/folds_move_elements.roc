# Each round passes the rows of a grid through a fold whose callback appends to them.
# args: 500
# stats: copies=0
app [main!] { pf: platform "cli" }

import pf.Stdout
import pf.Arg

upto = |n| List.range({ start: At(0u64), end: Before(n) })

grow = |rows, row| List.append(rows, List.append(row, 1))

rounds = |n, step|
    List.walk(upto(n), List.map(upto(3), |i| List.repeat(i, n)), |rows, _| step(rows)) |> List.map(List.len) |> List.sum

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    ones = List.repeat(1, n)
    by_key = List.walk(upto(3), Dict.empty({}), |dict, i| Dict.insert(dict, i, List.repeat(i, n)))
    regrown = List.walk(upto(n), by_key, |dict, _| Dict.walk(dict, Dict.empty({}), |new, key, row| Dict.insert(new, key, List.append(row, 1))))
    totals = [
        rounds(n, |rows| List.map2(rows, ones, List.append)),
        rounds(n, |rows| List.map2(ones, rows, |one, row| List.append(row, one))),
        rounds(n, |rows| List.map3(ones, rows, ones, |a, row, b| List.append(row, a + b))),
        rounds(n, |rows| List.map4(ones, ones, ones, rows, |a, b, c, row| List.append(row, a + b + c))),
        rounds(n, |rows| List.map2(rows, ones, List.append) |> List.walk([], grow)),
        rounds(n, |rows| List.walk(rows, [], grow)),
        rounds(n, |rows| List.walk_backwards(rows, [], grow)),
        rounds(n, |rows| List.walk_from(rows, 0, [], grow)),
        rounds(n, |rows| List.walk_with_index(rows, [], |done, row, _| grow(done, row))),
        rounds(n, |rows| List.walk_until(rows, [], |done, row| if n == 0 then Break(done) else Continue(grow(done, row)))),
        rounds(n, |rows| List.walk_backwards_until(rows, [], |done, row| Continue(grow(done, row)))),
        rounds(n, |rows| List.walk_with_index_until(rows, [], |done, row, _| Continue(grow(done, row)))),
        rounds(n, |rows| List.walk_try(rows, [], |done, row| if n == 0 then Err(Empty) else Ok(grow(done, row))) ?? []),
        rounds(n, |rows| List.map_try(rows, |row| if n == 0 then Err(Empty) else Ok(List.append(row, 1))) ?? []),
        rounds(n, |rows| List.keep_oks(rows, |row| if n == 0 then Err(Empty) else Ok(List.append(row, 1)))),
        rounds(n, |rows| List.keep_if(rows, |row| !List.is_empty(row)) |> List.walk([], grow)),
        Dict.values(regrown) |> List.map(List.len) |> List.sum,
    ]
    Stdout.line!(Inspect.to_str(totals))
