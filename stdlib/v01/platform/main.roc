## The platform of an app that names none. The app also has the definitions of Echo.roc in scope.
platform "echo"
	requires { main! : List(Str) => Try(_, [Exit(I8), ..]) }
	exposes []
	packages {}
	provides { "main": main_for_host! }

main_for_host! : {} => I32
main_for_host! = |{}| match main!(arguments!({}).drop_first(1).map(Str.from_utf8_lossy)) {
	Ok(_) => 0
	Err(Exit(code)) => code.to_u8_wrap().to_i32()
	Err(error) => {
		_ = stdout_write!("Program exited with error: ${Str.inspect(error)}\n")
		1
	}
}

## The first is the program's name.
arguments! : {} => List(List(U8))

stdout_write! : Str => ({}, U64, Str)
