import OsStr

## How a program starts and ends. It imports little, since every app has it.
Process :: [].{
	## The program's name, then its arguments.
	words! : () => List(OsStr)
	words! = || arguments!({}).map(OsStr.unix_bytes)

	## Reports the error that `main!` gave, and gives the exit code.
	fail! : Str => I32
	fail! = |error| {
		_ = set_raw_mode!(False)
		_ = stderr_write_bytes!("Program exited with error: ${error}\n".to_utf8())
		1
	}
}

arguments! : {} => List(List(U8))

set_raw_mode! : Bool => ({}, U64, Str)

stderr_write_bytes! : List(U8) => ({}, U64, Str)
