//! How classic Roc spells a value: `{a: (Pair 1 Bool.true)}`.

use crate::emit::{Emitter, Value};
use crate::types::{Shape, Ty};
use roc_can::builtin_types::INSPECT;
use roc_registry::Symbol;

impl Emitter<'_, '_> {
    pub(super) fn classic_text(&mut self, text: Value, value: Value) {
        let whole = match self.shape(value) {
            Shape::Number(_) => {
                let digits = self.call_builtin(Symbol::NUM_TO_STR, &[value], Ty::STR);
                self.op(Symbol::STR_CONCAT, &[text, digits], Ty::STR)
            }
            Shape::Bool => {
                let otherwise = self.require(value);
                self.return_with(|emit| emit.append_text(text, "Bool.true"));
                self.builder.current = otherwise;
                self.append_text(text, "Bool.false")
            }
            Shape::Str => self.call_builtin(Symbol::INSPECT_APPEND_STR, &[text, value], Ty::STR),
            Shape::List => self.call_builtin(Symbol::INSPECT_APPEND_LIST, &[text, value], Ty::STR),
            Shape::Function => self.append_text(text, "<function>"),
            Shape::Box | Shape::Opaque(_) | Shape::Abstract(_) => match self.inspected_payload(value) {
                Some((name, payload)) => self.append_tag(text, &name, &[payload]),
                None => self.append_text(text, "<opaque>"),
            },
            Shape::Record(names) => {
                let fields = self.project_all(value, 0);
                self.append_parts(text, ["{", ", ", "}"], &fields, |index| format!("{}: ", names[index]))
            }
            Shape::Tuple => {
                let elements = self.project_all(value, 0);
                self.append_parts(text, ["(", ", ", ")"], &elements, |_| String::new())
            }
            Shape::Union(_) => {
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
