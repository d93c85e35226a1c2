import Header

## An HTTP response.
Response :: { status : U16, headers : List(Header), body : List(U8) }.{
	## With no headers and no body.
	from_status : U16 -> Response
	from_status = |given| Response.{ status: given, headers: [], body: [] }

	## Its status.
	status : Response -> U16
	status = |response| response.status

	## Replaces its status.
	with_status : Response, U16 -> Response
	with_status = |response, given| { ..response, status: given }

	## Its headers.
	headers : Response -> List(Header)
	headers = |response| response.headers

	## Replaces its headers.
	with_headers : Response, List(Header) -> Response
	with_headers = |response, given| { ..response, headers: given }

	## Its body.
	body : Response -> List(U8)
	body = |response| response.body

	## Replaces its body.
	with_body : Response, List(U8) -> Response
	with_body = |response, given| { ..response, body: given }

	## Adds a header after those that it has.
	add_header : Response, Str, Str -> Response
	add_header = |response, name, value| { ..response, headers: response.headers.append(Header.{ name, value }) }
}
