import IOErr
import IOResult

## Standard output.
Stdout :: [].{
	## Writes the text and a newline.
	line! : Str => Try({}, [StdoutErr(IOErr), Interrupted])
	line! = |text| IOResult.after_waiting(stdout_line!(text), |error| StdoutErr(error))

	## Writes the text alone.
	write! : Str => Try({}, [StdoutErr(IOErr), Interrupted])
	write! = |text| IOResult.after_waiting(stdout_write!(text), |error| StdoutErr(error))

	## Writes the bytes.
	write_bytes! : List(U8) => Try({}, [StdoutErr(IOErr), Interrupted])
	write_bytes! = |bytes| IOResult.after_waiting(stdout_write_bytes!(bytes), |error| StdoutErr(error))
}

stdout_line! : Str => ({}, U64, Str)

stdout_write! : Str => ({}, U64, Str)

stdout_write_bytes! : List(U8) => ({}, U64, Str)
