//! Growing a list at its front, in amortised constant time, and joining two lists in the buffer that suits best.
//!
//! A list is a view, so the room that it needs is simply a view that starts after its buffer does.
//!
//! # Safety
//!
//! As for [`super::buffer`].

use super::buffer::{allocate, free};
use super::{read_words, write_words};
use crate::abi::{Element, RawList, Site, first_capacity};
use crate::heap::out_of_memory;

impl RawList {
    /// Makes the list writable, with room for `extra` more elements before its first.
    pub(crate) unsafe fn reserve_front(&mut self, extra: usize, element: &Element, site: Site) {
        let needed = self.len.checked_add(extra).unwrap_or_else(|| out_of_memory());
        // SAFETY: the module's contract.
        unsafe {
            if (*self.owner).count.get() != 1 {
                let capacity = self.capacity_of_copy(extra, element);
                return self.copy(capacity, capacity - self.len, element, site);
            }
            self.trim(element);
            if extra.saturating_mul(element.size) > self.bytes_before() {
                self.grow_front(needed, element);
            }
        }
    }

    /// The back keeps its room, up to half of all there is, so that a list that grows at both ends moves seldom.
    unsafe fn grow_front(&mut self, needed: usize, element: &Element) {
        // SAFETY: the module's contract. The list is writable, and its new place ends within the buffer.
        unsafe {
            let behind = self.spare_bytes(element) / element.size;
            let mut capacity = self.bytes_before() / element.size + self.len + behind;
            let old = *self;
            if capacity < needed.saturating_add(self.len / 4) {
                capacity = needed.saturating_add(self.len / 2).max(first_capacity(element.size));
                self.owner = allocate(capacity, element.size);
            }
            let start = capacity - self.len - behind.min((capacity - needed) / 2);
            self.data = RawList::at_start_of(self.owner).data.add(start * element.size);
            self.data.copy_from(old.data, self.len * element.size);
            self.mark_live();
            if self.owner != old.owner {
                free(old.owner);
            }
        }
    }

    /// Puts the bytes of `count` elements before the first. Counted ones must come with a count of their own.
    pub(crate) unsafe fn prepend(&mut self, first: *const u8, count: usize, element: &Element, site: Site) {
        // SAFETY: the module's contract. The room is the list's alone, so the new elements are not in it.
        unsafe {
            self.reserve_front(count, element, site);
            self.data = self.data.sub(count * element.size);
            self.data.copy_from_nonoverlapping(first, count * element.size);
            self.len += count;
            if count > 0 {
                self.mark_live();
            }
        }
    }

    /// Consumes `back`. A front that has no room, and is the shorter, goes into the buffer of a unique back.
    #[inline]
    pub(crate) unsafe fn concat(&mut self, back: &mut RawList, element: &Element, site: Site) {
        // SAFETY: the module's contract. The list that is written to is unique by then, so the other is not in it.
        unsafe {
            if !self.can_take(back.len, element) {
                // To append a part of the list itself, it is enough to copy that part.
                if self.owner == back.owner && (*self.owner).count.get() == 2 && back.len < self.len {
                    back.move_to_new_buffer(back.len, 0, element);
                }
                if self.len < back.len && (*back.owner).count.get() == 1 {
                    back.prepend(self.data, self.len, element, site);
                    self.hand_over_elements(element);
                    return write_words(self, read_words(back));
                }
                self.reserve(back.len, element, site);
            }
            if back.len == 0 {
                return back.release(element);
            }
            self.data.add(self.len * element.size).copy_from_nonoverlapping(back.data, back.len * element.size);
            self.len = self.len.checked_add(back.len).unwrap_or_else(|| out_of_memory());
            self.mark_live();
            back.hand_over_elements(element);
        }
    }

    /// Releases a list whose elements' bytes have been copied, and leaves each copy with a count.
    #[inline]
    unsafe fn hand_over_elements(&self, element: &Element) {
        // SAFETY: the module's contract. A writable list's buffer holds no counts but those that the copies take over.
        unsafe {
            if self.is_writable(element) {
                return free(self.owner);
            }
            if let Some(retain) = element.retain {
                retain(self.data, self.len);
            }
            self.release(element);
        }
    }
}
