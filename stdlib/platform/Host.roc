## What the runtime does for the platform: `name!` is its `roc_fx_name`.
##
## A function that can fail gives `(value, code, message)`, which `IOResult.from_host` reads. Paths are bytes.
hosted [
    arguments!,
    stdout_line!,
    stdout_write!,
    stdout_write_bytes!,
    stderr_write_bytes!,
    stdin_line!,
    stdin_bytes!,
    stdin_read_to_end!,
    set_raw_mode!,
    file_read!,
    file_write!,
    file_delete!,
    file_open!,
    tcp_connect!,
    channel_read_up_to!,
    channel_read_exactly!,
    channel_read_until!,
    channel_write!,
    path_status!,
    path_time!,
    path_rename!,
    path_hard_link!,
    dir_list!,
    dir_create!,
    dir_delete!,
    env_var!,
    env_vars!,
    env_cwd!,
    env_set_cwd!,
    env_exe_path!,
    env_temp_dir!,
    env_platform!,
    now!,
    sleep!,
    command_run!,
    http_send!,
    sqlite_shared!,
    sqlite_start_named!,
    sqlite_step!,
    sqlite_columns!,
]

arguments! : {} => List (List U8)

stdout_line! : Str => ({}, U64, Str)

stdout_write! : Str => ({}, U64, Str)

stdout_write_bytes! : List U8 => ({}, U64, Str)

stderr_write_bytes! : List U8 => ({}, U64, Str)

## The line, and whether there was one.
stdin_line! : {} => ((Str, Bool), U64, Str)

stdin_bytes! : {} => (List U8, U64, Str)

stdin_read_to_end! : {} => (List U8, U64, Str)

set_raw_mode! : Bool => ({}, U64, Str)

file_read! : List U8 => (List U8, U64, Str)

## The path, then the content.
file_write! : List U8, List U8 => ({}, U64, Str)

file_delete! : List U8 => ({}, U64, Str)

## Takes the size of the buffer, and gives a handle: an empty list whose count tells the runtime when to close the file.
file_open! : List U8, U64 => (List U8, U64, Str)

## Gives a handle. This and the next four take a timeout last, in nanoseconds; the highest is none.
tcp_connect! : Str, U16, U64 => (List U8, U64, Str)

channel_read_up_to! : List U8, U64, U64 => (List U8, U64, Str)

## Empty if the input ends first.
channel_read_exactly! : List U8, U64, U64 => (List U8, U64, Str)

## Takes the delimiter and the most bytes.
channel_read_until! : List U8, U8, U64, U64 => (List U8, U64, Str)

channel_write! : List U8, List U8, U64 => ({}, U64, Str)

## The mode and the size, following a link if asked to.
path_status! : List U8, Bool => ((U64, U64), U64, Str)

## When the file was accessed (0), modified (1) or created (2), in nanoseconds since 1970.
path_time! : List U8, U8 => (I128, U64, Str)

path_rename! : List U8, List U8 => ({}, U64, Str)

path_hard_link! : List U8, List U8 => ({}, U64, Str)

dir_list! : List U8 => (List (List U8), U64, Str)

## With its parents, if asked to.
dir_create! : List U8, Bool => ({}, U64, Str)

## With its contents, if asked to.
dir_delete! : List U8, Bool => ({}, U64, Str)

env_var! : List U8 => (List U8, U64, Str)

env_vars! : {} => List (List U8, List U8)

env_cwd! : {} => (List U8, U64, Str)

env_set_cwd! : List U8 => ({}, U64, Str)

env_exe_path! : {} => (List U8, U64, Str)

env_temp_dir! : {} => List U8

## The architecture and the operating system, as Rust names them.
env_platform! : {} => (Str, Str)

## In nanoseconds since 1970.
now! : {} => I128

## Milliseconds, and nanoseconds more.
sleep! : U64, U64 => {}

## Takes the program with its arguments, its variables, whether it inherits none, and whether to capture its output.
## Gives its standard output, its standard error, and then 1 and its exit code, or 2 and the signal that ended it.
command_run! : List (List U8), List (List U8, List U8), Bool, Bool => ((List U8, List U8, U64, I32), U64, Str)

## Takes the method, the URI, the headers, the body, and a timeout in milliseconds or 0. Gives the headers, the body,
## the status, and whether they stand in for a failure, as the response that `Http.send!` turns into that error.
http_send! : Str, Str, List (Str, Str), List U8, U64 => (List (Str, Str), List U8, U16, Bool)

## The handle of the one connection for a path. These four give the value, then zero or the kind of failure, and then
## SQLite's code and message.
sqlite_shared! : Str => (List U8, U64, I64, Str)

## Takes a connection, the SQL, and the names and values to bind. Gives the handle of a cursor.
sqlite_start_named! : List U8, Str, List Str, List (I64, I64, F64, Str, List U8) => (List U8, U64, I64, Str)

## Takes a connection and its cursor. The row is empty after the last.
sqlite_step! : List U8, List U8 => (List (I64, I64, F64, Str, List U8), U64, I64, Str)

sqlite_columns! : List U8, List U8 => (List Str, U64, I64, Str)
