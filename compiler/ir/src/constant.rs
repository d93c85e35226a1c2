//! Values known at compile time. They are static: using one neither allocates nor changes a count that matters.

use crate::{ConstId, FuncId, Id, Name, Operand, Position, TypeId, Types};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Index;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// The bits of an integer, float, `Dec` or `Bool`, with zeros above the width of its type.
    Scalar(u128),
    Str(Name),
    /// A `List U8`.
    Bytes(Arc<[u8]>),
    List(Vec<ConstId>),
    Data {
        variant: u32,
        fields: Vec<ConstId>,
    },
    Closure {
        function: FuncId,
        captures: Vec<ConstId>,
    },
    Site(Position),
}

#[derive(Clone, Debug, Default)]
pub struct Constants(IndexSet<(TypeId, Constant), FxBuildHasher>);

impl Constants {
    pub fn intern(&mut self, ty: TypeId, constant: Constant) -> ConstId {
        ConstId::from_index(self.0.insert_full((ty, constant)).0)
    }

    pub fn type_of(&self, id: ConstId) -> TypeId {
        self.0[id.index()].0
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = ConstId> + use<> {
        (0..self.0.len()).map(ConstId::from_index)
    }

    pub fn scalar(&mut self, ty: TypeId, bits: u128) -> Operand {
        self.intern(ty, Constant::Scalar(bits)).into()
    }

    pub fn bool(&mut self, value: bool) -> Operand {
        self.scalar(Types::BOOL, value.into())
    }

    pub fn u64(&mut self, value: u64) -> Operand {
        self.scalar(Types::U64, value.into())
    }

    pub fn str(&mut self, text: &str) -> Operand {
        self.intern(Types::STR, Constant::Str(text.into())).into()
    }

    pub fn site(&mut self, position: Position) -> Operand {
        self.intern(Types::SITE, Constant::Site(position)).into()
    }

    /// The position of a site that is a constant.
    pub fn position(&self, site: Operand) -> Option<Position> {
        if let Constant::Site(position) = self[site.constant()?] { Some(position) } else { None }
    }

    pub fn unit(&mut self) -> Operand {
        self.intern(Types::UNIT, Constant::Data { variant: 0, fields: Vec::new() }).into()
    }
}

impl Index<ConstId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstId) -> &Constant {
        &self.0[id.index()].1
    }
}

impl Constant {
    /// The constants that this one holds.
    pub fn parts(&self) -> &[ConstId] {
        match self {
            Constant::List(parts)
            | Constant::Data { fields: parts, .. }
            | Constant::Closure { captures: parts, .. } => parts,
            Constant::Scalar(_) | Constant::Str(_) | Constant::Bytes(_) | Constant::Site(_) => &[],
        }
    }
}
