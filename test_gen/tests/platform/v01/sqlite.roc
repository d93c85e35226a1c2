app [main!] { pf: platform "cli" }

import pf.Duration
import pf.Path
import pf.Sqlite exposing [Decoder]
import Check exposing [row]

code = |outcome| match outcome {
	Err(SqliteErr(Failed(failure))) => Ok(failure.code)
	_ => Err(DidNotFail)
}

main! = |_| {
	db = Sqlite.open!("test.db", {})?
	other = Sqlite.open!("test.db", { busy_timeout: Duration.zero })?
	db.execute_script!("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, score, data); SELECT 1; -- done")?
	hostile = ["'); DROP TABLE t; --", "?1 :a \"\u(0)é", ""]
	for name in hostile {
		db.execute!("INSERT INTO t (name, score, data) VALUES (${String(name)}, ${Real(1.5)}, ${Bytes([])})")?
	}
	add! = |id, name| db.execute!(Sqlite.Query.new("INSERT INTO t (id, name) VALUES (?, ?)", [Integer(id), name]))
	count! = |it| it.query_one!("SELECT count(*) FROM t", Decoder.i64(0))
	person = { id: Decoder.i64("id"), name: Decoder.str("name"), score: Decoder.f64("score").nullable() }.Decoder
	ids = db.rows("SELECT id FROM t ORDER BY id", Decoder.i64(0))
	Check.all!([
		row(db.query_all!("SELECT name FROM t ORDER BY id", Decoder.str(0))? == hostile, "True"),
		row(add!(9, String("nine")), "Ok({})"),
		row(db.query_one!("SELECT * FROM t WHERE id = ${Integer(9)}", person), "Ok({ id: 9, name: 'nine', score: Err(Null) })"),
		row(db.query_one!("SELECT score, data, NULL AS n FROM t WHERE id = 1", Decoder.row), "Ok({ column_names: ['score', 'data', 'n'], values: [Real(1.5), Bytes([]), Null] })"),
		row(db.query_one!("SELECT '?' || ${Integer(2)} /* ? */ -- '", Decoder.str(0)), "Ok('?2')"),
		row((db.query_one!("SELECT 1 WHERE 0", Decoder.bool(0)), db.query_one!("SELECT name FROM t", Decoder.bool(0))), "(Err(NoRows), Err(TooManyRows))"),
		row(db.query_one!("SELECT 1 AS n", Decoder.f64(0)), "Err(BadRow(UnexpectedType({ column: 'n', found: Integer })))"),
		row(db.query_one!("SELECT CAST(x'ff' AS TEXT)", Decoder.str(0)), "Err(BadRow(BadUtf8({ index: 0, problem: InvalidStartByte })))"),
		row(db.query_all!("SELECT id FROM t WHERE 0", Decoder.value("ID")), "Err(SqliteErr(ColumnNotFound(Name('ID'))))"),
		row(db.rows("VALUES (1), (NULL), (3)", Decoder.i64(0).map_try(|n| if n > 2 Err(Big) else Ok(n))).map(Try.is_ok).collect!(), "[True, False, False]"),
		row((code(add!(9, String("x"))), code(add!(8, String("nine"))), code(add!(8, Null))), "(Ok(Constraint(PrimaryKey)), Ok(Constraint(Unique)), Ok(Constraint(NotNull)))"),
		row((code(db.execute!("nonsense")), code(db.execute!("DELETE FROM t\u(0) WHERE 0"))), "(Ok(Error), Ok(Misuse))"),
		row((db.execute!("DELETE FROM t RETURNING id"), db.execute!("DELETE FROM t; nonsense")), "(Err(SqliteErr(ReturnsRows)), Err(SqliteErr(MultipleStatements)))"),
		row((db.execute!("DELETE FROM t WHERE ?"), db.execute!(" ; -- nothing")), "(Err(SqliteErr(WrongParamCount({ expected: 1, given: 0 }))), Ok({}))"),
		row(db.transaction!(|| add!(10, String("ten")).map_ok(|_| 1.U8)), "Ok(1)"),
		row(code(db.transaction!(|| db.transaction!(|| Ok({})))), "Ok(Error)"),
		row(code(db.transaction!(|| {
			add!(11, String("eleven"))?
			other.execute!("DELETE FROM t")
		})), "Ok(Busy)"),
		row(count!(other), "Ok(5)"),
		# One text is run twice at once, and a stream that is let go halfway gives up its lock.
		row(ids.take_first(2).map(|_| ids.take_first(1).collect!()).collect!(), "[[Ok(1)], [Ok(1)]]"),
		row(other.execute!("ALTER TABLE t DROP COLUMN data"), "Ok({})"),
		row(db.query_one!("SELECT * FROM t WHERE id = ${Integer(9)}", Decoder.value(3)), "Err(SqliteErr(ColumnNotFound(Index(3))))"),
		# This is the last use of `other`, which is then closed and rolled back.
		row((other.execute_script!("BEGIN; DELETE FROM t"), db.execute!("DELETE FROM t WHERE id = 10"), count!(db)), "(Ok({}), Ok({}), Ok(4))"),
		row(ids.map(|id| (id, db.close!())).collect!(), "[(Ok(1), Ok({})), (Err(Closed), Ok({}))]"),
		row((db, count!(db), code(count!(Sqlite.open_in_memory!()?))), "(Sqlite.Db(<opaque>), Err(Closed), Ok(Error))"),
		row(code(Sqlite.open!("test.db", { mode: ReadOnly })?.execute!("DELETE FROM t")), "Ok(ReadOnly)"),
		row(code(Sqlite.open!("missing.db", { mode: ReadWrite })), "Ok(CanNotOpen)"),
		row((Sqlite.open!("file:a?mode=memory", {}).is_ok(), Path.exists!("file:a?mode=memory")), "(True, Ok(True))"),
	])
}
