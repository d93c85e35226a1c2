//! Small blocks: a free list for each size, refilled a run at a time from big chunks. A block has no header.

use std::ptr::null_mut;

use super::huge::HugeBlocks;
use super::pages::{HUGE_PAGE_SIZE, Mapping};
use crate::abi::{LARGEST_SMALL_BLOCK, SIZE_STEP};

const SIZE_CLASSES: usize = LARGEST_SMALL_BLOCK / SIZE_STEP + 1;

/// How much one refill links up: little enough to be still in the first-level cache when it is used.
const RUN_SIZE: usize = 8 << 10;

const FIRST_CHUNK_SIZE: usize = 256 << 10;
const LARGEST_CHUNK_SIZE: usize = 32 << 20;

#[repr(C)]
pub(super) struct SmallBlocks {
    /// Laid out as `abi::free_list_offset` says.
    free_lists: [*mut u8; SIZE_CLASSES],
    chunks: Vec<Mapping>,
    /// The offset of the next run in the last chunk.
    next_run: usize,
}

impl SmallBlocks {
    pub const fn new() -> SmallBlocks {
        SmallBlocks { free_lists: [null_mut(); SIZE_CLASSES], chunks: Vec::new(), next_run: 0 }
    }

    /// A free block, unless `size` is not small or its list is empty.
    #[inline]
    pub fn pop(&mut self, size: usize) -> Option<*mut u8> {
        let head = self.free_lists.get_mut(size.div_ceil(SIZE_STEP)).filter(|head| !head.is_null())?;
        // SAFETY: a free block starts with the link to the next.
        let next = unsafe { head.cast::<*mut u8>().read() };
        Some(std::mem::replace(head, next))
    }

    /// # Safety
    /// `block` must be `size` bytes of a chunk that nothing else uses.
    #[inline]
    pub unsafe fn push(&mut self, block: *mut u8, size: usize) {
        let head = &mut self.free_lists[size.div_ceil(SIZE_STEP)];
        // SAFETY: the block is ours again, and is at least an aligned word.
        unsafe { block.cast::<*mut u8>().write(*head) };
        *head = block;
    }

    /// Cuts a new run into blocks, so that they are handed out in address order, and takes the first.
    pub fn refill(&mut self, size: usize, huge: &mut HugeBlocks) -> Option<*mut u8> {
        let size = size.next_multiple_of(SIZE_STEP);
        let run = self.take_run(huge)?;
        for index in (1..RUN_SIZE / size).rev() {
            // SAFETY: the block lies within the run, which is new.
            unsafe { self.push(run.add(index * size), size) };
        }
        Some(run)
    }

    fn take_run(&mut self, huge: &mut HugeBlocks) -> Option<*mut u8> {
        if self.chunks.last().is_none_or(|chunk| self.next_run + RUN_SIZE > chunk.size()) {
            let size = self.chunks.last().map_or(FIRST_CHUNK_SIZE, |chunk| LARGEST_CHUNK_SIZE.min(chunk.size() * 2));
            huge.make_way_for(size);
            let chunk = Mapping::new(size)?;
            // A small program would pay more to clear a huge page than it saves in faults.
            if size >= 2 * HUGE_PAGE_SIZE {
                chunk.prefer_huge_pages();
            }
            self.chunks.push(chunk);
            self.next_run = 0;
        }
        let run = self.chunks.last()?.start().wrapping_add(self.next_run);
        self.next_run += RUN_SIZE;
        Some(run)
    }

    pub fn forget_free_lists(&mut self) {
        self.free_lists.fill(null_mut());
    }
}
