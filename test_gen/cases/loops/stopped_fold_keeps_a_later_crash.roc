# The fold has its answer long before the inner lists overflow.
# args: 200
# exit: 1
# stderr: overflow
# stderr: stopped_fold_keeps_a_later_crash.roc:13:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

main! = |args|
    n = Str.to_u8(Arg.display(List.get(args, 1)?))?
    all = List.range({ start: At(0), end: Before(n) }) |> List.join_map(|a| [a, a + a])
    Stdout.line!(if List.contains(all, 2) then "found" else "missing")
