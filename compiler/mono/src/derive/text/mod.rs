//! The text of `Inspect.to_str`, appended straight to a string.
//!
//! `Inspect.#append` is defined in the library by way of a formatter, which costs closures and compile time. That
//! definition is used only for an opaque type with its own `to_inspector`; all other types get generated code,
//! in the spelling of the program's dialect.

mod classic;
mod v01;

use crate::emit::{Emitter, Value};
use crate::types::Ty;
use crate::worklist::Specializer;
use roc_can::Dialect;
use roc_can::builtin_types::INSPECT;
use roc_registry::Symbol;

impl Specializer<'_> {
    /// Whether `Inspect.#append` needs its definition at this type.
    pub fn needs_formatter(&self, append: Ty) -> bool {
        let inspected = self.typing.table.parts(append)[1];
        let implementation = self.implementation(inspected, INSPECT).filter(|_| self.typing.rules.abilities);
        implementation.is_some_and(|implementation| implementation.members.is_some())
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

    /// The value as text in which each string has its quotes and backslashes escaped. See `#appendStr` in stdlib/Inspect.roc.
    pub fn inspected_exactly(&mut self, value: Value) -> Value {
        let mark = self.str("\0");
        let marked = self.append_inspected(mark, value);
        self.call_builtin(Symbol::STR_DROP_PREFIX, &[marked, mark], Ty::STR)
    }

    pub(super) fn derive_text(&mut self, text: Value, value: Value) {
        match self.cx.checked.dialect() {
            Dialect::Classic => self.classic_text(text, value),
            Dialect::V01 => self.v01_text(text, value),
        }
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
