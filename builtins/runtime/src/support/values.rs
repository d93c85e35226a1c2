//! Allocating, the slow paths of lists, and crashes.

use crate::abi::{Buffer, Element, FreeFunction, Out, RawList, Site};
use crate::entry::crash;
use crate::value::{RocStr, buffer, later};
use crate::{exports, heap};

exports! {
    /// An uninitialised block; the caller sets its count. For an empty free list, a large block or a checked heap.
    pub extern "C" fn roc_allocate(size: usize) -> *mut u8 {
        heap::allocate(size)
    }

    /// Frees a block that was allocated with this `size`.
    pub unsafe extern "C" fn roc_free(block: *mut u8, size: usize) {
        // SAFETY: the module's contract.
        unsafe { heap::free(block, size) }
    }

    /// Has `function` called on the cell soon, in bounded stack. A free function calls this in place of its body once its
    /// depth reaches [`FREE_DEPTH_LIMIT`](crate::abi::FREE_DEPTH_LIMIT). There is nothing to drain afterwards.
    pub unsafe extern "C" fn roc_free_later(cell: *mut u8, function: FreeFunction, depth: usize) {
        // SAFETY: the module's contract.
        unsafe { later::free_later(cell, function, depth) }
    }

    /// A buffer with a count of one, no live elements, and room for `capacity` right behind its header. For a
    /// capacity of zero it is the static empty buffer.
    pub extern "C" fn roc_list_allocate(capacity: usize, element: &Element) -> *mut Buffer {
        buffer::allocate(capacity, element.size)
    }

    /// Frees a buffer and leaves its elements alone: a string's, or one whose elements are uncounted or have moved.
    pub unsafe extern "C" fn roc_buffer_free(owner: *mut Buffer) {
        // SAFETY: the module's contract.
        unsafe { buffer::free(owner) }
    }

    /// Makes `list` safe to change in place, with room for `extra` more elements: copies it if it is shared, or else
    /// releases the elements outside its view. Growth at least doubles.
    pub unsafe extern "C" fn roc_list_reserve(list: &mut RawList, extra: usize, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe { list.reserve(extra, element, site) }
    }

    /// As [`roc_list_reserve`], for one more element before the first.
    pub unsafe extern "C" fn roc_list_reserve_front(list: &mut RawList, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe { list.reserve_front(1, element, site) }
    }

    /// Consumes two lists, and leaves a unique one of all their elements in the place of the first.
    pub unsafe extern "C" fn roc_list_concat([front, back]: &mut [RawList; 2], element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe { front.concat(back, element, site) }
    }

    /// Releases the elements outside the view if nothing else holds the buffer. For after a slice; it never copies.
    pub unsafe extern "C" fn roc_list_trim(list: &mut RawList, element: &Element) {
        // SAFETY: the module's contract.
        unsafe { list.trim(element) }
    }

    /// Lets go of a buffer that `list` [pins](crate::abi::pins), if it is unique or still allows a copy.
    pub unsafe extern "C" fn roc_list_unpin(list: &mut RawList, element: &Element) {
        // SAFETY: the module's contract.
        unsafe { list.unpin(element) }
    }

    /// A new string of these bytes, which must be UTF-8.
    pub unsafe extern "C" fn roc_str_of_bytes(out: Out<RocStr>, bytes: *const u8, len: usize) {
        // SAFETY: the module's contract. A host may give null for no bytes.
        out.write(if len == 0 { RocStr::new() } else { unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(bytes, len)) }.into() });
    }

    /// Ends the program with the user's message.
    pub extern "C" fn roc_crash(message: &RocStr, site: Site) -> ! {
        crash(message, site)
    }

    /// Ends the program with a message of the compiler's, which is a C string as a site is.
    pub extern "C" fn roc_fail(message: Site, site: Site) -> ! {
        crash(message.as_str().unwrap_or_default(), site)
    }
}
