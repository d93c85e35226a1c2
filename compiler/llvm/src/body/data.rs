//! Building records, tuples, unions and boxes, and taking them apart.

use super::counting::Count;
use super::wide::keeps_many;
use super::{Body, Value, concatenate};
use crate::code::{Kind, Odds, Region, Scalar, Scalars, no_values};
use crate::flat::Leaf;
use crate::target::WORD;
use roc_ir::{TypeId, Unpack};
use smallvec::smallvec;

/// What becomes of a cell whose fields are taken out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remains {
    Nothing,
    /// A token, which is null if the cell is shared.
    Token,
    /// A token that is never null, because a shared cell is copied. The code that reuses it can then leave the
    /// unchanged fields alone on every path, and need not keep them in registers until then.
    FilledToken,
}

/// A dead cell to build in.
pub struct Token<'a> {
    pub cell: Scalar,
    pub may_be_null: bool,
    /// The fields that it holds already, rising.
    pub unchanged: &'a [u32],
}

impl Body<'_> {
    pub fn construct(&self, ty: TypeId, variant: u32, fields: &[Value]) -> Value {
        if !self.types.is_boxed(ty) {
            return self.construct_inline(ty, variant, fields);
        }
        if fields.is_empty() {
            return self.tag_cell(ty, variant, self.null());
        }
        let cell = self.allocate(self.types.cell_size(ty, variant));
        self.construct_in(&Token { cell, may_be_null: false, unchanged: &[] }, ty, variant, fields)
    }

    pub(super) fn construct_in(&self, token: &Token<'_>, ty: TypeId, variant: u32, fields: &[Value]) -> Value {
        let store = |cell, unchanged: bool| {
            for (field, value) in (0..).zip(fields) {
                if token.unchanged.binary_search(&field).is_ok() == unchanged {
                    self.store_value(self.field_address(cell, ty, variant, field), value, Region::CellField);
                }
            }
        };
        let is_null = if token.may_be_null { self.is(token.cell, 0) } else { self.bool(false) };
        let allocate = || {
            let cell = self.allocate(self.types.cell_size(ty, variant));
            store(cell, true);
            smallvec![cell]
        };
        let cell = self.choose(is_null, Odds::Even, allocate, || smallvec![token.cell])[0];
        store(cell, false);
        self.tag_cell(ty, variant, cell)
    }

    pub(super) fn construct_inline(&self, ty: TypeId, variant: u32, fields: &[Value]) -> Value {
        let scalars = concatenate(fields);
        if self.types.is_split(ty) {
            return Value { ty, scalars };
        }
        let flat = &self.unit.flat;
        let (tag, slots) = flat.leaves(ty).split_last().expect("a union with a variant has a tag");
        let mut filled: Vec<Option<Scalar>> = vec![None; slots.len()];
        for (leaf, scalar) in flat.variant_leaves(ty, variant).zip(scalars) {
            for word in leaf.words() {
                let (slot, shift) = flat.slot_of(ty, word);
                let piece = self.bits_from(scalar, 8 * (word.offset - leaf.offset), word.kind);
                filled[slot] = Some(self.with_bits(filled[slot], slots[slot].kind, shift, piece));
            }
        }
        let slots = slots.iter().zip(filled).map(|(slot, filled)| filled.unwrap_or_else(|| self.undefined(slot.kind)));
        Value { ty, scalars: slots.chain([self.constant(tag.kind, variant.into())]).collect() }
    }

    /// The bits of `whole` from `shift` up.
    pub(super) fn bits_from(&self, whole: Scalar, shift: u32, kind: Kind) -> Scalar {
        if shift == 0 {
            return self.reinterpret(whole, kind);
        }
        let whole = self.reinterpret(whole, Kind::Int(Kind::of(whole).bits()));
        self.reinterpret(self.shift_right(whole, self.like(whole, shift.into())), kind)
    }

    /// Adds `piece` to `whole`, at bit `shift`, where it has zeros so far.
    pub(super) fn with_bits(&self, whole: Option<Scalar>, kind: Kind, shift: u32, piece: Scalar) -> Scalar {
        if (whole, shift) == (None, 0) {
            return self.reinterpret(piece, kind);
        }
        let integer = Kind::Int(kind.bits());
        let piece = self.reinterpret(piece, integer);
        // Shifting is multiplying, for a constant, which must stay one.
        let piece = self.mul(piece, self.constant(integer, 1 << shift));
        self.reinterpret(whole.map_or(piece, |whole| self.or(self.reinterpret(whole, integer), piece)), kind)
    }

    pub(super) fn field_address(&self, cell: Scalar, ty: TypeId, variant: u32, field: u32) -> Scalar {
        self.offset(cell, self.types.field_offset(ty, variant, field as usize))
    }

    /// A field of data that is known to be this variant. No count changes.
    pub fn project(&self, of: &Value, variant: u32, field: u32) -> Value {
        let (flat, fields) = (&self.unit.flat, self.types.fields(of.ty, variant));
        let ty = fields[field as usize].ty;
        if self.types.is_boxed(of.ty) {
            return self.load_value(
                ty,
                self.field_address(self.cell_of(of, variant), of.ty, variant, field),
                Region::CellField,
            );
        }
        if self.types.is_split(of.ty) {
            let start: usize = fields[..field as usize].iter().map(|field| flat.leaves(field.ty).len()).sum();
            return Value::new(ty, &of.scalars[start..][..flat.leaves(ty).len()]);
        }
        let from_slots = |leaf: Leaf| {
            let add_word = |whole, word: Leaf| {
                let (slot, shift) = flat.slot_of(of.ty, word);
                let piece = self.bits_from(of.scalars[slot], shift, word.kind);
                Some(self.with_bits(whole, leaf.kind, 8 * (word.offset - leaf.offset), piece))
            };
            leaf.words().fold(None, add_word).expect("a scalar is at least one word")
        };
        Value { ty, scalars: flat.field_leaves(of.ty, variant, field as usize).map(from_slots).collect() }
    }

    /// The counted fields of a variant, apart from those that `skip` names.
    pub(super) fn counted_fields(&self, of: &Value, variant: u32, skip: impl Fn(u32) -> bool) -> Vec<Value> {
        let fields = (0..).zip(self.types.fields(of.ty, variant));
        let wanted = fields.filter(|&(index, field)| self.types.is_counted(field.ty) && !skip(index));
        wanted.map(|(index, _)| self.project(of, variant, index)).collect()
    }

    /// The index of the variant, as an integer of any width.
    pub(super) fn variant_of(&self, value: &Value) -> Scalar {
        if self.types.is_boxed(value.ty) {
            return self.boxed_variant(value);
        }
        let has_tag = self.types.layout(value.ty).tag_size > 0;
        value.scalars.last().copied().filter(|_| has_tag).unwrap_or_else(|| self.word(0))
    }

    /// Does what [`Unpack`] describes, and gives the token if one is asked for. `kept` holds the kept fields.
    pub(super) fn unpack(&self, of: &Value, unpack: &Unpack, kept: &[Value], remains: Remains) -> Scalars {
        let variant = unpack.variant;
        let is_kept = |field| unpack.kept.binary_search_by_key(&field, |&(index, _)| index).is_ok();
        let release_others = || self.counted_fields(of, variant, is_kept).iter().for_each(|field| self.release(field));
        let token = |cell| if remains == Remains::Nothing { smallvec![] } else { smallvec![cell] };
        if !self.types.is_boxed(of.ty) || self.types.fields(of.ty, variant).is_empty() {
            release_others();
            return token(self.null());
        }
        let (cell, size) = (self.cell_of(of, variant), self.types.cell_size(of.ty, variant));
        let unique = || {
            release_others();
            if remains == Remains::Nothing {
                self.deallocate(cell, size);
            }
            token(cell)
        };
        self.consume_cell((self.cell_count(of.ty, cell), &|| self.release(of)), unpack.proved_unique, unique, || {
            if remains == Remains::FilledToken && keeps_many(unpack) {
                return token(self.copy_keeping(of, variant, is_kept));
            }
            kept.iter().for_each(|field| self.retain(field));
            token(if remains == Remains::FilledToken { self.copy_cell(cell, size) } else { self.null() })
        })
    }

    /// A new cell with the same bits, and no claim on what they refer to.
    pub(super) fn copy_cell(&self, cell: Scalar, size: u32) -> Scalar {
        let copy = self.allocate(size);
        let fields = |cell| self.offset(cell, WORD.cell_header());
        self.move_bytes(fields(copy), fields(cell), self.word((size - WORD.cell_header()).into()));
        copy
    }

    /// Trades an owned record or tuple for all its fields.
    pub(super) fn take_fields(&self, of: &Value) -> Vec<Value> {
        let count = self.types.fields(of.ty, 0).len() as u32;
        let fields: Vec<_> = (0..count).map(|field| self.project(of, 0, field)).collect();
        if self.types.is_boxed(of.ty) {
            let count = self.cell_count(of.ty, self.cell_of(of, 0));
            self.take_from_cell((count, &|| self.release(of)), self.types.cell_size(of.ty, 0), &fields);
        }
        fields
    }

    /// Trades a reference to a cell for one to each of the values that it holds.
    pub(super) fn take_from_cell(&self, cell: (Count, &dyn Fn()), size: u32, contents: &[Value]) {
        let shared = no_values(|| contents.iter().for_each(|value| self.retain(value)));
        self.consume_cell(cell, false, no_values(|| self.deallocate(cell.0.address, size)), shared);
    }
}
