//! How Roc 0.1 spells a value: `{ a: Pair(1, True) }`.

use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::builtin_types::STR;
use roc_can::builtin_types::v01::OPTIONAL;
use roc_can::{Name, PROTOCOL};
use roc_registry::Symbol;
use roc_types::{Effect, Lifting, Type};

impl Emitter<'_, '_> {
    pub(super) fn v01_text(&mut self, text: Value, value: Value) {
        let whole = match self.head(value) {
            _ if self.cx.has_to_inspect(value.ty) => self.append_by_method(text, value, PROTOCOL.to_inspect),
            Head::Number(_) => self.append_by_method(text, value, PROTOCOL.to_str),
            Head::Str => {
                let ty = self.cx.typing.table.function(&[Ty::STR, Ty::STR], Ty::STR);
                let quoting = self.cx.derived_item("inspect_str", ty);
                self.call(quoting, &[], &[text, value], Ty::STR)
            }
            Head::List => self.call_builtin(Symbol::INSPECT_APPEND_LIST, &[text, value], Ty::STR),
            Head::Function => self.append_text(text, "<function>"),
            Head::Box => {
                let content = self.op(Symbol::BOX_UNBOX, &[value], self.cx.typing.table.parts(value.ty)[0]);
                self.append_call(text, "Box", &[content])
            }
            Head::Opaque(OPTIONAL) => {
                let present = self.variant(value.ty, Name::new("Ok"));
                return self.for_each_variant(value, |emit, variant| {
                    let content = (Some(variant) == present).then(|| emit.project(value, variant, 0));
                    emit.return_with(|emit| match content {
                        Some(content) => emit.append_inspected(text, content),
                        None => emit.append_text(text, "<missing>"),
                    });
                });
            }
            Head::Opaque(_) | Head::Abstract(_) => {
                match (self.cx.typing.nominal(value.ty), self.cx.typing.payload(value.ty)) {
                    (Some((_, Lifting::Everywhere, _)), Some(ty)) => self.append_inspected(text, Value { ty, ..value }),
                    _ => self.append_text(text, "<opaque>"),
                }
            }
            Head::Record(names) => {
                let fields = self.project_all(value, 0);
                let brackets = if fields.is_empty() { ["{", "", "}"] } else { ["{ ", ", ", " }"] };
                self.append_parts(text, brackets, &fields, |index| format!("{}: ", names[index]))
            }
            Head::Tuple => {
                let elements = self.project_all(value, 0);
                self.append_call(text, "", &elements)
            }
            Head::Union(_) | Head::Bool => {
                return self.for_each_variant(value, |emit, variant| {
                    let (name, payload) = (emit.tag_name(value.ty, variant), emit.project_all(value, variant));
                    emit.return_with(|emit| emit.append_call(text, name, &payload));
                });
            }
        };
        self.ret(whole);
    }

    fn append_by_method(&mut self, text: Value, value: Value, method: Name) -> Value {
        let more = self.call_method(value.ty, method, &[value], Ty::STR);
        self.op(Symbol::STR_CONCAT, &[text, more], Ty::STR)
    }

    fn append_call(&mut self, text: Value, name: &str, parts: &[Value]) -> Value {
        if parts.is_empty() {
            return self.append_text(text, name);
        }
        self.append_parts(text, [&format!("{name}("), ", ", ")"], parts, |_| String::new())
    }
}

impl Specializer<'_> {
    /// Inspecting has no `where` clause, so it can use only a `to_inspect` that suits the type at any arguments.
    fn has_to_inspect(&self, ty: Ty) -> bool {
        let Some(item) = self.own_method(ty, PROTOCOL.to_inspect) else { return false };
        let types = &self.checked.module(item.module).types;
        let (graph, form) = (&types.graph, |ty| &types.graph[types.graph.unalias(ty)]);
        let Type::Function { params, result, effect } = form(types.defs[item.def]) else { return false };
        let is_free = |&ty: &roc_types::Ty| matches!(form(ty), Type::Var(variable) if variable.methods.is_empty());
        let takes_any = match params[..] {
            [only] => match form(only) {
                Type::Named { decl, args, .. } => {
                    Some(*decl) == self.typing.table.head(ty).declaration()
                        && args.iter().all(is_free)
                        && graph.variables(only).len() == args.len()
                }
                _ => is_free(&only),
            },
            _ => false,
        };
        let gives_text = match form(*result) {
            Type::Named { decl, .. } => *decl == STR,
            Type::Var(variable) => variable.methods.iter().all(|method| PROTOCOL.is_for_text(method.name)),
            _ => false,
        };
        takes_any && gives_text && *effect != Effect::Effectful
    }
}
