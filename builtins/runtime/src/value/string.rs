//! `Str`: UTF-8 in the value itself, or in a list of bytes.

use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};

use super::RocList;
use crate::abi::{SHORT_STR_CAPACITY, SHORT_STR_FLAG, Site};

/// An owned Roc string. Both forms are three initialised words, so `short` and `words` can always be read.
#[repr(C)]
pub union RocStr {
    long: ManuallyDrop<RocList<u8>>,
    short: [u8; SHORT_STR_CAPACITY + 1],
    words: [u64; 3],
}

/// Up to eight bytes as a little-endian word, by loads of fixed size, which beat a call to `memcpy`.
#[inline]
pub(crate) fn load_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if let Some(&word) = bytes.first_chunk() {
        u64::from_le_bytes(word)
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (len - 4))
    } else if len > 0 {
        let byte = |index: usize| u64::from(bytes[index]) << (8 * index);
        byte(0) | byte(len / 2) | byte(len - 1)
    } else {
        0
    }
}

impl RocStr {
    pub const fn new() -> RocStr {
        RocStr::from_words([0; 3], 0)
    }

    /// An empty string that takes `capacity` bytes without growing.
    #[inline]
    pub fn with_capacity(capacity: usize) -> RocStr {
        if capacity <= SHORT_STR_CAPACITY { RocStr::new() } else { RocStr::long(RocList::with_capacity(capacity)) }
    }

    #[inline]
    const fn from_words([first, second, third]: [u64; 3], len: usize) -> RocStr {
        RocStr { words: [first, second, third | (SHORT_STR_FLAG as u64 | len as u64) << 56] }
    }

    #[inline]
    fn short(text: &str) -> RocStr {
        let word = |start: usize| text.as_bytes().get(start..).map_or(0, load_word);
        RocStr::from_words([word(0), word(8), word(16)], text.len())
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

    /// Keeps the buffer, if there is one.
    #[inline]
    pub fn into_bytes(mut self) -> RocList<u8> {
        self.as_long_mut().map(std::mem::take).unwrap_or_else(|| self.as_bytes().into())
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

    /// Whether an update would copy no buffer.
    #[inline]
    pub fn is_unique(&self) -> bool {
        self.as_long().is_none_or(RocList::is_unique)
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

    /// Appends `text`, and leaves the string unique even if `text` is empty.
    #[inline]
    pub fn push_str(&mut self, text: &str, site: Site) {
        let len = self.len();
        if len + text.len() <= SHORT_STR_CAPACITY && self.as_long().is_none_or(|bytes| !bytes.is_unique()) {
            let head = if self.is_short() { self.words() } else { RocStr::short(self).words() };
            *self = RocStr::from_words(join_short(head, len, RocStr::short(text).words()), len + text.len());
            return;
        }
        if self.is_short() {
            self.reserve(text.len(), site);
        }
        if let Some(bytes) = self.as_long_mut() {
            bytes.extend_from_slice(text.as_bytes(), site);
        }
    }

    pub fn make_mut(&mut self, site: Site) -> &mut str {
        let len = self.len();
        if len <= SHORT_STR_CAPACITY && !self.is_unique() {
            *self = RocStr::short(self);
        }
        // SAFETY: the form is the one that the flag names, and its first `len` bytes are UTF-8.
        unsafe {
            let bytes = if self.is_short() { &mut self.short[..len] } else { (*self.long).make_mut(site) };
            std::str::from_utf8_unchecked_mut(bytes)
        }
    }

    /// A part of the text. It shares the buffer unless it is short.
    #[inline]
    pub fn substring(&self, range: Range<usize>) -> RocStr {
        let part = &self[range.clone()];
        match self.as_long() {
            Some(bytes) if part.len() > SHORT_STR_CAPACITY => RocStr::long(bytes.clone().slice(range)),
            _ => RocStr::short(part),
        }
    }
}

/// The bytes of two short strings in a row, without a length. In registers, so that no load waits on a partial store.
#[inline]
fn join_short(head: [u64; 3], head_len: usize, tail: [u64; 3]) -> [u64; 3] {
    const TEXT_OF_LAST_WORD: u64 = u64::MAX >> 8;
    let bits = 8 * (head_len % 8);
    let carry = |word: u64| word >> 1 >> (63 - bits);
    let shifted = [tail[0] << bits, tail[1] << bits | carry(tail[0]), tail[2] << bits | carry(tail[1])];
    let [first, second, third] = match head_len / 8 {
        0 => shifted,
        1 => [0, shifted[0], shifted[1]],
        _ => [0, 0, shifted[0]],
    };
    [head[0] | first, head[1] | second, (head[2] | third) & TEXT_OF_LAST_WORD]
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
    #[inline]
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
