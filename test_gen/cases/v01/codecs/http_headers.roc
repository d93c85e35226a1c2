request : Str -> Try({ content_length : U64, user_agent : Try(Str, [Missing]) }, [BadHeader, MissingHeader(Str)])
request = |text| Encoding.HttpHeader.parse(text)

expect request("Host: a\r\nUSER-agent:  b:c \r\ncontent-length:7") == Ok({ content_length: 7, user_agent: Ok("b:c") })
expect request("Content-Length: 7\r\n\r\nUser-Agent: body") == Ok({ content_length: 7, user_agent: Err(Missing) })
expect request("User-Agent: b\r\n") == Err(MissingHeader("content-length"))
expect request("Content-Length: seven") == Err(BadHeader)
expect request("no colon\r\nContent-Length: 7") == Err(BadHeader)
