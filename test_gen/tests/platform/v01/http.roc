app [main!] { pf: platform "cli" }

import pf.Http
import pf.Request
import pf.Url
import Check exposing [row]

main! = |args| {
	base = "http://${args.first()?.display()}"
	post = |path| Request.from_method(POST).with_uri("${base}${path}").with_body("hi".to_utf8())
	text = |outcome| outcome.map_ok(|response| (response.status(), Str.from_utf8_lossy(response.body())))
	counted : Try({ count : U8 }, _)
	counted = Http.get!(Url.parse("${base}/json")?, {})
	Check.all!([
		row(text(Http.send!(post("/echo#part").add_header("X-Note", "n"), {})), "Ok((200, 'POST n hi'))"),
		row(text(Http.send!(post("/type"), {})), "Ok((200, 'text/plain'))"),
		row(text(Http.send_json!(post("/echo"), [Bool.True], {})), "Ok((200, 'POST  [true]'))"),
		row(text(Http.send!(post("/moved"), {})), "Ok((302, ''))"),
		row(text(Http.send!(post("/moved"), { max_redirects: 1 })), "Ok((200, 'GET  '))"),
		row(text(Http.send!(post("/loop"), { max_redirects: 2 })), "Err(HttpErr(RedirectLimitExceeded(2)))"),
		row(text(Http.send!(post("/cut"), {})), "Err(HttpErr(BadBody))"),
		row(text(Http.send!(post("/hang-up"), {})), "Err(HttpErr(NetworkError))"),
		row(text(Http.send!(Request.from_method(GET), {})), "Err(InvalidUrl(MissingScheme))"),
		row(Http.get_utf8!(Url.parse("${base}/binary")?, {}), "Err(BadBody('get_utf8!: response body was not valid UTF-8'))"),
		row(counted, "Ok({ count: 3 })"),
		row(text(Http.send!(post("/silent").with_timeout(TimeoutMilliseconds(50)), {})), "Err(HttpErr(Timeout))"),
	])
}
