//! The three allocators as one, and the passing of idle memory between them.
//!
//! Each keeps what is freed, for its own next block. So that a program which frees a tree and then builds a list does
//! not hold the memory of both, idle memory goes back to the system whenever the total would grow by a quarter.

use super::huge::{HugeBlocks, SMALLEST_HUGE_BLOCK};
use super::medium::MediumBlocks;
use super::out_of_memory;
use super::small::{RUN_SIZE, SmallBlocks};
use crate::abi::LARGEST_SMALL_BLOCK;
use crate::entry::shielded;

/// Below this, idle memory is not worth looking for.
const FIRST_BUDGET: usize = 8 << 20;

/// Has `malloc` keep as much idle memory as the heap does. By default it gives back all over 128 kB, and a loop that makes and
/// drops some medium lists faults their pages in again in each round. This is for the whole process, so no library calls it.
pub fn keep_idle_memory() {
    #[cfg(target_env = "gnu")]
    for (setting, bytes) in [(libc::M_TRIM_THRESHOLD, FIRST_BUDGET), (libc::M_MMAP_THRESHOLD, SMALLEST_HUGE_BLOCK)] {
        // SAFETY: these settings take any size below 32 MB.
        unsafe { libc::mallopt(setting, bytes as libc::c_int) };
    }
}

#[repr(C)]
pub(super) struct Blocks {
    pub small: SmallBlocks,
    medium: MediumBlocks,
    huge: HugeBlocks,
    /// The bytes of the small blocks' runs, and of the other blocks that are live.
    in_use: usize,
    /// What `in_use` and the unused mappings may add up to.
    budget: usize,
}

impl Blocks {
    pub const fn new() -> Blocks {
        Blocks {
            small: SmallBlocks::new(),
            medium: MediumBlocks::new(),
            huge: HugeBlocks::new(),
            in_use: 0,
            budget: FIRST_BUDGET,
        }
    }

    #[inline]
    pub fn allocate(&mut self, size: usize) -> *mut u8 {
        self.small.pop(size).unwrap_or_else(|| self.allocate_slowly(size))
    }

    #[inline(never)]
    fn allocate_slowly(&mut self, size: usize) -> *mut u8 {
        self.change(0, if size <= LARGEST_SMALL_BLOCK { RUN_SIZE } else { size }, |blocks| match size {
            ..=LARGEST_SMALL_BLOCK => blocks.small.refill(size),
            SMALLEST_HUGE_BLOCK.. => blocks.huge.allocate(size),
            _ => blocks.medium.allocate(size),
        })
    }

    /// # Safety
    /// `block` must be live, and have been allocated here with this `size`. The same goes for `resize`.
    #[inline]
    pub unsafe fn free(&mut self, block: *mut u8, size: usize) {
        // SAFETY: the size picks the allocator that made the block.
        unsafe {
            if size <= LARGEST_SMALL_BLOCK { self.small.push(block, size) } else { self.free_slowly(block, size) }
        }
    }

    #[inline(never)]
    unsafe fn free_slowly(&mut self, block: *mut u8, size: usize) {
        // SAFETY: the size picks the allocator that made the block.
        shielded(|| unsafe {
            if size >= SMALLEST_HUGE_BLOCK { self.huge.free(block) } else { self.medium.free(block, size) }
        });
        self.in_use -= size;
    }

    #[inline]
    pub unsafe fn resize(&mut self, block: *mut u8, size: usize, new_size: usize) -> *mut u8 {
        let (least, most) = (size.min(new_size), size.max(new_size));
        // SAFETY: the sizes pick the allocator that made the block, and both blocks hold the `least` bytes that move.
        unsafe {
            if least >= SMALLEST_HUGE_BLOCK {
                self.change(size, new_size, |blocks| blocks.huge.resize(block, new_size))
            } else if least > LARGEST_SMALL_BLOCK && most < SMALLEST_HUGE_BLOCK {
                self.change(size, new_size, |blocks| blocks.medium.resize(block, new_size))
            } else {
                let moved = self.allocate(new_size);
                moved.copy_from_nonoverlapping(block, least);
                self.free(block, size);
                moved
            }
        }
    }

    /// Runs an allocation that trades `old` bytes in use for `new` ones.
    #[inline]
    fn change(&mut self, old: usize, new: usize, allocate: impl Fn(&mut Blocks) -> Option<*mut u8>) -> *mut u8 {
        shielded(|| {
            let block = allocate(self).unwrap_or_else(|| {
                self.huge.keep_unused_within(0);
                allocate(self).unwrap_or_else(|| out_of_memory())
            });
            self.in_use = self.in_use - old + new;
            if self.in_use + self.huge.unused() > self.budget {
                self.keep_to_budget();
            }
            block
        })
    }

    /// A sweep either frees a fifth of the memory or raises the budget, so its cost is spread over the allocations.
    #[cold]
    fn keep_to_budget(&mut self) {
        if self.in_use > self.budget {
            self.in_use -= self.small.sweep();
            self.budget = self.budget.max(self.in_use + self.in_use / 4);
        }
        self.huge.keep_unused_within(self.budget - self.in_use);
    }
}
