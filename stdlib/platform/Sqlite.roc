## SQLite databases. Values are always bound to a statement, and never become part of its text.
##
## Each path has one connection, which lasts for the run, so `":memory:"` keeps its tables.
module [
    Value,
    ErrCode,
    Binding,
    Stmt,
    SqlDecodeErr,
    Nullable,
    query!,
    query_many!,
    execute!,
    prepare!,
    query_prepared!,
    query_many_prepared!,
    execute_prepared!,
    errcode_to_str,
    decode_record,
    map_value,
    map_value_result,
    tagged_value,
    str,
    bytes,
    i64,
    i32,
    i16,
    i8,
    u64,
    u32,
    u16,
    u8,
    f64,
    f32,
    nullable_str,
    nullable_bytes,
    nullable_i64,
    nullable_i32,
    nullable_i16,
    nullable_i8,
    nullable_u64,
    nullable_u32,
    nullable_u16,
    nullable_u8,
    nullable_f64,
    nullable_f32,
]

import Host

Value : [Null, Real F64, Integer I64, String Str, Bytes (List U8)]

## SQLite's primary result codes.
ErrCode : [Error, Internal, Perm, Abort, Busy, Locked, NoMem, ReadOnly, Interrupt, IOErr, Corrupt, NotFound, Full, CanNotOpen, Protocol, Empty, Schema, TooBig, Constraint, Mismatch, Misuse, NoLFS, AuthDenied, Format, OutOfRange, NotADatabase, Notice, Warning, Row, Done, Unknown I64]

## The name has its prefix, as in `":id"`. A parameter with no binding is `NULL`.
Binding : { name : Str, value : Value }

## A prepared statement, which can be run any number of times.
Stmt := { database : List U8, sql : Str }

SqlDecodeErr err : [NoSuchField Str, SqliteErr ErrCode Str]err

Nullable a : [NotNull a, Null]

RowCountErr err : [NoRowsReturned, TooManyRowsReturned]err

UnexpectedTypeErr : [UnexpectedType [Integer, Real, String, Bytes, Null]]

## The runtime's `Cell`: SQLite's number for a type, or 6 for text that is not UTF-8, and then a field for each type.
Cell : (I64, I64, F64, Str, List U8)

## Takes the names of the columns, and gives what reads a row.
SqlDecode a err := List Str -> (List Cell -> Result a (SqlDecodeErr err))

## Runs a query that must give exactly one row.
query! : { path : Str, query : Str, bindings : List Binding, row : SqlDecode a (RowCountErr err) } => Result a (SqlDecodeErr (RowCountErr err))
query! = |{ path, query: sql, bindings, row }| query_prepared!({ stmt: statement!(path, sql)?, bindings, row })

## Runs a query, and gives all of its rows.
query_many! : { path : Str, query : Str, bindings : List Binding, rows : SqlDecode a err } => Result (List a) (SqlDecodeErr err)
query_many! = |{ path, query: sql, bindings, rows }| query_many_prepared!({ stmt: statement!(path, sql)?, bindings, rows })

## Runs a statement that gives no row.
execute! : { path : Str, query : Str, bindings : List Binding } => Result {} [SqliteErr ErrCode Str, RowsReturnedUseQueryInstead]
execute! = |{ path, query: sql, bindings }| execute_prepared!({ stmt: statement!(path, sql)?, bindings })

## Prepares the first statement of the text. It creates the database if there is none.
prepare! : { path : Str, query : Str } => Result Stmt [SqliteErr ErrCode Str]
prepare! = |{ path, query: sql }|
    stmt = statement!(path, sql)?
    start!(stmt, []) |> Result.map_ok(|_| stmt)

## `query!` for a prepared statement.
query_prepared! : { stmt : Stmt, bindings : List Binding, row : SqlDecode a (RowCountErr err) } => Result a (SqlDecodeErr (RowCountErr err))
query_prepared! = |{ stmt, bindings, row }|
    cursor = start!(stmt, bindings)?
    cells = step!(cursor)?
    if List.is_empty(cells) then
        Err(NoRowsReturned)
    else
        read = reader!(cursor, row)?
        item = read(cells)?
        if List.is_empty(step!(cursor)?) then Ok(item) else Err(TooManyRowsReturned)

## `query_many!` for a prepared statement.
query_many_prepared! : { stmt : Stmt, bindings : List Binding, rows : SqlDecode a err } => Result (List a) (SqlDecodeErr err)
query_many_prepared! = |{ stmt, bindings, rows }|
    cursor = start!(stmt, bindings)?
    first = step!(cursor)?
    read = reader!(cursor, rows)?
    collect! = |items, cells|
        if List.is_empty(cells) then Ok(items) else collect!(List.append(items, read(cells)?), step!(cursor)?)
    collect!([], first)

## `execute!` for a prepared statement.
execute_prepared! : { stmt : Stmt, bindings : List Binding } => Result {} [SqliteErr ErrCode Str, RowsReturnedUseQueryInstead]
execute_prepared! = |{ stmt, bindings }|
    if List.is_empty(step!(start!(stmt, bindings)?)?) then Ok({}) else Err(RowsReturnedUseQueryInstead)

## The tag's name and a short description.
errcode_to_str : ErrCode -> Str
errcode_to_str = |code|
    when code is
        Unknown(number) -> "Unknown: result code ${Num.to_str(number)}"
        _ ->
            description = List.find_first(known_codes, |(_, known, _)| known == code) |> Result.map_ok(.2)
            "${Inspect.to_str(code)}: ${description ?? ""}"

## Reads both, and so is the combiner for record builders. The first's error wins.
decode_record : SqlDecode a err, SqlDecode b err, (a, b -> c) -> SqlDecode c err
decode_record = |@SqlDecode(first), @SqlDecode(second), combine|
    @SqlDecode(
        |names|
            (left, right) = (first(names), second(names))
            |cells| Ok(combine(left(cells)?, right(cells)?)),
    )

## Changes what a decoder has read.
map_value : SqlDecode a err, (a -> b) -> SqlDecode b err
map_value = |decoder, change| map_value_result(decoder, |item| Ok(change(item)))

## The same, with a function that can fail.
map_value_result : SqlDecode a err, (a -> Result c (SqlDecodeErr err)) -> SqlDecode c err
map_value_result = |@SqlDecode(resolve), change|
    @SqlDecode(
        |names|
            read = resolve(names)
            |cells| Result.try(read(cells), change),
    )

## Whatever the column of this name holds. Text that is not UTF-8 has U+FFFD for what is invalid.
tagged_value : Str -> SqlDecode Value []
tagged_value = |name| column(name, Ok)

## The text in the column of this name. No decoder converts: any other type is `UnexpectedType`.
str : Str -> SqlDecode Str UnexpectedTypeErr
str = |name| column(name, as_str)

## A blob.
bytes : Str -> SqlDecode (List U8) UnexpectedTypeErr
bytes = |name| column(name, as_bytes)

## An integer.
i64 : Str -> SqlDecode I64 [FailedToDecodeInteger []]UnexpectedTypeErr
i64 = |name| column(name, as_integer(Ok))

## An integer that fits.
i32 : Str -> SqlDecode I32 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
i32 = |name| column(name, as_integer(Num.to_i32_checked))

## An integer that fits.
i16 : Str -> SqlDecode I16 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
i16 = |name| column(name, as_integer(Num.to_i16_checked))

## An integer that fits.
i8 : Str -> SqlDecode I8 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
i8 = |name| column(name, as_integer(Num.to_i8_checked))

## An integer that fits.
u64 : Str -> SqlDecode U64 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
u64 = |name| column(name, as_integer(Num.to_u64_checked))

## An integer that fits.
u32 : Str -> SqlDecode U32 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
u32 = |name| column(name, as_integer(Num.to_u32_checked))

## An integer that fits.
u16 : Str -> SqlDecode U16 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
u16 = |name| column(name, as_integer(Num.to_u16_checked))

## An integer that fits.
u8 : Str -> SqlDecode U8 [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
u8 = |name| column(name, as_integer(Num.to_u8_checked))

## A real number.
f64 : Str -> SqlDecode F64 [FailedToDecodeReal []]UnexpectedTypeErr
f64 = |name| column(name, as_real(|number| number))

## A real number, rounded.
f32 : Str -> SqlDecode F32 [FailedToDecodeReal []]UnexpectedTypeErr
f32 = |name| column(name, as_real(Num.to_f32))

## `str`, or `Null`.
nullable_str : Str -> SqlDecode (Nullable Str) UnexpectedTypeErr
nullable_str = |name| column(name, or_null(as_str))

## `bytes`, or `Null`.
nullable_bytes : Str -> SqlDecode (Nullable (List U8)) UnexpectedTypeErr
nullable_bytes = |name| column(name, or_null(as_bytes))

## `i64`, or `Null`.
nullable_i64 : Str -> SqlDecode (Nullable I64) [FailedToDecodeInteger []]UnexpectedTypeErr
nullable_i64 = |name| column(name, or_null(as_integer(Ok)))

## `i32`, or `Null`.
nullable_i32 : Str -> SqlDecode (Nullable I32) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_i32 = |name| column(name, or_null(as_integer(Num.to_i32_checked)))

## `i16`, or `Null`.
nullable_i16 : Str -> SqlDecode (Nullable I16) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_i16 = |name| column(name, or_null(as_integer(Num.to_i16_checked)))

## `i8`, or `Null`.
nullable_i8 : Str -> SqlDecode (Nullable I8) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_i8 = |name| column(name, or_null(as_integer(Num.to_i8_checked)))

## `u64`, or `Null`.
nullable_u64 : Str -> SqlDecode (Nullable U64) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_u64 = |name| column(name, or_null(as_integer(Num.to_u64_checked)))

## `u32`, or `Null`.
nullable_u32 : Str -> SqlDecode (Nullable U32) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_u32 = |name| column(name, or_null(as_integer(Num.to_u32_checked)))

## `u16`, or `Null`.
nullable_u16 : Str -> SqlDecode (Nullable U16) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_u16 = |name| column(name, or_null(as_integer(Num.to_u16_checked)))

## `u8`, or `Null`.
nullable_u8 : Str -> SqlDecode (Nullable U8) [FailedToDecodeInteger [OutOfBounds]]UnexpectedTypeErr
nullable_u8 = |name| column(name, or_null(as_integer(Num.to_u8_checked)))

## `f64`, or `Null`.
nullable_f64 : Str -> SqlDecode (Nullable F64) [FailedToDecodeReal []]UnexpectedTypeErr
nullable_f64 = |name| column(name, or_null(as_real(|number| number)))

## `f32`, or `Null`.
nullable_f32 : Str -> SqlDecode (Nullable F32) [FailedToDecodeReal []]UnexpectedTypeErr
nullable_f32 = |name| column(name, or_null(as_real(Num.to_f32)))

column : Str, (Value -> Result a (SqlDecodeErr err)) -> SqlDecode a err
column = |name, convert|
    @SqlDecode(
        |names|
            index = List.find_first_index(names, |it| it == name) ?? List.len(names)
            |cells|
                when List.get(cells, index) is
                    Ok(cell) -> convert(to_value(cell))
                    Err(OutOfBounds) -> Err(NoSuchField(name)),
    )

or_null : (Value -> Result a err) -> (Value -> Result (Nullable a) err)
or_null = |convert|
    |value|
        when value is
            Null -> Ok(Null)
            _ -> Result.map_ok(convert(value), NotNull)

as_str : Value -> Result Str UnexpectedTypeErr
as_str = |value|
    when value is
        String(text) -> Ok(text)
        _ -> unexpected(value)

as_bytes : Value -> Result (List U8) UnexpectedTypeErr
as_bytes = |value|
    when value is
        Bytes(blob) -> Ok(blob)
        _ -> unexpected(value)

as_integer : (I64 -> Result a problem) -> (Value -> Result a [FailedToDecodeInteger problem]UnexpectedTypeErr)
as_integer = |narrow|
    |value|
        when value is
            Integer(number) -> Result.map_err(narrow(number), FailedToDecodeInteger)
            _ -> unexpected(value)

as_real : (F64 -> a) -> (Value -> Result a UnexpectedTypeErr)
as_real = |narrow|
    |value|
        when value is
            Real(number) -> Ok(narrow(number))
            _ -> unexpected(value)

unexpected : Value -> Result * UnexpectedTypeErr
unexpected = |value|
    when value is
        Integer(_) -> Err(UnexpectedType(Integer))
        Real(_) -> Err(UnexpectedType(Real))
        String(_) -> Err(UnexpectedType(String))
        Bytes(_) -> Err(UnexpectedType(Bytes))
        Null -> Err(UnexpectedType(Null))

to_cell : Value -> Cell
to_cell = |value|
    when value is
        Integer(number) -> (1, number, 0, "", [])
        Real(number) -> (2, 0, number, "", [])
        String(text) -> (3, 0, 0, text, [])
        Bytes(blob) -> (4, 0, 0, "", blob)
        Null -> (5, 0, 0, "", [])

to_value : Cell -> Value
to_value = |(kind, integer, real, text, blob)|
    when kind is
        1 -> Integer(integer)
        2 -> Real(real)
        3 -> String(text)
        4 -> Bytes(blob)
        5 -> Null
        _ -> String(Str.from_utf8_lossy(blob))

## The handles of a database and of a statement that is running.
Cursor : (List U8, List U8)

statement! : Str, Str => Result Stmt [SqliteErr ErrCode Str]
statement! = |path, sql| checked(Host.sqlite_shared!(path)) |> Result.map_ok(|database| @Stmt({ database, sql }))

start! : Stmt, List Binding => Result Cursor [SqliteErr ErrCode Str]
start! = |@Stmt({ database, sql }), bindings|
    cells = List.map(bindings, |binding| to_cell(binding.value))
    Ok((database, checked(Host.sqlite_start_named!(database, sql, List.map(bindings, .name), cells))?))

## Empty after the last row.
step! : Cursor => Result (List Cell) [SqliteErr ErrCode Str]
step! = |(database, running)| checked(Host.sqlite_step!(database, running))

## The columns are certain only after the first step.
reader! : Cursor, SqlDecode a err => Result (List Cell -> Result a (SqlDecodeErr err)) [SqliteErr ErrCode Str]
reader! = |(database, running), @SqlDecode(resolve)| checked(Host.sqlite_columns!(database, running)) |> Result.map_ok(resolve)

## An extended code has the primary one in its low byte.
checked : (value, U64, I64, Str) -> Result value [SqliteErr ErrCode Str]
checked = |(value, kind, extended_code, message)|
    if kind == 0 then
        Ok(value)
    else
        primary = extended_code % 256
        code = List.find_first(known_codes, |(number, _, _)| number == primary) |> Result.map_ok(.1)
        Err(SqliteErr(code ?? Unknown(primary), message))

known_codes : List (I64, ErrCode, Str)
known_codes = [
    (1, Error, "an error in the SQL"),
    (2, Internal, "a fault inside SQLite"),
    (3, Perm, "access was denied"),
    (4, Abort, "the operation was aborted"),
    (5, Busy, "another connection has locked the database"),
    (6, Locked, "a table is locked"),
    (7, NoMem, "out of memory"),
    (8, ReadOnly, "the database cannot be written"),
    (9, Interrupt, "the operation was interrupted"),
    (10, IOErr, "the disk failed to read or write"),
    (11, Corrupt, "the database is damaged"),
    (12, NotFound, "the operation is unknown"),
    (13, Full, "the database or the disk is full"),
    (14, CanNotOpen, "the file cannot be opened"),
    (15, Protocol, "the locking protocol failed"),
    (16, Empty, "the database is empty"),
    (17, Schema, "the schema has changed"),
    (18, TooBig, "a string or a blob is too big"),
    (19, Constraint, "a constraint failed"),
    (20, Mismatch, "a value has the wrong type"),
    (21, Misuse, "SQLite was used wrongly"),
    (22, NoLFS, "the system has no large files"),
    (23, AuthDenied, "authorisation was denied"),
    (24, Format, "the format is wrong"),
    (25, OutOfRange, "a parameter or a column is out of range"),
    (26, NotADatabase, "the file is not a database"),
    (27, Notice, "a notice for the log"),
    (28, Warning, "a warning for the log"),
    (100, Row, "another row is ready"),
    (101, Done, "the statement has finished"),
]
