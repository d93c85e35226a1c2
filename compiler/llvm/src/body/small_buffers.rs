//! The routines that allocate, copy, grow and free a buffer that fits a free list's block, and leave any other to the runtime.
//!
//! Unlike the runtime, they know where the heap is and that it is not checked. None is ever inlined, since a block may
//! change between being a cell and being a buffer only inside a call: see [`Region`].

use super::{Body, List, support};
use crate::code::{Kind, Odds, Region, Scalar};
use crate::target::BUFFER;
use crate::unit::Routine;
use roc_runtime::abi::{self, Buffer, Element, LARGEST_SMALL_BLOCK};
use std::mem::offset_of;

/// The most bytes of elements in a small buffer.
const ROOM: u64 = (LARGEST_SMALL_BLOCK - size_of::<Buffer>()) as u64;

/// A block's size is a multiple of this, and so many bytes are copied at a time.
const CHUNK: u64 = align_of::<Buffer>() as u64;

impl Body<'_> {
    pub(super) fn allocate_buffer(&self, capacity: Scalar, element: Scalar) -> Scalar {
        match self.uses_free_lists() {
            true => self.run(Routine::AllocateBuffer, &[capacity, element])[0],
            false => self.call_c(support!(roc_list_allocate), &[capacity, element], &[Kind::Pointer])[0],
        }
    }

    pub(super) fn free_bare_buffer(&self, owner: Scalar) {
        match self.uses_free_lists() {
            true => self.run(Routine::FreeBuffer, &[owner]),
            false => self.call_c(support!(roc_buffer_free), &[owner], &[]),
        };
    }

    /// The routine for a list that cannot take `extra` more elements in place, and the number that it is told.
    pub(super) fn reserving_routine(&self, list: List, extra: Scalar) -> (Routine, Scalar) {
        let (size, is_counted) = (self.size_of(list.element) as usize, self.types.is_counted(list.element));
        match self.known(extra).filter(|_| self.uses_free_lists()) {
            Some(0) if !is_counted => (Routine::CopyBuffer, extra),
            Some(1) => (Routine::GrowBuffer { is_counted }, self.word(abi::first_capacity(size) as u64)),
            _ => (Routine::Reserve, extra),
        }
    }

    pub fn define_allocate_buffer(&self) {
        let [capacity, element] = self.fixed_params();
        self.with_small_block(capacity, element, |block, bytes| {
            self.write_header(block, bytes, self.word(0));
            self.finish(&[block]);
        });
        self.finish(&self.call_c(support!(roc_list_allocate), &[capacity, element], &[Kind::Pointer]));
    }

    pub fn define_free_buffer(&self) {
        let [owner] = self.fixed_params();
        let size = self.buffer_size(owner);
        let is_small = self.below(size, self.word(LARGEST_SMALL_BLOCK as u64 + 1));
        let by_the_runtime = || _ = self.call_c(support!(roc_buffer_free), &[owner], &[]);
        self.either(is_small, Odds::Likely, || self.push_block(self.free_list_for(size), owner), by_the_runtime);
        self.finish(&[]);
    }

    pub fn define_copy_buffer(&self) {
        let [data, len, owner, _, element, _] = self.fixed_params();
        self.with_small_block(len, element, |block, bytes| {
            self.copy_chunks(block, data, bytes);
            self.write_header(block, bytes, len);
            let count = self.buffer_count(None, owner);
            self.decrement_shared(count, self.read_count(count));
            self.finish(&[self.offset(block, BUFFER.elements), block]);
        });
        self.define_reserve();
    }

    /// It gives the capacities that the runtime would, and leaves it the lists whose elements' counts must change.
    pub fn define_grow_buffer(&self, is_counted: bool) {
        let [data, len, owner, first_capacity, element, site] = self.fixed_params();
        let count = self.buffer_count(None, owner);
        let now = self.read_count(count);
        let (is_unique, is_empty) = (self.is(now, 1), self.is(len, 0));
        let mut is_full = self.equal(data, self.offset(owner, BUFFER.elements));
        let mut can_copy = self.bool(true);
        if is_counted {
            (is_full, can_copy) = (self.and(is_full, self.equal(self.live_elements(owner), len)), is_empty);
        }
        self.when(self.select(is_unique, is_full, can_copy), Odds::Likely, || {
            let grown = self.mul(len, self.word(abi::GROWTH_FACTOR as u64));
            let grown = self.select(self.below(grown, first_capacity), first_capacity, grown);
            let copied = self.add(len, self.word(abi::ROOM_IN_A_COPY as u64));
            let capacity = self.select(self.or(is_unique, is_empty), grown, copied);
            self.with_small_block(capacity, element, |block, bytes| {
                let used = self.mul(len, self.element_size(element));
                self.when(self.not(is_empty), Odds::Even, || self.copy_chunks(block, data, used));
                self.write_header(block, bytes, len);
                let free = || self.push_block(self.free_list_for(self.buffer_size(owner)), owner);
                self.either(is_unique, Odds::Even, free, || self.decrement_shared(count, now));
                self.finish(&[self.offset(block, BUFFER.elements), block]);
            });
        });
        self.reserve_in_runtime([data, len, owner, self.word(1), element, site]);
    }

    /// The copy goes from the end, and its last chunk may reach into both headers. So the new one is written afterwards.
    fn copy_chunks(&self, block: Scalar, data: Scalar, bytes: Scalar) {
        let copy = self.offset(block, BUFFER.elements);
        let round = self.start_loop(&[bytes]);
        let at = self.sub(round.params()[0], self.word(CHUNK));
        let chunk = self.load_unaligned(Kind::Int(8 * CHUNK as u32), self.index(data, at, 1), Region::Unknown);
        self.store_unaligned(self.index(copy, at, 1), chunk, Region::Unknown);
        self.when(self.below(self.word(CHUNK), round.params()[0]), Odds::Even, || self.jump(&round, &[at]));
    }

    fn element_size(&self, element: Scalar) -> Scalar {
        self.load(Kind::WORD, self.offset(element, offset_of!(Element, size)), Region::Unknown)
    }

    /// To the end of its room for elements.
    fn buffer_size(&self, owner: Scalar) -> Scalar {
        self.bytes_between(owner, self.load(Kind::Pointer, self.offset(owner, BUFFER.end), Region::Unknown))
    }

    /// If a block with room for so many elements is at hand, runs `then` on it and their bytes, which must return.
    fn with_small_block(&self, capacity: Scalar, element: Scalar, then: impl FnOnce(Scalar, Scalar)) {
        let bytes = self.mul(capacity, self.element_size(element));
        // The first test keeps the product from wrapping.
        let [is_few, fits] = [capacity, bytes].map(|it| self.below(self.sub(it, self.word(1)), self.word(ROOM)));
        self.when(self.and(is_few, fits), Odds::Likely, || {
            let list = self.free_list_for(self.add(bytes, self.word(BUFFER.elements.into())));
            let block = self.load(Kind::Pointer, list, Region::FreeLists);
            self.when(self.is_not(block, 0), Odds::Likely, || {
                self.unlink_block(list, block);
                then(block, bytes);
            });
        });
    }

    /// [`abi::free_list_offset`], for a buffer whose elements end at this offset.
    fn free_list_for(&self, end: Scalar) -> Scalar {
        const STEP: u32 = abi::free_list_offset(CHUNK as usize).expect("a chunk is small") as u32;
        let chunks = self.shift_right(self.add(end, self.word(CHUNK - 1)), self.word(CHUNK.ilog2().into()));
        self.index(self.unit.external_data(abi::HEAP_SYMBOL), chunks, STEP)
    }

    fn write_header(&self, block: Scalar, bytes: Scalar, live: Scalar) {
        let first = self.offset(block, BUFFER.elements);
        let end = self.index(first, bytes, 1);
        for (offset, value) in [(0, self.word(1)), (BUFFER.end, end), (BUFFER.first, first), (BUFFER.live, live)] {
            self.store(self.offset(block, offset), value, Region::Unknown);
        }
    }
}
