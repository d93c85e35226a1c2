## Standard output. It is buffered unless it is a terminal.
module [IOErr, line!, write!, write_bytes!]

import Host
import IOResult

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## Writes the text and a newline.
line! : Str => Result {} [StdoutErr IOErr]
line! = |text| IOResult.from_host(Host.stdout_line!(text), StdoutErr)

## Writes the text.
write! : Str => Result {} [StdoutErr IOErr]
write! = |text| IOResult.from_host(Host.stdout_write!(text), StdoutErr)

## Writes the bytes.
write_bytes! : List U8 => Result {} [StdoutErr IOErr]
write_bytes! = |bytes| IOResult.from_host(Host.stdout_write_bytes!(bytes), StdoutErr)
