//! Heap blocks in the host's layout. A value points at the data, and the count is the word before that. It is zero if
//! the block is static, and since the host may have threads it changes only atomically.

use super::Body;
use crate::code::{Kind, Odds, Region, Scalar};
use roc_ir::{HOST_WORD, Shape};

/// Where the data lies in a block, and how the block is aligned.
#[derive(Clone, Copy)]
pub(super) struct BlockLayout {
    pub header: u32,
    pub align: u32,
}

impl BlockLayout {
    pub const TEXT: Self = Self { header: HOST_WORD, align: HOST_WORD };

    /// If the values hold references, the header has a word for how many there are.
    pub fn holding(values: &Shape) -> Self {
        let align = values.align.max(HOST_WORD);
        Self { header: align.max(if values.counted { 2 * HOST_WORD } else { 0 }), align }
    }
}

impl Body<'_> {
    fn before(&self, data: Scalar, bytes: u32) -> Scalar {
        self.displace(data, u64::from(bytes).wrapping_neg())
    }

    /// Where a list's block says how many counted items it has.
    pub(super) fn item_count_of(&self, data: Scalar) -> Scalar {
        self.before(data, 2 * HOST_WORD)
    }

    /// The data of a new block, with a count of one.
    pub(super) fn new_host_block(&self, layout: BlockLayout, bytes: Scalar) -> Scalar {
        let size = self.add(bytes, self.word(layout.header.into()));
        let block = self.call_c("roc_alloc", &[size, self.word(layout.align.into())], &[Kind::Pointer])[0];
        let data = self.offset(block, layout.header);
        self.store(self.before(data, HOST_WORD), self.word(1), Region::Unknown);
        data
    }

    pub(super) fn free_host_block(&self, layout: BlockLayout, data: Scalar) {
        self.call_c("roc_dealloc", &[self.before(data, layout.header), self.word(layout.align.into())], &[]);
    }

    /// Hands over the address of the count, unless there is no block or it is static.
    fn with_host_count(&self, data: Scalar, then: impl FnOnce(Scalar)) {
        self.when(self.is_not(data, 0), Odds::Even, || {
            let count = self.before(data, HOST_WORD);
            self.when(self.is_not(self.load_acquiring(Kind::WORD, count), 0), Odds::Likely, || then(count));
        });
    }

    pub(in crate::body) fn retain_host_block(&self, data: Scalar) {
        self.with_host_count(data, |count| _ = self.add_atomically(count, 1));
    }

    /// Gives up a count, and runs `free` if it was the last.
    pub fn release_host_block(&self, data: Scalar, free: impl FnOnce()) {
        self.with_host_count(data, |count| self.when(self.is(self.add_atomically(count, -1), 1), Odds::Even, free));
    }
}
