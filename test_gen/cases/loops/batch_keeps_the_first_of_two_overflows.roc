# The product that overflows wraps around to zero, and comes before the sum that does.
# args: 3000
# exit: 1
# stderr: multiplication overflow
# stderr: batch_keeps_the_first_of_two_overflows.roc:13:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

total : List I32 -> I32
total = |terms|
    square = |n| n * n
    List.walk(terms, 0, |sum, n| sum + square(n))

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    Stdout.line!(Num.to_str(total(List.repeat(1, n) |> List.set(1500, 65_536) |> List.set(1501, 46_340) |> List.set(1502, 46_340))))
