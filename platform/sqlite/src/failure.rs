//! How a hosted function of `Sqlite` reports success or failure. Each dialect's `Sqlite.roc` reads it.

use std::ffi::{CStr, c_char, c_int};

use libsqlite3_sys as ffi;
use roc_runtime::{Console, Out, RocStr, with_console};

pub(crate) enum Failure {
    /// With SQLite's extended code.
    Sqlite(c_int, String),
    Closed,
    Interrupted,
    MultipleStatements,
    /// With the count that the statement has.
    WrongParamCount(usize),
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// # Safety
    /// The connection must be open, or null for one that there was no memory for.
    pub unsafe fn latest_of(connection: *mut ffi::sqlite3) -> Failure {
        // SAFETY: the caller's promise, and SQLite gives a C string.
        match unsafe { (ffi::sqlite3_extended_errcode(connection), text(ffi::sqlite3_errmsg(connection))) } {
            (ffi::SQLITE_INTERRUPT, _) => Failure::Interrupted,
            (code, message) => Failure::Sqlite(code, message.into_owned()),
        }
    }
}

/// # Safety
/// The pointer must be null, or a C string that outlives the result.
pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> std::borrow::Cow<'a, str> {
    // SAFETY: the caller's promise.
    if pointer.is_null() { c"" } else { unsafe { CStr::from_ptr(pointer) } }.to_string_lossy()
}

/// The tuple `(value, U64, I64, Str)`. `T` must be aligned to a word, or be empty.
#[repr(C)]
pub struct Answer<T> {
    /// The default, after a failure.
    value: T,
    /// Zero for success, and then the [`Failure`]s in order.
    kind: u64,
    number: i64,
    message: RocStr,
}

/// Runs an effect, shielded, and writes its answer.
pub(crate) fn answer<T: Default>(out: Out<Answer<T>>, effect: impl FnOnce(&mut Console) -> Result<T>) {
    out.write(with_console(|console| {
        let failed =
            |kind, number, message: &str| Answer { value: T::default(), kind, number, message: message.into() };
        match effect(console) {
            Ok(value) => Answer { value, kind: 0, number: 0, message: RocStr::new() },
            Err(Failure::Sqlite(code, message)) => failed(1, code.into(), &message),
            Err(Failure::Closed) => failed(2, 0, ""),
            Err(Failure::Interrupted) => failed(3, 0, ""),
            Err(Failure::MultipleStatements) => failed(4, 0, ""),
            Err(Failure::WrongParamCount(count)) => failed(5, count as i64, ""),
        }
    }));
}
