import Duration
import Header
import Input
import Method
import Monotonic
import Request
import Response
import Url

## HTTP and HTTPS requests. A response of any status is `Ok`.
Http :: [].{
	TransportErr : [
		Timeout,
		NetworkError,
		BadBody,
		Other(List(U8)),
		RedirectLimitExceeded(U64),
		InvalidRedirectUrl(Url.ParseErr),
		AmbiguousRedirectLocation,
		InsecureRedirect,
	]

	## With 0, a redirect is a response like any other.
	SendOptions := { max_redirects : U64 ?? 0 }

	## Sends the request. Its timeout is for the whole exchange, redirects included.
	send! : Request, SendOptions => Try(Response, [Interrupted, InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
	send! = |request, options| {
		url = Url.parse(request.uri()) ? InvalidUrl
		start = Monotonic.now!()
		exchange! = |next, at, _| to_response(http_send!(next.method_str(), target(at), pairs(next), next.body(), millis_left!(next, start)))
		follow!(request, url, options.max_redirects, 0, exchange!).map_err(to_error)
	}

	## `idle_timeout` is for the headers, and then for each wait for the body. Either timeout gives `Timeout`.
	StreamingOptions := { idle_timeout : [NoTimeout, After(Duration)] ?? After(Duration.seconds(30)), max_redirects : U64 ?? 0 }

	## A response whose body is still to be read. Its connection is closed when its last reference goes.
	StreamingResponse :: { handle : List(U8), idle : U64, head : Response }.{
		## Its status.
		status : StreamingResponse -> U16
		status = |response| response.head.status()

		## Its headers.
		headers : StreamingResponse -> List(Header)
		headers = |response| response.head.headers()

		## The length that the server states.
		content_length : StreamingResponse -> [Known(U64), Unknown]
		content_length = |response| match named(headers(response), "content-length").map(|header| U64.from_str(header.value)) {
			[Ok(length), ..] => Known(length)
			_ => Unknown
		}

		to_inspect : StreamingResponse -> Str
		to_inspect = |response| {
			shown = { status: status(response), headers: headers(response), content_length: content_length(response) }
			"Http.StreamingResponse(${Str.inspect(shown)})"
		}

		## The body, at most 65,536 bytes at a time. After an idle timeout, a new stream carries on.
		chunks : StreamingResponse -> Stream(Try(List(U8), [Interrupted, HttpErr(TransportErr)]))
		chunks = |response| {
			read! = || Input.some(to_response(http_read!(response.handle, response.idle, False, 0)).map_err(|stop| Stopped(stop))?.body())
			Input.stream(read!, |error| match error {
				EndOfInput => End
				Stopped(stop) => Last(to_error(stop))
			})
		}

		## What is unread. A failure uses none of it up.
		read_to_end! : StreamingResponse, [NoLimit, MaxBytes(U64)] => Try(List(U8), [Interrupted, ReadLimitExceeded(U64), HttpErr(TransportErr)])
		read_to_end! = |response, limit| {
			most = match limit {
				NoLimit => U64.highest
				MaxBytes(count) => count
			}
			match to_response(http_read!(response.handle, response.idle, True, most)) {
				Ok(rest) => Ok(rest.body())
				Err(TooLong) => Err(ReadLimitExceeded(most))
				Err(stop) => Err(to_error(stop))
			}
		}
	}

	## A request that is under way. It is cancelled when its last reference goes, and that of its response.
	PendingResponse :: { handle : List(U8), request : Request, url : Url, start : Monotonic, idle : U64, max_redirects : U64 }.{
		to_inspect : PendingResponse -> Str
		to_inspect = |_| "Http.PendingResponse(<opaque>)"

		## Waits for the headers. Later calls give the same response.
		wait! : PendingResponse => Try(StreamingResponse, [Closed, Interrupted, HttpErr(TransportErr)])
		wait! = |pending| match wait_within!(pending, Duration.nanos(U64.highest))? {
			Ready(response) => Ok(response)
			NotReady => wait!(pending)
		}

		## Waits for the headers for no longer than this.
		wait_within! : PendingResponse, Duration => Try([Ready(StreamingResponse), NotReady], [Closed, Interrupted, HttpErr(TransportErr)])
		wait_within! = |pending, time| match advance!(pending, time) {
			Ok(response) => Ok(Ready(response))
			Err(NotReady) => Ok(NotReady)
			Err(Closed) => Err(Closed)
			Err(stop) => Err(to_error(stop))
		}

		## Cancels it, and the reading of its response.
		close! : PendingResponse => {}
		close! = |pending| handle_close!(pending.handle)
	}

	## Sends the request, and returns once the headers are in.
	send_streaming! : Request, StreamingOptions => Try(StreamingResponse, [Interrupted, InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
	send_streaming! = |request, options|
		advance!(start!(request, options)?, Duration.nanos(U64.highest)).map_err(to_error)

	## Starts the request, and does not wait. Its timeouts count from here.
	start! : Request, StreamingOptions => Try(PendingResponse, [InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
	start! = |request, options| {
		url = Url.parse(request.uri()) ? InvalidUrl
		idle = match options.idle_timeout {
			NoTimeout => U64.highest
			After(time) => time.to_nanos()
		}
		pending = PendingResponse.{ handle: http_open!({}), request, url, start: Monotonic.now!(), idle, max_redirects: options.max_redirects }
		# The runtime keeps any outcome for the first wait.
		_ = advance!(pending, Duration.zero)
		Ok(pending)
	}

	## Makes the value, as JSON, the request's body.
	with_json_body : Request, a -> Try(Request, [JsonErr(err)]) where [a.Json.Encodable(err)]
	with_json_body = |request, value| match Json.to_str_try(value) {
		Ok(text) => Ok(without(request, ["content-type"]).add_header("Content-Type", "application/json").with_body(text.to_utf8()))
		Err(error) => Err(JsonErr(error))
	}

	## Sends the request with the value, as JSON, for its body.
	send_json! : Request, a, SendOptions => Try(Response, [JsonErr(err), Interrupted, InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
		where [a.Json.Encodable(err)]
	send_json! = |request, value, options| send!(with_json_body(request, value)?, options)

	## Parses the body as JSON, whatever the status.
	decode_json_response : Response -> Try(a, [BadBody(Str), JsonErr([InvalidJson(Str)])]) where [a.Json.Parseable([InvalidJson(Str)])]
	decode_json_response = |response| Json.parse(body_text(response, "decode_json_response")?).map_err(|InvalidJson(why)| JsonErr(InvalidJson(why)))

	## The body of a GET as text, whatever the status.
	get_utf8! : Url, SendOptions => Try(Str, [BadBody(Str), Interrupted, InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
	get_utf8! = |url, options| body_text(send!(Request.from_method(GET).with_uri(url.to_str()), options)?, "get_utf8!")

	## The body of a GET, parsed as JSON.
	get! : Url, SendOptions => Try(a, [BadBody(Str), JsonErr([InvalidJson(Str)]), Interrupted, InvalidUrl(Url.ParseErr), HttpErr(TransportErr)])
		where [a.Json.Parseable([InvalidJson(Str)])]
	get! = |url, options| decode_json_response(send!(Request.from_method(GET).with_uri(url.to_str()), options)?)
}

body_text : Response, Str -> Try(Str, [BadBody(Str)])
body_text = |response, caller| Str.from_utf8(response.body()).map_err(|_| BadBody("${caller}: response body was not valid UTF-8"))

## Why there is no response, or no more of its body.
Stop : [Failed(Http.TransportErr), Interrupted, NotReady, TooLong, Closed]

## The headers, the body, the status, and whether they stand in for a failure.
Received : (List((Str, Str)), List(U8), U16, Bool)

to_error : Stop -> [Interrupted, HttpErr(Http.TransportErr)]
to_error = |stop| match stop {
	Failed(error) => HttpErr(error)
	Interrupted => Interrupted
	NotReady => HttpErr(Timeout)
	TooLong | Closed => HttpErr(BadBody)
}

## It follows the redirects from the first request each time. The runtime makes each request once, and keeps its head.
advance! : Http.PendingResponse, Duration => Try(Http.StreamingResponse, Stop)
advance! = |{ handle, request, url, start, idle, max_redirects }, time| {
	called = Monotonic.now!()
	exchange! = |next, at, index| {
		(millis, patience) = (millis_left!(next, start), (time - called.elapsed!()).to_nanos())
		to_response(http_head!(handle, index, next.method_str(), target(at), pairs(next), next.body(), millis, idle, patience))
	}
	follow!(request, url, max_redirects, 0, exchange!).map_ok(|head| Http.StreamingResponse.{ handle, idle, head })
}

## `followed` redirects have led here, of at most `limit`. `exchange!` makes one request, and is told that count.
follow! : Request, Url, U64, U64, (Request, Url, U64 => Try(Response, Stop)) => Try(Response, Stop)
follow! = |request, url, limit, followed, exchange!| {
	response = exchange!(request, url, followed)?
	status = response.status()
	location = match named(response.headers(), "location") {
		_ if limit == 0 or ![301, 302, 303, 307, 308].contains(status) => return Ok(response)
		[] => return Ok(response)
		[only] => only.value
		_ => return Err(Failed(AmbiguousRedirectLocation))
	}
	if followed == limit {
		return Err(Failed(RedirectLimitExceeded(limit)))
	}
	reference = if location.starts_with("//") "${if url.scheme() == Https "https" else "http"}:${location}" else location
	next = url.resolve(reference).map_err(|error| Failed(InvalidRedirectUrl(error)))?
	if url.scheme() == Https and next.scheme() == Http {
		return Err(Failed(InsecureRedirect))
	}
	is_same_origin = (url.scheme(), url.host(), url.port()) == (next.scheme(), next.host(), next.port())
	trusted = if is_same_origin request else without(request, ["authorization", "cookie"])
	becomes_get = if status == 303 request.method() != Method.HEAD else status < 303 and request.method() == Method.POST
	repeated = if becomes_get without(trusted, ["content-type", "content-encoding"]).with_method(GET).with_body([]) else trusted
	follow!(repeated, next, limit, followed + 1, exchange!)
}

## Of the request's timeout, or 0 if it has none.
millis_left! : Request, Monotonic => U64
millis_left! = |request, start| match request.timeout() {
	NoTimeout | TimeoutMilliseconds(0) => 0
	TimeoutMilliseconds(whole) => whole.minus_saturated(start.elapsed!().to_millis()).max(1)
}

target : Url -> Str
target = |url| url.without_fragment().to_str()

## The headers to send. The runtime works out those that are about the connection.
pairs : Request -> List((Str, Str))
pairs = |request| {
	of_connection = ["connection", "keep-alive", "proxy-connection", "proxy-authorization", "te", "trailer", "transfer-encoding", "upgrade"]
	given = without(request, of_connection.concat(["host", "content-length"]))
	needs_type = !given.body().is_empty() and named(given.headers(), "content-type").is_empty()
	(if needs_type given.add_header("Content-Type", "text/plain") else given).headers().map(|header| (header.name, header.value))
}

to_response : Received -> Try(Response, Stop)
to_response = |received| match received {
	(headers, body, status, False) =>
		Ok(Response.from_status(status).with_body(body).with_headers(headers.map(|(name, value)| Header.{ name, value })))
	(_, body, _, True) => match Str.from_utf8_lossy(body) {
		"Request Timeout" => Err(Failed(Timeout))
		"Network Error" => Err(Failed(NetworkError))
		"Bad Body" => Err(Failed(BadBody))
		"Interrupted" => Err(Interrupted)
		"Not Ready" => Err(NotReady)
		"Too Long" => Err(TooLong)
		"Closed" => Err(Closed)
		other => Err(Failed(Other(other.drop_prefix("OTHER ERROR\n").to_utf8())))
	}
}

named : List(Header), Str -> List(Header)
named = |headers, name| headers.keep_if(|header| header.name.caseless_ascii_equals(name))

## The names are in lowercase.
without : Request, List(Str) -> Request
without = |request, names| request.with_headers(request.headers().drop_if(|header| names.contains(header.name.with_ascii_lowercased())))

http_send! : Str, Str, List((Str, Str)), List(U8), U64 => Received

http_open! : {} => List(U8)

http_head! : List(U8), U64, Str, Str, List((Str, Str)), List(U8), U64, U64, U64 => Received

http_read! : List(U8), U64, Bool, U64 => Received

handle_close! : List(U8) => {}
