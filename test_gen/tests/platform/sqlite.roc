app [main!] { pf: platform "cli" }

import pf.Sqlite
import Check exposing [row]

main! = |_|
    path = ":memory:"
    Sqlite.execute!({ path, query: "CREATE TABLE t (id INTEGER PRIMARY KEY, name, score); nonsense", bindings: [] })?
    insert = Sqlite.prepare!({ path, query: "INSERT INTO t VALUES (:id, :name, :score)" })?
    add! = |id, name| Sqlite.execute_prepared!({ stmt: insert, bindings: [{ name: ":id", value: Integer(id) }, { name: ":name", value: String(name) }] })
    one! = |query, decoder| Sqlite.query!({ path, query, bindings: [], row: decoder })
    hostile = "'); DROP TABLE t; --"
    add!(1, hostile)?
    add!(300, "b")?
    person = { Sqlite.decode_record <- id: Sqlite.u16("id"), name: Sqlite.str("name"), score: Sqlite.nullable_f64("score") }
    Check.all(
        [
            row(Sqlite.query_many!({ path, query: "SELECT * FROM t", bindings: [], rows: person }), "(Ok [{id: 1, name: \"${hostile}\", score: Null}, {id: 300, name: \"b\", score: Null}])"),
            row(add!(1, "again"), "(Err (SqliteErr Constraint \"UNIQUE constraint failed: t.id\"))"),
            row(Sqlite.execute_prepared!({ stmt: insert, bindings: [{ name: "id", value: Null }] }), "(Err (SqliteErr Error \"unknown parameter: id\"))"),
            row(Sqlite.execute!({ path, query: "SELECT 1", bindings: [] }), "(Err RowsReturnedUseQueryInstead)"),
            row(Sqlite.prepare!({ path, query: "nonsense" }) |> Result.is_err, "Bool.true"),
            row(one!("SELECT max(id) AS n FROM t", Sqlite.u8("n")), "(Err (FailedToDecodeInteger OutOfBounds))"),
            row(one!("SELECT id FROM t", Sqlite.u8("id") |> Sqlite.map_value(|_| 0)), "(Err TooManyRowsReturned)"),
            row(one!("SELECT 1 WHERE 0", Sqlite.u8("n")), "(Err NoRowsReturned)"),
            row(one!("SELECT 1", Sqlite.u8("n")), "(Err (NoSuchField \"n\"))"),
            row(one!("SELECT 1.5 AS n", Sqlite.u8("n")), "(Err (UnexpectedType Real))"),
            row(Sqlite.query!({ path, query: "SELECT x'07' AS b", bindings: [], row: Sqlite.tagged_value("b") }), "(Ok (Bytes [7]))"),
            row(Sqlite.errcode_to_str(Locked), "\"Locked: a table is locked\""),
        ],
    )
