//! How a hosted function reports success or failure. `stdlib/platform/IOResult.roc` turns it into a `Result`.

use std::io::{self, ErrorKind};

use roc_runtime::{Console, Out, RocStr, with_console};

/// The kinds that `IOErr` has a tag for. Their codes count from one, and the next code is `Other`.
const NAMED_KINDS: [ErrorKind; 7] = [
    ErrorKind::NotFound,
    ErrorKind::PermissionDenied,
    ErrorKind::BrokenPipe,
    ErrorKind::AlreadyExists,
    ErrorKind::Interrupted,
    ErrorKind::Unsupported,
    ErrorKind::OutOfMemory,
];

/// The tuple `(value, U64, Str)`. Roc orders fields by falling alignment, so `T` must be aligned to at least a word,
/// or be empty.
#[repr(C)]
pub struct Outcome<T> {
    /// The default, after a failure.
    value: T,
    /// Zero for success.
    code: u64,
    /// The system's text, for `Other`.
    message: RocStr,
}

impl<T: Default> From<io::Result<T>> for Outcome<T> {
    #[inline]
    fn from(result: io::Result<T>) -> Self {
        const { assert!(align_of::<T>() >= align_of::<u64>() || size_of::<T>() == 0) };
        match result {
            Ok(value) => Outcome { value, code: 0, message: RocStr::new() },
            Err(error) => {
                let (code, message) = describe(&error);
                Outcome { value: T::default(), code, message }
            }
        }
    }
}

#[cold]
fn describe(error: &io::Error) -> (u64, RocStr) {
    match NAMED_KINDS.iter().position(|&kind| kind == error.kind()) {
        Some(index) => (index as u64 + 1, RocStr::new()),
        None => (NAMED_KINDS.len() as u64 + 1, error.to_string().as_str().into()),
    }
}

/// Runs an effect, shielded, and writes its outcome.
#[inline]
pub(crate) fn answer<T: Default>(out: Out<Outcome<T>>, effect: impl FnOnce(&mut Console) -> io::Result<T>) {
    out.write(with_console(|console| effect(console).into()));
}
