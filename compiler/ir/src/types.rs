//! The types of specialised values. Opaque types and aliases are gone, and a recursive type is a cycle of ids.

use crate::{IdVec, Name, ShapeId, TypeId, layout};
use roc_layout::{CellTags, Layout, VariantLayout, Word};
use rustc_hash::FxHashMap;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntKind {
    pub bits: u8,
    pub signed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int(IntKind),
    F32,
    F64,
    Dec,
    Bool,
    Str,
    List(TypeId),
    /// A record, tuple, tag union or `Box`.
    Data(Data),
    /// A closure.
    Function {
        params: Vec<TypeId>,
        result: TypeId,
    },
    /// The place in the user's source that a crash or a copy is charged to.
    Site,
    /// A dead cell with this many bytes of fields, kept for reuse, or null.
    Token {
        size: u32,
    },
    /// A place that awaits a value of this type. See [`crate::HoleStep`].
    Hole(TypeId),
    /// Stands for a type variable when a generic function is analysed: counted, and nothing else is known of it.
    /// It never reaches code generation.
    Abstract(u32),
    /// A `Box` that a host may read or make: null, or the address of the data in a block with the host's layout. Only a
    /// [`Crossing`](crate::Crossing) makes one or looks inside.
    Foreign(ShapeId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Data {
    pub kind: DataKind,
    /// A union's variants, in order of name. Every other kind has exactly one, with an empty name.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DataKind {
    Record,
    Tuple,
    Union,
    Box,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub name: Name,
    /// A record's fields are in order of name, all others in order of position.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// Only a record's fields have names.
    pub name: Option<Name>,
    pub ty: TypeId,
}

/// The one table of a program's types. Two values have the same type exactly when their ids are equal.
#[derive(Clone, Debug)]
pub struct Types {
    types: IdVec<TypeId, Option<Type>>,
    ids: FxHashMap<Type, TypeId>,
    layouts: IdVec<TypeId, Layout>,
    word: Word,
}

impl Default for Types {
    fn default() -> Self {
        Self::new(Word::NATIVE)
    }
}

impl Types {
    pub fn new(word: Word) -> Self {
        let mut types = Self { types: IdVec::default(), ids: FxHashMap::default(), layouts: IdVec::default(), word };
        let unit = Data { kind: DataKind::Record, variants: vec![Variant { name: "".into(), fields: Vec::new() }] };
        let unsigned = |bits| Type::Int(IntKind { bits, signed: false });
        for ty in [Type::Data(unit), Type::Bool, Type::Str, Type::Site, unsigned(8), unsigned(64)] {
            types.intern(ty);
        }
        types
    }

    pub const UNIT: TypeId = TypeId(0);
    pub const BOOL: TypeId = TypeId(1);
    pub const STR: TypeId = TypeId(2);
    pub const SITE: TypeId = TypeId(3);
    pub const U8: TypeId = TypeId(4);
    pub const U64: TypeId = TypeId(5);

    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let id = self.reserve();
        self.define(id, ty);
        id
    }

    /// An id for a member of a cycle, to be given its type by [`Self::define`].
    pub fn reserve(&mut self) -> TypeId {
        self.types.push(None)
    }

    pub fn define(&mut self, id: TypeId, ty: Type) {
        self.ids.entry(ty.clone()).or_insert(id);
        self.types[id] = Some(ty);
    }

    pub fn tuple(&mut self, parts: &[TypeId]) -> TypeId {
        let fields = parts.iter().map(|&ty| Field { name: None, ty }).collect();
        self.intern(Type::Data(Data { kind: DataKind::Tuple, variants: vec![Variant { name: "".into(), fields }] }))
    }

    /// Lays out the types added since the last call, all of which must be defined. Every method that speaks of
    /// layout needs this to have happened.
    pub fn lay_out(&mut self) {
        let mut layouts = std::mem::take(&mut self.layouts);
        layout::extend(self, &mut layouts);
        self.layouts = layouts;
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + ExactSizeIterator + use<> {
        self.types.ids()
    }

    /// That of the target, which all layouts follow.
    pub fn word(&self) -> Word {
        self.word
    }

    /// The bytes of the cell of a variant that has fields, with its header.
    pub fn cell_size(&self, id: TypeId, variant: u32) -> u32 {
        self.word.cell_size(self.variant_layout(id, variant))
    }

    /// Where a field lies in inline data, or in the cell of boxed data.
    pub fn field_offset(&self, id: TypeId, variant: u32, field: usize) -> u32 {
        let header = if self.is_boxed(id) { self.word.cell_header() } else { 0 };
        header + self.variant_layout(id, variant).offsets[field]
    }

    /// How boxed data tells its variant.
    pub fn cell_tags(&self, id: TypeId) -> CellTags {
        self.word.cell_tags(&self.layouts[id].variants).expect("every target so far has room for any tag")
    }

    pub fn layout(&self, id: TypeId) -> &Layout {
        &self.layouts[id]
    }

    pub fn variant_layout(&self, id: TypeId, variant: u32) -> &VariantLayout {
        &self.layouts[id].variants[variant as usize]
    }

    /// Whether a value of the type holds references that must be released.
    pub fn is_counted(&self, id: TypeId) -> bool {
        self.layouts[id].counted
    }

    /// Whether the type is data that lives in a heap cell.
    pub fn is_boxed(&self, id: TypeId) -> bool {
        self.layouts[id].boxed
    }

    /// Whether the type is inline data with a single variant, which is no more than its fields.
    pub fn is_split(&self, id: TypeId) -> bool {
        !self.is_boxed(id) && self.data(id).is_some_and(|data| data.variants.len() == 1)
    }

    /// The types that values of these types become when they are split.
    pub fn split(&self, whole: &[TypeId]) -> Vec<TypeId> {
        let mut parts = Vec::with_capacity(whole.len());
        whole.iter().for_each(|&ty| self.split_into(ty, &mut parts));
        parts
    }

    fn split_into(&self, id: TypeId, parts: &mut Vec<TypeId>) {
        if self.is_split(id) {
            self.children(id).for_each(|field| self.split_into(field, parts));
        } else {
            parts.push(id);
        }
    }

    pub fn data(&self, id: TypeId) -> Option<&Data> {
        match &self[id] {
            Type::Data(data) => Some(data),
            _ => None,
        }
    }

    pub fn fields(&self, id: TypeId, variant: u32) -> &[Field] {
        &self.data(id).expect("only data has fields").variants[variant as usize].fields
    }

    pub fn element(&self, id: TypeId) -> Option<TypeId> {
        match self[id] {
            Type::List(element) => Some(element),
            _ => None,
        }
    }

    /// The types of the values that a value of this type holds. What a closure holds is not known from its type.
    pub fn children(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        let variants = self.data(id).map_or(&[][..], |data| &data.variants);
        variants.iter().flat_map(|variant| &variant.fields).map(|field| field.ty).chain(self.element(id))
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        self.types[id].as_ref().expect("a reserved type is defined before it is read")
    }
}
