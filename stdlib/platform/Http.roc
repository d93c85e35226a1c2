## HTTP and HTTPS requests. Redirects are not followed.
module [Request, Response, Method, Header, header, default_request, send!, get!, get_utf8!]

import Host

## A request's verb.
Method : [OPTIONS, GET, POST, PUT, DELETE, HEAD, TRACE, CONNECT, PATCH, EXTENSION Str]

## One header of a request or a response.
Header : { name : Str, value : Str }

## What to send. `TimeoutMilliseconds(0)` means no timeout.
Request : { method : Method, headers : List Header, uri : Str, body : List U8, timeout_ms : [TimeoutMilliseconds U64, NoTimeout] }

## What came back.
Response : { status : U16, headers : List Header, body : List U8 }

Failure : [Timeout, NetworkError, BadBody, Other (List U8)]

## The header with this name and value.
header : (Str, Str) -> Header
header = |(name, value)| { name, value }

## A GET with no URI, headers, body or timeout.
default_request : Request
default_request = { method: GET, headers: [], uri: "", body: [], timeout_ms: NoTimeout }

## Sends the request. A response is `Ok` whatever its status. The `Content-Type` is `text/plain` unless a header says otherwise.
send! : Request => Result Response [HttpErr Failure]
send! = |request|
    timeout =
        when request.timeout_ms is
            TimeoutMilliseconds(milliseconds) -> milliseconds
            NoTimeout -> 0
    given = List.map(request.headers, |{ name, value }| (name, value))
    has_type = List.any(given, |(name, _)| Str.caseless_ascii_equals(name, "Content-Type"))
    pairs = if has_type then given else List.append(given, ("Content-Type", "text/plain"))
    (headers, body, status, _) = Host.http_send!(method_name(request.method), request.uri, pairs, request.body, timeout)
    other = Str.to_utf8("OTHER ERROR\n")
    if status == 408 and body == Str.to_utf8("Request Timeout") then
        Err(HttpErr(Timeout))
    else if status == 500 and body == Str.to_utf8("Network Error") then
        Err(HttpErr(NetworkError))
    else if status == 500 and body == Str.to_utf8("Bad Body") then
        Err(HttpErr(BadBody))
    else if status == 500 and List.starts_with(body, other) then
        Err(HttpErr(Other(List.drop_first(body, List.len(other)))))
    else
        Ok({ status, headers: List.map(headers, header), body })

## Fetches the URI and decodes the body in the format, whatever the status.
get! : Str, fmt => Result body [HttpDecodingFailed, HttpErr Failure] where body implements Decoding, fmt implements DecoderFormatting
get! = |uri, format|
    response = send!({ default_request & uri })?
    Decode.from_bytes(response.body, format) |> Result.map_err(|_| HttpDecodingFailed)

## Fetches the URI and gives the body as text, whatever the status.
get_utf8! : Str => Result Str [BadBody Str, HttpErr Failure]
get_utf8! = |uri|
    response = send!({ default_request & uri })?
    Str.from_utf8(response.body) |> Result.map_err(|_| BadBody("Invalid UTF-8"))

method_name : Method -> Str
method_name = |method|
    when method is
        OPTIONS -> "OPTIONS"
        GET -> "GET"
        POST -> "POST"
        PUT -> "PUT"
        DELETE -> "DELETE"
        HEAD -> "HEAD"
        TRACE -> "TRACE"
        CONNECT -> "CONNECT"
        PATCH -> "PATCH"
        EXTENSION(name) -> name
