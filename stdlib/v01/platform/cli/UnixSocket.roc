import Duration
import IOErr
import IOResult
import Input
import Path
import Socket

## Unix domain sockets, each named by a file, which is never removed. One is closed when its last reference goes.
UnixSocket :: [].{
	## Its copies share one buffer. A read that times out gives `UnixSocketErr(TimedOut)`, and loses nothing.
	Connection :: { socket : Socket }.{
		to_inspect : Connection -> Str
		to_inspect = |_| "UnixSocket.Connection(<opaque>)"

		## A copy with this timeout for each whole call.
		with_timeout : Connection, Duration -> Connection
		with_timeout = |connection, time| Connection.{ socket: connection.socket.with_timeout(time) }

		## A copy with this limit on a line and its delimiter, in place of 1,048,576 bytes.
		with_line_limit : Connection, U64 -> Connection
		with_line_limit = |connection, limit| Connection.{ socket: connection.socket.with_line_limit(limit) }

		## At most this many bytes, as soon as there are any.
		read_up_to! : Connection, U64 => Try(List(U8), [EndOfInput, Interrupted, UnixSocketErr(IOErr)])
		read_up_to! = |connection, most| connection.socket.read_up_to!(most, |error| UnixSocketErr(error))

		## Exactly this many bytes. If the input ends first, they stay unread.
		read_exactly! : Connection, U64 => Try(List(U8), [UnexpectedEndOfInput, Interrupted, UnixSocketErr(IOErr)])
		read_exactly! = |connection, count| connection.socket.read_exactly!(count, |error| UnixSocketErr(error))

		## The bytes up to and including this one. After the limit, the next read first throws away the rest of them.
		read_until! : Connection, U8 => Try(List(U8), [EndOfInput, ReadLimitExceeded(U64), Interrupted, UnixSocketErr(IOErr)])
		read_until! = |connection, delimiter| connection.socket.read_until!(delimiter, |error| UnixSocketErr(error))

		## The next line, without its ending.
		read_line! : Connection => Try(Str, [EndOfInput, ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, UnixSocketErr(IOErr)])
		read_line! = |connection| Input.line(read_until!(connection, '\n')?)

		## Sends all of the bytes, with no buffer.
		write_bytes! : Connection, List(U8) => Try({}, [Interrupted, UnixSocketErr(IOErr)])
		write_bytes! = |connection, bytes| connection.socket.write!(bytes, |error| UnixSocketErr(error))

		## Sends all of the text, with no buffer.
		write_utf8! : Connection, Str => Try({}, [Interrupted, UnixSocketErr(IOErr)])
		write_utf8! = |connection, text| write_bytes!(connection, text.to_utf8())

		## Each line. It goes on after `BadUtf8` or `ReadLimitExceeded`, and ends after any other error.
		lines : Connection -> Stream(Try(Str, [ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, UnixSocketErr(IOErr)]))
		lines = |connection| connection.socket.lines(|error| UnixSocketErr(error))

		## The bytes, at most 65,536 at a time.
		chunks : Connection -> Stream(Try(List(U8), [Interrupted, UnixSocketErr(IOErr)]))
		chunks = |connection| connection.socket.chunks(|error| UnixSocketErr(error))
	}

	## A file that takes connections.
	Listener :: { handle : List(U8) }.{
		to_inspect : Listener -> Str
		to_inspect = |_| "UnixSocket.Listener(<opaque>)"

		## Waits for the next connection.
		accept! : Listener, { accept_timeout : [NoTimeout, After(Duration)], io_timeout : Duration } => Try(Connection, [Closed, Interrupted, UnixSocketErr(IOErr)])
		accept! = |listener, timeouts|
			Socket.accepted!(|time| unix_accept!(listener.handle, time), timeouts, |error| UnixSocketErr(error)).map_ok(|socket| Connection.{ socket })

		## Stops listening. Closing twice is fine.
		close! : Listener => Try({}, [UnixSocketErr(IOErr)])
		close! = |listener| Ok(handle_close!(listener.handle))
	}

	## Connects to the listener at this path.
	connect! : Path, { connect_timeout : Duration, io_timeout : Duration } => Try(Connection, [Interrupted, UnixSocketErr(IOErr)])
	connect! = |path, { connect_timeout, io_timeout }|
		IOResult.after_waiting(unix_connect!(path.to_os_str().to_bytes(), connect_timeout.to_nanos()), |error| UnixSocketErr(error))
			.map_ok(|handle| Connection.{ socket: Socket.new(handle, io_timeout) })

	## Makes the file and listens. If anything is there, the error is `AddrInUse`.
	listen! : Path => Try(Listener, [Interrupted, UnixSocketErr(IOErr)])
	listen! = |path|
		IOResult.after_waiting(unix_listen!(path.to_os_str().to_bytes()), |error| UnixSocketErr(error)).map_ok(|handle| Listener.{ handle })
}

unix_connect! : List(U8), U64 => (List(U8), U64, Str)

unix_listen! : List(U8) => (List(U8), U64, Str)

unix_accept! : List(U8), U64 => (List(U8), U64, Str)

handle_close! : List(U8) => {}
