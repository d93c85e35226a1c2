//! A connection, which owns all of its statements, so that closing it ends them whoever is still reading one.

use std::collections::VecDeque;
use std::ffi::{CString, c_int, c_void};
use std::ptr::{null, null_mut};

use libsqlite3_sys as ffi;
use roc_runtime::caught;

use crate::failure::{Failure, Result};
use crate::statement::Statement;

/// How many finished statements stay prepared, for the next query with the same text.
const MOST_KEPT: usize = 64;

/// How many of SQLite's instructions run between two tests for a caught signal.
const STEPS_BETWEEN_CHECKS: c_int = 10_000;

pub(crate) struct Prepared {
    sql: String,
    /// `None` if the text is blank.
    pub statement: Option<Statement>,
    /// Whether the text goes on after its first statement.
    pub has_more: bool,
    pub has_ended: bool,
}

pub(crate) struct Connection {
    raw: *mut ffi::sqlite3,
    /// The statements that are being read, each in the slot that [`Connection::start`] gave.
    running: Vec<Option<Prepared>>,
    /// The most recently used is first.
    kept: VecDeque<Prepared>,
}

// SAFETY: SQLite lets a connection and its statements move to another thread, if only one at a time uses them.
unsafe impl Send for Connection {}

extern "C" fn should_stop(_: *mut c_void) -> c_int {
    caught::is_pending().into()
}

/// SQLite would take a zero byte for the end, and `DELETE FROM t` is not the start of `DELETE FROM t WHERE ...`.
fn terminated(text: impl Into<Vec<u8>>, code: c_int, what: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Failure::Sqlite(code, format!("the {what} has a zero byte")))
}

/// Whether there is nothing but space, comments and semicolons. Preparing it would tell, but would obey a `PRAGMA`.
fn is_blank(mut sql: &[u8]) -> bool {
    let after =
        |sql: &[u8], end: &[u8]| sql.windows(end.len()).position(|it| it == end).map_or(sql.len(), |at| at + end.len());
    loop {
        sql = match sql.trim_ascii_start() {
            [b';', rest @ ..] => rest,
            [b'-', b'-', rest @ ..] => &rest[after(rest, b"\n")..],
            [b'/', b'*', rest @ ..] => &rest[after(rest, b"*/")..],
            rest => return rest.is_empty(),
        };
    }
}

impl Connection {
    /// `path` is a file's, or `:memory:`. It is never taken for a URI, whose query could change the mode.
    pub fn open(path: &[u8], mode: c_int, busy_millis: c_int) -> Result<Connection> {
        let folder = if path.starts_with(b"file:") { &b"./"[..] } else { b"" };
        let path = terminated([folder, path].concat(), ffi::SQLITE_CANTOPEN, "path")?;
        let mut connection = Connection { raw: null_mut(), running: Vec::new(), kept: VecDeque::new() };
        // SAFETY: the path is a C string. Even a connection that failed to open says why, and must be closed.
        unsafe {
            if ffi::sqlite3_open_v2(path.as_ptr(), &mut connection.raw, mode | ffi::SQLITE_OPEN_NOMUTEX, null())
                != ffi::SQLITE_OK
            {
                return Err(Failure::latest_of(connection.raw));
            }
            ffi::sqlite3_busy_timeout(connection.raw, busy_millis);
            ffi::sqlite3_progress_handler(connection.raw, STEPS_BETWEEN_CHECKS, Some(should_stop), null_mut());
        }
        Ok(connection)
    }

    /// Runs each statement in turn, and ignores its rows.
    pub fn run_script(&mut self, sql: &str) -> Result<()> {
        let sql = terminated(sql, ffi::SQLITE_MISUSE, "SQL")?;
        let mut rest = sql.as_c_str();
        // SAFETY: the connection is open, and the statement is dropped in this loop.
        while let (Some(mut statement), after) = unsafe { Statement::prepare(self.raw, rest) }? {
            while statement.step()? {}
            rest = after;
        }
        Ok(())
    }

    fn prepare(&mut self, sql: &str) -> Result<Prepared> {
        if let Some(prepared) = self.kept.iter().position(|it| it.sql == sql).and_then(|index| self.kept.remove(index))
        {
            return Ok(prepared);
        }
        let text = terminated(sql, ffi::SQLITE_MISUSE, "SQL")?;
        // SAFETY: the connection is open, and drops its statements before it closes.
        let (statement, rest) = unsafe { Statement::prepare(self.raw, &text) }?;
        Ok(Prepared { sql: sql.to_owned(), statement, has_more: !is_blank(rest.to_bytes()), has_ended: false })
    }

    /// Prepares the first statement of `sql`, lets `bind` give it values, and gives its slot.
    pub fn start(&mut self, sql: &str, bind: impl FnOnce(&mut Prepared) -> Result<()>) -> Result<usize> {
        let mut prepared = self.prepare(sql)?;
        bind(&mut prepared)?;
        let slot = self.running.iter().position(Option::is_none).unwrap_or(self.running.len());
        self.running.resize_with(self.running.len().max(slot + 1), || None);
        self.running[slot] = Some(prepared);
        Ok(slot)
    }

    pub fn running(&mut self, slot: usize) -> &mut Prepared {
        self.running[slot].as_mut().expect("a slot is filled until it is finished")
    }

    pub fn finish(&mut self, slot: usize) {
        if let Some(mut prepared) = self.running[slot].take() {
            prepared.statement.iter_mut().for_each(Statement::reset);
            self.kept.truncate(MOST_KEPT - 1);
            self.kept.push_front(Prepared { has_ended: false, ..prepared });
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.running.clear();
        self.kept.clear();
        // SAFETY: no statement is left, so this closes it and rolls back. It takes null too.
        unsafe { ffi::sqlite3_close(self.raw) };
    }
}
