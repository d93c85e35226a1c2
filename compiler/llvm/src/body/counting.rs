//! Reading and changing the count of one block.
//!
//! On the built-in platform that is plain arithmetic. Someone's own host may have threads, so there a static block's count
//! is left alone, and the counts of the types that [threads can share](roc_ir::Program::types_shared_by_threads) are atomic.

use super::Body;
use crate::code::{Kind, Odds, Region, Scalar};
use roc_ir::TypeId;
use roc_runtime::abi::STATIC_COUNT;
use smallvec::smallvec;

/// The first word of a cell or a buffer.
#[derive(Clone, Copy)]
pub struct Count {
    pub address: Scalar,
    region: Region,
    pub is_atomic: bool,
}

impl Body<'_> {
    /// Whether the program is for someone's own host.
    pub fn is_guest(&self) -> bool {
        self.unit.program.boundary.is_some()
    }

    pub(super) fn cell_count(&self, ty: TypeId, cell: Scalar) -> Count {
        Count { address: cell, region: Region::CellCount, is_atomic: self.unit.linking.atomic_types.contains(&ty) }
    }

    pub(super) fn closure_count(&self, cell: Scalar) -> Count {
        Count { address: cell, region: Region::CellCount, is_atomic: self.unit.linking.has_atomic_closures }
    }

    /// Without the type of the list or the string, it may be any.
    pub fn buffer_count(&self, ty: Option<TypeId>, owner: Scalar) -> Count {
        let is_atomic = ty.map_or(self.is_guest(), |ty| self.unit.linking.atomic_types.contains(&ty));
        Count { address: owner, region: Region::BufferCount, is_atomic }
    }

    /// Knowing that a count is positive lets LLVM cancel a retain against the release that follows it.
    pub fn read_count(&self, count: Count) -> Scalar {
        match count {
            Count { is_atomic: true, .. } => self.load_acquiring(Kind::WORD, count.address),
            _ if self.unit.options.checked => self.load(Kind::WORD, count.address, count.region),
            _ => self.load_positive(count.address, count.region),
        }
    }

    /// Whether a count that is now this may be written.
    fn may_change(&self, now: Scalar) -> Scalar {
        if self.is_guest() { self.is_not(now, STATIC_COUNT.into()) } else { self.bool(true) }
    }

    pub(super) fn increment(&self, count: Count) {
        let now = self.read_count(count);
        self.when(self.may_change(now), Odds::Even, || match count.is_atomic {
            true => _ = self.add_atomically(count.address, 1),
            false => self.store(count.address, self.add_in_range(now, self.word(1)), count.region),
        });
    }

    pub(super) fn decrement(&self, count: Count, free: impl FnOnce()) {
        let now = self.read_count(count);
        self.when(self.may_change(now), Odds::Even, || {
            let is_last = if count.is_atomic {
                // No other thread can get at a block whose only count is ours.
                let subtract = || smallvec![self.is(self.add_atomically(count.address, -1), 1)];
                self.choose(self.is(now, 1), Odds::Even, || smallvec![self.bool(true)], subtract)[0]
            } else {
                self.is(self.lower_count(count, now), 0)
            };
            self.when(is_last, Odds::Even, free);
        });
    }

    /// Gives up a reference that is not the last, to a block that no other thread has.
    pub(super) fn decrement_shared(&self, count: Count, now: Scalar) {
        self.when(self.may_change(now), Odds::Even, || _ = self.lower_count(count, now));
    }

    fn lower_count(&self, count: Count, now: Scalar) -> Scalar {
        let lower = self.sub(now, self.word(1));
        self.store(count.address, lower, count.region);
        lower
    }
}
