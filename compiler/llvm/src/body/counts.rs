//! Retaining, releasing and freeing values.
//!
//! Optimised code changes a count inline and calls a routine only to free. Freeing passes a depth down; at
//! [`FREE_DEPTH_LIMIT`] a block that may head a long chain is handed to the runtime, which frees it on a short stack.

use super::{Body, Value, support};
use crate::code::{Kind, Odds, Region, Scalar, address_of};
use crate::target::{BUFFER, WORD};
use crate::unit::Routine;
use roc_ir::{Type, TypeId};
use roc_runtime::abi::FREE_DEPTH_LIMIT;

impl Body<'_> {
    /// A union's counts take a switch, which is worth sharing. Cold code shares all it can, to stay short.
    fn counts_in_routine(&self, ty: TypeId) -> bool {
        let is_inline_data = self.types.data(ty).is_some() && !self.types.is_boxed(ty);
        self.is_cold || (is_inline_data && !self.types.is_split(ty))
    }

    pub fn retain(&self, value: &Value) {
        match self.types.is_counted(value.ty) {
            true if self.counts_in_routine(value.ty) => _ = self.run(Routine::Retain(value.ty), &value.scalars),
            true => self.retain_here(value),
            false => {}
        }
    }

    pub fn release(&self, value: &Value) {
        self.release_at(value, self.word(0));
    }

    pub(super) fn release_at(&self, value: &Value, depth: Scalar) {
        match self.types.is_counted(value.ty) {
            true if self.counts_in_routine(value.ty) => {
                self.run(Routine::Release(value.ty), &[&[depth], &value.scalars[..]].concat());
            }
            true => self.release_here(value, depth),
            false => {}
        }
    }

    pub fn define_retain(&self, ty: TypeId) {
        self.retain_here(&Value { ty, scalars: self.params() });
        self.finish(&[]);
    }

    pub fn define_release(&self, ty: TypeId) {
        let params = self.params();
        self.release_here(&Value::new(ty, &params[1..]), params[0]);
        self.finish(&[]);
    }

    fn retain_here(&self, value: &Value) {
        match self.types[value.ty] {
            Type::Str | Type::List(_) => {
                self.with_buffer(value, |owner| self.increment(self.buffer_count(Some(value.ty), owner)))
            }
            Type::Function { .. } => self.increment(self.closure_count(value.scalar())),
            Type::Foreign(_) => self.retain_host_block(value.scalar()),
            Type::Data(_) if self.types.is_boxed(value.ty) => {
                self.with_cell(value, |cell| self.increment(self.cell_count(value.ty, cell)));
            }
            _ => self.for_counted_fields(value, |field| self.retain(field)),
        }
    }

    fn release_here(&self, value: &Value, depth: Scalar) {
        let free = |block| _ = self.run(Routine::Free(value.ty), &[block, depth]);
        match self.types[value.ty] {
            Type::List(element) if self.types.is_counted(element) => {
                self.with_buffer(value, |owner| {
                    self.decrement(self.buffer_count(Some(value.ty), owner), || free(owner))
                });
            }
            Type::Str | Type::List(_) => self.with_buffer(value, |owner| self.release_buffer_of(Some(value.ty), owner)),
            Type::Foreign(shape) => self.release_host_box(shape, value.scalar()),
            Type::Function { .. } => self.release_closure(value.scalar(), depth),
            Type::Token { size } => self.when(self.is_not(value.scalar(), 0), Odds::Even, || {
                self.deallocate(value.scalar(), WORD.cell_header() + size);
            }),
            Type::Data(_) if self.types.is_boxed(value.ty) => self.release_cell(value, || free(value.scalar())),
            _ => self.for_counted_fields(value, |field| self.release_at(field, depth)),
        }
    }

    /// Releases a buffer and not its elements, which are uncounted or have moved.
    pub fn release_bare_buffer(&self, owner: Scalar) {
        self.release_buffer_of(None, owner);
    }

    fn release_buffer_of(&self, ty: Option<TypeId>, owner: Scalar) {
        self.decrement(self.buffer_count(ty, owner), || self.free_bare_buffer(owner));
    }

    fn release_cell(&self, value: &Value, free: impl FnOnce()) {
        self.with_cell(value, |cell| self.decrement(self.cell_count(value.ty, cell), free));
    }

    fn with_cell(&self, value: &Value, then: impl FnOnce(Scalar)) {
        self.when(self.has_cell(value), Odds::Even, || then(self.any_cell_of(value)));
    }

    fn with_buffer(&self, value: &Value, then: impl FnOnce(Scalar)) {
        let has_buffer =
            if self.types[value.ty] == Type::Str { self.not(self.is_short(value)) } else { self.bool(true) };
        self.when(has_buffer, Odds::Even, || then(self.owner(value)));
    }

    /// Whether a string's bytes are in its own three words.
    pub fn is_short(&self, text: &Value) -> Scalar {
        self.is_negative(text.scalars[2])
    }

    /// The variants of data whose fields pass a test.
    fn variants_where(&self, ty: TypeId, test: impl Fn(&[roc_ir::Field]) -> bool) -> Vec<u32> {
        let variants = &self.types.data(ty).expect("the other counted types have been dealt with").variants;
        (0..).zip(variants).filter(|(_, variant)| test(&variant.fields)).map(|(index, _)| index).collect()
    }

    fn for_counted_fields(&self, value: &Value, visit: impl Fn(&Value)) {
        let visit_variant = |variant| self.counted_fields(value, variant, |_| false).iter().for_each(&visit);
        if self.types.is_split(value.ty) {
            return visit_variant(0);
        }
        let counted =
            self.variants_where(value.ty, |fields| fields.iter().any(|field| self.types.is_counted(field.ty)));
        self.for_case(self.variant_of(value), &counted, false, visit_variant);
    }

    /// Leaves the rest of a free routine to the runtime if the stack is deep. Gives the depth of the next level.
    pub(super) fn postpone_if_deep(&self) -> Scalar {
        let [block, depth] = self.fixed_params();
        self.when(self.is_not(self.and(depth, self.word(FREE_DEPTH_LIMIT as u64)), 0), Odds::Unlikely, || {
            self.call_c(support!(roc_free_later), &[block, address_of(self.function), depth], &[]);
            self.finish(&[]);
        });
        self.add(depth, self.word(1))
    }

    pub fn define_free(&self, ty: TypeId) {
        let [block, depth] = self.fixed_params();
        let depth = if self.types.layout(ty).recursive { self.postpone_if_deep() } else { depth };
        match self.types.element(ty) {
            Some(element) => self.free_buffer(block, element, depth),
            None => self.free_cells(ty, block, depth),
        }
        self.finish(&[]);
    }

    fn free_buffer(&self, owner: Scalar, element: TypeId, depth: Scalar) {
        let first = self.load(Kind::Pointer, self.offset(owner, BUFFER.first), Region::BufferHeader);
        self.run(Routine::ReleaseElements(element), &[first, self.live_elements(owner), depth]);
        self.free_bare_buffer(owner);
    }

    /// The last field of the cell's own type is freed by the next round of a loop, so a linked list takes no stack.
    fn free_cells(&self, ty: TypeId, word: Scalar, depth: Scalar) {
        let round = self.start_loop(&[word]);
        let dead = Value { ty, scalars: round.params() };
        self.for_case(self.variant_of(&dead), &self.variants_where(ty, |fields| !fields.is_empty()), true, |variant| {
            let mut fields = self.counted_fields(&dead, variant, |_| false);
            let next = fields.iter().rposition(|field| field.ty == ty).map(|index| fields.remove(index));
            self.deallocate(self.cell_of(&dead, variant), self.types.cell_size(ty, variant));
            fields.iter().for_each(|field| self.release_at(field, depth));
            if let Some(next) = next {
                self.release_cell(&next, || self.jump(&round, &next.scalars));
            }
        });
    }

    fn for_elements(&self, element: TypeId, first: Scalar, count: Scalar, visit: impl FnOnce(&Value)) {
        self.for_each(count, |index| {
            visit(&self.load_value(element, self.index(first, index, self.size_of(element)), self.region_of(element)));
        });
        self.finish(&[]);
    }

    pub fn define_retain_elements(&self, element: TypeId) {
        let [first, count] = self.fixed_params();
        self.for_elements(element, first, count, |value| self.retain(value));
    }

    pub fn define_release_elements(&self, element: TypeId) {
        let [first, count, depth] = self.fixed_params();
        self.for_elements(element, first, count, |value| self.release_at(value, depth));
    }
}
