## Files, named by text. `Path` has most of the same functions for any path.
module [
    IOErr,
    Reader,
    write_utf8!,
    write_bytes!,
    write!,
    read_utf8!,
    read_bytes!,
    delete!,
    is_dir!,
    is_file!,
    is_sym_link!,
    exists!,
    is_executable!,
    is_readable!,
    is_writable!,
    time_accessed!,
    time_modified!,
    time_created!,
    rename!,
    type!,
    open_reader!,
    open_reader_with_capacity!,
    read_line!,
    hard_link!,
    size_in_bytes!,
]

import Host
import IOResult
import Path exposing [Path]
import Utc exposing [Utc]

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## A buffered open file. Copies share one position.
Reader := { handle : List U8, path : Path }

## Takes the text, then the path. Creates or truncates the file.
write_utf8! : Str, Str => Result {} [FileWriteErr Path IOErr]
write_utf8! = |text, path| Path.write_utf8!(text, Path.from_str(path))

## Creates or truncates the file, and writes the bytes to it.
write_bytes! : List U8, Str => Result {} [FileWriteErr Path IOErr]
write_bytes! = |bytes, path| Path.write_bytes!(bytes, Path.from_str(path))

## Creates or truncates the file, and writes the value to it in the format.
write! : val, Str, fmt => Result {} [FileWriteErr Path IOErr] where val implements Encoding, fmt implements EncoderFormatting
write! = |value, path, format| Path.write!(value, Path.from_str(path), format)

## The file's text.
read_utf8! : Str => Result Str [FileReadErr Path IOErr, FileReadUtf8Err Path [BadUtf8 { problem : Str.Utf8Problem, index : U64 }]]
read_utf8! = |path| Path.read_utf8!(Path.from_str(path))

## The file's bytes.
read_bytes! : Str => Result (List U8) [FileReadErr Path IOErr]
read_bytes! = |path| Path.read_bytes!(Path.from_str(path))

## Deletes a file or a link, but not a directory.
delete! : Str => Result {} [FileWriteErr Path IOErr]
delete! = |path| Path.delete!(Path.from_str(path))

## Whether it is a directory. A link is not followed.
is_dir! : Str => Result Bool [PathErr IOErr]
is_dir! = |path| Path.is_dir!(Path.from_str(path))

## Whether it is neither a directory nor a link.
is_file! : Str => Result Bool [PathErr IOErr]
is_file! = |path| Path.is_file!(Path.from_str(path))

## Whether it is a symbolic link.
is_sym_link! : Str => Result Bool [PathErr IOErr]
is_sym_link! = |path| Path.is_sym_link!(Path.from_str(path))

## Whether anything is there. A link is followed, so a dangling one does not count.
exists! : Str => Result Bool [PathErr IOErr]
exists! = |path| Path.exists!(Path.from_str(path))

## Whether its permission bits let anybody run it.
is_executable! : Str => Result Bool [PathErr IOErr]
is_executable! = |path| permits!(path, 0o111)

## Whether its permission bits let its owner read it.
is_readable! : Str => Result Bool [PathErr IOErr]
is_readable! = |path| permits!(path, 0o400)

## Whether its permission bits let its owner write it.
is_writable! : Str => Result Bool [PathErr IOErr]
is_writable! = |path| permits!(path, 0o200)

permits! : Str, U64 => Result Bool [PathErr IOErr]
permits! = |path, bits|
    (mode, _size) = status!(path)?
    Ok(Num.bitwise_and(mode, bits) != 0)

## The file's length. A link is followed.
size_in_bytes! : Str => Result U64 [PathErr IOErr]
size_in_bytes! = |path| Result.map_ok(status!(path), |(_mode, size)| size)

status! : Str => Result (U64, U64) [PathErr IOErr]
status! = |path| IOResult.from_host(Host.path_status!(Str.to_utf8(path), Bool.true), PathErr)

## When it was last read.
time_accessed! : Str => Result Utc [PathErr IOErr]
time_accessed! = |path| time!(path, 0)

## When it was last written.
time_modified! : Str => Result Utc [PathErr IOErr]
time_modified! = |path| time!(path, 1)

## When it was created. Not every file system knows.
time_created! : Str => Result Utc [PathErr IOErr]
time_created! = |path| time!(path, 2)

time! : Str, U8 => Result Utc [PathErr IOErr]
time! = |path, which|
    IOResult.from_host(Host.path_time!(Str.to_utf8(path), which), PathErr) |> Result.map_ok(Utc.from_nanos_since_epoch)

## Moves a file or a directory from the first path to the second.
rename! : Str, Str => Result {} [PathErr IOErr]
rename! = |from, to| Path.rename!(Path.from_str(from), Path.from_str(to))

## What is there. A link is not followed, and all that is not a link or a directory is a file.
type! : Str => Result [IsFile, IsDir, IsSymLink] [PathErr IOErr]
type! = |path| Path.type!(Path.from_str(path))

## Gives the file at the first path the second as another name.
hard_link! : Str, Str => Result {} [LinkErr IOErr]
hard_link! = |existing, new| Path.hard_link!(Path.from_str(existing), Path.from_str(new))

## Opens a file to read by lines.
open_reader! : Str => Result Reader [GetFileReadErr Path IOErr]
open_reader! = |path| open_reader_with_capacity!(path, 0)

## Opens a file to read by lines, with a buffer of this many bytes. Zero means the default.
open_reader_with_capacity! : Str, U64 => Result Reader [GetFileReadErr Path IOErr]
open_reader_with_capacity! = |text, capacity|
    path = Path.from_str(text)
    handle = IOResult.from_host(Host.file_open!(Str.to_utf8(text), capacity), |error| GetFileReadErr(path, error))?
    Ok(@Reader({ handle, path }))

## The next line with its ending, or no bytes at the end of the file.
read_line! : Reader => Result (List U8) [FileReadErr Path IOErr]
read_line! = |@Reader({ handle, path })|
    IOResult.from_host(Host.channel_read_until!(handle, '\n', Num.max_u64, Num.max_u64), |error| FileReadErr(path, error))
