# stats: leaked=0
# The lambda's tail call makes `swap` own `a`, so its own tail call must make it own `b` too.
app [main!] { pf: platform "cli" }

import pf.Stdout

swap = |n, a, b| if n > 5 then swap(n - 1, b, a) else choose(n)

choose = |n| (List.get([|m| swap(m + 8, Str.repeat("long", m + 9), "x")], n) ?? last)(n + 1)

last = |n| n

main! = |args| Stdout.line!(Num.to_str(choose(List.len(args) - 1)))
