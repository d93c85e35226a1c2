# No term is large, but the total grows over many batches.
# args: 3000
# exit: 1
# stderr: addition overflow
# stderr: batch_keeps_an_overflow_of_small_terms.roc:12:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

total : List I32 -> I32
total = |terms| List.sum(terms)

main! = |args|
    n = Str.to_u64(Arg.display(List.get(args, 1)?))?
    Stdout.line!(Num.to_str(total(List.repeat(1_000_000, n))))
