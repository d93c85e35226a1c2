## Standard input.
module [IOErr, line!, bytes!, read_to_end!]

import Host
import IOResult

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## The next line, without its "\n" or "\r\n". A last line needs no newline.
line! : {} => Result Str [EndOfFile, StdinErr IOErr]
line! = |{}|
    (text, is_present) = IOResult.from_host(Host.stdin_line!({}), StdinErr)?
    if is_present then Ok(text) else Err(EndOfFile)

## One read, of at most 16384 bytes. At the end of the input it is empty.
bytes! : {} => Result (List U8) [EndOfFile, StdinErr IOErr]
bytes! = |{}| IOResult.from_host(Host.stdin_bytes!({}), StdinErr)

## All the input that is left.
read_to_end! : {} => Result (List U8) [StdinErr IOErr]
read_to_end! = |{}| IOResult.from_host(Host.stdin_read_to_end!({}), StdinErr)
