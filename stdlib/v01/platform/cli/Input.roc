import IOErr
import IOResult

## The reading that standard input, files and sockets share. A timeout is in nanoseconds, and the highest is none.
Input :: [].{
	Utf8Err : { problem : Str.Utf8Problem, index : U64 }

	## No bytes are the end of the input.
	some : List(U8) -> Try(List(U8), [EndOfInput])
	some = |bytes| if bytes.is_empty() Err(EndOfInput) else Ok(bytes)

	## The text of a line that was read with its ending.
	line : List(U8) -> Try(Str, [EndOfInput, BadUtf8(Utf8Err)])
	line = |bytes| match bytes {
		[] => Err(EndOfInput)
		[.. as text, '\r', '\n'] | [.. as text, '\n'] => Str.from_utf8(text)
		_ => Str.from_utf8(bytes)
	}

	## One read a step. `judge` says whether an error is an item, and whether any follow it.
	stream : (() => Try(item, read_err)), (read_err -> [End, GoOn(err), Last(err)]) -> Stream(Try(item, err))
	stream = |read!, judge| Stream.custom(Bool.False, Err(Unknown), |has_ended| {
		if has_ended {
			return Err(NoMore)
		}
		match read!().map_err(judge) {
			Ok(item) => Ok((Ok(item), False))
			Err(GoOn(error)) => Ok((Err(error), False))
			Err(Last(error)) => Ok((Err(error), True))
			Err(End) => Err(NoMore)
		}
	})

	up_to! : List(U8), U64, U64, (IOErr -> [EndOfInput, ..err]) => Try(List(U8), [EndOfInput, ..err])
	up_to! = |handle, most, timeout, wrap| match IOResult.from_host(channel_read_up_to!(handle, most, timeout), wrap) {
		Ok([]) if most > 0 => Err(EndOfInput)
		outcome => outcome
	}

	exactly! : List(U8), U64, U64, (IOErr -> [UnexpectedEndOfInput, ..err]) => Try(List(U8), [UnexpectedEndOfInput, ..err])
	exactly! = |handle, count, timeout, wrap| match IOResult.from_host(channel_read_exactly!(handle, count, timeout), wrap) {
		Ok([]) if count > 0 => Err(UnexpectedEndOfInput)
		outcome => outcome
	}

	## Takes the delimiter, the most bytes and the timeout.
	until! : List(U8), U8, U64, U64 => (List(U8), U64, Str)
	until! = |handle, delimiter, limit, timeout| channel_read_until!(handle, delimiter, limit, timeout)
}

channel_read_up_to! : List(U8), U64, U64 => (List(U8), U64, Str)

channel_read_exactly! : List(U8), U64, U64 => (List(U8), U64, Str)

channel_read_until! : List(U8), U8, U64, U64 => (List(U8), U64, Str)
