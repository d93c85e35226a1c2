//! Heap cells: allocating and freeing them, and the tagged words that refer to them. See [`CellTags`].

use super::counting::Count;
use super::{Body, Value, support};
use crate::code::{Kind, Odds, Region, Scalar, Scalars};
use crate::unit::Routine;
use inkwell::IntPredicate;
use roc_ir::TypeId;
use roc_layout::CellTags;
use roc_runtime::abi;
use smallvec::smallvec;

impl Body<'_> {
    pub(super) fn uses_free_lists(&self) -> bool {
        !self.is_cold && !self.unit.options.checked && !self.is_guest()
    }

    /// The address of the free list for blocks of this size, if generated code is to use it.
    fn free_list(&self, size: u32) -> Option<Scalar> {
        let offset = abi::free_list_offset(size as usize).filter(|_| self.uses_free_lists())?;
        Some(self.offset(self.unit.external_data(abi::HEAP_SYMBOL), offset))
    }

    /// Takes a free list's first block off it.
    pub(super) fn unlink_block(&self, list: Scalar, first: Scalar) {
        self.store(list, self.load(Kind::Pointer, first, Region::CellCount), Region::FreeLists);
    }

    pub(super) fn push_block(&self, list: Scalar, block: Scalar) {
        self.store(block, self.load(Kind::Pointer, list, Region::FreeLists), Region::CellCount);
        self.store(list, block, Region::FreeLists);
    }

    /// A cell of `size` bytes in all, with a count of one.
    pub(super) fn allocate(&self, size: u32) -> Scalar {
        let bytes = self.word(size.into());
        let cell = match self.free_list(size) {
            None => self.call_c(support!(roc_allocate), &[bytes], &[Kind::Pointer])[0],
            Some(list) => {
                let first = self.load(Kind::Pointer, list, Region::FreeLists);
                let pop = || {
                    self.unlink_block(list, first);
                    smallvec![first]
                };
                self.choose(self.is_not(first, 0), Odds::Likely, pop, || self.run(Routine::Refill, &[bytes]))[0]
            }
        };
        self.store(cell, self.word(1), Region::CellCount);
        cell
    }

    pub fn define_refill(&self) {
        self.finish(&self.call_c(support!(roc_allocate), &self.params(), &[Kind::Pointer]));
    }

    pub(super) fn deallocate(&self, cell: Scalar, size: u32) {
        match self.free_list(size) {
            None => _ = self.call_c(support!(roc_free), &[cell, self.word(size.into())], &[]),
            Some(list) => self.push_block(list, cell),
        }
    }

    pub(super) fn cell_tags(&self, ty: TypeId) -> CellTags {
        self.unit.flat.cell_tags(ty)
    }

    /// The value of a variant whose cell is at `cell`, which is null if it has no fields.
    pub(super) fn tag_cell(&self, ty: TypeId, variant: u32, cell: Scalar) -> Value {
        Value::new(ty, &[self.displace(cell, self.cell_tags(ty).tag(variant))])
    }

    pub(super) fn cell_of(&self, value: &Value, variant: u32) -> Scalar {
        self.displace(value.scalar(), self.cell_tags(value.ty).tag(variant).wrapping_neg())
    }

    /// The cell of a value that has one, whatever its variant.
    pub(super) fn any_cell_of(&self, value: &Value) -> Scalar {
        let mask = match self.cell_tags(value.ty) {
            CellTags::Sole { .. } => return value.scalar(),
            CellTags::Low { mask } => !mask,
            CellTags::High { shift } => (1 << shift) - 1,
        };
        self.intrinsic("llvm.ptrmask", &[Kind::Pointer, Kind::WORD], &[value.scalar(), self.word(mask)])[0]
    }

    pub(super) fn has_cell(&self, value: &Value) -> Scalar {
        let word = value.scalar();
        let at_least = |least: u64| self.compare(IntPredicate::UGE, word, self.like(word, least.into()));
        match self.cell_tags(value.ty) {
            _ if self.unit.flat.always_has_cell(value.ty) => self.bool(true),
            CellTags::Sole { cell, variants: 2 } => self.is_not(word, (1 - cell).into()),
            CellTags::Sole { variants, .. } => at_least(variants.into()),
            CellTags::Low { mask } => at_least(mask + 1),
            CellTags::High { .. } => self.is_not(self.any_cell_of(value), 0),
        }
    }

    /// The index of boxed data's variant, as a word.
    pub(super) fn boxed_variant(&self, value: &Value) -> Scalar {
        let word = self.reinterpret(value.scalar(), Kind::WORD);
        match self.cell_tags(value.ty) {
            CellTags::Sole { cell, variants: 2 } => {
                self.select(self.has_cell(value), self.word(cell.into()), self.word((1 - cell).into()))
            }
            CellTags::Sole { cell, .. } => self.select(self.has_cell(value), self.word(cell.into()), word),
            CellTags::Low { mask } => self.and(word, self.word(mask)),
            CellTags::High { shift } => self.shift_right(word, self.word(shift)),
        }
    }

    /// Gives up a reference to a cell, in `unique` if it is the only one. Else the count falls, and `shared` runs.
    /// If other threads may let go of the cell meanwhile, `shared` runs first, and then an ordinary `release`.
    pub(super) fn consume_cell(
        &self,
        (count, release): (Count, &dyn Fn()),
        proved_unique: bool,
        unique: impl FnOnce() -> Scalars,
        shared: impl FnOnce() -> Scalars,
    ) -> Scalars {
        if proved_unique {
            if self.unit.options.checked {
                self.call_c(support!(roc_assert_unique_cell), &[count.address, self.null()], &[]);
            }
            return unique();
        }
        let now = self.read_count(count);
        self.choose(self.is(now, 1), Odds::Even, unique, || {
            if !count.is_atomic {
                self.decrement_shared(count, now);
                return shared();
            }
            let results = shared();
            release();
            results
        })
    }
}
