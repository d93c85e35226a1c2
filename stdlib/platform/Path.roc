## Paths, which need not be text, and the files and directories that they name.
module [
    Path,
    IOErr,
    display,
    from_str,
    from_bytes,
    with_extension,
    is_dir!,
    is_file!,
    is_sym_link!,
    exists!,
    type!,
    write_utf8!,
    write_bytes!,
    write!,
    read_utf8!,
    read_bytes!,
    delete!,
    list_dir!,
    create_dir!,
    create_all!,
    delete_empty!,
    delete_all!,
    hard_link!,
    rename!,
]

import Host
import IOResult
import InternalPath exposing [to_bytes]

## A path, as it was given: nothing checks or normalises it.
Path : InternalPath.InternalPath

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## The path as text, with U+FFFD for what is not UTF-8.
display : Path -> Str
display = |path| Str.from_utf8_lossy(to_bytes(path))

## The path with this text.
from_str : Str -> Path
from_str = |text| InternalPath.wrap(FromStr(text))

## The path with these bytes.
from_bytes : List U8 -> Path
from_bytes = |bytes| InternalPath.wrap(ArbitraryBytes(bytes))

## Replaces what follows the last "." of the last component, or adds a "." and the extension.
with_extension : Path, Str -> Path
with_extension = |path, extension|
    bytes = to_bytes(path)
    stem =
        when List.find_last_index(bytes, |byte| byte == '.' or byte == '/') is
            Ok(index) if List.get(bytes, index) == Ok('.') -> List.take_first(bytes, index)
            _ -> bytes
    renamed = stem |> List.append('.') |> List.concat(Str.to_utf8(extension))
    when InternalPath.unwrap(path) is
        FromStr(_) -> from_str(Str.from_utf8_lossy(renamed))
        ArbitraryBytes(_) | FromOperatingSystem(_) -> from_bytes(renamed)

## Whether it is a directory. A link is not followed.
is_dir! : Path => Result Bool [PathErr IOErr]
is_dir! = |path| Ok(type!(path)? == IsDir)

## Whether it is neither a directory nor a link.
is_file! : Path => Result Bool [PathErr IOErr]
is_file! = |path| Ok(type!(path)? == IsFile)

## Whether it is a symbolic link.
is_sym_link! : Path => Result Bool [PathErr IOErr]
is_sym_link! = |path| Ok(type!(path)? == IsSymLink)

## Whether anything is there. A link is followed, so a dangling one does not count.
exists! : Path => Result Bool [PathErr IOErr]
exists! = |path|
    when IOResult.from_host(Host.path_status!(to_bytes(path), Bool.true), PathErr) is
        Ok(_) -> Ok(Bool.true)
        Err(PathErr(NotFound)) -> Ok(Bool.false)
        Err(error) -> Err(error)

## What is there. A link is not followed, and all that is not a link or a directory is a file.
type! : Path => Result [IsFile, IsDir, IsSymLink] [PathErr IOErr]
type! = |path|
    (mode, _size) = IOResult.from_host(Host.path_status!(to_bytes(path), Bool.false), PathErr)?
    when Num.bitwise_and(mode, 0o170000) is
        0o040000 -> Ok(IsDir)
        0o120000 -> Ok(IsSymLink)
        _ -> Ok(IsFile)

## Creates or truncates the file, and writes the text to it.
write_utf8! : Str, Path => Result {} [FileWriteErr Path IOErr]
write_utf8! = |text, path| write_bytes!(Str.to_utf8(text), path)

## Creates or truncates the file, and writes the bytes to it.
write_bytes! : List U8, Path => Result {} [FileWriteErr Path IOErr]
write_bytes! = |bytes, path|
    IOResult.from_host(Host.file_write!(to_bytes(path), bytes), |error| FileWriteErr(path, error))

## Creates or truncates the file, and writes the value to it in the format.
write! : val, Path, fmt => Result {} [FileWriteErr Path IOErr] where val implements Encoding, fmt implements EncoderFormatting
write! = |value, path, format| write_bytes!(Encode.to_bytes(value, format), path)

## The file's text.
read_utf8! : Path => Result Str [FileReadErr Path IOErr, FileReadUtf8Err Path [BadUtf8 { problem : Str.Utf8Problem, index : U64 }]]
read_utf8! = |path|
    Str.from_utf8(read_bytes!(path)?) |> Result.map_err(|error| FileReadUtf8Err(path, error))

## The file's bytes.
read_bytes! : Path => Result (List U8) [FileReadErr Path IOErr]
read_bytes! = |path| IOResult.from_host(Host.file_read!(to_bytes(path)), |error| FileReadErr(path, error))

## Deletes a file or a link, but not a directory.
delete! : Path => Result {} [FileWriteErr Path IOErr]
delete! = |path| IOResult.from_host(Host.file_delete!(to_bytes(path)), |error| FileWriteErr(path, error))

## The directory's entries, each joined to its path, in no particular order.
list_dir! : Path => Result (List Path) [DirErr IOErr]
list_dir! = |path|
    entries = IOResult.from_host(Host.dir_list!(to_bytes(path)), DirErr)?
    Ok(List.map(entries, |bytes| InternalPath.wrap(FromOperatingSystem(bytes))))

## Creates a directory. It must not exist, and its parent must.
create_dir! : Path => Result {} [DirErr IOErr]
create_dir! = |path| IOResult.from_host(Host.dir_create!(to_bytes(path), Bool.false), DirErr)

## Creates a directory and its parents, as far as they are missing.
create_all! : Path => Result {} [DirErr IOErr]
create_all! = |path| IOResult.from_host(Host.dir_create!(to_bytes(path), Bool.true), DirErr)

## Deletes a directory that is empty.
delete_empty! : Path => Result {} [DirErr IOErr]
delete_empty! = |path| IOResult.from_host(Host.dir_delete!(to_bytes(path), Bool.false), DirErr)

## Deletes a directory and all that is in it.
delete_all! : Path => Result {} [DirErr IOErr]
delete_all! = |path| IOResult.from_host(Host.dir_delete!(to_bytes(path), Bool.true), DirErr)

## Gives the file at the first path the second as another name.
hard_link! : Path, Path => Result {} [LinkErr IOErr]
hard_link! = |existing, new| IOResult.from_host(Host.path_hard_link!(to_bytes(existing), to_bytes(new)), LinkErr)

## Moves a file or a directory from the first path to the second.
rename! : Path, Path => Result {} [PathErr IOErr]
rename! = |from, to| IOResult.from_host(Host.path_rename!(to_bytes(from), to_bytes(to)), PathErr)
