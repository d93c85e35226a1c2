app [main!] { pf: platform "cli", roc: "0.1.0" }

import pf.Stdout

main! = |_args| {
	Stdout.line!(greeting("World"))?
	Ok({})
}

greeting : Str -> Str
greeting = |name| "Hello, ${name}!"

expect greeting("Roc") == "Hello, Roc!"
