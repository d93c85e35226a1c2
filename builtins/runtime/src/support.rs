//! The slow paths and self-checks that generated code calls. [`crate::abi`] describes the forms that they work on.
//!
//! # Safety
//!
//! Each must be called inside [`enter`](crate::enter), with live values of the current heap or static ones, and with
//! the [`Element`] of the list's own element type.
#![expect(clippy::missing_safety_doc, reason = "the module's header gives the one contract")]

use crate::abi::{Buffer, Element, FreeFunction, RawList, Site};
use crate::entry::{Fault, crash, escape};
use crate::exports;
use crate::heap;
use crate::value::{RocStr, Shareable, buffer};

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

    /// Has `function(cell, 0)` called soon, in bounded stack. A free function calls this in place of its body once its
    /// depth reaches [`FREE_DEPTH_LIMIT`](crate::abi::FREE_DEPTH_LIMIT). There is nothing to drain afterwards.
    pub unsafe extern "C" fn roc_free_later(cell: *mut u8, function: FreeFunction) {
        // SAFETY: the module's contract.
        unsafe { heap::free_later(cell, function) }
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

    /// Ends the program with the user's message.
    pub extern "C" fn roc_crash(message: &RocStr, site: Site) -> ! {
        crash(message, site)
    }

    /// Ends the program with a message of the compiler's, which is a C string as a site is.
    pub extern "C" fn roc_fail(message: Site, site: Site) -> ! {
        escape(|| Fault::Crash { message: message.text().unwrap_or_default(), site: site.text() })
    }

    /// Counts a run-time uniqueness test. For a checked heap, before each update that is not proved, runtime rows too.
    pub extern "C" fn roc_count_check() {
        heap::count_check();
    }

    /// Counts a copy that generated code makes by itself, out of `owner`. One out of a static buffer does not count.
    pub unsafe extern "C" fn roc_count_copy(owner: *mut Buffer, bytes: usize, site: Site) {
        // SAFETY: the module's contract.
        unsafe { buffer::count_copy(owner, bytes, site) }
    }

    /// Asserts a proof that `list` may be changed in place.
    pub unsafe extern "C" fn roc_assert_unique_list(list: &RawList, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        assert_proof(unsafe { list.is_writable(element) || list.has_no_storage(element) }, site);
    }

    /// Asserts a proof that `text` may be changed in place.
    pub extern "C" fn roc_assert_unique_str(text: &RocStr, site: Site) {
        assert_proof(text.is_unique(), site);
    }

    /// Asserts a proof that nothing else holds the cell that starts with this count.
    pub extern "C" fn roc_assert_unique_cell(count: &u64, site: Site) {
        assert_proof(*count == 1, site);
    }
}

fn assert_proof(holds: bool, site: Site) {
    if !holds {
        escape(|| {
            let place = site.text().map(|site| format!(" at {site}")).unwrap_or_default();
            Fault::Bug(format!("wrong in-place proof: the value updated{place} is shared"))
        });
    }
}
