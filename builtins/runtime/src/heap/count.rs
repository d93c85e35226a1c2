//! A block's count. A heap belongs to one thread at a time, so this is plain arithmetic.

use std::cell::Cell;

#[repr(transparent)]
#[derive(Default)]
pub struct Count(Cell<u64>);

impl Count {
    pub const fn new(count: u64) -> Count {
        Count(Cell::new(count))
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn retain(&self) {
        self.0.set(self.get() + 1);
    }

    /// Gives up a reference, and says whether it was the last.
    #[inline]
    pub(crate) fn release(&self) -> bool {
        self.0.set(self.get() - 1);
        self.get() == 0
    }
}
