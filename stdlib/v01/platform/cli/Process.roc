import OsStr

## How a program starts and ends. It imports little, since every app has it.
Process :: [].{
	## The program's name, then its arguments.
	words! : () => List(OsStr)
	words! = || arguments!({}).map(OsStr.unix_bytes)

	## The exit code after `Interrupted`: 128 and the number of a pending signal. The bits are those of `Signal`.
	interrupted! : () => I32
	interrupted! = || {
		set = signal_take!({})
		is_set = |bit| set.bitwise_and(bit) != 0
		128 + (if is_set(2) 15 else if is_set(1) or set == 0 2 else if is_set(4) 10 else if is_set(8) 12 else 28)
	}

	## Reports the error that `main!` gave, and gives the exit code.
	fail! : Str => I32
	fail! = |error| {
		_ = set_raw_mode!(False)
		# A pending signal would hold the message back.
		_ = signal_take!({})
		_ = stderr_write_bytes!("Program exited with error: ${error}\n".to_utf8())
		1
	}
}

arguments! : {} => List(List(U8))

signal_take! : {} => U8

set_raw_mode! : Bool => ({}, U64, Str)

stderr_write_bytes! : List(U8) => ({}, U64, Str)
