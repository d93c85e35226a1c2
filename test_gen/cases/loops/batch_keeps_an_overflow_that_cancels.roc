# The wrapped total would be right again two terms later.
# args: 3000
# exit: 1
# stderr: addition overflow
# stderr: batch_keeps_an_overflow_that_cancels.roc:12:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

total : List I32 -> I32
total = |terms| List.sum(terms)

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    Stdout.line!(Num.to_str(total(List.repeat(0, n) |> List.set(2000, Num.max_i32) |> List.set(2001, 1) |> List.set(2002, -5))))
