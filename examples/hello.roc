## Run it with `roc examples/hello.roc`, or with a name after it.
main! : List(Str) => Try({}, [Exit(I8)])
main! = |args| {
	name = args.first() ?? "World"
	echo!("Hello, ${name}!\n")
	Ok({})
}
