import Duration
import Input
import Path
import SqlText

## SQLite databases. Values are always bound to a statement, and never become part of its text.
Sqlite :: [].{
	Value : [Null, Real(F64), Integer(I64), String(Str), Bytes(List(U8))]

	Row : { column_names : List(Str), values : List(Value) }

	## `busy_timeout` is how long a statement waits for another connection's lock.
	OpenOptions := { mode : [ReadWriteCreate, ReadWrite, ReadOnly] ?? ReadWriteCreate, busy_timeout : Duration ?? Duration.seconds(5) }

	## SQLite's primary result codes.
	ErrCode : [
		Error, Internal, Perm, Abort, Busy, Locked, NoMem, ReadOnly, Interrupt, Io, Corrupt, NotFound, Full, CanNotOpen, Protocol, Empty, Schema, TooBig,
		Constraint([Unique, PrimaryKey, ForeignKey, NotNull, Check, Other]),
		Mismatch, Misuse, NoLFS, AuthDenied, Format, OutOfRange, NotADatabase,
		Unknown(I64),
	]

	## Why a statement did not run to its end.
	Err := [
		Failed({ code : ErrCode, extended_code : I64, message : Str }),
		ColumnNotFound(Column),
		WrongParamCount({ expected : U64, given : U64 }),
		ReturnsRows,
		MultipleStatements,
	].{
		is_eq : _

		## A short description.
		to_str : Err -> Str
		to_str = |error| match error {
			Failed({ message, .. }) => message
			ColumnNotFound(Name(name)) => "the result has no column ${Str.inspect(name)}"
			ColumnNotFound(Index(index)) => "the result has no column at index ${index.to_str()}"
			WrongParamCount({ expected, given }) => "the statement has ${expected.to_str()} parameters, but was given ${given.to_str()}"
			ReturnsRows => "the statement returns rows"
			MultipleStatements => "the query has more than one statement"
		}
	}

	## A string literal is the first column with exactly that name, and a number is an index from 0.
	Column := [Name(Str), Index(U64)].{
		is_eq : _

		from_quote : Str -> Try(Column, [BadQuotedBytes(Str)])
		from_quote = |name| Ok(Name(name))

		from_numeral : Numeral -> Try(Column, [InvalidNumeral(Str)])
		from_numeral = |numeral| U64.from_numeral(numeral).map_ok(|index| Index(index))
	}

	## One statement and its values. It is written as a string literal, in which each interpolation is a `Value`.
	Query :: { sql : Str, values : List(Value) }.{
		## A value for each `?`, in order.
		new : Str, List(Value) -> Query
		new = |sql, values| Query.{ sql, values }

		from_quote : Str -> Try(Query, [BadQuotedBytes(Str)])
		from_quote = |sql| Ok(new(sql, []))

		from_interpolation : List(Str) -> Try((List(Value) -> Query), [InvalidInterpolation(Str)])
		from_interpolation = |pieces| SqlText.with_parameters(pieces).map_ok(|sql| |values| new(sql, values))
	}

	UnexpectedType : { column : Str, found : [Null, Integer, Real, String, Bytes] }

	DecodeErr : [UnexpectedType(UnexpectedType), BadUtf8(Input.Utf8Err)]

	## Reads a value from a row. It converts nothing: an integer is no `F64`.
	Decoder(a, err) :: { resolve : List(Str) -> Try(Reader(a, err), Column) }.{
		## An integer.
		i64 : Column -> Decoder(I64, [UnexpectedType(UnexpectedType)])
		i64 = |column| one(column, |cell, name| if cell.0 == 1 Ok(cell.1) else Err(UnexpectedType(unexpected(cell, name))))

		## A real number.
		f64 : Column -> Decoder(F64, [UnexpectedType(UnexpectedType)])
		f64 = |column| one(column, |cell, name| if cell.0 == 2 Ok(cell.2) else Err(UnexpectedType(unexpected(cell, name))))

		## An integer, which is true unless it is 0.
		bool : Column -> Decoder(Bool, [UnexpectedType(UnexpectedType)])
		bool = |column| i64(column).map(|number| number != 0)

		## A blob.
		bytes : Column -> Decoder(List(U8), [UnexpectedType(UnexpectedType)])
		bytes = |column| one(column, |cell, name| if cell.0 == 4 Ok(cell.4) else Err(UnexpectedType(unexpected(cell, name))))

		## Text.
		str : Column -> Decoder(Str, [UnexpectedType(UnexpectedType), BadUtf8(Input.Utf8Err)])
		str = |column| one(column, |cell, name| match to_value(cell)? {
			String(text) => Ok(text)
			_ => Err(UnexpectedType(unexpected(cell, name)))
		})

		## Whatever the column holds.
		value : Column -> Decoder(Value, [BadUtf8(Input.Utf8Err)])
		value = |column| one(column, |cell, _| to_value(cell))

		## The whole row.
		row : Decoder(Row, [BadUtf8(Input.Utf8Err)])
		row = Decoder.{
			resolve: |column_names| Ok({
				indices: column_names.map_with_index(|_, index| index),
				read: |cells| cells.map_try(to_value).map_ok(|values| { column_names, values }),
			}),
		}

		## Changes what it has read.
		map : Decoder(a, err), (a -> b) -> Decoder(b, err)
		map = |decoder, change| map_try(decoder, |item| Ok(change(item)))

		## The same, with a function that can fail.
		map_try : Decoder(a, err), (a -> Try(b, err)) -> Decoder(b, err)
		map_try = |decoder, change| adapted(decoder, |reader, cells| change((reader.read)(cells)?))

		## Reads both, and so makes it a record builder. The first's error wins.
		map2 : Decoder(a, err), Decoder(b, err), (a, b -> c) -> Decoder(c, err)
		map2 = |first, second, combine| Decoder.{
			resolve: |names| {
				(left, right) = ((first.resolve)(names)?, (second.resolve)(names)?)
				Ok({ indices: left.indices.concat(right.indices), read: |cells| Ok(combine((left.read)(cells)?, (right.read)(cells)?)) })
			},
		}

		## Gives `Err(Null)` when all of its columns are `NULL`.
		nullable : Decoder(a, err) -> Decoder(Try(a, [Null]), err)
		nullable = |decoder| adapted(decoder, |reader, cells| {
			is_null = reader.indices.all(|index| cell_at(cells, index).0 == 5)
			if is_null Ok(Err(Null)) else (reader.read)(cells).map_ok(|item| Ok(item))
		})
	}

	## A connection. When its last reference goes it is closed, which rolls back a transaction.
	Db :: { handle : List(U8) }.{
		to_inspect : Db -> Str
		to_inspect = |_| "Sqlite.Db(<opaque>)"

		## Runs one statement. One that has result columns gives `ReturnsRows`, and is not run.
		execute! : Db, Query => Try({}, [SqliteErr(Err), Closed, Interrupted])
		execute! = |db, query| {
			cursor = start!(db, query)?
			if !checked(sqlite_columns!(db.handle, cursor))?.is_empty() {
				return Err(SqliteErr(ReturnsRows))
			}
			step!(db, cursor).map_ok(|_| {})
		}

		## Runs each statement in turn until one fails, in no transaction. Rows are ignored.
		execute_script! : Db, Str => Try({}, [SqliteErr(Err), Closed, Interrupted])
		execute_script! = |db, sql| checked(sqlite_script!(db.handle, sql, True))

		## The only row. `TooManyRows` wins over `BadRow`.
		query_one! : Db, Query, Decoder(a, err) => Try(a, [SqliteErr(Err), Closed, Interrupted, NoRows, TooManyRows, BadRow(err)])
		query_one! = |db, query, decoder| {
			(cursor, reader, cells) = first_row!(db, query, decoder)?
			if cells.is_empty() Err(NoRows) else if !step!(db, cursor)?.is_empty() Err(TooManyRows) else decode(reader, cells)
		}

		## Every row.
		query_all! : Db, Query, Decoder(a, err) => Try(List(a), [SqliteErr(Err), Closed, Interrupted, BadRow(err)])
		query_all! = |db, query, decoder| {
			(cursor, reader, first) = first_row!(db, query, decoder)?
			var $cells = first
			var $items = []
			while !$cells.is_empty() {
				$items = $items.append(decode(reader, $cells)?)
				$cells = step!(db, cursor)?
			}
			Ok($items)
		}

		## A row at each step. The first starts the query. It goes on after `BadRow`, and ends after any other error.
		rows : Db, Query, Decoder(a, err) -> Stream(Try(a, [SqliteErr(Err), Closed, Interrupted, BadRow(err)]))
		rows = |db, query, decoder| Stream.custom(Unstarted, Err(Unknown), |state| {
			next = match state {
				Unstarted => first_row!(db, query, decoder)
				Reading(cursor, reader) => step!(db, cursor).map_ok(|cells| (cursor, reader, cells))
				Ended => return Err(NoMore)
			}
			match next {
				Ok((_, _, [])) => Err(NoMore)
				Ok((cursor, reader, cells)) => Ok((decode(reader, cells), Reading(cursor, reader)))
				Err(error) => Ok((Err(error), Ended))
			}
		})

		## Commits if the function gives `Ok`. Rolls back if it gives `Err`, or the commit fails. It cannot nest.
		transaction! : Db, (() => Try(a, [SqliteErr(Err), Closed, Interrupted, ..errs])) => Try(a, [SqliteErr(Err), Closed, Interrupted, ..errs])
		transaction! = |db, work!| {
			execute_script!(db, "BEGIN")?
			outcome = match work!() {
				Ok(result) => checked(sqlite_script!(db.handle, "COMMIT", False)).map_ok(|_| result)
				failure => failure
			}
			if outcome.is_err() {
				# It fails only if the transaction has ended already.
				_ = sqlite_script!(db.handle, "ROLLBACK", False)
			}
			outcome
		}

		## Rolls back and closes. The other methods then give `Closed`. Closing twice is fine.
		close! : Db => Try({}, [SqliteErr(Err)])
		close! = |db| Ok(handle_close!(db.handle))
	}

	## A new connection to the database in this file.
	open! : Path, OpenOptions => Try(Db, [SqliteErr(Err)])
	open! = |path, options| {
		mode = match options.mode {
			ReadWriteCreate => 0
			ReadWrite => 1
			ReadOnly => 2
		}
		match sqlite_open!(path.to_os_str().to_bytes(), mode, options.busy_timeout.to_millis()) {
			(handle, 0, _, _) => Ok(Db.{ handle })
			(_, _, code, message) => Err(SqliteErr(failed(code, message)))
		}
	}

	## A new database that no other connection sees.
	open_in_memory! : () => Try(Db, [SqliteErr(Err)])
	open_in_memory! = || open!(":memory:", {})
}

## The runtime's `Cell`: SQLite's number for a type, or 6 for text that is not UTF-8, and then a field for each type.
Cell : (I64, I64, F64, Str, List(U8))

## The runtime's `Answer`: the value, the kind of failure, and its number and message.
Answer(value) : (value, U64, I64, Str)

## A decoder that has found its columns.
Reader(a, err) : { indices : List(U64), read : List(Cell) -> Try(a, err) }

to_cell : Sqlite.Value -> Cell
to_cell = |value| match value {
	Integer(number) => (1, number, 0, "", [])
	Real(number) => (2, 0, number, "", [])
	String(text) => (3, 0, 0, text, [])
	Bytes(bytes) => (4, 0, 0, "", bytes)
	Null => (5, 0, 0, "", [])
}

to_value : Cell -> Try(Sqlite.Value, [BadUtf8(Input.Utf8Err)])
to_value = |(kind, integer, real, text, bytes)| match kind {
	1 => Ok(Integer(integer))
	2 => Ok(Real(real))
	3 => Ok(String(text))
	4 => Ok(Bytes(bytes))
	5 => Ok(Null)
	_ => Ok(String(Str.from_utf8(bytes)?))
}

unexpected : Cell, Str -> Sqlite.UnexpectedType
unexpected = |cell, column| { column, found: [Integer, Real, String, Bytes, Null].get(cell.0.to_u64_wrap() - 1) ?? String }

cell_at : List(Cell), U64 -> Cell
cell_at = |cells, index| cells.get(index) ?? to_cell(Null)

## `read` gets the column's cell and its name.
one : Sqlite.Column, (Cell, Str -> Try(a, err)) -> Sqlite.Decoder(a, err)
one = |column, read| Sqlite.Decoder.{
	resolve: |names| {
		index = match column {
			Name(wanted) => names.find_first_index(|name| name == wanted) ?? names.len()
			Index(given) => given
		}
		name = names.get(index).map_err(|_| column)?
		Ok({ indices: [index], read: |cells| read(cell_at(cells, index), name) })
	},
}

adapted : Sqlite.Decoder(a, err), (Reader(a, err), List(Cell) -> Try(b, err)) -> Sqlite.Decoder(b, err)
adapted = |decoder, read| Sqlite.Decoder.{
	resolve: |names| (decoder.resolve)(names).map_ok(|reader| { indices: reader.indices, read: |cells| read(reader, cells) }),
}

decode : Reader(a, err), List(Cell) -> Try(a, [BadRow(err)])
decode = |reader, cells| (reader.read)(cells).map_err(|error| BadRow(error))

start! : Sqlite.Db, Sqlite.Query => Try(List(U8), [SqliteErr(Sqlite.Err), Closed, Interrupted])
start! = |db, query| match sqlite_start!(db.handle, query.sql, query.values.map(to_cell)) {
	(_, 4, _, _) => Err(SqliteErr(MultipleStatements))
	(_, 5, count, _) => Err(SqliteErr(WrongParamCount({ expected: count.to_u64_wrap(), given: query.values.len() })))
	answer => checked(answer)
}

## Empty after the last row.
step! : Sqlite.Db, List(U8) => Try(List(Cell), [SqliteErr(Sqlite.Err), Closed, Interrupted])
step! = |db, cursor| checked(sqlite_step!(db.handle, cursor))

## Also gives the cursor, and the reader for its columns, which are certain only after the first step.
first_row! : Sqlite.Db, Sqlite.Query, Sqlite.Decoder(a, err) => Try((List(U8), Reader(a, err), List(Cell)), [SqliteErr(Sqlite.Err), Closed, Interrupted])
first_row! = |db, query, decoder| {
	cursor = start!(db, query)?
	cells = step!(db, cursor)?
	names = checked(sqlite_columns!(db.handle, cursor))?
	reader = (decoder.resolve)(names).map_err(|column| SqliteErr(Sqlite.Err.ColumnNotFound(column)))?
	Ok((cursor, reader, cells))
}

checked : Answer(value) -> Try(value, [SqliteErr(Sqlite.Err), Closed, Interrupted])
checked = |(value, kind, code, message)| match kind {
	0 => Ok(value)
	2 => Err(Closed)
	3 => Err(Interrupted)
	_ => Err(SqliteErr(failed(code, message)))
}

## An extended code has the primary one in its low byte.
failed : I64, Str -> Sqlite.Err
failed = |extended_code, message| {
	constraint = match extended_code // 256 {
		1 => Check
		3 => ForeignKey
		5 => NotNull
		6 | 10 => PrimaryKey
		8 => Unique
		_ => Other
	}
	in_order = [
		Error, Internal, Perm, Abort, Busy, Locked, NoMem, ReadOnly, Interrupt, Io, Corrupt, NotFound, Full, CanNotOpen, Protocol, Empty, Schema, TooBig,
		Constraint(constraint), Mismatch, Misuse, NoLFS, AuthDenied, Format, OutOfRange, NotADatabase,
	]
	primary = extended_code % 256
	Failed({ code: in_order.get((primary - 1).to_u64_wrap()) ?? Unknown(primary), extended_code, message })
}

sqlite_open! : List(U8), U8, U64 => Answer(List(U8))

sqlite_script! : List(U8), Str, Bool => Answer({})

sqlite_start! : List(U8), Str, List(Cell) => Answer(List(U8))

sqlite_columns! : List(U8), List(U8) => Answer(List(Str))

sqlite_step! : List(U8), List(U8) => Answer(List(Cell))

handle_close! : List(U8) => {}
