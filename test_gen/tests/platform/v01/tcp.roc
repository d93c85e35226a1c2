app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Tcp
import Check exposing [row]

main! = |_| {
	long = Duration.minutes(2)
	listener = Tcp.listen!("127.0.0.1", 0, long)?
	port = listener.local_port!()?
	early = listener.accept!({ accept_timeout: After(Duration.millis(1)), io_timeout: long })
	client = Tcp.connect!("127.0.0.1", port, { connect_timeout: long, io_timeout: long })?
	server = listener.accept!({ accept_timeout: NoTimeout, io_timeout: long })?.with_line_limit(8)
	client.write_utf8!("pi")?
	Check.all!([
		row(early, "Err(TcpErr(TimedOut))"),
		row(server.with_timeout(Duration.millis(5)).read_line!(), "Err(TcpErr(TimedOut))"),
		row((client.write_utf8!("ng\r\n"), server.read_line!()), "(Ok({}), Ok('ping'))"),
		row((server.write_bytes!([1, 2, 3]), client.read_exactly!(2), client.read_up_to!(9)), "(Ok({}), Ok([1, 2]), Ok([3]))"),
		# This is the last use of the client, so the server then sees the end.
		row(client.write_utf8!("far too long a line\nok\nend"), "Ok({})"),
		row(server.read_exactly!(100), "Err(UnexpectedEndOfInput)"),
		row(server.lines().collect!(), "[Err(ReadLimitExceeded(8)), Ok('ok'), Ok('end')]"),
		row((listener.close!(), listener.close!(), listener.local_port!()), "(Ok({}), Ok({}), Err(Closed))"),
	])
}
