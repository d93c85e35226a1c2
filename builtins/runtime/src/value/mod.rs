//! Lists and strings. Making, growing or dropping one that has a buffer needs a current heap: do it inside
//! [`enter`](crate::enter). Reading one needs only that its heap is alive.

pub(crate) mod buffer;
mod dec;
mod front;
mod joiner;
pub(crate) mod later;
mod list;
pub(crate) mod short;
mod string;
mod unpin;
mod words;

pub use dec::RocDec;
pub use list::RocList;
pub(crate) use short::{load_word, short_words};
pub use string::RocStr;
pub(crate) use unpin::Pieces;
pub(crate) use words::{read_words, write_words};

/// A value that nothing else holds. A row whose result is `unique` returns one.
#[repr(transparent)]
pub struct Unique<T>(T);

/// A value with a buffer that others may hold too.
pub trait Shareable {
    /// Whether an update would copy no buffer.
    fn is_unique(&self) -> bool;
}

impl<T: Shareable> Unique<T> {
    #[inline]
    pub(crate) fn new(value: T) -> Self {
        debug_assert!(value.is_unique(), "a row's unique result is shared");
        Unique(value)
    }
}

impl<T> std::ops::Deref for Unique<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
