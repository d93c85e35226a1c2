//! Derived `Hash.hash`: the index of a union's tag, and then each part in order.

use super::{Derivation, Helper};
use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::{Global, NumberType};
use roc_ir::Constant;
use roc_registry::Symbol;
use roc_types::Type;

pub(super) fn derivation(head: &Head, first_part: Option<&Head>, for_table: bool) -> Option<Derivation> {
    Some(Derivation::Row(match head {
        Head::Number(NumberType::U8) => Symbol::HASH_ADD_U8,
        Head::Number(NumberType::U16) => Symbol::HASH_ADD_U16,
        Head::Number(NumberType::U32) => Symbol::HASH_ADD_U32,
        Head::Number(NumberType::U64) => Symbol::HASH_ADD_U64,
        Head::Number(NumberType::U128) => Symbol::HASH_ADD_U128,
        Head::Number(NumberType::I8) => Symbol::HASH_I8,
        Head::Number(NumberType::I16) => Symbol::HASH_I16,
        Head::Number(NumberType::I32) => Symbol::HASH_I32,
        Head::Number(NumberType::I64) => Symbol::HASH_I64,
        Head::Number(NumberType::I128) => Symbol::HASH_I128,
        Head::Number(NumberType::Dec) => Symbol::HASH_DEC,
        Head::Bool => Symbol::HASH_BOOL,
        Head::Str if for_table => Symbol::HASH_TABLE_STR,
        Head::Str => Symbol::HASH_STR,
        Head::List if for_table && first_part == Some(&Head::Number(NumberType::U8)) => Symbol::HASH_WRITE_BYTES,
        Head::List if for_table => Symbol::HASH_TABLE_LIST,
        Head::List => Symbol::HASH_LIST,
        Head::Record(_) | Head::Tuple | Head::Union(_) => return Some(Derivation::Helper(Helper::Hash)),
        _ => return None,
    }))
}

impl Specializer<'_> {
    /// Whether this is the hasher of `Dict` and `Set`, which reads a string as it is, and a list's length too.
    pub(super) fn is_table_hasher(&self, hasher: Ty) -> bool {
        let row = Global::builtin(Symbol::HASH_TABLE_STR);
        let types = &self.checked.module(row.module).types;
        let Type::Function { result, .. } = types.graph[types.defs[row.def]] else { return false };
        matches!(types.graph[result], Type::Named { decl, .. } if *self.typing.table.head(hasher) == Head::Opaque(decl))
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
