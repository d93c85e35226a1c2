app [main!] { pf: platform "cli" }

import pf.Arg
import pf.Tcp
import Check exposing [row]

main! = |args|
    port = Str.to_u16(Arg.display(List.last(args)?))?
    stream = Tcp.connect!("127.0.0.1", port)?
    Check.all(
        [
            row(Tcp.write_utf8!(stream, "ping\n"), "(Ok {})"),
            row(Tcp.read_line!(stream) == Ok("ping\n"), "Bool.true"),
            row(Tcp.read_until!(stream, ','), "(Ok [97, 44])"),
            row(Tcp.read_exactly!(stream, 2), "(Ok [98, 99])"),
            row(Tcp.read_exactly!(stream, 4), "(Err TcpUnexpectedEOF)"),
            row(Tcp.read_up_to!(stream, 9), "(Ok [100, 101, 102])"),
            row(Tcp.read_up_to!(stream, 9), "(Ok [])"),
            row(Tcp.connect_err_to_str(ConnectionRefused), "\"ConnectionRefused\""),
        ],
    )
