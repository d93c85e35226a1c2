//! How a hosted function reports success or failure. Each dialect's `IOResult.roc` reads it.

use std::any::Any;
use std::fmt;
use std::io::{self, ErrorKind};

use roc_runtime::abi::RawList;
use roc_runtime::caught::{self, Interruption};
use roc_runtime::{Console, Out, RocStr, with_console};

/// The kinds that Roc 0.1's `IOErr` has a tag for; classic Roc's has the first seven. Their codes count from one, and
/// the next code is `Other`.
const NAMED_KINDS: [ErrorKind; 14] = [
    ErrorKind::NotFound,
    ErrorKind::PermissionDenied,
    ErrorKind::BrokenPipe,
    ErrorKind::AlreadyExists,
    ErrorKind::Interrupted,
    ErrorKind::Unsupported,
    ErrorKind::OutOfMemory,
    ErrorKind::AddrInUse,
    ErrorKind::AddrNotAvailable,
    ErrorKind::ConnectionRefused,
    ErrorKind::ConnectionReset,
    ErrorKind::IsADirectory,
    ErrorKind::NotADirectory,
    ErrorKind::TimedOut,
];

/// A failure that is the platform's own and not the system's, with its code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    Closed = 16,
    ReadLimitExceeded = 17,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Refusal::Closed => "it is no longer open",
            Refusal::ReadLimitExceeded => "the line is longer than its limit",
        })
    }
}

impl std::error::Error for Refusal {}

/// What a handle stands for.
pub(crate) fn resource<'a, T: Any>(console: &'a mut Console, handle: &RawList) -> io::Result<&'a mut T> {
    console.handles.get(handle).ok_or_else(|| io::Error::other(Refusal::Closed))
}

/// The tuple `(value, U64, Str)`. Roc orders fields by falling alignment, so `T` must be aligned to at least a word,
/// or be empty.
#[repr(C)]
pub struct Outcome<T> {
    /// The default, after a failure.
    value: T,
    /// Zero for success.
    code: u64,
    /// The system's text for the failure.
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
    let cause = if Interruption::is_behind(error) { ErrorKind::Interrupted } else { error.kind() };
    let code = match error.get_ref().and_then(|cause| cause.downcast_ref::<Refusal>()) {
        Some(&refusal) => refusal as usize,
        None => NAMED_KINDS.iter().position(|&kind| kind == cause).unwrap_or(NAMED_KINDS.len()) + 1,
    };
    (code as u64, error.to_string().as_str().into())
}

/// Runs an effect, shielded, and writes its outcome.
#[inline]
pub(crate) fn answer<T: Default>(out: Out<Outcome<T>>, effect: impl FnOnce(&mut Console) -> io::Result<T>) {
    out.write(with_console(|console| effect(console).into()));
}

/// The same for an effect that may wait, which is not even started while a caught signal is pending.
#[inline]
pub(crate) fn answer_waiting<T: Default>(out: Out<Outcome<T>>, effect: impl FnOnce(&mut Console) -> io::Result<T>) {
    answer(out, |console| caught::check().and_then(|()| effect(console)));
}
