import Duration
import IOErr
import IOResult
import Input

## The connection that `Tcp` and `UnixSocket` share. Each `wrap` puts an error in the caller's own tag.
Socket :: { handle : List(U8), timeout : U64, line_limit : U64 }.{
	new : List(U8), Duration -> Socket
	new = |handle, time| Socket.{ handle, timeout: time.to_nanos(), line_limit: 1_048_576 }

	with_timeout : Socket, Duration -> Socket
	with_timeout = |socket, time| { ..socket, timeout: time.to_nanos() }

	with_line_limit : Socket, U64 -> Socket
	with_line_limit = |socket, line_limit| { ..socket, line_limit }

	read_up_to! : Socket, U64, (IOErr -> [EndOfInput, Interrupted, ..err]) => Try(List(U8), [EndOfInput, Interrupted, ..err])
	read_up_to! = |socket, most, wrap| Input.up_to!(socket.handle, most, socket.timeout, IOResult.or_interrupted(wrap))

	read_exactly! : Socket, U64, (IOErr -> [UnexpectedEndOfInput, Interrupted, ..err]) => Try(List(U8), [UnexpectedEndOfInput, Interrupted, ..err])
	read_exactly! = |socket, count, wrap| Input.exactly!(socket.handle, count, socket.timeout, IOResult.or_interrupted(wrap))

	read_until! : Socket, U8, (IOErr -> [EndOfInput, ReadLimitExceeded(U64), Interrupted, ..err]) => Try(List(U8), [EndOfInput, ReadLimitExceeded(U64), Interrupted, ..err])
	read_until! = |{ handle, timeout, line_limit }, delimiter, wrap| {
		outcome = Input.until!(handle, delimiter, line_limit, timeout)
		Input.some(IOResult.unless_too_long(outcome, ReadLimitExceeded(line_limit), IOResult.or_interrupted(wrap))?)
	}

	write! : Socket, List(U8), (IOErr -> [Interrupted, ..err]) => Try({}, [Interrupted, ..err])
	write! = |socket, bytes, wrap| IOResult.after_waiting(channel_write!(socket.handle, bytes, socket.timeout), wrap)

	lines : Socket, (IOErr -> [ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, ..err]) -> Stream(Try(Str, [ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, ..err]))
	lines = |socket, wrap| Input.stream(|| Input.line(read_until!(socket, '\n', |cause| Failed(cause))?), |error| match error {
		EndOfInput => End
		ReadLimitExceeded(limit) => GoOn(ReadLimitExceeded(limit))
		BadUtf8(problem) => GoOn(BadUtf8(problem))
		Failed(cause) => Last(wrap(cause))
		Interrupted => Last(Interrupted)
	})

	chunks : Socket, (IOErr -> [Interrupted, ..err]) -> Stream(Try(List(U8), [Interrupted, ..err]))
	chunks = |socket, wrap| Input.stream(|| read_up_to!(socket, 65_536, |cause| Failed(cause)), |error| match error {
		EndOfInput => End
		Failed(cause) => Last(wrap(cause))
		Interrupted => Last(Interrupted)
	})

	## `accept!` is the listener's hosted function, which takes a timeout.
	accepted! : (U64 => (List(U8), U64, Str)), { accept_timeout : [NoTimeout, After(Duration)], io_timeout : Duration }, (IOErr -> [Closed, Interrupted, ..err]) => Try(Socket, [Closed, Interrupted, ..err])
	accepted! = |accept!, { accept_timeout, io_timeout }, wrap| {
		timeout = match accept_timeout {
			NoTimeout => U64.highest
			After(time) => time.to_nanos()
		}
		IOResult.unless_closed(accept!(timeout), Closed, IOResult.or_interrupted(wrap)).map_ok(|handle| new(handle, io_timeout))
	}
}

channel_write! : List(U8), List(U8), U64 => ({}, U64, Str)
