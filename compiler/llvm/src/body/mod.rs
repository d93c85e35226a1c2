//! Writes the body of one routine. Each file here adds the methods for one kind of value or one kind of work.

mod calls;
mod cells;
mod closures;
mod constants;
mod counting;
mod counts;
mod data;
mod foreign;
mod function;
mod globals;
mod host;
mod lists;
mod meter;
mod small_buffers;
mod wide;

pub use calls::Argument;
pub(crate) use foreign::support;
pub use lists::{List, Update};

use crate::code::{Code, Region, Scalar, Scalars, is_undefined};
use crate::convention::Signature;
use crate::flat::Leaf;
use crate::unit::{Routine, Unit};
use inkwell::values::FunctionValue;
use roc_ir::{TypeId, Types};
use std::ops::Deref;

/// A Roc value. See [`crate::flat`].
#[derive(Clone, Debug)]
pub struct Value {
    pub ty: TypeId,
    pub scalars: Scalars,
}

impl Value {
    pub fn new(ty: TypeId, scalars: &[Scalar]) -> Self {
        Self { ty, scalars: scalars.into() }
    }

    /// Of a number, a `Bool`, a site, a closure, a token or boxed data.
    pub fn scalar(&self) -> Scalar {
        debug_assert_eq!(self.scalars.len(), 1, "the value is one scalar");
        self.scalars[0]
    }
}

fn concatenate<'v>(values: impl IntoIterator<Item = &'v Value>) -> Scalars {
    values.into_iter().flat_map(|value| value.scalars.iter().copied()).collect()
}

pub struct Body<'u> {
    code: Code<'u>,
    pub unit: &'u Unit<'u>,
    pub types: &'u Types,
    signature: Signature,
}

impl<'u> Deref for Body<'u> {
    type Target = Code<'u>;

    fn deref(&self) -> &Code<'u> {
        &self.code
    }
}

impl<'u> Body<'u> {
    pub fn new(unit: &'u Unit<'u>, routine: Routine, function: FunctionValue<'static>) -> Self {
        Self {
            code: Code::new(unit.llvm, unit.module, &unit.metadata, function, routine.is_cold(unit)),
            unit,
            types: unit.types,
            signature: routine.signature(unit),
        }
    }

    fn fixed_params<const N: usize>(&self) -> [Scalar; N] {
        self.params()[..].try_into().expect("a routine's body agrees with its signature")
    }

    /// Calls a routine that returns in registers.
    fn run(&self, routine: Routine, args: &[Scalar]) -> Scalars {
        self.call(self.unit.routine(routine), args)
    }

    pub fn size_of(&self, ty: TypeId) -> u32 {
        self.types.layout(ty).size
    }

    /// Deals scalars out to values of these types.
    fn deal(&self, types: impl IntoIterator<Item = TypeId>, mut scalars: &[Scalar]) -> Vec<Value> {
        let mut take = |ty| scalars.split_off(..self.unit.flat.leaves(ty).len()).expect("there are enough scalars");
        types.into_iter().map(|ty| Value::new(ty, take(ty))).collect()
    }

    fn load_leaves(&self, base: Scalar, leaves: impl IntoIterator<Item = Leaf>, region: Region) -> Scalars {
        leaves.into_iter().map(|leaf| self.load(leaf.kind, self.offset(base, leaf.offset), region)).collect()
    }

    fn load_results(&self, base: Scalar, leaves: &[Leaf]) -> Scalars {
        leaves.iter().map(|leaf| self.load_result(leaf.kind, self.offset(base, leaf.offset))).collect()
    }

    fn store_leaves(&self, base: Scalar, leaves: impl IntoIterator<Item = Leaf>, scalars: &[Scalar], region: Region) {
        // What a union's variant does not use may keep whatever it holds.
        for (leaf, &scalar) in leaves.into_iter().zip(scalars).filter(|&(_, &scalar)| !is_undefined(scalar)) {
            self.store(self.offset(base, leaf.offset), scalar, region);
        }
    }

    pub fn load_value(&self, ty: TypeId, address: Scalar, region: Region) -> Value {
        Value { ty, scalars: self.load_leaves(address, self.unit.flat.leaves(ty).iter().copied(), region) }
    }

    pub fn store_value(&self, address: Scalar, value: &Value, region: Region) {
        self.store_leaves(address, self.unit.flat.leaves(value.ty).iter().copied(), &value.scalars, region);
    }
}
