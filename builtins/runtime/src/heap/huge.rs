//! Huge blocks: a mapping each, which grows without copying.
//!
//! Faulting pages in costs more than most loops over them, so a freed mapping is kept for the next block, whatever
//! its size. What is unused, as spare mappings or as the slack behind a block, can be given back on demand.

use std::collections::BTreeMap;

use super::pages::{HUGE_PAGE_SIZE, Mapping, PAGE_SIZE};

pub(super) const SMALLEST_HUGE_BLOCK: usize = 256 << 10;

/// Keeps the search for the best fit short.
const MOST_SPARE_MAPPINGS: usize = 64;

struct Block {
    mapping: Mapping,
    /// The block's size in whole pages. The rest of the mapping is slack.
    needed: usize,
}

pub(super) struct HugeBlocks {
    live: BTreeMap<*mut u8, Block>,
    spare: Vec<Mapping>,
    /// The bytes of spare mappings and slack.
    unused: usize,
}

impl HugeBlocks {
    pub const fn new() -> HugeBlocks {
        HugeBlocks { live: BTreeMap::new(), spare: Vec::new(), unused: 0 }
    }

    pub fn allocate(&mut self, size: usize) -> Option<*mut u8> {
        // The smallest that is big enough, or else the biggest.
        let misfit = |mapping: &Mapping| (mapping.size() < size, mapping.size().abs_diff(size));
        let mapping = match (0..self.spare.len()).min_by_key(|&index| misfit(&self.spare[index])) {
            Some(index) => {
                self.unused -= self.spare[index].size();
                self.spare.swap_remove(index)
            }
            None => Mapping::new(PAGE_SIZE)?,
        };
        self.fit(mapping, size).ok()
    }

    pub fn free(&mut self, block: *mut u8) {
        let mapping = self.remove(block);
        if self.spare.len() < MOST_SPARE_MAPPINGS {
            self.unused += mapping.size();
            self.spare.push(mapping);
        }
    }

    pub fn resize(&mut self, block: *mut u8, size: usize) -> Option<*mut u8> {
        let mapping = self.remove(block);
        // The block must outlive a failure, as the values that point to it do.
        self.fit(mapping, size).map_err(|mapping| self.insert(mapping.size(), mapping)).ok()
    }

    pub fn unused(&self) -> usize {
        self.unused
    }

    pub fn keep_unused_within(&mut self, limit: usize) {
        while self.unused > limit {
            let Some(mapping) = self.spare.pop() else { return self.trim_slack() };
            self.unused -= mapping.size();
        }
    }

    fn trim_slack(&mut self) {
        for block in self.live.values_mut() {
            let slack = block.mapping.size() - block.needed;
            if slack > 0 && block.mapping.resize(block.needed).is_some() {
                self.unused -= slack;
            }
        }
    }

    /// Makes `mapping` a live block of `size` bytes, or hands it back if there is no memory for that.
    fn fit(&mut self, mut mapping: Mapping, size: usize) -> Result<*mut u8, Mapping> {
        let needed = size.next_multiple_of(PAGE_SIZE);
        if mapping.size() < needed {
            if mapping.resize(needed).is_none() {
                return Err(mapping);
            }
            // From this size on, a last huge page that is barely used adds little.
            if needed >= 2 * HUGE_PAGE_SIZE {
                mapping.prefer_huge_pages();
            }
        }
        Ok(self.insert(needed, mapping))
    }

    fn insert(&mut self, needed: usize, mapping: Mapping) -> *mut u8 {
        let start = mapping.start();
        self.unused += mapping.size() - needed;
        self.live.insert(start, Block { mapping, needed });
        start
    }

    fn remove(&mut self, block: *mut u8) -> Mapping {
        let Block { mapping, needed } = self.live.remove(&block).expect("a huge block is freed once");
        self.unused -= mapping.size() - needed;
        mapping
    }
}
