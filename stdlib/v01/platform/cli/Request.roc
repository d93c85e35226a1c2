import Header
import Method

## An HTTP request.
Request :: { method : Method, headers : List(Header), body : List(U8), uri : Str, timeout : [TimeoutMilliseconds(U64), NoTimeout] }.{
	## With no headers, no body, an empty URI and no timeout.
	from_method : Method -> Request
	from_method = |given| Request.{ method: given, headers: [], body: [], uri: "", timeout: NoTimeout }

	## The name of its method.
	method_str : Request -> Str
	method_str = |request| request.method.to_str()

	## Its method.
	method : Request -> Method
	method = |request| request.method

	## Replaces its method.
	with_method : Request, Method -> Request
	with_method = |request, given| { ..request, method: given }

	## Its headers.
	headers : Request -> List(Header)
	headers = |request| request.headers

	## Replaces its headers.
	with_headers : Request, List(Header) -> Request
	with_headers = |request, given| { ..request, headers: given }

	## Its body.
	body : Request -> List(U8)
	body = |request| request.body

	## Replaces its body.
	with_body : Request, List(U8) -> Request
	with_body = |request, given| { ..request, body: given }

	## Its URI.
	uri : Request -> Str
	uri = |request| request.uri

	## Replaces its URI.
	with_uri : Request, Str -> Request
	with_uri = |request, given| { ..request, uri: given }

	## Its timeout.
	timeout : Request -> [TimeoutMilliseconds(U64), NoTimeout]
	timeout = |request| request.timeout

	## Replaces its timeout.
	with_timeout : Request, [TimeoutMilliseconds(U64), NoTimeout] -> Request
	with_timeout = |request, given| { ..request, timeout: given }

	## Adds a header after those that it has.
	add_header : Request, Str, Str -> Request
	add_header = |request, name, value| { ..request, headers: request.headers.append(Header.{ name, value }) }
}
