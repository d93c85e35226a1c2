//! Derived `==`.

use super::{Derivation, Helper};
use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_ir::{BlockId, Expr};
use roc_registry::{NumberKind, Symbol};

pub(super) fn derivation(head: &Head) -> Derivation {
    match head {
        Head::Number(_) => Derivation::Row(Symbol::NUM_IS_EQ),
        Head::Str => Derivation::Row(Symbol::STR_IS_EQ),
        Head::List => Derivation::Row(Symbol::LIST_IS_EQ),
        _ => Derivation::Helper(Helper::Equal),
    }
}

impl Specializer<'_> {
    /// The op that stands for a row which compares a list's elements, if those are equal exactly when their bits are.
    /// Later stages cannot tell: an opaque type with its own equality has the layout of what it wraps.
    pub fn comparing_bits(&self, row: Symbol, wanted: Ty) -> Option<Symbol> {
        let op = match row {
            Symbol::LIST_HAS_AT => Symbol::LIST_HAS_BITS_AT,
            Symbol::LIST_INDEX_OF => Symbol::LIST_INDEX_OF_BITS,
            _ => return None,
        };
        let table = &self.typing.table;
        let element = *table.parts(table.parts(wanted)[0]).first()?;
        matches!(table.head(element), Head::Number(number) if number.kind() != NumberKind::Float).then_some(op)
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_equality(&mut self, left: Value, right: Value) {
        let mut differences = Vec::new();
        match self.head(left) {
            Head::Bool => {
                let otherwise = self.require(left);
                self.ret(right);
                self.builder.current = otherwise;
                return self.return_with(|emit| emit.op(Symbol::BOOL_NOT, &[right], Ty::BOOL));
            }
            Head::Box => {
                let content = self.cx.typing.table.parts(left.ty)[0];
                let contents = [left, right].map(|side| self.op(Symbol::BOX_UNBOX, &[side], content));
                return self.return_with(|emit| emit.call_builtin(Symbol::BOOL_IS_EQ, &contents, Ty::BOOL));
            }
            Head::Union(tags) if tags.len() > 1 => {
                let variants = [left, right].map(|side| self.push(Ty::U64, Expr::VariantOf(side.operand)));
                let same_variant = self.op(Symbol::NUM_IS_EQ, &variants, Ty::BOOL);
                if self.cx.typing.table.parts(left.ty).is_empty() {
                    return self.ret(same_variant);
                }
                differences.push(self.require(same_variant));
            }
            Head::Union(_) | Head::Record(_) | Head::Tuple => {}
            other => unreachable!("{other:?} has no derived equality"),
        }
        self.for_each_variant(left, |emit, variant| emit.compare_fields(left, right, variant, &mut differences));
        if self.merge(differences).is_some() {
            self.return_with(|emit| emit.bool(false));
        }
    }

    /// The last comparison is a tail call. Fields of the data's own type come last, so that comparing long chains takes
    /// constant stack wherever their link is.
    fn compare_fields(&mut self, left: Value, right: Value, variant: u32, differences: &mut Vec<BlockId>) {
        let types = self.cx.typing.table.fields(left.ty, variant).to_vec();
        let mut order: Vec<u32> = (0..types.len() as u32).collect();
        order.sort_by_cached_key(|&field| self.cx.typing.unwrapped(types[field as usize]) == left.ty);
        let mut equal = self.bool(true);
        for (position, field) in order.into_iter().enumerate() {
            if position > 0 {
                differences.push(self.require(equal));
            }
            let sides = [left, right].map(|side| self.project(side, variant, field));
            equal = self.call_builtin(Symbol::BOOL_IS_EQ, &sides, Ty::BOOL);
        }
        self.ret(equal);
    }
}
