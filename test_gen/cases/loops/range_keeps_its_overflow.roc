# The counter's last value is the one whose product does not fit.
# args: 65
# exit: 1
# stderr: multiplication overflow
# stderr: range_keeps_its_overflow.roc:12:
app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Stdout

fill : List U8, U8, U8 -> List U8
fill = |cells, j, n| if j < n then fill(List.set(cells, Num.to_u64(j * 4), j), j + 1, n) else cells

main! = |args|
    n = Str.to_u8(Arg.display(List.get(args, 1)?))?
    Stdout.line!(Inspect.to_str(List.max(fill(List.repeat(0, 300), 0, n - 1))))?
    Stdout.line!(Inspect.to_str(List.max(fill(List.repeat(0, 300), 0, n))))
