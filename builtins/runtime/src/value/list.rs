//! `List a`, for an element type that Rust knows.

use std::marker::PhantomData;
use std::mem::needs_drop;
use std::ops::{Deref, Range};
use std::sync::atomic::{Ordering, compiler_fence};
use std::{fmt, ptr, slice};

use super::{Shareable, buffer};
use crate::abi::{Element, RawList, Site};

/// An owned Roc list. `T` must have the element's memory form; it is counted if it has a destructor.
#[repr(transparent)]
pub struct RocList<T: Clone> {
    /// Always a live list of `T`, which is what the buffer functions ask for.
    raw: RawList,
    elements: PhantomData<T>,
}

unsafe extern "C" fn retain_elements<T: Clone>(first: *mut u8, count: usize) {
    // SAFETY: the caller gives `count` live elements.
    unsafe { slice::from_raw_parts(first.cast::<T>(), count) }.iter().cloned().for_each(std::mem::forget);
}

unsafe extern "C" fn release_elements<T>(first: *mut u8, count: usize, _depth: usize) {
    // SAFETY: the caller gives up `count` live elements.
    unsafe { ptr::slice_from_raw_parts_mut(first.cast::<T>(), count).drop_in_place() }
}

impl<T: Clone> RocList<T> {
    pub(crate) const ELEMENT: Element = if needs_drop::<T>() {
        Element { size: size_of::<T>(), retain: Some(retain_elements::<T>), release: Some(release_elements::<T>) }
    } else {
        Element { size: size_of::<T>(), retain: None, release: None }
    };

    pub const fn new() -> Self {
        RocList { raw: RawList::at_start_of(buffer::empty()), elements: PhantomData }
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        RocList { raw: RawList::at_start_of(buffer::allocate(capacity, size_of::<T>())), elements: PhantomData }
    }

    /// Makes the list unique, with room for `extra` more elements. A copy is charged to `site`.
    #[inline]
    pub fn reserve(&mut self, extra: usize, site: Site) {
        // SAFETY: the field's invariant.
        unsafe {
            if !self.raw.can_take(extra, &Self::ELEMENT) {
                self.raw.reserve(extra, &Self::ELEMENT, site);
            }
        }
    }

    /// Makes the list unique, with no spare room.
    pub fn shrink(&mut self, site: Site) {
        // SAFETY: the field's invariant.
        unsafe { self.raw.shrink(&Self::ELEMENT, site) }
    }

    #[inline]
    pub fn push(&mut self, element: T) {
        self.reserve(1, Site::NONE);
        // SAFETY: the list is unique and has room, so its buffer is not static.
        unsafe {
            self.raw.data.cast::<T>().add(self.raw.len).write(element);
            self.raw.len += 1;
            if needs_drop::<T>() {
                (*self.raw.owner).live = self.raw.len;
            }
        }
    }
}

impl<T: Copy> RocList<T> {
    pub(super) fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.raw.len -= 1;
        Some(last)
    }

    #[inline]
    pub fn extend_from_slice(&mut self, elements: &[T], site: Site) {
        self.reserve(elements.len(), site);
        // SAFETY: the list is unique and has room, so `elements` cannot overlap that room.
        unsafe {
            self.raw.data.cast::<T>().add(self.raw.len).copy_from_nonoverlapping(elements.as_ptr(), elements.len())
        };
        self.raw.len += elements.len();
    }

    /// Adds elements before the first.
    pub(super) fn prepend_slice(&mut self, elements: &[T], site: Site) {
        // SAFETY: the field's invariant, and a `Copy` element has no count.
        unsafe { self.raw.prepend(elements.as_ptr().cast(), elements.len(), &Self::ELEMENT, site) }
    }

    #[inline]
    pub(super) fn can_take(&self, extra: usize) -> bool {
        // SAFETY: the field's invariant.
        unsafe { self.raw.can_take(extra, &Self::ELEMENT) }
    }

    /// Whether a part of this many elements would keep alive a buffer that is far larger.
    #[inline]
    pub(super) fn is_pinned_by(&self, len: usize) -> bool {
        // SAFETY: the field's invariant.
        unsafe { self.raw.is_pinned_by(len * size_of::<T>()) }
    }

    /// Lets go of a buffer that is far larger than the list, as [`super::unpin`] describes.
    #[inline]
    pub(super) fn unpin(&mut self) {
        // SAFETY: the field's invariant.
        unsafe { self.raw.unpin(&Self::ELEMENT) }
    }

    /// Narrows the view, and copies nothing.
    #[inline]
    pub fn slice(mut self, range: Range<usize>) -> Self {
        let len = self[range.clone()].len();
        self.raw.data = self.raw.data.wrapping_add(range.start * size_of::<T>());
        self.raw.len = len;
        self
    }
}

impl RocList<u8> {
    /// The bytes of a value, which is not dropped. Its padding is left undefined, so they are only good for reading it back.
    pub(crate) fn holding<T>(value: T) -> Self {
        let mut bytes = Self::with_capacity(size_of::<T>());
        // SAFETY: the new buffer has room for the value.
        unsafe { bytes.raw.data.cast::<T>().write_unaligned(value) };
        bytes.raw.len = size_of::<T>();
        bytes
    }

    /// Where the next byte would go.
    #[inline]
    pub(super) fn room(&self) -> *mut u8 {
        self.raw.data.wrapping_add(self.raw.len)
    }

    /// # Safety
    /// That many bytes from the list's start must be initialised.
    #[inline]
    pub(super) unsafe fn with_len(mut self, len: usize) -> Self {
        self.raw.len = len;
        self
    }

    /// Makes the list unique, and lends its bytes to be changed. A copy is charged to `site`.
    #[inline]
    pub(super) fn make_mut(&mut self, site: Site) -> &mut [u8] {
        self.reserve(0, site);
        // SAFETY: the bytes are live, and nothing else can see them.
        unsafe { slice::from_raw_parts_mut(self.raw.data, self.raw.len) }
    }

    /// Appends the first `len` bytes of `words`, if the list is unique and has room to store them all.
    #[inline]
    pub(crate) fn try_extend_padded(&mut self, words: [u64; 3], len: usize) -> bool {
        // SAFETY: the field's invariant, and the write is within the room that was tested for.
        unsafe {
            let has_room = self.raw.can_take(size_of_val(&words), &Self::ELEMENT);
            if has_room {
                let end = self.raw.data.add(self.raw.len).cast::<u64>();
                for (index, word) in words.into_iter().enumerate() {
                    end.add(index).write_unaligned(word);
                    // Merged into one copy, these would wait for the caller's separate stores of the words.
                    compiler_fence(Ordering::SeqCst);
                }
                self.raw.len += len.min(size_of_val(&words));
            }
            has_room
        }
    }
}

impl<T: Clone> Shareable for RocList<T> {
    #[inline]
    fn is_unique(&self) -> bool {
        // SAFETY: the field's invariant.
        unsafe { self.raw.is_writable(&Self::ELEMENT) || self.raw.has_no_storage(&Self::ELEMENT) }
    }
}

impl<T: Clone> Deref for RocList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the view's elements are live, and do not change while another reference holds the buffer.
        unsafe { slice::from_raw_parts(self.raw.data.cast(), self.raw.len) }
    }
}

impl<T: Clone> Clone for RocList<T> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: the field's invariant.
        unsafe { self.raw.retain() };
        RocList { raw: self.raw, elements: PhantomData }
    }
}

impl<T: Clone> Drop for RocList<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the field's invariant, and this gives up our one count.
        unsafe { self.raw.release(&Self::ELEMENT) }
    }
}

impl<T: Clone> Default for RocList<T> {
    fn default() -> Self {
        RocList::new()
    }
}

impl<T: Copy> From<&[T]> for RocList<T> {
    #[inline]
    fn from(elements: &[T]) -> Self {
        let mut list = RocList::with_capacity(elements.len());
        list.extend_from_slice(elements, Site::NONE);
        list
    }
}

impl<T: Clone> FromIterator<T> for RocList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        let elements = elements.into_iter();
        let mut list = RocList::with_capacity(elements.size_hint().0);
        elements.for_each(|element| list.push(element));
        list
    }
}

impl<T: Clone + fmt::Debug> fmt::Debug for RocList<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}
