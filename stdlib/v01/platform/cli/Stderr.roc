import IOErr
import IOResult

## Standard error, which is not buffered.
Stderr :: [].{
	## Writes the text and a newline.
	line! : Str => Try({}, [StderrErr(IOErr), Interrupted])
	line! = |text| write!("${text}\n")

	## Writes the text alone.
	write! : Str => Try({}, [StderrErr(IOErr), Interrupted])
	write! = |text| write_bytes!(text.to_utf8())

	## Writes the bytes.
	write_bytes! : List(U8) => Try({}, [StderrErr(IOErr), Interrupted])
	write_bytes! = |bytes| IOResult.after_waiting(stderr_write_bytes!(bytes), |error| StderrErr(error))
}

stderr_write_bytes! : List(U8) => ({}, U64, Str)
