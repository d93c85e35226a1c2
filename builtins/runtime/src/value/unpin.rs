//! Keeps a small part from holding on to a large buffer.
//!
//! A list *pins* its buffer when the buffer is large and the list uses little of it ([`abi::pins`]). If nothing else
//! holds the buffer, it shrinks. If something does, nobody can tell whether that will outlive the part: the rest of a
//! file dies right after its first line is taken, but the text under a sliding window stays. So each large buffer
//! allows [`MOST_COPIED_PARTS`] parts to be copied out, and later ones stay views. All those copies together are
//! smaller than the buffer, so no loop does more than a constant times the work that filled it.
//!
//! A view can cost far more than it saves: the top of a stack, kept while the stack grows, makes that copy. So a buffer that
//! takes the place of one with no allowance left lets any number of [`TINY_PART`]s be copied out.
//!
//! # Safety
//!
//! As for [`super::buffer`].

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::buffer::is_static;
use super::{RocList, RocStr};
use crate::abi::{self, Element, RawList, SHORT_STR_CAPACITY, Site};

pub(super) const MOST_COPIED_PARTS: u8 = abi::PINNING_RATIO as u8;

/// A bit of the allowance, above the number of parts.
const COPIES_TINY_PARTS: u8 = 0x80;

/// In bytes. To copy so few takes constant time.
const TINY_PART: usize = 4096;

/// How much of a text [`Pieces`] copies at a time.
const WINDOW_BYTES: usize = 4096;

impl RawList {
    /// Whether a part of this many bytes would pin the list's buffer.
    #[inline]
    pub(super) unsafe fn is_pinned_by(&self, bytes: usize) -> bool {
        // SAFETY: the module's contract.
        unsafe { abi::pins(bytes, (*self.owner).end.addr() - self.owner.addr()) && !is_static(self.owner) }
    }

    #[inline]
    pub(crate) unsafe fn unpin(&mut self, element: &Element) {
        // SAFETY: the module's contract.
        unsafe {
            if self.is_pinned_by(self.len * element.size) {
                self.leave_large_buffer(element);
            }
        }
    }

    /// The buffer must be large and not static. The threads of someone's own host may share it.
    unsafe fn allowance<'a>(&self) -> &'a AtomicU8 {
        // SAFETY: such a buffer has its allowance at its end.
        unsafe { AtomicU8::from_ptr((*self.owner).end) }
    }

    /// Whether parts of the buffer may have stayed views for want of an allowance.
    #[inline]
    pub(super) unsafe fn has_run_out(&self) -> bool {
        // SAFETY: the module's contract; only a large buffer that is not static is pinned.
        unsafe { self.is_pinned_by(0) && !(1..COPIES_TINY_PARTS).contains(&self.allowance().load(Relaxed)) }
    }

    /// For a buffer that has just taken the place of another.
    #[inline]
    pub(super) unsafe fn renew_allowance(&self, had_run_out: bool) {
        // SAFETY: as above.
        unsafe {
            if had_run_out && self.is_pinned_by(0) {
                self.allowance().fetch_or(COPIES_TINY_PARTS, Relaxed);
            }
        }
    }

    #[cold]
    unsafe fn leave_large_buffer(&mut self, element: &Element) {
        // SAFETY: the module's contract. A pinned buffer is large and not static, so it has an allowance at its end.
        unsafe {
            let allowance = self.allowance();
            let is_tiny = self.len * element.size <= TINY_PART;
            let take = |left: u8| match left {
                COPIES_TINY_PARTS.. if is_tiny => Some(left),
                0 | COPIES_TINY_PARTS => None,
                _ => Some(left - u8::from(self.len > 0)),
            };
            if (*self.owner).count.get() == 1 {
                self.shrink(element, Site::NONE);
            } else if allowance.try_update(Relaxed, Relaxed, take).is_ok() {
                self.move_to_new_buffer(self.len, 0, element);
            }
        }
    }
}

/// Cuts a whole text into pieces, from its start to its end. Any one of them may be all that the program keeps, so
/// those that would pin the text are views of small copies of it instead, each shared by a run of pieces.
pub(crate) struct Pieces<'a> {
    text: &'a RocStr,
    window: RocList<u8>,
    window_start: usize,
}

impl<'a> Pieces<'a> {
    #[inline]
    pub fn of(text: &'a RocStr) -> Self {
        Pieces { text, window: RocList::new(), window_start: 0 }
    }

    /// No range may start before the one before it.
    #[inline(always)]
    pub fn cut(&mut self, range: Range<usize>) -> RocStr {
        if range.len() > SHORT_STR_CAPACITY && self.text.is_pinned_by(range.len()) {
            self.cut_from_window(range)
        } else {
            self.text.substring(range)
        }
    }

    fn cut_from_window(&mut self, range: Range<usize>) -> RocStr {
        let len = self.text[range.clone()].len();
        if range.end > self.window_start + self.window.len() {
            let end = self.text.len().min(range.start + len.max(WINDOW_BYTES));
            (self.window, self.window_start) = (self.text.as_bytes()[range.start..end].into(), range.start);
        }
        let start = range.start - self.window_start;
        // SAFETY: these are the bytes of `range`, which was seen above to cut no character.
        unsafe { RocStr::from_utf8_unchecked(self.window.clone().slice(start..start + len)) }
    }
}
