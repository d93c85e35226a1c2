//! Buffers, and the slow paths of lists of any element type.
//!
//! # Safety
//!
//! The unsafe functions here take a buffer or a list that is static or live on the current heap, with the
//! [`Element`] of its own element type.

use super::unpin::MOST_COPIED_PARTS;
use crate::abi::{
    BUFFER_HEADER_SIZE, Buffer, Element, GROWTH_FACTOR, LARGE_BUFFER, ROOM_IN_A_COPY, RawList, STATIC_COUNT, Site,
    first_capacity,
};
use crate::heap::{self, Count, out_of_memory};

/// More than any machine has, and little enough that sums of sizes do not overflow.
const LARGEST_BUFFER: usize = 1 << 46;

const EMPTY_DATA: *mut u8 = (&raw mut roc_empty_buffer).wrapping_add(1).cast();

/// Threads may lose each other's changes to its count. That is harmless, since the count stays far from one.
#[unsafe(no_mangle)]
static mut roc_empty_buffer: Buffer =
    Buffer { count: Count::new(STATIC_COUNT), end: EMPTY_DATA, first: EMPTY_DATA, live: 0 };

pub(crate) const fn empty() -> *mut Buffer {
    &raw mut roc_empty_buffer
}

const fn elements(owner: *mut Buffer) -> *mut u8 {
    owner.wrapping_add(1).cast()
}

/// Where the elements end in a block that holds `capacity` of them.
#[inline]
fn end_offset(capacity: usize, size: usize) -> usize {
    let bytes = capacity.checked_mul(size).filter(|&bytes| bytes <= LARGEST_BUFFER).unwrap_or_else(|| out_of_memory());
    BUFFER_HEADER_SIZE + bytes
}

#[inline]
fn block_size_for(end: usize) -> usize {
    (end + usize::from(end > LARGE_BUFFER)).next_multiple_of(align_of::<Buffer>())
}

#[inline]
unsafe fn block_size(owner: *mut Buffer) -> usize {
    // SAFETY: the module's contract.
    block_size_for(unsafe { (*owner).end }.addr() - owner.addr())
}

/// The block must have the size for this offset.
#[inline]
unsafe fn set_end(owner: *mut Buffer, end: usize) {
    // SAFETY: the caller's promise, by which a large buffer's block goes on past its end.
    unsafe {
        (*owner).end = owner.cast::<u8>().add(end);
        if end > LARGE_BUFFER {
            (*owner).end.write(MOST_COPIED_PARTS);
        }
    }
}

#[inline(always)]
pub(crate) fn allocate(capacity: usize, size: usize) -> *mut Buffer {
    if capacity == 0 {
        return empty();
    }
    let end = end_offset(capacity, size);
    let block = heap::allocate(block_size_for(end));
    let owner = block.cast::<Buffer>();
    // SAFETY: the block is new, and a size that is a multiple of 16 makes it aligned for the header.
    unsafe {
        owner.write(Buffer { count: Count::new(1), end: block, first: elements(owner), live: 0 });
        set_end(owner, end);
    }
    owner
}

#[inline]
pub(crate) unsafe fn free(owner: *mut Buffer) {
    // SAFETY: the module's contract.
    unsafe { heap::free(owner.cast(), block_size(owner)) }
}

#[inline]
pub(crate) unsafe fn destroy(owner: *mut Buffer, element: &Element, depth: usize) {
    // SAFETY: the module's contract; the header says which counted elements are live.
    unsafe {
        if let Some(release) = element.release {
            release((*owner).first, (*owner).live, depth);
        }
        free(owner);
    }
}

#[inline]
pub(super) unsafe fn is_static(owner: *mut Buffer) -> bool {
    // SAFETY: the module's contract.
    unsafe { (*owner).count.get() > STATIC_COUNT / 2 }
}

#[inline(always)]
pub(crate) unsafe fn count_copy(owner: *mut Buffer, bytes: usize, site: Site) {
    // SAFETY: the module's contract.
    if bytes > 0 && !unsafe { is_static(owner) } {
        heap::count_copy(bytes, site);
    }
}

impl Default for RawList {
    fn default() -> RawList {
        RawList::at_start_of(empty())
    }
}

impl RawList {
    /// An empty view at the start of `owner`.
    pub const fn at_start_of(owner: *mut Buffer) -> RawList {
        RawList { data: elements(owner), len: 0, owner }
    }

    #[inline]
    pub(crate) unsafe fn retain(&self) {
        // SAFETY: the module's contract.
        unsafe { (*self.owner).count.retain() };
    }

    #[inline]
    pub(crate) unsafe fn release(&self, element: &Element) {
        // SAFETY: the module's contract, and the last count is ours.
        unsafe {
            if (*self.owner).count.release() {
                destroy(self.owner, element, 0);
            }
        }
    }

    #[inline]
    pub(crate) unsafe fn is_writable(&self, element: &Element) -> bool {
        // SAFETY: the module's contract.
        let owner = unsafe { &*self.owner };
        owner.count.get() == 1 && (element.release.is_none() || owner.live == self.len)
    }

    /// Whether this is like `[]`: static, but with no element bytes that an update could change.
    pub(crate) unsafe fn has_no_storage(&self, element: &Element) -> bool {
        // SAFETY: the module's contract.
        unsafe { is_static(self.owner) && self.len * element.size == 0 && self.spare_bytes(element) == 0 }
    }

    #[inline]
    pub(super) unsafe fn spare_bytes(&self, element: &Element) -> usize {
        // SAFETY: the module's contract.
        unsafe { (*self.owner).end }.addr() - self.data.addr() - self.len * element.size
    }

    pub(super) fn bytes_before(&self) -> usize {
        self.data.addr() - elements(self.owner).addr()
    }

    /// Records that exactly the elements in view are initialised. The buffer must be the list's alone.
    #[inline]
    pub(super) unsafe fn mark_live(&self) {
        // SAFETY: the module's contract.
        unsafe { ((*self.owner).first, (*self.owner).live) = (self.data, self.len) };
    }

    /// Whether `extra` more elements can be written in place.
    #[inline]
    pub(crate) unsafe fn can_take(&self, extra: usize, element: &Element) -> bool {
        // SAFETY: the module's contract.
        unsafe { self.is_writable(element) && extra.saturating_mul(element.size) <= self.spare_bytes(element) }
    }

    pub(crate) unsafe fn trim(&mut self, element: &Element) {
        // SAFETY: the module's contract. The view lies within the live elements, and nobody else can see the rest.
        unsafe {
            let (1, Some(release)) = ((*self.owner).count.get(), element.release) else { return };
            let Buffer { first, live, .. } = *self.owner;
            self.mark_live();
            let before = if self.len == 0 { live } else { (self.data.addr() - first.addr()) / element.size };
            release(first, before, 0);
            release(self.data.add(self.len * element.size), live - before - self.len, 0);
        }
    }

    /// Makes the list writable, with room for `extra` more elements.
    pub(crate) unsafe fn reserve(&mut self, extra: usize, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe {
            if (*self.owner).count.get() == 1 {
                self.reserve_in_own_buffer(extra, element);
            } else {
                self.copy(self.capacity_of_copy(extra, element), 0, element, site);
            }
        }
    }

    #[inline(never)]
    unsafe fn reserve_in_own_buffer(&mut self, extra: usize, element: &Element) {
        let needed = self.len.checked_add(extra).unwrap_or_else(|| out_of_memory());
        // SAFETY: the module's contract.
        unsafe {
            self.trim(element);
            if !self.can_take(extra, element) {
                self.grow(needed, element);
            }
        }
    }

    #[inline]
    unsafe fn grow(&mut self, needed: usize, element: &Element) {
        // The room before a queue's front is worth the move once it is as big as the queue.
        let move_pays = self.bytes_before() >= self.len * element.size;
        // SAFETY: the module's contract; the caller has made the list writable.
        unsafe {
            self.move_to_start(element);
            if !(move_pays && self.can_take(needed - self.len, element)) {
                self.resize(needed.max(self.len * GROWTH_FACTOR).max(first_capacity(element.size)), element);
            }
        }
    }

    /// Makes the list writable, with as little room as can be.
    pub(crate) unsafe fn shrink(&mut self, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe {
            if (*self.owner).count.get() != 1 || self.len == 0 {
                return self.copy(self.len, 0, element, site);
            }
            self.trim(element);
            self.move_to_start(element);
            self.resize(self.len, element);
        }
    }

    /// A copy gets little more than it asks for: one that is shared again at once never uses more.
    #[inline]
    pub(super) fn capacity_of_copy(&self, extra: usize, element: &Element) -> usize {
        match (self.len, extra) {
            (0, 1) => first_capacity(element.size),
            (len, 1) => len.saturating_add(ROOM_IN_A_COPY),
            (len, _) => len.saturating_add(extra),
        }
    }

    /// [`Self::move_to_new_buffer`] for an update, which is charged with the copy.
    #[inline(always)]
    pub(super) unsafe fn copy(&mut self, capacity: usize, start: usize, element: &Element, site: Site) {
        // SAFETY: the module's contract.
        unsafe {
            count_copy(self.owner, self.len * element.size, site);
            let has_run_out = self.has_run_out();
            self.move_to_new_buffer(capacity, start, element);
            self.renew_allowance(has_run_out);
        }
    }

    /// Trades the list's count of its buffer for a new buffer with the same elements, from the place `start` on.
    #[inline(always)]
    pub(super) unsafe fn move_to_new_buffer(&mut self, capacity: usize, start: usize, element: &Element) {
        let owner = allocate(capacity, element.size);
        // SAFETY: the module's contract; the new buffer has room for the elements, and is static only if it has none.
        unsafe {
            let copy = RawList { data: elements(owner).add(start * element.size), len: self.len, owner };
            if capacity > 0 {
                copy.mark_live();
            }
            if self.len > 0 {
                copy.data.copy_from_nonoverlapping(self.data, self.len * element.size);
                if let Some(retain) = element.retain {
                    retain(copy.data, self.len);
                }
            }
            self.release(element);
            (self.data, self.owner) = (copy.data, owner);
        }
    }

    /// The list must be writable. The same goes for `resize`, where it must also be at the start of its buffer.
    unsafe fn move_to_start(&mut self, element: &Element) {
        let start = elements(self.owner);
        if self.data != start {
            // SAFETY: both ranges are within the buffer, which is ours alone.
            unsafe {
                start.copy_from(self.data, self.len * element.size);
                (*self.owner).first = start;
            }
            self.data = start;
        }
    }

    #[inline(always)]
    unsafe fn resize(&mut self, capacity: usize, element: &Element) {
        let end = end_offset(capacity, element.size);
        let new_size = block_size_for(end);
        // SAFETY: the buffer is ours alone, and the new size holds its header and elements.
        unsafe {
            let (size, has_run_out) = (block_size(self.owner), self.has_run_out());
            if size != new_size {
                self.owner = heap::resize(self.owner.cast(), size, new_size).cast();
                self.data = elements(self.owner);
            }
            (*self.owner).first = self.data;
            set_end(self.owner, end);
            self.renew_allowance(has_run_out);
        }
    }
}
