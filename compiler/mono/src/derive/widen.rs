//! Conversion of a function's result to a type with more tags.
//!
//! An annotated function builds exactly the unions that it declares, and each caller that wants more tags converts the
//! result. So `List.get` is compiled once for an element type, however many error unions its result flows into.

use super::Helper;
use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use roc_registry::Symbol;

impl Emitter<'_, '_> {
    pub(super) fn derive_widening(&mut self, value: Value, wider: Ty) {
        let value = Value { ty: self.cx.typing.unwrapped(value.ty), ..value };
        let wider = self.cx.typing.unwrapped(wider);
        match self.head(value) {
            Head::Function => self.return_with(|emit| emit.helper_closure(Helper::CallAndWiden, &[value], wider)),
            Head::List => {
                let table = &mut self.cx.typing.table;
                let each = table.function(&[table.parts(value.ty)[0]], table.parts(wider)[0]);
                let each = self.helper_closure(Helper::Widen, &[], each);
                self.return_with(|emit| emit.call_builtin(Symbol::LIST_MAP, &[value, each], wider));
            }
            Head::Record(_) | Head::Tuple | Head::Union(_) | Head::Bool => {
                self.for_each_variant(value, |emit, variant| {
                    let table = &emit.cx.typing.table;
                    let tag = table.tags(value.ty).get(variant as usize);
                    let target = tag.map_or(0, |tag| table.variant(wider, tag.name).expect("widening keeps every tag"));
                    let types = table.fields(wider, target).to_vec();
                    let parts = emit.project_all(value, variant).into_iter().zip(types);
                    let parts: Vec<Value> = parts.map(|(part, ty)| emit.widen(part, ty)).collect();
                    emit.return_with(|emit| emit.construct(wider, target, &parts));
                })
            }
            other => unreachable!("{other:?} cannot be widened to {:?}", self.cx.typing.table.head(wider)),
        }
    }
}
