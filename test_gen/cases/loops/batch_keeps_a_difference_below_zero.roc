# The wrapped difference would only make the total smaller by one.
# args: 3000
# exit: 1
# stderr: subtraction overflow
# stderr: batch_keeps_a_difference_below_zero.roc:12:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

total : List U64 -> U64
total = |terms| List.walk(terms, 0, |sum, n| sum + (n - 1))

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    Stdout.line!(Num.to_str(total(List.repeat(2, n) |> List.set(1500, 0))))
