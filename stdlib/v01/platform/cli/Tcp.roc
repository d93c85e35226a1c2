import Duration
import IOErr
import IOResult
import Input
import Socket

## TCP connections and listeners. One is closed when its last reference goes.
Tcp :: [].{
	## Its copies share one buffer. A read that times out gives `TcpErr(TimedOut)`, and loses nothing.
	Connection :: { socket : Socket }.{
		to_inspect : Connection -> Str
		to_inspect = |_| "Tcp.Connection(<opaque>)"

		## A copy with this timeout for each whole call.
		with_timeout : Connection, Duration -> Connection
		with_timeout = |connection, time| Connection.{ socket: connection.socket.with_timeout(time) }

		## A copy with this limit on a line and its delimiter, in place of 1,048,576 bytes.
		with_line_limit : Connection, U64 -> Connection
		with_line_limit = |connection, limit| Connection.{ socket: connection.socket.with_line_limit(limit) }

		## At most this many bytes, as soon as there are any.
		read_up_to! : Connection, U64 => Try(List(U8), [EndOfInput, Interrupted, TcpErr(IOErr)])
		read_up_to! = |connection, most| connection.socket.read_up_to!(most, |error| TcpErr(error))

		## Exactly this many bytes. If the input ends first, they stay unread.
		read_exactly! : Connection, U64 => Try(List(U8), [UnexpectedEndOfInput, Interrupted, TcpErr(IOErr)])
		read_exactly! = |connection, count| connection.socket.read_exactly!(count, |error| TcpErr(error))

		## The bytes up to and including this one. After the limit, the next read first throws away the rest of them.
		read_until! : Connection, U8 => Try(List(U8), [EndOfInput, ReadLimitExceeded(U64), Interrupted, TcpErr(IOErr)])
		read_until! = |connection, delimiter| connection.socket.read_until!(delimiter, |error| TcpErr(error))

		## The next line, without its ending.
		read_line! : Connection => Try(Str, [EndOfInput, ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, TcpErr(IOErr)])
		read_line! = |connection| Input.line(read_until!(connection, '\n')?)

		## Sends all of the bytes, with no buffer.
		write_bytes! : Connection, List(U8) => Try({}, [Interrupted, TcpErr(IOErr)])
		write_bytes! = |connection, bytes| connection.socket.write!(bytes, |error| TcpErr(error))

		## Sends all of the text, with no buffer.
		write_utf8! : Connection, Str => Try({}, [Interrupted, TcpErr(IOErr)])
		write_utf8! = |connection, text| write_bytes!(connection, text.to_utf8())

		## Each line. It goes on after `BadUtf8` or `ReadLimitExceeded`, and ends after any other error.
		lines : Connection -> Stream(Try(Str, [ReadLimitExceeded(U64), BadUtf8(Input.Utf8Err), Interrupted, TcpErr(IOErr)]))
		lines = |connection| connection.socket.lines(|error| TcpErr(error))

		## The bytes, at most 65,536 at a time.
		chunks : Connection -> Stream(Try(List(U8), [Interrupted, TcpErr(IOErr)]))
		chunks = |connection| connection.socket.chunks(|error| TcpErr(error))
	}

	## A port that takes connections.
	Listener :: { handle : List(U8) }.{
		to_inspect : Listener -> Str
		to_inspect = |_| "Tcp.Listener(<opaque>)"

		## Waits for the next connection.
		accept! : Listener, { accept_timeout : [NoTimeout, After(Duration)], io_timeout : Duration } => Try(Connection, [Closed, Interrupted, TcpErr(IOErr)])
		accept! = |listener, timeouts|
			Socket.accepted!(|time| tcp_accept!(listener.handle, time), timeouts, |error| TcpErr(error)).map_ok(|socket| Connection.{ socket })

		## The port, which tells what listening on port 0 picked.
		local_port! : Listener => Try(U16, [Closed, TcpErr(IOErr)])
		local_port! = |listener|
			IOResult.unless_closed(tcp_local_port!(listener.handle), Closed, |error| TcpErr(error)).map_ok(U64.to_u16_wrap)

		## Stops listening. Closing twice is fine.
		close! : Listener => Try({}, [TcpErr(IOErr)])
		close! = |listener| Ok(handle_close!(listener.handle))
	}

	## Connects to a port of a host, which is a name or an IP address.
	connect! : Str, U16, { connect_timeout : Duration, io_timeout : Duration } => Try(Connection, [Interrupted, TcpErr(IOErr)])
	connect! = |host, port, { connect_timeout, io_timeout }|
		IOResult.after_waiting(tcp_connect!(host, port, connect_timeout.to_nanos()), |error| TcpErr(error))
			.map_ok(|handle| Connection.{ socket: Socket.new(handle, io_timeout) })

	## Listens on a port, or for 0 on a free one. The time is for looking up the name.
	listen! : Str, U16, Duration => Try(Listener, [Interrupted, TcpErr(IOErr)])
	listen! = |host, port, time|
		IOResult.after_waiting(tcp_listen!(host, port, time.to_nanos()), |error| TcpErr(error)).map_ok(|handle| Listener.{ handle })
}

tcp_connect! : Str, U16, U64 => (List(U8), U64, Str)

tcp_listen! : Str, U16, U64 => (List(U8), U64, Str)

tcp_accept! : List(U8), U64 => (List(U8), U64, Str)

tcp_local_port! : List(U8) => (U64, U64, Str)

handle_close! : List(U8) => {}
