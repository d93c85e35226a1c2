app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Http
import pf.Request
import pf.Tcp
import Check exposing [row]

long = Duration.minutes(2)

## Reads the next request, and gives its connection and its first line.
accept! = |listener| {
	server = Tcp.Listener.accept!(listener, { accept_timeout: After(long), io_timeout: long })?
	first = server.read_line!()?
	while server.read_line!()? != "" {}
	Ok((server, first))
}

# The program is its own server, so it decides when each byte is sent.
main! = |_| {
	listener = Tcp.listen!("127.0.0.1", 0, long)?
	request = Request.from_method(GET).with_uri("http://127.0.0.1:${listener.local_port!()?.to_str()}/a")
	pending = Http.start!(request, { max_redirects: 1, idle_timeout: NoTimeout })?
	(first, _) = accept!(listener)?
	early = pending.wait_within!(Duration.millis(1))
	first.write_utf8!("HTTP/1.1 302 Found\r\nLocation: /b\r\nContent-Length: 0\r\n\r\n")?
	# The second request is made by a wait that sees the redirect.
	var $second = Err(TcpErr(TimedOut))
	while $second.is_err() {
		_ = pending.wait_within!(Duration.millis(5))?
		$second = listener.accept!({ accept_timeout: After(Duration.millis(5)), io_timeout: long })
	}
	second = $second?
	line = second.read_line!()
	second.write_utf8!("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\na")?
	response = pending.wait!()?

	cancelled = Http.start!(request, {})?
	(third, _) = accept!(listener)?
	cancelled.close!()
	Check.all!([
		row((early, line), "(Ok(NotReady), Ok('GET /b HTTP/1.1'))"),
		row((response.status(), response.content_length(), pending.wait!()?.status()), "(200, Known(4), 200)"),
		row(response.chunks().take_first(1).collect!(), "[Ok([97])]"),
		row((second.write_utf8!("bcd"), response.read_to_end!(MaxBytes(2))), "(Ok({}), Err(ReadLimitExceeded(2)))"),
		row((response.read_to_end!(NoLimit), response.chunks().collect!()), "(Ok([98, 99, 100]), [])"),
		row((cancelled.wait!(), third.read_up_to!(1)), "(Err(Closed), Err(EndOfInput))"),
		row(Http.send_streaming!(request, { idle_timeout: After(Duration.millis(5)) }), "Err(HttpErr(Timeout))"),
		row(listener.close!(), "Ok({})"),
	])
}
