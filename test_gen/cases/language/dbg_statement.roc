# stderr: (x + 1) * 2 = 8
# stderr: Num.add x 2 = 5
# stderr: x |> Num.to_str = "3"
app [main!] { pf: platform "cli" }

import pf.Stdout

main! = |_args|
    x = 3
    dbg (x + 1) * 2
    dbg Num.add x 2
    dbg x |> Num.to_str
    Stdout.line!(Num.to_str(dbg(x) + 1))
