//! The text of `Inspect.to_str`, appended straight to a string.
//!
//! `Inspect.#append` is defined in the library by way of a formatter, which costs closures and compile time. That
//! definition is used only for an opaque type with its own `to_inspector`; all other types get the code below.

use crate::emit::{Emitter, Value};
use crate::types::{Shape, Ty};
use crate::worklist::Specializer;
use roc_can::builtin_types::INSPECT;
use roc_registry::Symbol;

impl Specializer<'_> {
    /// Whether `Inspect.#append` needs its definition at this type.
    pub fn needs_formatter(&self, append: Ty) -> bool {
        let inspected = self.typing.table.parts(append)[1];
        self.implementation(inspected, INSPECT).is_some_and(|implementation| implementation.members.is_some())
    }
}

impl Emitter<'_, '_> {
    pub fn append_text(&mut self, text: Value, more: &str) -> Value {
        let more = self.str(more);
        self.op(Symbol::STR_CONCAT, &[text, more], Ty::STR)
    }

    pub fn append_inspected(&mut self, text: Value, value: Value) -> Value {
        self.call_builtin(Symbol::INSPECT_APPEND, &[text, value], Ty::STR)
    }

    pub(super) fn derive_text(&mut self, text: Value, value: Value) {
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
    pub(super) fn inspected_payload(&mut self, value: Value) -> Option<(String, Value)> {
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

    fn append_parts(
        &mut self,
        mut text: Value,
        [opener, separator, closer]: [&str; 3],
        parts: &[Value],
        label: impl Fn(usize) -> String,
    ) -> Value {
        if parts.is_empty() {
            return self.append_text(text, &[opener, closer].concat());
        }
        for (index, &part) in parts.iter().enumerate() {
            let before = if index == 0 { opener } else { separator };
            text = self.append_text(text, &[before, &label(index)].concat());
            text = self.append_inspected(text, part);
        }
        self.append_text(text, closer)
    }
}
