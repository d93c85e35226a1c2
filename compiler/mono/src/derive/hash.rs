//! Derived `Hash.hash`: the index of a union's tag, and then each part in order.

use super::{Derivation, Helper};
use crate::emit::{Emitter, Value};
use crate::types::{Shape, Ty};
use crate::worklist::Specializer;
use roc_can::{ModuleId, NumberType};
use roc_ir::Constant;
use roc_registry::Symbol;

pub(super) fn derivation(shape: &Shape, for_table: bool) -> Option<Derivation> {
    Some(Derivation::Row(match shape {
        Shape::Number(NumberType::U8) => Symbol::HASH_ADD_U8,
        Shape::Number(NumberType::U16) => Symbol::HASH_ADD_U16,
        Shape::Number(NumberType::U32) => Symbol::HASH_ADD_U32,
        Shape::Number(NumberType::U64) => Symbol::HASH_ADD_U64,
        Shape::Number(NumberType::U128) => Symbol::HASH_ADD_U128,
        Shape::Number(NumberType::I8) => Symbol::HASH_I8,
        Shape::Number(NumberType::I16) => Symbol::HASH_I16,
        Shape::Number(NumberType::I32) => Symbol::HASH_I32,
        Shape::Number(NumberType::I64) => Symbol::HASH_I64,
        Shape::Number(NumberType::I128) => Symbol::HASH_I128,
        Shape::Number(NumberType::Dec) => Symbol::HASH_DEC,
        Shape::Bool => Symbol::HASH_BOOL,
        Shape::Str if for_table => Symbol::HASH_TABLE_STR,
        Shape::Str => Symbol::HASH_STR,
        Shape::List if for_table => Symbol::HASH_TABLE_LIST,
        Shape::List => Symbol::HASH_LIST,
        Shape::Record(_) | Shape::Tuple | Shape::Union(_) => return Some(Derivation::Helper(Helper::Hash)),
        _ => return None,
    }))
}

impl Specializer<'_> {
    /// Whether this is the hasher of `Dict` and `Set`, which reads a string as it is, and a list's length too.
    pub(super) fn is_table_hasher(&self, hasher: Ty) -> bool {
        matches!(self.typing.table.shape(hasher), Shape::Opaque(opaque) if opaque.module == ModuleId::STDLIB)
            && self.opaque_name(hasher).is_some_and(|name| name.as_str() == "TableHasher")
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_hash(&mut self, hasher: Value, data: Value) {
        let index_type = match self.cx.typing.table.tags(data.ty).len() {
            0 | 1 => None,
            2..=0x100 => Some(NumberType::U8),
            0x101..=0x1_0000 => Some(NumberType::U16),
            _ => Some(NumberType::U32),
        };
        self.for_each_variant(data, |emit, variant| {
            let index = index_type.map(|number| emit.constant(Ty::number(number), Constant::Scalar(variant.into())));
            let parts = index.into_iter().chain(emit.project_all(data, variant));
            let fed = parts.fold(hasher, |fed, part| emit.call_builtin(Symbol::HASH_HASH, &[fed, part], hasher.ty));
            emit.ret(fed);
        });
    }
}
