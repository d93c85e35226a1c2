//! A value is a flat list of scalars, never an LLVM aggregate. This decides which scalars, for each type.
//!
//! Each scalar has a place in the value's memory form, so one loop loads or stores any type. A record is its fields'
//! scalars in a row, which makes a split record and a whole one the same thing. An inline union is the *slots* that its
//! variants share and then its tag. A slot covers the scalars that overlap in memory: it has their kind if they agree,
//! is a pointer if one of them is, and is an integer otherwise.

use crate::code::Kind;
use roc_ir::{Data, Type, TypeId, Types};
use roc_layout::CellTags;
use std::cell::OnceCell;
use std::cmp::Reverse;

/// The last word is an integer even where it is the address of a buffer. LLVM does not follow the bits of a pointer, so it
/// would test again whether a string that it has just made is short.
pub const STR_KINDS: [Kind; 3] = [Kind::Pointer, Kind::WORD, Kind::WORD];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub kind: Kind,
}

impl Leaf {
    /// The words that a slot holds this in: itself, unless it is wider than one.
    pub fn words(self) -> impl Iterator<Item = Leaf> {
        let kind = if self.kind == Kind::WIDE { Kind::WORD } else { self.kind };
        (0..self.kind.size() / kind.size()).map(move |index| Leaf { offset: self.offset + index * kind.size(), kind })
    }
}

/// Scalars one after the other, each starting a new word.
pub fn in_a_row(kinds: &[Kind]) -> Vec<Leaf> {
    let place = |end: &mut u32, &kind: &Kind| {
        Some(Leaf { offset: std::mem::replace(end, *end + kind.size().next_multiple_of(Kind::WORD.size())), kind })
    };
    kinds.iter().scan(0, place).collect()
}

pub struct FlatTypes<'p> {
    types: &'p Types,
    leaves: Vec<OnceCell<Vec<Leaf>>>,
    /// For boxed data: how it is tagged, and whether every variant has a cell.
    cells: Vec<OnceCell<(CellTags, bool)>>,
}

impl<'p> FlatTypes<'p> {
    pub fn new(types: &'p Types) -> Self {
        let count = types.ids().len();
        Self { types, leaves: vec![OnceCell::new(); count], cells: vec![OnceCell::new(); count] }
    }

    fn cells(&self, ty: TypeId) -> (CellTags, bool) {
        *self.cells[ty.0 as usize].get_or_init(|| {
            let data = self.types.data(ty).expect("only data is boxed");
            (self.types.cell_tags(ty), data.variants.iter().all(|variant| !variant.fields.is_empty()))
        })
    }

    pub fn cell_tags(&self, ty: TypeId) -> CellTags {
        self.cells(ty).0
    }

    pub fn always_has_cell(&self, ty: TypeId) -> bool {
        self.cells(ty).1
    }

    pub fn leaves(&self, ty: TypeId) -> &[Leaf] {
        self.leaves[ty.0 as usize].get_or_init(|| self.compute(ty))
    }

    pub fn kinds(&self, types: impl IntoIterator<Item = TypeId>) -> Vec<Kind> {
        types.into_iter().flat_map(|ty| self.leaves(ty)).map(|leaf| leaf.kind).collect()
    }

    /// The scalars of one field, placed within the data that holds it.
    pub fn field_leaves(&self, ty: TypeId, variant: u32, field: usize) -> impl Iterator<Item = Leaf> {
        let start = self.types.variant_layout(ty, variant).offsets[field];
        let leaves = self.leaves(self.types.fields(ty, variant)[field].ty);
        leaves.iter().map(move |leaf| Leaf { offset: start + leaf.offset, ..*leaf })
    }

    pub fn variant_leaves(&self, ty: TypeId, variant: u32) -> impl Iterator<Item = Leaf> {
        (0..self.types.fields(ty, variant).len()).flat_map(move |field| self.field_leaves(ty, variant, field))
    }

    /// Which slot of an inline union holds `leaf`, and at which bit of the slot it starts.
    pub fn slot_of(&self, union: TypeId, leaf: Leaf) -> (usize, u32) {
        let slots = self.leaves(union);
        let slot = slots.partition_point(|slot| slot.offset <= leaf.offset) - 1;
        (slot, 8 * (leaf.offset - slots[slot].offset))
    }

    fn compute(&self, ty: TypeId) -> Vec<Leaf> {
        let kinds: &[Kind] = match &self.types[ty] {
            Type::Int(int) => &[Kind::Int(int.bits.into())],
            Type::F32 => &[Kind::F32],
            Type::F64 => &[Kind::F64],
            Type::Dec => &[Kind::WIDE],
            Type::Bool => &[Kind::BOOL],
            Type::Str => &STR_KINDS,
            Type::List(_) => &[Kind::Pointer, Kind::WORD, Kind::Pointer],
            Type::Data(_) if self.types.is_split(ty) => return self.variant_leaves(ty, 0).collect(),
            Type::Data(data) if !self.types.is_boxed(ty) => return self.slots(ty, data),
            Type::Data(_)
            | Type::Function { .. }
            | Type::Site
            | Type::Token { .. }
            | Type::Hole(_)
            | Type::Foreign(_) => &[Kind::Pointer],
            Type::Abstract(_) => unreachable!("an abstract type never reaches code generation"),
        };
        in_a_row(kinds)
    }

    /// Scalars are aligned to their size, so of two that overlap, one covers the other.
    fn slots(&self, ty: TypeId, data: &Data) -> Vec<Leaf> {
        let variants = 0..data.variants.len() as u32;
        let mut leaves: Vec<Leaf> =
            variants.flat_map(|variant| self.variant_leaves(ty, variant)).flat_map(Leaf::words).collect();
        leaves.sort_by_key(|leaf| (leaf.offset, Reverse(leaf.kind.size())));
        let mut slots: Vec<Leaf> = Vec::new();
        for leaf in leaves {
            match slots.last_mut().filter(|slot| leaf.offset < slot.offset + slot.kind.size()) {
                None => slots.push(leaf),
                Some(slot) if *slot == leaf => {}
                Some(slot) if slot.kind == Kind::Pointer || leaf.kind == Kind::Pointer => slot.kind = Kind::Pointer,
                Some(slot) => slot.kind = Kind::Int(8 * slot.kind.size()),
            }
        }
        let layout = self.types.layout(ty);
        let tag = if data.variants.len() == 2 { Kind::BOOL } else { Kind::Int(8 * layout.tag_size) };
        slots.extend((layout.tag_size > 0).then_some(Leaf { offset: layout.tag_offset, kind: tag }));
        slots
    }
}
