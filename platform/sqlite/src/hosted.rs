//! What Roc calls. A query is started with its values, which gives a cursor, and then stepped a row at a time.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use libsqlite3_sys as ffi;
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, RocList, RocStr, caught, exports};

use crate::connection::{Connection, Prepared};
use crate::failure::{Answer, Failure, Result, answer};
use crate::statement::{Cell, Statement};

/// What `Sqlite.roc` numbers from zero.
const MODES: [c_int; 3] =
    [ffi::SQLITE_OPEN_READWRITE | ffi::SQLITE_OPEN_CREATE, ffi::SQLITE_OPEN_READWRITE, ffi::SQLITE_OPEN_READONLY];

/// How long a connection that takes no options waits for a lock.
const BUSY_MILLIS: c_int = 5000;

type Database = Arc<Mutex<Connection>>;

/// A query that is under way. It does not keep its connection open.
struct Cursor {
    database: Weak<Mutex<Connection>>,
    slot: usize,
}

impl Drop for Cursor {
    fn drop(&mut self) {
        if let Some(database) = self.database.upgrade() {
            lock(&database).finish(self.slot);
        }
    }
}

fn lock(database: &Database) -> MutexGuard<'_, Connection> {
    database.lock().unwrap_or_else(PoisonError::into_inner)
}

fn database(console: &mut Console, handle: &RawList) -> Result<Database> {
    console.handles.get(handle).cloned().ok_or(Failure::Closed)
}

fn unless_signalled() -> Result<()> {
    if caught::is_pending() { Err(Failure::Interrupted) } else { Ok(()) }
}

fn start(
    console: &mut Console,
    handle: &RawList,
    sql: &str,
    bind: impl FnOnce(&mut Prepared) -> Result<()>,
) -> Result<RawList> {
    // It may wait for a lock.
    console.flush_quietly();
    let database = database(console, handle)?;
    let slot = lock(&database).start(sql, bind)?;
    Ok(console.handles.open(Cursor { database: Arc::downgrade(&database), slot }))
}

fn with_cursor<T>(
    console: &mut Console,
    handle: &RawList,
    action: impl FnOnce(&mut Prepared) -> Result<T>,
) -> Result<T> {
    let cursor = console.handles.get::<Cursor>(handle).ok_or(Failure::Closed)?;
    let database = cursor.database.upgrade().ok_or(Failure::Closed)?;
    action(lock(&database).running(cursor.slot))
}

exports! {
    pub extern "C" fn roc_fx_sqlite_open(out: Out<Answer<RawList>>, path: &RocList<u8>, mode: u8, busy_millis: u64) {
        answer(out, |console| {
            let connection = Connection::open(path, MODES[usize::from(mode)], busy_millis.try_into().unwrap_or(c_int::MAX))?;
            Ok(console.handles.open(Database::new(connection.into())))
        });
    }

    /// The one connection for this path, which lasts for the run.
    pub extern "C" fn roc_fx_sqlite_shared(out: Out<Answer<RawList>>, path: &RocStr) {
        answer(out, |console| {
            let shared = console.handles.lasting::<BTreeMap<String, Database>>();
            if !shared.contains_key(&**path) {
                shared.insert((**path).to_owned(), Arc::new(Connection::open(path.as_bytes(), MODES[0], BUSY_MILLIS)?.into()));
            }
            let database = shared[&**path].clone();
            Ok(console.handles.open(database))
        });
    }

    /// The end of a transaction does not heed signals, so that one which was interrupted can be rolled back.
    pub extern "C" fn roc_fx_sqlite_script(out: Out<Answer<()>>, handle: &RawList, sql: &RocStr, heeds_signals: bool) {
        answer(out, |console| {
            if heeds_signals {
                unless_signalled()?;
            }
            console.flush_quietly();
            lock(&database(console, handle)?).run_script(sql)
        });
    }

    /// Starts the only statement of `sql`, with a value for each parameter.
    pub extern "C" fn roc_fx_sqlite_start(out: Out<Answer<RawList>>, handle: &RawList, sql: &RocStr, values: &RocList<Cell>) {
        answer(out, |console| {
            start(console, handle, sql, |prepared| {
                let count = prepared.statement.as_ref().map_or(0, Statement::parameter_count);
                match &mut prepared.statement {
                    _ if prepared.has_more => Err(Failure::MultipleStatements),
                    _ if count != values.len() => Err(Failure::WrongParamCount(count)),
                    Some(statement) => (1..).zip(values.iter()).try_for_each(|(index, value)| statement.bind(index, value)),
                    None => Ok(()),
                }
            })
        });
    }

    /// Starts the first statement of `sql`, with a value for each of the names. Other parameters are null.
    pub extern "C" fn roc_fx_sqlite_start_named(
        out: Out<Answer<RawList>>,
        handle: &RawList,
        sql: &RocStr,
        names: &RocList<RocStr>,
        values: &RocList<Cell>,
    ) {
        answer(out, |console| {
            start(console, handle, sql, |prepared| {
                names.iter().zip(values.iter()).try_for_each(|(name, value)| {
                    let unknown = || Failure::Sqlite(ffi::SQLITE_ERROR, format!("unknown parameter: {}", &**name));
                    let statement = prepared.statement.as_mut().ok_or_else(unknown)?;
                    statement.bind(statement.parameter_named(name).ok_or_else(unknown)?, value)
                })
            })
        });
    }

    /// The first step may change them, if the schema has changed. It takes the database so as to keep that open.
    pub extern "C" fn roc_fx_sqlite_columns(out: Out<Answer<RocList<RocStr>>>, _database: &RawList, cursor: &RawList) {
        answer(out, |console| {
            with_cursor(console, cursor, |prepared| Ok(prepared.statement.as_ref().map(Statement::column_names).unwrap_or_default()))
        });
    }

    /// The next row, which is empty after the last. It takes the database for the same reason.
    pub extern "C" fn roc_fx_sqlite_step(out: Out<Answer<RocList<Cell>>>, _database: &RawList, cursor: &RawList) {
        answer(out, |console| {
            unless_signalled()?;
            with_cursor(console, cursor, |prepared| {
                let Some(statement) = prepared.statement.as_mut().filter(|_| !prepared.has_ended) else {
                    return Ok(RocList::new());
                };
                let step = statement.step();
                prepared.has_ended = !matches!(step, Ok(true));
                Ok(if step? { statement.row() } else { RocList::new() })
            })
        });
    }
}
