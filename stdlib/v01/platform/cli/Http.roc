import Header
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
		follow!(request, url, Monotonic.now!(), options.max_redirects, 0).map_err(|error| HttpErr(error))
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

## `followed` redirects have led here, of at most `limit`.
follow! : Request, Url, Monotonic, U64, U64 => Try(Response, Http.TransportErr)
follow! = |request, url, start, limit, followed| {
	response = exchange!(request, url, start)?
	status = response.status()
	location = match named(response.headers(), "location") {
		_ if limit == 0 or ![301, 302, 303, 307, 308].contains(status) => return Ok(response)
		[] => return Ok(response)
		[only] => only.value
		_ => return Err(AmbiguousRedirectLocation)
	}
	if followed == limit {
		return Err(RedirectLimitExceeded(limit))
	}
	reference = if location.starts_with("//") "${if url.scheme() == Https "https" else "http"}:${location}" else location
	next = url.resolve(reference) ? InvalidRedirectUrl
	if url.scheme() == Https and next.scheme() == Http {
		return Err(InsecureRedirect)
	}
	is_same_origin = (url.scheme(), url.host(), url.port()) == (next.scheme(), next.host(), next.port())
	trusted = if is_same_origin request else without(request, ["authorization", "cookie"])
	becomes_get = if status == 303 request.method() != Method.HEAD else status < 303 and request.method() == Method.POST
	repeated = if becomes_get without(trusted, ["content-type", "content-encoding"]).with_method(GET).with_body([]) else trusted
	follow!(repeated, next, start, limit, followed + 1)
}

exchange! : Request, Url, Monotonic => Try(Response, Http.TransportErr)
exchange! = |request, url, start| {
	millis = match request.timeout() {
		NoTimeout | TimeoutMilliseconds(0) => 0
		TimeoutMilliseconds(whole) => whole.minus_saturated(start.elapsed!().to_millis()).max(1)
	}
	given = without(request, ["host", "content-length", "connection", "keep-alive", "proxy-connection", "proxy-authorization", "te", "trailer", "transfer-encoding", "upgrade"])
	needs_type = !given.body().is_empty() and named(given.headers(), "content-type").is_empty()
	pairs = (if needs_type given.add_header("Content-Type", "text/plain") else given).headers().map(|header| (header.name, header.value))
	match http_send!(request.method_str(), url.without_fragment().to_str(), pairs, request.body(), millis) {
		(headers, body, status, False) =>
			Ok(Response.from_status(status).with_body(body).with_headers(headers.map(|(name, value)| Header.{ name, value })))
		(_, body, _, True) => match Str.from_utf8_lossy(body) {
			"Request Timeout" => Err(Timeout)
			"Network Error" => Err(NetworkError)
			"Bad Body" => Err(BadBody)
			other => Err(Other(other.drop_prefix("OTHER ERROR\n").to_utf8()))
		}
	}
}

named : List(Header), Str -> List(Header)
named = |headers, name| headers.keep_if(|header| header.name.caseless_ascii_equals(name))

## The names are in lowercase.
without : Request, List(Str) -> Request
without = |request, names| request.with_headers(request.headers().drop_if(|header| names.contains(header.name.with_ascii_lowercased())))

## Takes a timeout in milliseconds or 0. Gives the headers, the body, the status, and whether they stand in for a failure.
http_send! : Str, Str, List((Str, Str)), List(U8), U64 => (List((Str, Str)), List(U8), U16, Bool)
