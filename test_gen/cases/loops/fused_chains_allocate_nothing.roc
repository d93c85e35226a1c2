# args: 60
# stats: allocations<=12
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

upto : U64 -> List U64
upto = |n| List.range({ start: At(0), end: Before(n) })

around : U64 -> List U64
around = |n| [n + 1, n * 2, n // 2]

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    nested = upto(n) |> List.join_map(|a| upto(a) |> List.join_map(|b| upto(b) |> List.join_map(around))) |> List.sum
    counted = upto(n) |> List.map(|a| upto(a) |> List.keep_if(|b| a % (b + 1) == 0) |> List.len) |> List.sum
    stopped = List.count_if(upto(n), |a| upto(a) |> List.map(|b| b * b) |> List.contains(a))
    least = upto(n) |> List.map(|a| List.min(around(a)) ?? 0) |> List.sum
    Stdout.line!("${Num.to_str(nested)} ${Num.to_str(counted)} ${Num.to_str(stopped)} ${Num.to_str(least)}")
