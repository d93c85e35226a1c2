# endless: the recursion ends up inside a copy of the library's loop, and its result is not used
app [main!] { pf: platform "cli" }

import pf.Stdout

spin = |n| if n == 0 then 1u64 else List.walk_until([1], 0, |_, _| Break(spin(n)))

ignore = |_| "ended"

main! = |args| Stdout.line!(ignore(spin(List.len(args))))
