import IOErr
import IOResult
import Input

## Standard input. All of its reads share one buffer.
Stdin :: [].{
	## The next line, without its ending.
	line! : () => Try(Str, [EndOfInput, BadUtf8(Input.Utf8Err), StdinErr(IOErr), Interrupted])
	line! = || Input.line(IOResult.after_waiting(stdin_line_bytes!({}), |error| StdinErr(error))?)

	## From 1 to 16,384 bytes, as soon as there are any.
	bytes! : () => Try(List(U8), [EndOfInput, StdinErr(IOErr), Interrupted])
	bytes! = || Input.some(IOResult.after_waiting(stdin_bytes!({}), |error| StdinErr(error))?)

	## All that is left.
	read_to_end! : () => Try(List(U8), [StdinErr(IOErr), Interrupted])
	read_to_end! = || IOResult.after_waiting(stdin_read_to_end!({}), |error| StdinErr(error))

	## Each line. It goes on after `BadUtf8`, and ends after any other error.
	lines : () -> Stream(Try(Str, [BadUtf8(Input.Utf8Err), StdinErr(IOErr), Interrupted]))
	lines = || Input.stream(line!, |error| match error {
		EndOfInput => End
		BadUtf8(problem) => GoOn(BadUtf8(problem))
		StdinErr(cause) => Last(StdinErr(cause))
		Interrupted => Last(Interrupted)
	})

	## What each `bytes!` gives.
	chunks : () -> Stream(Try(List(U8), [StdinErr(IOErr), Interrupted]))
	chunks = || Input.stream(bytes!, |error| match error {
		EndOfInput => End
		StdinErr(cause) => Last(StdinErr(cause))
		Interrupted => Last(Interrupted)
	})
}

stdin_line_bytes! : {} => (List(U8), U64, Str)

stdin_bytes! : {} => (List(U8), U64, Str)

stdin_read_to_end! : {} => (List(U8), U64, Str)
