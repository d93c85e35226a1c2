//! The methods that a variable must have.
//!
//! Their signatures count as parts of the variable, so they are lowered, generalised and copied with it. When
//! unification replaces the variable, they become [`Store::demands`] on what replaced it.

use roc_can::builtin_types::{NUM, STR};
use roc_can::{Name, NumberSet, PROTOCOL};
use roc_report::Span;

use super::{Cause, Content, Store, Unknown, Var, index};
use crate::MethodBound;

#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub bound: MethodBound<Var>,
    /// The use that asks for it.
    pub span: Span,
}

impl Method {
    pub fn called(name: Name, signature: Var, span: Span) -> Method {
        Method { bound: MethodBound { name, signature: Some(signature), fits: NumberSet::ALL, uniform: false }, span }
    }

    pub fn uniform(name: Name, signature: Option<Var>, span: Span) -> Method {
        Method { bound: MethodBound { name, signature, fits: NumberSet::ALL, uniform: true }, span }
    }
}

/// An index into the store's lists of methods. The first is empty, and each other belongs to one variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MethodList(u32);

impl MethodList {
    pub(super) fn position(self) -> usize {
        self.0 as usize
    }
}

impl Store {
    pub fn methods(&self, unknown: Unknown) -> &[Method] {
        &self.method_lists[unknown.methods.position()]
    }

    pub fn methods_mut(&mut self, unknown: Unknown) -> &mut [Method] {
        &mut self.method_lists[unknown.methods.position()]
    }

    pub(super) fn method_list(&mut self, methods: Vec<Method>) -> MethodList {
        if methods.is_empty() {
            return MethodList::default();
        }
        self.method_lists.push(methods);
        MethodList(index(self.method_lists.len() - 1))
    }

    /// Demands the method of whatever the variable stands for.
    pub fn add_method(&mut self, var: Var, method: Method) {
        let (root, Content::Unknown(mut unknown)) = self.resolve(var) else { return };
        let level = self.node(root).level;
        method.bound.signature.into_iter().for_each(|signature| self.lower(signature, level));
        if unknown.methods == MethodList::default() {
            unknown.methods = self.method_list(vec![method]);
            self.node(root).content = Content::Unknown(unknown);
            self.constrained.push(root);
        } else {
            self.method_lists[unknown.methods.position()].push(method);
        }
    }

    /// If the variable is the type of some numerals: the builtin types that take them all.
    pub fn numerals(&self, unknown: Unknown) -> Option<NumberSet> {
        let numeral = self.methods(unknown).iter().find(|method| method.bound.name == PROTOCOL.from_numeral);
        numeral.map(|method| method.bound.fits)
    }

    pub fn is_text(&self, unknown: Unknown) -> bool {
        self.methods(unknown).iter().any(|method| PROTOCOL.is_for_text(method.bound.name))
    }

    /// Refuses a type that plainly cannot be that of the variable's literals. That makes `1 + "a"` a mismatch like any
    /// other, found where it is written, and not a missing method.
    pub(super) fn admit_literals(&mut self, unknown: Unknown, target: Var) -> Result<(), Cause> {
        if unknown.methods == MethodList::default() {
            return Ok(());
        }
        let (numerals, is_text) = (self.numerals(unknown), self.is_text(unknown));
        let fits = match self.head(target) {
            Content::Named { decl: NUM, .. } => match self.as_number(target).zip(numerals) {
                Some((number, fitting)) if !fitting.contains(number) => return Err(Cause::Range(number)),
                _ => !is_text,
            },
            Content::Named { decl: STR, .. } => numerals.is_none(),
            Content::Named { decl, .. } if !decl.module.is_stdlib() => true,
            Content::Unknown(other) if other.name.is_none() => {
                !(is_text && self.numerals(other).is_some() || numerals.is_some() && self.is_text(other))
            }
            Content::Unknown(_) | Content::Error => true,
            _ => numerals.is_none() && !is_text,
        };
        if fits { Ok(()) } else { Err(Cause::Shape) }
    }
}
