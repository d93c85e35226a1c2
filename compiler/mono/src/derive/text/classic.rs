//! How classic Roc spells a value: `{a: (Pair 1 Bool.true)}`.

use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use roc_can::builtin_types::INSPECT;
use roc_registry::Symbol;

impl Emitter<'_, '_> {
    pub(super) fn classic_text(&mut self, text: Value, value: Value) {
        let whole = match self.head(value) {
            Head::Number(_) => {
                let digits = self.call_builtin(Symbol::NUM_TO_STR, &[value], Ty::STR);
                self.op(Symbol::STR_CONCAT, &[text, digits], Ty::STR)
            }
            Head::Bool => {
                let otherwise = self.require(value);
                self.return_with(|emit| emit.append_text(text, "Bool.true"));
                self.builder.current = otherwise;
                self.append_text(text, "Bool.false")
            }
            Head::Str => self.call_builtin(Symbol::INSPECT_APPEND_STR, &[text, value], Ty::STR),
            Head::List => self.call_builtin(Symbol::INSPECT_APPEND_LIST, &[text, value], Ty::STR),
            Head::Function => self.append_text(text, "<function>"),
            Head::Box | Head::Opaque(_) | Head::Abstract(_) => match self.inspected_payload(value) {
                Some((name, payload)) => self.append_tag(text, &name, &[payload]),
                None => self.append_text(text, "<opaque>"),
            },
            Head::Record(names) => {
                let fields = self.project_all(value, 0);
                self.append_parts(text, ["{", ", ", "}"], &fields, |index| format!("{}: ", names[index]))
            }
            Head::Tuple => {
                let elements = self.project_all(value, 0);
                self.append_parts(text, ["(", ", ", ")"], &elements, |_| String::new())
            }
            Head::Union(_) => {
                return self.for_each_variant(value, |emit, variant| {
                    let (name, payload) = (emit.tag_name(value.ty, variant), emit.project_all(value, variant));
                    emit.return_with(|emit| emit.append_tag(text, name, &payload));
                });
            }
        };
        self.ret(whole);
    }

    /// An opaque type that derives `Inspect` is shown as a tag: this gives its name and its payload.
    pub(in crate::derive) fn inspected_payload(&mut self, value: Value) -> Option<(String, Value)> {
        self.cx.implementation(value.ty, INSPECT)?;
        let (name, ty) = (self.cx.opaque_name(value.ty)?, self.cx.typing.payload(value.ty)?);
        Some((format!("@{name}"), Value { ty, ..value }))
    }

    fn append_tag(&mut self, text: Value, name: &str, payload: &[Value]) -> Value {
        if payload.is_empty() {
            return self.append_text(text, name);
        }
        self.append_parts(text, [&format!("({name} "), " ", ")"], payload, |_| String::new())
    }
}
