## Run it with `roc examples/hello.roc`, or with a name after it.
app [main!] { pf: platform "cli" }

import pf.Arg exposing [Arg]
import pf.Stdout

main! : List Arg => Result {} _
main! = |args|
    name = List.get(args, 1) |> Result.map_ok(Arg.display) |> Result.with_default("World")
    Stdout.line!("Hello, ${name}!")
