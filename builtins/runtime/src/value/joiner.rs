//! Makes a string of a known length out of pieces, with one allocation at most and no test of its room for each.

use std::ptr::copy_nonoverlapping;

use super::{RocList, RocStr};
use crate::abi::SHORT_STR_CAPACITY;

/// A short piece is stored as its three words, so the buffer has this much room past the text.
const PADDING: usize = size_of::<RocStr>();

/// [`Joiner::repeat_until_full`] copies at most this much at a time, so that what it reads stays in the cache.
const LARGEST_BLOCK: usize = 16 << 10;

/// `start` has room for `len` bytes and the padding. The first `filled` bytes are whole pieces.
pub(crate) struct Joiner {
    start: *mut u8,
    filled: usize,
    len: usize,
}

impl RocStr {
    /// The pieces that `fill` pushes, which must come to `len` bytes.
    #[inline(always)]
    pub(crate) fn from_pieces(len: usize, fill: impl FnOnce(&mut Joiner)) -> RocStr {
        let mut on_stack = [0; SHORT_STR_CAPACITY + PADDING];
        let buffer = (len > SHORT_STR_CAPACITY).then(|| RocList::with_capacity(len.saturating_add(PADDING)));
        let start = buffer.as_ref().map_or(on_stack.as_mut_ptr(), RocList::room);
        let mut joiner = Joiner { start, filled: 0, len };
        fill(&mut joiner);
        assert!(joiner.filled == len, "the pieces are as long as was said");
        // SAFETY: the first `len` bytes have been written, and are whole strings in a row.
        unsafe {
            match buffer {
                Some(buffer) => RocStr::from_utf8_unchecked(buffer.with_len(len)),
                None => RocStr::from_short_prefix(&on_stack, len),
            }
        }
    }
}

impl Joiner {
    #[inline(always)]
    pub fn push(&mut self, piece: &RocStr) {
        assert!(piece.len() <= self.len - self.filled, "the pieces are as long as was said");
        // SAFETY: the piece fits, and so its three words do with the padding.
        unsafe {
            let end = self.start.add(self.filled);
            match piece.as_short_words() {
                Some(words) => end.cast::<[u64; 3]>().write_unaligned(words),
                None => copy_nonoverlapping(piece.as_ptr(), end, piece.len()),
            }
        }
        self.filled += piece.len();
    }

    /// Doubles what has been pushed, again and again.
    #[inline]
    pub fn repeat_until_full(&mut self) {
        assert!(self.len.is_multiple_of(self.filled), "only whole copies are text");
        let mut block = self.filled;
        while self.filled < self.len {
            let count = block.min(self.len - self.filled);
            // SAFETY: the block is within what is filled, and its copy within the rest.
            unsafe { copy_nonoverlapping(self.start, self.start.add(self.filled), count) };
            self.filled += count;
            block = if self.filled <= LARGEST_BLOCK { self.filled } else { block };
        }
    }
}
