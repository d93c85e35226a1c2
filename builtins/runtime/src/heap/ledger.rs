//! The records of a checked heap: the counters of `--stats`, and the evidence of a wrong free.
//!
//! Each block sits behind a [`Label`]. A freed block is poisoned and held back for a while, so that reading it gives
//! nonsense, and so that a write to it, such as one release too many, is still there to be seen when it leaves.

use std::collections::{BTreeMap, VecDeque};

use super::{Blocks, LineCosts, SiteCopies, Stats};
use crate::abi::Site;
use crate::entry::{Fault, escape, shielded};
use crate::tables::Place;

const LIVE: u64 = u64::from_le_bytes(*b"roc live");
const FREED: u64 = u64::from_le_bytes(*b"roc free");

const POISON: u8 = 0xDB;
const MOST_POISONED_BYTES: usize = 256;
const MOST_QUARANTINED_BYTES: usize = 1 << 20;

#[repr(C)]
struct Label {
    state: u64,
    size: usize,
}

const LABEL_SIZE: usize = size_of::<Label>();

#[derive(Default)]
pub(super) struct Ledger {
    allocations: u64,
    allocated_bytes: u64,
    checks: u64,
    live_blocks: u64,
    live_bytes: usize,
    peak_bytes: usize,
    /// Copies and bytes, by `file:line`.
    copies: BTreeMap<String, (u64, u64)>,
    costs: BTreeMap<*const Place, LineCosts>,
    quarantine: VecDeque<(*mut u8, usize)>,
    quarantined_bytes: usize,
}

impl Ledger {
    #[inline(never)]
    pub fn allocate(&mut self, blocks: &mut Blocks, size: usize, place: *const Place) -> *mut u8 {
        let start = blocks.allocate(LABEL_SIZE + size);
        self.live_blocks += 1;
        // SAFETY: the block is new, and has room for the label.
        unsafe { self.record(start, size, place) }
    }

    /// # Safety
    /// `block` must be readable, with a label's worth of bytes before it. The same goes for `resize`.
    #[inline(never)]
    pub unsafe fn free(&mut self, blocks: &mut Blocks, block: *mut u8, size: usize) {
        // SAFETY: once its label has been checked, the block is live and `size` bytes long.
        unsafe {
            (*checked_label(block, size)).state = FREED;
            block.write_bytes(POISON, size.min(MOST_POISONED_BYTES));
        }
        self.live_blocks -= 1;
        self.live_bytes -= size;
        while self.quarantined_bytes > MOST_QUARANTINED_BYTES {
            let Some((oldest, size)) = self.quarantine.pop_front() else { break };
            self.quarantined_bytes -= size;
            // SAFETY: a block in quarantine is still allocated, together with its label.
            unsafe {
                check_poison(oldest, size);
                blocks.free(oldest.sub(LABEL_SIZE), LABEL_SIZE + size);
            }
        }
        shielded(|| self.quarantine.push_back((block, size)));
        self.quarantined_bytes += size;
    }

    pub unsafe fn resize(
        &mut self,
        blocks: &mut Blocks,
        block: *mut u8,
        size: usize,
        new_size: usize,
        place: *const Place,
    ) -> *mut u8 {
        // SAFETY: once its label has been checked, the block is live, and was allocated together with it.
        unsafe {
            let start = blocks.resize(checked_label(block, size).cast(), LABEL_SIZE + size, LABEL_SIZE + new_size);
            self.live_bytes -= size;
            self.record(start, new_size, place)
        }
    }

    /// Counts the allocation at `start`, labels it, and gives the block behind the label.
    unsafe fn record(&mut self, start: *mut u8, size: usize, place: *const Place) -> *mut u8 {
        self.charge(place, |costs| {
            (costs.allocations, costs.allocated_bytes) = (costs.allocations + 1, costs.allocated_bytes + size as u64)
        });
        self.allocations += 1;
        self.allocated_bytes += size as u64;
        self.live_bytes += size;
        self.peak_bytes = self.peak_bytes.max(self.live_bytes);
        // SAFETY: the caller gives an allocation with room for the label.
        unsafe {
            start.cast::<Label>().write(Label { state: LIVE, size });
            start.add(LABEL_SIZE)
        }
    }

    pub fn audit(&self) {
        for &(block, size) in &self.quarantine {
            // SAFETY: a block in quarantine is still allocated.
            unsafe { check_poison(block, size) };
        }
    }

    fn charge(&mut self, place: *const Place, add: impl FnOnce(&mut LineCosts)) {
        // SAFETY: generated code stores only the addresses of its own places, and that code is still loaded.
        if let Some(known) = unsafe { place.as_ref() } {
            let fresh = || LineCosts { line: known.file_and_line(), ..LineCosts::default() };
            shielded(|| add(self.costs.entry(place).or_insert_with(fresh)));
        }
    }

    #[inline(never)]
    pub fn count_move(&mut self, bytes: usize, place: *const Place) {
        self.charge(place, |costs| {
            (costs.moves, costs.moved_bytes) = (costs.moves + 1, costs.moved_bytes + bytes as u64)
        });
    }

    pub fn count_check(&mut self) {
        self.checks += 1;
    }

    #[inline(never)]
    pub fn count_copy(&mut self, bytes: usize, site: Site) {
        let mut line = site.text().unwrap_or_else(|| "(unknown)".to_owned());
        line.truncate(line.rfind(':').unwrap_or(line.len()));
        let (copies, copied_bytes) = self.copies.entry(line).or_default();
        *copies += 1;
        *copied_bytes += bytes as u64;
    }

    pub fn stats(&self) -> Stats {
        let mut lines: Vec<SiteCopies> = self
            .copies
            .iter()
            .map(|(line, &(copies, bytes))| SiteCopies { line: line.clone(), copies, bytes })
            .collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.bytes));
        Stats {
            allocations: self.allocations,
            allocated_bytes: self.allocated_bytes,
            copies: lines.iter().map(|line| line.copies).sum(),
            copied_bytes: lines.iter().map(|line| line.bytes).sum(),
            checks: self.checks,
            leaked: self.live_blocks,
            peak_bytes: self.peak_bytes as u64,
            lines,
            costs: LineCosts::by_line(self.costs.values()),
        }
    }
}

/// The label of `block`. Ends the program unless it says that the block is live and has this size.
unsafe fn checked_label(block: *mut u8, size: usize) -> *mut Label {
    let label = block.wrapping_sub(LABEL_SIZE).cast::<Label>();
    // SAFETY: the caller promises that these bytes can be read.
    match unsafe { label.read() } {
        Label { state: LIVE, size: actual } if actual == size => label,
        Label { state: LIVE, size: actual } => {
            escape(|| Fault::Bug(format!("a block of {actual} bytes was freed as {size}")))
        }
        _ => escape(|| Fault::Bug("double free: a block that is not live was freed".to_owned())),
    }
}

unsafe fn check_poison(block: *mut u8, size: usize) {
    let size = size.min(MOST_POISONED_BYTES);
    // SAFETY: the caller gives a block that is still allocated, and these bytes were written when it was freed.
    if *unsafe { std::slice::from_raw_parts(block, size) } != [POISON; MOST_POISONED_BYTES][..size] {
        escape(|| Fault::Bug("double free or use after free: a freed block was written to".to_owned()));
    }
}
