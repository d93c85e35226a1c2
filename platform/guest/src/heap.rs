//! A guest's blocks, which all come from its host, and their counts, which any of the host's threads may change.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicU64, Ordering};

use crate::abi::{SIZE_STEP, STATIC_COUNT, Site};

unsafe extern "C" {
    safe fn roc_alloc(size: usize, alignment: usize) -> *mut u8;
    fn roc_realloc(block: *mut u8, new_size: usize, alignment: usize) -> *mut u8;
    fn roc_dealloc(block: *mut u8, alignment: usize);
}

/// A static block's count is never written, so threads do not fight over literals.
#[repr(transparent)]
#[derive(Default)]
pub struct Count(AtomicU64);

impl Count {
    pub const fn new(count: u64) -> Count {
        Count(AtomicU64::new(count))
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Acquire)
    }

    #[inline]
    pub(crate) fn retain(&self) {
        if self.get() < STATIC_COUNT {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Gives up a reference, and says whether it was the last.
    #[inline]
    pub(crate) fn release(&self) -> bool {
        match self.get() {
            1 => true,
            STATIC_COUNT => false,
            _ => self.0.fetch_sub(1, Ordering::AcqRel) == 1,
        }
    }
}

/// As [`crate::abi`] promises it.
fn alignment(size: usize) -> usize {
    if size.is_multiple_of(2 * SIZE_STEP) { 2 * SIZE_STEP } else { SIZE_STEP }
}

#[cold]
pub(crate) fn out_of_memory() -> ! {
    crate::entry::crash("out of memory", Site::NONE)
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

pub(crate) fn allocate(size: usize) -> *mut u8 {
    granted(roc_alloc(size, alignment(size)))
}

/// # Safety
/// `block` must be a live block of `size` bytes.
pub(crate) unsafe fn free(block: *mut u8, size: usize) {
    // SAFETY: the caller's promise.
    unsafe { roc_dealloc(block, alignment(size)) }
}

/// # Safety
/// As for [`free`]. Only buffers are resized, and all their sizes have one alignment.
pub(crate) unsafe fn resize(block: *mut u8, size: usize, new_size: usize) -> *mut u8 {
    // SAFETY: the caller's promise.
    granted(unsafe { roc_realloc(block, new_size, alignment(size)) })
}

/// Only the built-in platform counts copies.
pub(crate) fn count_copy(_bytes: usize, _site: Site) {}

/// Rust asks for an allocator because the table of builtins could use one.
struct Host;

#[cfg(panic = "abort")]
#[global_allocator]
static ALLOCATOR: Host = Host;

// SAFETY: a host's blocks have the size and alignment that were asked for.
unsafe impl GlobalAlloc for Host {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        roc_alloc(layout.size(), layout.align())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives a block from `alloc`, with the same layout.
        unsafe { roc_dealloc(block, layout.align()) }
    }
}
