## Directories, named by text. `Path` has the same functions for any path.
module [IOErr, list!, create!, create_all!, delete_empty!, delete_all!]

import IOResult
import Path exposing [Path]

## Why the system refused. `Other` holds its text.
IOErr : IOResult.IOErr

## The entries, each joined to the directory's path, in no particular order.
list! : Str => Result (List Path) [DirErr IOErr]
list! = |path| Path.list_dir!(Path.from_str(path))

## Creates a directory. It must not exist, and its parent must.
create! : Str => Result {} [DirErr IOErr]
create! = |path| Path.create_dir!(Path.from_str(path))

## Creates a directory and its parents, as far as they are missing.
create_all! : Str => Result {} [DirErr IOErr]
create_all! = |path| Path.create_all!(Path.from_str(path))

## Deletes a directory that is empty.
delete_empty! : Str => Result {} [DirErr IOErr]
delete_empty! = |path| Path.delete_empty!(Path.from_str(path))

## Deletes a directory and all that is in it.
delete_all! : Str => Result {} [DirErr IOErr]
delete_all! = |path| Path.delete_all!(Path.from_str(path))
