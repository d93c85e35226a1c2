//! A program's heap. It belongs to one thread at a time, so nothing here is atomic.
//!
//! The caller gives a block's size again when it frees it, and the size picks one of three allocators: free lists
//! ([`small`]), `malloc` ([`medium`]) or mappings of our own ([`huge`]). Each knows all its memory, so the whole heap
//! can be released without visiting a value. A checked heap wraps every block in the records of a [`ledger`].

mod blocks;
mod count;
mod huge;
mod ledger;
mod medium;
pub(crate) mod pages;
mod small;
mod stats;

use std::cell::UnsafeCell;

use crate::abi::Site;
use crate::entry::{self, Fault, shielded};
use crate::tables::Place;
use blocks::Blocks;
pub use blocks::keep_idle_memory;
pub use count::Count;
use ledger::Ledger;
pub use stats::{LineCosts, SiteCopies, Stats};

/// The memory of one running program. Generated code holds its address, so box it and keep it until that code is gone.
#[repr(transparent)]
pub struct Heap(UnsafeCell<HeapState>);

// SAFETY: a heap owns all the memory that it points to, and `UnsafeCell` keeps it from being shared.
unsafe impl Send for Heap {}

impl Heap {
    pub const fn new() -> Heap {
        Heap(UnsafeCell::new(HeapState::new(None)))
    }

    /// A heap that counts, and that detects leaks and uses after free. Code for it must not touch the free lists.
    pub fn checked() -> Heap {
        Heap(UnsafeCell::new(HeapState::new(Some(Box::default()))))
    }

    /// The address to bind [`HEAP_SYMBOL`](crate::abi::HEAP_SYMBOL) to.
    pub fn address(&self) -> usize {
        self.0.get() as usize
    }

    /// Frees every block and zeroes the counters. No value from before may be used, or dropped, afterwards.
    pub fn release_all(&mut self) {
        let state = self.0.get_mut();
        *state = HeapState::new(state.ledger.is_some().then(Box::default));
    }

    /// The counters so far, if the heap is checked. Every block that is still live counts as leaked.
    pub fn stats(&self) -> Option<Stats> {
        // SAFETY: the heap is on this thread, and no borrow of its state outlasts a call into the runtime.
        unsafe { &*self.0.get() }.ledger.as_ref().map(|ledger| ledger.stats())
    }

    pub(crate) fn state(&self) -> *mut HeapState {
        self.0.get()
    }
}

impl Default for Heap {
    fn default() -> Heap {
        Heap::new()
    }
}

#[repr(C)]
pub(crate) struct HeapState {
    /// First, because generated code finds the free lists at the heap's address.
    blocks: Blocks,
    /// Checked code keeps it up to date. It is null before any of the user's has run.
    place: *const Place,
    ledger: Option<Box<Ledger>>,
}

pub(crate) const PLACE_OFFSET: usize = std::mem::offset_of!(HeapState, place);

/// Shorter moves cost about what any instruction does.
const LEAST_COUNTED_MOVE: usize = 64;

impl HeapState {
    const fn new(ledger: Option<Box<Ledger>>) -> HeapState {
        HeapState { blocks: Blocks::new(), place: std::ptr::null(), ledger }
    }

    /// A signal can stop generated code halfway through pushing a block, so after one the free lists are forgotten.
    pub(crate) fn recover_from(&mut self, fault: &Fault) {
        if matches!(fault, Fault::StackOverflow { .. } | Fault::Interrupted | Fault::Bug(_)) {
            self.blocks.small.forget_free_lists();
        }
    }
}

#[cold]
pub(crate) fn out_of_memory() -> ! {
    entry::escape(|| Fault::OutOfMemory)
}

/// Lends out the running program's heap. `action` must not call generated code, nor this function.
#[inline]
fn with_heap<T>(action: impl FnOnce(&mut HeapState) -> T) -> T {
    // SAFETY: the heap outlives the entry that made it current, and by the rule above this is its only borrow.
    action(unsafe { &mut *entry::current_heap() })
}

/// An uninitialised block of `size` bytes, a multiple of the size step. Ends the program if memory has run out.
#[inline]
pub(crate) fn allocate(size: usize) -> *mut u8 {
    with_heap(|heap| match &mut heap.ledger {
        None => heap.blocks.allocate(size),
        Some(ledger) => ledger.allocate(&mut heap.blocks, size, heap.place),
    })
}

/// # Safety
/// `block` must be a live block of `size` bytes on the current heap.
#[inline]
pub(crate) unsafe fn free(block: *mut u8, size: usize) {
    // SAFETY: the caller's promise.
    with_heap(|heap| unsafe {
        match &mut heap.ledger {
            None => heap.blocks.free(block, size),
            Some(ledger) => ledger.free(&mut heap.blocks, block, size),
        }
    })
}

/// Changes a block's size and keeps its contents, in place if it can.
///
/// # Safety
/// As for [`free`].
#[inline]
pub(crate) unsafe fn resize(block: *mut u8, size: usize, new_size: usize) -> *mut u8 {
    // SAFETY: the caller's promise.
    with_heap(|heap| unsafe {
        match &mut heap.ledger {
            None => heap.blocks.resize(block, size, new_size),
            Some(ledger) => ledger.resize(&mut heap.blocks, block, size, new_size, heap.place),
        }
    })
}

#[inline]
fn with_ledger(action: impl FnOnce(&mut Ledger)) {
    with_heap(|heap| heap.ledger.as_deref_mut().map(action));
}

pub(crate) fn count_check() {
    with_ledger(Ledger::count_check);
}

#[inline]
pub(crate) fn count_copy(bytes: usize, site: Site) {
    #[cold]
    fn count(ledger: &mut Ledger, bytes: usize, site: Site) {
        shielded(|| ledger.count_copy(bytes, site));
    }
    with_ledger(|ledger| count(ledger, bytes, site));
}

/// Counts bytes of a list or a string that go from one place to another.
#[inline]
pub(crate) fn count_move(bytes: usize) {
    if bytes >= LEAST_COUNTED_MOVE {
        with_heap(|heap| heap.ledger.as_deref_mut().map(|ledger| ledger.count_move(bytes, heap.place)));
    }
}

/// Ends the program if a block that it freed has been written to since.
pub(crate) fn audit() {
    with_ledger(|ledger| ledger.audit());
}
