# A read that allocates must stay in its branch.
app [main!] { pf: platform "cli" }
import pf.Stdout
table : List U8, U64 -> List U64
table = |xs, n| List.repeat(List.len(xs), n)

step : List U8, U64 -> (List U8, List U64)
step = |xs, n|
    ys = List.set(xs, 0, 1)
    if List.sum(ys) > 0 and n < 100 then (ys, table(xs, n)) else (ys, [])

main! = |args|
    (a, b) = step(List.repeat(0, 3), Num.max_u64 - List.len(args))
    Stdout.line!(Inspect.to_str((a, b)))
