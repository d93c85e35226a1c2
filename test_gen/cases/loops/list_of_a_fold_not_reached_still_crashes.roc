# args: 200
# exit: 1
# stderr: overflow
# stderr: list_of_a_fold_not_reached_still_crashes.roc:12:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

main! = |args|
    n = Str.to_u8(Arg.display(List.get(args, 1)?))?
    doubled = List.range({ start: At(0), end: Before(n) }) |> List.map(|a| a + a)
    Stdout.line!(Num.to_str(if n < 100 then List.walk(doubled, 0, Num.max) else 0))
