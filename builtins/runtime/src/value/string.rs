//! `Str`: UTF-8 in the value itself, or in a list of bytes.

use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};

use super::{RocList, Shareable, short, write_words};
use crate::abi::{SHORT_STR_CAPACITY, SHORT_STR_FLAG, Site};

/// The room of a string that has just outgrown the short form: enough for most interpolations.
const FIRST_LONG_CAPACITY: usize = 64;

/// An owned Roc string. Both forms are three initialised words, so `short` and `words` can always be read.
#[repr(C)]
pub union RocStr {
    long: ManuallyDrop<RocList<u8>>,
    short: [u8; SHORT_STR_CAPACITY + 1],
    words: [u64; 3],
}

impl RocStr {
    pub const fn new() -> RocStr {
        RocStr { words: short::with_len([0; 3], 0) }
    }

    /// An empty string that takes `capacity` bytes without growing.
    #[inline]
    pub fn with_capacity(capacity: usize) -> RocStr {
        if capacity <= SHORT_STR_CAPACITY { RocStr::new() } else { RocStr::long(RocList::with_capacity(capacity)) }
    }

    #[inline(always)]
    fn short(text: &str) -> RocStr {
        RocStr { words: short::short_words(text.as_bytes()) }
    }

    #[inline]
    fn long(bytes: RocList<u8>) -> RocStr {
        RocStr { long: ManuallyDrop::new(bytes) }
    }

    /// Keeps the buffer.
    ///
    /// # Safety
    /// `bytes` must be UTF-8.
    #[inline]
    pub unsafe fn from_utf8_unchecked(bytes: RocList<u8>) -> RocStr {
        RocStr::long(bytes)
    }

    /// # Safety
    /// The first `len` bytes must be UTF-8, and few enough for a short string.
    #[inline(always)]
    pub(super) unsafe fn from_short_prefix(bytes: &[u8], len: usize) -> RocStr {
        RocStr { words: short::prefix(bytes, len) }
    }

    /// Keeps the buffer, if there is one.
    #[inline(always)]
    pub fn into_bytes(mut self) -> RocList<u8> {
        if let Some(bytes) = self.as_long_mut() {
            return std::mem::take(bytes);
        }
        let (words, mut bytes) = (self.words(), RocList::new());
        if short::len(words) > 0 {
            bytes = RocList::with_capacity(size_of_val(&words));
            bytes.try_extend_padded(words, short::len(words));
        }
        bytes
    }

    /// Changes the case of the 26 letters from `letter_a` on, and leaves the string unique.
    #[inline(always)]
    pub(crate) fn flip_ascii_case(&mut self, letter_a: u8, site: Site) {
        match self.as_long_mut() {
            Some(bytes) if letter_a.is_ascii_lowercase() => bytes.make_mut(site).make_ascii_uppercase(),
            Some(bytes) => bytes.make_mut(site).make_ascii_lowercase(),
            None => self.words = short::flip_case(self.words(), letter_a),
        }
    }

    #[inline]
    fn words(&self) -> [u64; 3] {
        // SAFETY: both forms are three initialised words.
        unsafe { self.words }
    }

    #[inline]
    fn is_short(&self) -> bool {
        self.words()[2].cast_signed() < 0
    }

    #[inline]
    pub(crate) fn as_short_words(&self) -> Option<[u64; 3]> {
        self.is_short().then(|| self.words())
    }

    #[inline]
    fn as_long(&self) -> Option<&RocList<u8>> {
        // SAFETY: a string that is not short is a list.
        (!self.is_short()).then(|| unsafe { &*self.long })
    }

    /// The list must be UTF-8 again by the time that the string is next read.
    #[inline]
    fn as_long_mut(&mut self) -> Option<&mut RocList<u8>> {
        // SAFETY: a string that is not short is a list.
        if self.is_short() { None } else { Some(unsafe { &mut *self.long }) }
    }

    /// Makes the string unique, with room for `extra` more bytes. A copy is charged to `site`.
    pub fn reserve(&mut self, extra: usize, site: Site) {
        let needed = self.len().saturating_add(extra);
        if let Some(bytes) = self.as_long_mut() {
            bytes.reserve(extra, site);
        } else if needed > SHORT_STR_CAPACITY {
            let mut bytes = RocList::with_capacity(needed);
            bytes.extend_from_slice(self.as_bytes(), site);
            *self = RocStr::long(bytes);
        }
    }

    /// Makes the string unique, with no spare room.
    pub fn shrink(&mut self, site: Site) {
        if self.len() <= SHORT_STR_CAPACITY {
            *self = RocStr::short(self);
        } else if let Some(bytes) = self.as_long_mut() {
            bytes.shrink(site);
        }
    }

    /// As [`push_str`](Self::push_str), but quicker for a short `suffix`, which moves as three words.
    #[inline(always)]
    pub fn append(&mut self, suffix: &RocStr, site: Site) {
        if let Some(tail) = suffix.as_short_words() {
            if let Some(bytes) = self.as_long_mut() {
                if bytes.try_extend_padded(tail, suffix.len()) {
                    return;
                }
            } else if self.len() + suffix.len() <= SHORT_STR_CAPACITY {
                self.words = short::join(self.words(), tail);
                return;
            }
        }
        self.push_str(suffix, site);
    }

    /// Adds `back` at the end.
    #[inline(always)]
    pub(crate) fn concat(&mut self, back: RocStr, site: Site) {
        if back.is_short() {
            self.append(&ManuallyDrop::new(back), site);
        } else {
            self.concat_long(back, site);
        }
    }

    /// A front that has no room, and is the shorter, goes into the buffer of a unique back.
    #[inline(never)]
    fn concat_long(&mut self, mut back: RocStr, site: Site) {
        if let Some(bytes) = back.as_long_mut()
            && self.len() < bytes.len()
            && bytes.is_unique()
            && !self.as_long().is_some_and(|front| front.can_take(bytes.len()))
        {
            bytes.prepend_slice(self.as_bytes(), site);
            *self = back;
        } else {
            self.push_str(&back, site);
        }
    }

    /// Appends `text`, and leaves the string unique even if `text` is empty.
    pub fn push_str(&mut self, text: &str, site: Site) {
        let len = self.len() + text.len();
        if let Some(head) = self.as_short_words() {
            if len <= SHORT_STR_CAPACITY {
                self.words = short::join(head, RocStr::short(text).words());
                return;
            }
            // A text that has just outgrown the short form is likely to be added to again.
            let mut bytes = RocList::with_capacity(len.max(FIRST_LONG_CAPACITY));
            bytes.try_extend_padded(head, short::len(head));
            bytes.extend_from_slice(text.as_bytes(), site);
            // SAFETY: a short string owns nothing, so it need not be dropped.
            unsafe { write_words(self, RocStr::long(bytes)) };
        } else if len <= SHORT_STR_CAPACITY && !self.is_unique() {
            *self = RocStr { words: short::join(RocStr::short(self).words(), RocStr::short(text).words()) };
        } else if let Some(bytes) = self.as_long_mut() {
            bytes.extend_from_slice(text.as_bytes(), site);
        }
    }

    /// A part of the text. It shares the buffer unless it is short.
    #[inline(always)]
    pub fn substring(&self, range: Range<usize>) -> RocStr {
        let part = &self[range.clone()];
        match self.as_long() {
            Some(bytes) if part.len() > SHORT_STR_CAPACITY => RocStr::long(bytes.clone().slice(range)),
            _ => RocStr { words: short::prefix(&self.as_bytes()[range.start..], part.len()) },
        }
    }

    /// A part of the text, which does not keep a far larger buffer alive if that can be helped.
    #[inline(always)]
    pub(crate) fn into_substring(self, range: Range<usize>) -> RocStr {
        let mut part = self.substring(range);
        drop(self);
        if let Some(bytes) = part.as_long_mut() {
            bytes.unpin();
        }
        part
    }

    #[inline]
    pub(super) fn is_pinned_by(&self, len: usize) -> bool {
        self.as_long().is_some_and(|bytes| bytes.is_pinned_by(len))
    }
}

impl Shareable for RocStr {
    #[inline]
    fn is_unique(&self) -> bool {
        self.as_long().is_none_or(RocList::is_unique)
    }
}

impl Deref for RocStr {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: the last byte of a short string holds its length, and either form's bytes are UTF-8.
        unsafe {
            std::str::from_utf8_unchecked(match self.as_long() {
                Some(bytes) => bytes,
                None => self.short.get_unchecked(..usize::from(self.short[SHORT_STR_CAPACITY] & !SHORT_STR_FLAG)),
            })
        }
    }
}

impl From<&str> for RocStr {
    #[inline(always)]
    fn from(text: &str) -> RocStr {
        if text.len() <= SHORT_STR_CAPACITY { RocStr::short(text) } else { RocStr::long(text.as_bytes().into()) }
    }
}

impl Clone for RocStr {
    #[inline]
    fn clone(&self) -> RocStr {
        self.as_long().map_or_else(|| RocStr { words: self.words() }, |bytes| RocStr::long(bytes.clone()))
    }
}

impl Drop for RocStr {
    #[inline]
    fn drop(&mut self) {
        if !self.is_short() {
            // SAFETY: a string that is not short is a list, and it is not used again.
            unsafe { ManuallyDrop::drop(&mut self.long) }
        }
    }
}

impl Default for RocStr {
    fn default() -> RocStr {
        RocStr::new()
    }
}

impl PartialEq for RocStr {
    #[inline]
    fn eq(&self, other: &RocStr) -> bool {
        if self.is_short() && other.is_short() { self.words() == other.words() } else { **self == **other }
    }
}

impl fmt::Write for RocStr {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text, Site::NONE);
        Ok(())
    }
}

impl fmt::Debug for RocStr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}
