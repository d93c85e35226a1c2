## TCP connections. No call has a timeout.
module [
    Stream,
    ConnectErr,
    StreamErr,
    connect!,
    read_up_to!,
    read_exactly!,
    read_until!,
    read_line!,
    write!,
    write_utf8!,
    connect_err_to_str,
    stream_err_to_str,
]

import Host

## A connection, which is closed when its last reference goes.
Stream := List U8

## Why a connection could not be made.
ConnectErr a : [PermissionDenied, AddrInUse, AddrNotAvailable, ConnectionRefused, Interrupted, TimedOut, Unsupported, Unrecognized Str]a

## Why a read or a write failed.
StreamErr : [StreamNotFound, PermissionDenied, ConnectionRefused, ConnectionReset, Interrupted, OutOfMemory, BrokenPipe, Unrecognized Str]

## Connects to a port of a host, which is a name or an IP address.
connect! : Str, U16 => Result Stream (ConnectErr *)
connect! = |host, port|
    (handle, code, message) = Host.tcp_connect!(host, port, unlimited)
    when code is
        0 -> Ok(@Stream(handle))
        2 -> Err(PermissionDenied)
        5 -> Err(Interrupted)
        6 -> Err(Unsupported)
        8 -> Err(AddrInUse)
        9 -> Err(AddrNotAvailable)
        10 -> Err(ConnectionRefused)
        14 -> Err(TimedOut)
        _ -> Err(Unrecognized(message))

## At most this many bytes, as soon as there are any. None at the end of the stream.
read_up_to! : Stream, U64 => Result (List U8) [TcpReadErr StreamErr]
read_up_to! = |@Stream(handle), most| from_host(Host.channel_read_up_to!(handle, most, unlimited), TcpReadErr)

## Exactly this many bytes.
read_exactly! : Stream, U64 => Result (List U8) [TcpReadErr StreamErr, TcpUnexpectedEOF]
read_exactly! = |@Stream(handle), count|
    bytes = from_host(Host.channel_read_exactly!(handle, count, unlimited), TcpReadErr)?
    if List.len(bytes) == count then Ok(bytes) else Err(TcpUnexpectedEOF)

## The bytes up to and including this one, or to the end of the stream.
read_until! : Stream, U8 => Result (List U8) [TcpReadErr StreamErr]
read_until! = |@Stream(handle), delimiter|
    from_host(Host.channel_read_until!(handle, delimiter, unlimited, unlimited), TcpReadErr)

## The next line with its ending.
read_line! : Stream => Result Str [TcpReadErr StreamErr, TcpReadBadUtf8 [BadUtf8 { problem : Str.Utf8Problem, index : U64 }]]
read_line! = |stream| Str.from_utf8(read_until!(stream, '\n')?) |> Result.map_err(TcpReadBadUtf8)

## Sends all of the bytes.
write! : Stream, List U8 => Result {} [TcpWriteErr StreamErr]
write! = |@Stream(handle), bytes| from_host(Host.channel_write!(handle, bytes, unlimited), TcpWriteErr)

## Sends all of the text.
write_utf8! : Stream, Str => Result {} [TcpWriteErr StreamErr]
write_utf8! = |stream, text| write!(stream, Str.to_utf8(text))

## The tag's name, or the system's text.
connect_err_to_str : ConnectErr [] -> Str
connect_err_to_str = |error|
    when error is
        Unrecognized(text) -> unrecognized(text)
        _ -> Inspect.to_str(error)

## The tag's name, or the system's text.
stream_err_to_str : StreamErr -> Str
stream_err_to_str = |error|
    when error is
        Unrecognized(text) -> unrecognized(text)
        _ -> Inspect.to_str(error)

unrecognized : Str -> Str
unrecognized = |text| "Unrecognized Error: ${text}"

unlimited : U64
unlimited = Num.max_u64

## The codes are those of the runtime's `Outcome`.
from_host : (value, U64, Str), (StreamErr -> err) -> Result value err
from_host = |(value, code, message), wrap|
    when code is
        0 -> Ok(value)
        2 -> Err(wrap(PermissionDenied))
        3 -> Err(wrap(BrokenPipe))
        5 -> Err(wrap(Interrupted))
        7 -> Err(wrap(OutOfMemory))
        10 -> Err(wrap(ConnectionRefused))
        11 -> Err(wrap(ConnectionReset))
        16 -> Err(wrap(StreamNotFound))
        _ -> Err(wrap(Unrecognized(message)))
