# stats: copies=0 allocated_bytes<=2000
# Each range here has a million elements, and none is ever built.
app [main!] { pf: platform "cli" }

import pf.Stdout

evens_below = |n| List.range({ start: At(0), end: Before(n) }) |> List.keep_if(Num.is_even)

main! = |args|
    n = 1_000_000 * List.len(args)
    Stdout.line!(Inspect.to_str((List.max(evens_below(n)), List.sum(evens_below(n + 1)))))?
    found = List.range({ start: At(2), end: At(n) }) |> List.any(|d| 91 % d == 0)
    all = List.range({ start: At(1), end: Before(n) }) |> List.all(|d| d > 0)
    first = List.range({ start: After(0), end: Length(n), step: 7 }) |> List.keep_if(Num.is_even) |> List.find_first(|d| d > 30u64)
    sum = List.range({ start: At(n), end: At(1) }) |> List.map_with_index(|d, i| d * i % 3) |> List.keep_if(Num.is_odd) |> List.sum
    until = List.range({ start: At(0), end: At(n) }) |> List.walk_until((0, ""), |(s, t), d| if s > 9 then Break((s, "enough")) else Continue((s + d, t)))
    failed = List.range({ start: At(0), end: At(n) }) |> List.walk_try(0, |s, d| if d < 5 then Ok(s + d) else Err(TooBig(s)))
    passed = List.range({ start: At(0), end: At(n) }) |> List.walk_try(0, |s, d| if d <= n then Ok(s + d) else Err(TooBig(s)))
    Stdout.line!(Inspect.to_str((found, all, first, sum, until, failed, passed)))?
    List.range({ start: At(0), end: At(n) })
    |> List.for_each_try!(|d| if d % 500_000 == 0 then Stdout.line!(Num.to_str(d)) else Ok({}))
