## Standard error. It is not buffered.
module [IOErr, line!, write!, write_bytes!]

import Host
import IOResult

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## Writes the text and a newline.
line! : Str => Result {} [StderrErr IOErr]
line! = |text| write!("${text}\n")

## Writes the text.
write! : Str => Result {} [StderrErr IOErr]
write! = |text| write_bytes!(Str.to_utf8(text))

## Writes the bytes.
write_bytes! : List U8 => Result {} [StderrErr IOErr]
write_bytes! = |bytes| IOResult.from_host(Host.stderr_write_bytes!(bytes), StderrErr)
