//! The stack that programs run on: one for each thread that enters, kept until the thread ends.
//!
//! From low addresses to high, its mapping holds a stack for signal handlers, the guard, and the stack itself.

use std::cell::OnceCell;
use std::mem::zeroed;
use std::ptr::null_mut;

use super::signals;
use crate::heap::pages::{Mapping, PAGE_SIZE, discard};

/// Room for ten million frames of a hundred bytes.
const PREFERRED_SIZE: usize = 1 << 30;

/// Under a tight limit on memory, the size halves down to this.
const LEAST_SIZE: usize = 8 << 20;

/// Frames that are bigger than a page probe each page, so none can step over this.
const GUARD_SIZE: usize = 1 << 20;

const SIGNAL_STACK_SIZE: usize = 2 * PAGE_SIZE;

/// The part at the top whose pages are kept after a fault, since every run needs them.
const KEPT_SIZE: usize = 1 << 20;

/// Past this much, a recursion is deep, and is better served by huge pages.
const SHALLOW_SIZE: usize = 6 << 20;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub bottom: usize,
    pub top: usize,
}

impl Bounds {
    pub fn is_guard(self, address: usize) -> bool {
        (self.bottom - GUARD_SIZE..self.bottom).contains(&address)
    }

    /// Frees the memory that a deep recursion touched. The stack must not be in use.
    pub fn give_back_pages(self) {
        // SAFETY: the range is within the stack, and holds nothing that is needed.
        unsafe { discard(self.bottom..self.top - KEPT_SIZE) };
    }
}

struct Stack(Mapping);

thread_local! {
    static STACK: OnceCell<Stack> = const { OnceCell::new() };
}

/// `None` if there is no memory for one.
#[inline]
pub(super) fn for_this_thread() -> Option<Bounds> {
    let bounds = STACK.try_with(|cell| match cell.get() {
        Some(stack) => Some(stack.bounds()),
        None => Stack::new().map(|stack| cell.get_or_init(|| stack).bounds()),
    });
    bounds.ok()?
}

/// The size for a deep stack. Only the pages that are touched cost memory, but all count against a limit such as
/// `ulimit -v`, so it leaves three times as much for heaps if it can. `None` if not even the least stack fits.
pub fn affordable_stack_size() -> Option<usize> {
    let leaves_room = |size| size == LEAST_SIZE || Mapping::for_stack(4 * size).is_some();
    let sizes = std::iter::successors(Some(PREFERRED_SIZE), |size| Some(size / 2));
    let fits = |&size: &usize| leaves_room(size) && Mapping::new(size).is_some();
    let size = sizes.take_while(|&size| size >= LEAST_SIZE).find(fits);
    // SAFETY: the pointer is to this thread's `errno`. A size that was refused must not pass for a lack of memory later.
    unsafe { *libc::__errno_location() = 0 };
    size
}

impl Stack {
    #[cold]
    fn new() -> Option<Stack> {
        let mapping = Mapping::for_stack(affordable_stack_size()?)?;
        // SAFETY: the guard lies within the mapping, which nothing uses yet.
        if unsafe { libc::mprotect(mapping.start().add(SIGNAL_STACK_SIZE).cast(), GUARD_SIZE, libc::PROT_NONE) } != 0 {
            return None;
        }
        mapping.prefer_huge_pages_for(mapping.size() - SHALLOW_SIZE);
        if signal_stack().ss_flags & libc::SS_DISABLE != 0 {
            let ours = libc::stack_t { ss_sp: mapping.start().cast(), ss_flags: 0, ss_size: SIGNAL_STACK_SIZE };
            // SAFETY: that part of the mapping has no other use, and `drop` withdraws it.
            unsafe { libc::sigaltstack(&ours, null_mut()) };
        }
        signals::catch_faults();
        Some(Stack(mapping))
    }

    fn bounds(&self) -> Bounds {
        let start = self.0.start() as usize;
        Bounds { bottom: start + SIGNAL_STACK_SIZE + GUARD_SIZE, top: start + self.0.size() }
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        let current = signal_stack();
        if current.ss_sp == self.0.start().cast() {
            // SAFETY: no handler is running on it, as the thread is ending.
            unsafe { libc::sigaltstack(&libc::stack_t { ss_flags: libc::SS_DISABLE, ..current }, null_mut()) };
        }
    }
}

fn signal_stack() -> libc::stack_t {
    // SAFETY: zeroes are a valid `stack_t`, and the call only fills it in.
    unsafe {
        let mut current = zeroed();
        libc::sigaltstack(std::ptr::null(), &mut current);
        current
    }
}
