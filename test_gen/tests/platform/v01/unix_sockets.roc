app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Path
import pf.UnixSocket
import Check exposing [row]

main! = |_| {
	long = Duration.minutes(2)
	connect! = |path| UnixSocket.connect!(path, { connect_timeout: long, io_timeout: long })
	listener = UnixSocket.listen!("socket")?
	accept! = |time| listener.accept!({ accept_timeout: After(time), io_timeout: long })
	early = accept!(Duration.millis(1))
	client = connect!("socket")?
	server = accept!(long)?
	Check.all!([
		row(early, "Err(UnixSocketErr(TimedOut))"),
		row((UnixSocket.listen!("socket"), connect!("missing")), "(Err(UnixSocketErr(AddrInUse)), Err(UnixSocketErr(NotFound)))"),
		row((UnixSocket.listen!("").is_err(), UnixSocket.listen!("\u(0)abstract").is_err()), "(True, True)"),
		row((server.write_bytes!([1, 2]), client.read_exactly!(2), client.write_utf8!("a\nb")), "(Ok({}), Ok([1, 2]), Ok({}))"),
		row((server, server.lines().collect!()), "(UnixSocket.Connection(<opaque>), [Ok('a'), Ok('b')])"),
		row((listener.close!(), accept!(long), connect!("socket")), "(Ok({}), Err(Closed), Err(UnixSocketErr(ConnectionRefused)))"),
		row(Path.exists!("socket"), "Ok(True)"),
	])
}
