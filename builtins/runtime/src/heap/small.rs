//! Small blocks: a free list for each size, refilled a run at a time from big chunks. A block has no header.

use std::ptr::null_mut;

use super::pages::{HUGE_PAGE_SIZE, Mapping, discard};
use crate::abi::{LARGEST_SMALL_BLOCK, SIZE_STEP};

const SIZE_CLASSES: usize = LARGEST_SMALL_BLOCK / SIZE_STEP + 1;

/// How much one refill links up: little enough to be still in the first-level cache when it is used.
pub(super) const RUN_SIZE: usize = 8 << 10;

const FIRST_CHUNK_SIZE: usize = 256 << 10;
const LARGEST_CHUNK_SIZE: usize = 32 << 20;

#[repr(C)]
pub(super) struct SmallBlocks {
    /// Laid out as `abi::free_list_offset` says.
    free_lists: [*mut u8; SIZE_CLASSES],
    chunks: Vec<Mapping>,
    /// The offset of the next run in the last chunk. A run is aligned to its size.
    next_run: usize,
    /// Runs that a sweep found idle, the lowest last.
    spare_runs: Vec<*mut u8>,
}

impl SmallBlocks {
    pub const fn new() -> SmallBlocks {
        SmallBlocks { free_lists: [null_mut(); SIZE_CLASSES], chunks: Vec::new(), next_run: 0, spare_runs: Vec::new() }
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
    pub fn refill(&mut self, size: usize) -> Option<*mut u8> {
        let size = size.next_multiple_of(SIZE_STEP);
        let run = self.take_run()?;
        for index in (1..RUN_SIZE / size).rev() {
            // SAFETY: the block lies within the run, which is new.
            unsafe { self.push(run.add(index * size), size) };
        }
        Some(run)
    }

    fn take_run(&mut self) -> Option<*mut u8> {
        if let Some(run) = self.spare_runs.pop() {
            return Some(run);
        }
        if self.chunks.last().is_none_or(|chunk| self.next_run + RUN_SIZE > chunk.size()) {
            let size = self.chunks.last().map_or(FIRST_CHUNK_SIZE, |chunk| LARGEST_CHUNK_SIZE.min(chunk.size() * 2));
            let chunk = Mapping::new(size)?;
            // A small program would pay more to clear a huge page than it saves in faults.
            if size >= 2 * HUGE_PAGE_SIZE {
                chunk.prefer_huge_pages();
            }
            self.next_run = chunk.start().align_offset(RUN_SIZE);
            self.chunks.push(chunk);
        }
        let run = self.chunks.last()?.start().wrapping_add(self.next_run);
        self.next_run += RUN_SIZE;
        Some(run)
    }

    /// Takes the runs whose blocks are all free off the free lists, gives their memory back to the system, and returns
    /// their total size. Any size class may have them next.
    pub fn sweep(&mut self) -> usize {
        let mut chunks: Vec<(usize, Vec<u16>)> =
            self.chunks.iter().map(|chunk| (chunk.start().addr(), vec![0; chunk.size() / RUN_SIZE])).collect();
        chunks.sort_unstable_by_key(|&(start, _)| start);
        let mut idle = Vec::new();
        for (class, head) in self.free_lists.iter_mut().enumerate().skip(1) {
            let (blocks_in_run, idle_before) = ((RUN_SIZE / (class * SIZE_STEP)) as u16, idle.len());
            let mut count_free = |block: *mut u8| {
                let count = free_count(&mut chunks, block);
                *count += 1;
                if *count == blocks_in_run {
                    idle.push(block.map_addr(|address| address - address % RUN_SIZE));
                }
                true
            };
            // SAFETY: this is a free list.
            unsafe {
                retain(head, &mut count_free);
                if idle.len() > idle_before {
                    retain(head, |block| *free_count(&mut chunks, block) < blocks_in_run);
                }
            }
        }
        idle.sort_unstable();
        for row in idle.chunk_by(|run, next| run.addr() + RUN_SIZE == next.addr()) {
            // SAFETY: no block of these runs is live or on a list.
            unsafe { discard(row[0].addr()..row[0].addr() + row.len() * RUN_SIZE) };
        }
        self.spare_runs.extend(idle.iter().rev());
        idle.len() * RUN_SIZE
    }

    pub fn forget_free_lists(&mut self) {
        self.free_lists.fill(null_mut());
    }
}

/// The counter for the run of `block`, among those of the chunks, which are in address order.
fn free_count(chunks: &mut [(usize, Vec<u16>)], block: *mut u8) -> &mut u16 {
    let (start, counts) = &mut chunks[chunks.partition_point(|&(start, _)| start <= block.addr()) - 1];
    &mut counts[block.addr() / RUN_SIZE - start.div_ceil(RUN_SIZE)]
}

/// Unlinks the blocks that fail the test. `head` must start a free list.
unsafe fn retain(head: &mut *mut u8, mut keep: impl FnMut(*mut u8) -> bool) {
    let mut link: *mut *mut u8 = head;
    // SAFETY: each link is null or points to a free block, which starts with the next link.
    unsafe {
        while !(*link).is_null() {
            if keep(*link) { link = (*link).cast() } else { *link = *(*link).cast::<*mut u8>() }
        }
    }
}
