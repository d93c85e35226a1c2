//! One prepared statement, and the values that go in and come out.

use std::ffi::{CStr, CString, c_int};
use std::ptr::{NonNull, null, null_mut};

use libsqlite3_sys as ffi;
use roc_runtime::{RocList, RocStr};

use crate::failure::{Failure, Result, text};

/// A value, as the tuple `(I64, I64, F64, Str, List U8)`. Its kind says which field holds it.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Cell {
    /// SQLite's number for its type, or [`BAD_TEXT`].
    kind: i64,
    integer: i64,
    real: f64,
    text: RocStr,
    bytes: RocList<u8>,
}

/// Text that is not UTF-8, which is in `bytes`.
const BAD_TEXT: c_int = 6;

/// It must be dropped before its connection is closed.
pub(crate) struct Statement(NonNull<ffi::sqlite3_stmt>);

impl Statement {
    /// The first statement of `sql`, if it has one, and the text after it.
    ///
    /// # Safety
    /// The connection must be open, and stay so while the result lives.
    pub unsafe fn prepare(connection: *mut ffi::sqlite3, sql: &CStr) -> Result<(Option<Statement>, &CStr)> {
        let (mut raw, mut rest) = (null_mut(), null());
        // SAFETY: the caller's promise. After a success, `rest` points into `sql`.
        unsafe {
            if ffi::sqlite3_prepare_v2(connection, sql.as_ptr(), -1, &mut raw, &mut rest) != ffi::SQLITE_OK {
                return Err(Failure::latest_of(connection));
            }
            let rest = &sql.to_bytes_with_nul()[rest.offset_from_unsigned(sql.as_ptr())..];
            Ok((NonNull::new(raw).map(Statement), CStr::from_bytes_with_nul_unchecked(rest)))
        }
    }

    fn failure(&self) -> Failure {
        // SAFETY: the statement is live, so its connection is open.
        unsafe { Failure::latest_of(ffi::sqlite3_db_handle(self.0.as_ptr())) }
    }

    pub fn parameter_count(&self) -> usize {
        // SAFETY: the statement is live.
        unsafe { ffi::sqlite3_bind_parameter_count(self.0.as_ptr()) as usize }
    }

    /// Counted from one.
    pub fn parameter_named(&self, name: &str) -> Option<c_int> {
        let name = CString::new(name).ok()?;
        // SAFETY: the statement is live, and the name is a C string.
        Some(unsafe { ffi::sqlite3_bind_parameter_index(self.0.as_ptr(), name.as_ptr()) }).filter(|&index| index > 0)
    }

    pub fn bind(&mut self, index: c_int, Cell { kind, integer, real, text, bytes }: &Cell) -> Result<()> {
        let (raw, copied) = (self.0.as_ptr(), ffi::SQLITE_TRANSIENT());
        // SAFETY: the statement is live, and SQLite copies the slices, whose pointers are never null.
        let code = unsafe {
            match *kind as c_int {
                ffi::SQLITE_INTEGER => ffi::sqlite3_bind_int64(raw, index, *integer),
                ffi::SQLITE_FLOAT => ffi::sqlite3_bind_double(raw, index, *real),
                ffi::SQLITE_TEXT => {
                    let encoding = ffi::SQLITE_UTF8 as u8;
                    ffi::sqlite3_bind_text64(raw, index, text.as_ptr().cast(), text.len() as u64, copied, encoding)
                }
                ffi::SQLITE_BLOB => {
                    ffi::sqlite3_bind_blob64(raw, index, bytes.as_ptr().cast(), bytes.len() as u64, copied)
                }
                _ => ffi::sqlite3_bind_null(raw, index),
            }
        };
        if code == ffi::SQLITE_OK { Ok(()) } else { Err(self.failure()) }
    }

    /// Says whether it has come to a row. After the last, another step would run it again.
    pub fn step(&mut self) -> Result<bool> {
        // SAFETY: the statement is live.
        match unsafe { ffi::sqlite3_step(self.0.as_ptr()) } {
            ffi::SQLITE_ROW => Ok(true),
            ffi::SQLITE_DONE => Ok(false),
            _ => Err(self.failure()),
        }
    }

    /// Gives up its locks and its values.
    pub fn reset(&mut self) {
        // SAFETY: the statement is live. The first call only repeats the error of the last step.
        unsafe {
            ffi::sqlite3_reset(self.0.as_ptr());
            ffi::sqlite3_clear_bindings(self.0.as_ptr());
        }
    }

    fn columns(&self) -> std::ops::Range<c_int> {
        // SAFETY: the statement is live.
        0..unsafe { ffi::sqlite3_column_count(self.0.as_ptr()) }
    }

    pub fn column_names(&self) -> RocList<RocStr> {
        // SAFETY: the statement is live and has this column, whose name is copied at once.
        self.columns()
            .map(|index| (*unsafe { text(ffi::sqlite3_column_name(self.0.as_ptr(), index)) }).into())
            .collect()
    }

    /// The row that the last step came to.
    pub fn row(&self) -> RocList<Cell> {
        self.columns().map(|index| self.cell(index)).collect()
    }

    fn cell(&self, index: c_int) -> Cell {
        let raw = self.0.as_ptr();
        // SAFETY: the statement is live. Each value is asked for as the type that it has, and copied at once.
        unsafe {
            let bytes = |start: *const u8| match start.is_null() {
                true => &[][..],
                false => std::slice::from_raw_parts(start, ffi::sqlite3_column_bytes(raw, index) as usize),
            };
            let kind = ffi::sqlite3_column_type(raw, index);
            let mut cell = Cell { kind: kind.into(), ..Cell::default() };
            match kind {
                ffi::SQLITE_INTEGER => cell.integer = ffi::sqlite3_column_int64(raw, index),
                ffi::SQLITE_FLOAT => cell.real = ffi::sqlite3_column_double(raw, index),
                ffi::SQLITE_BLOB => cell.bytes = bytes(ffi::sqlite3_column_blob(raw, index).cast()).into(),
                ffi::SQLITE_TEXT => {
                    let bytes = bytes(ffi::sqlite3_column_text(raw, index));
                    match str::from_utf8(bytes) {
                        Ok(text) => cell.text = text.into(),
                        Err(_) => (cell.kind, cell.bytes) = (BAD_TEXT.into(), bytes.into()),
                    }
                }
                _ => {}
            }
            cell
        }
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        // SAFETY: the statement is live, and is not used again.
        unsafe { ffi::sqlite3_finalize(self.0.as_ptr()) };
    }
}
