//! Unions of an annotation that callers may add tags to, where no conversion could widen them.
//!
//! Such a union gets a *sealed* extension before the body is checked. The body cannot add tags to it. If the body needs
//! the union closed it closes it, and otherwise the extension is generalised like any other variable.

use roc_can::builtin_types::{LIST, NUM, v01::TRY};
use roc_report::Span;
use rustc_hash::FxHashSet;

use super::Checker;
use super::annotation::Signature;
use crate::RowKind;
use crate::store::{Content, Var, Vars};

impl Checker<'_> {
    /// Lets callers pass callbacks that return more tags than the annotation lists, if the body never looks at them.
    /// Where closed unions widen, it is what the callbacks take that may have more.
    pub(super) fn open_callbacks(&mut self, ty: Var, span: Span) -> Var {
        let Content::Function(function) = self.store.content(ty) else { return ty };
        let mut params = self.store.vars(function.params);
        for param in &mut params {
            let Some(callback) = self.store.as_function(*param) else { continue };
            if self.store.rules.closed_unions_widen {
                let given = self.store.vars(callback.params);
                let opened: Vars = given.iter().map(|&ty| self.open_outputs(ty, span)).collect();
                if given.iter().zip(&opened).any(|(&given, &opened)| !self.store.same(given, opened)) {
                    *param = self.store.function(&opened, callback.result, callback.effect);
                }
            } else {
                *param = self.open_outputs(*param, span);
            }
        }
        self.store.function(&params, function.result, function.effect)
    }

    pub(super) fn open_outputs(&mut self, ty: Var, span: Span) -> Var {
        let opened = self.copying(span, |copying| {
            copying.sealing = true;
            copying.widen(ty)
        });
        opened.unwrap_or(ty)
    }

    /// Whether converting the result is not enough: it is an opaque type such as `Parser a [TooShort]`, or a parameter
    /// has a `_` that may turn out to be one of the result's unions.
    pub(super) fn needs_open_outputs(&mut self, signature: &Signature) -> bool {
        let function = self.store.as_function(signature.ty).filter(|_| !signature.holes.is_empty());
        let params = function.map(|function| self.store.vars(function.params)).unwrap_or_default();
        self.store.any_part(&params, |part, _, _| signature.holes.contains(&part))
            || self.gives_opaque(signature.ty)
            || self.store.rules.closed_unions_widen && self.hides_union(signature.ty)
    }

    /// Whether a union lies in the arguments of an opaque type, anywhere in the outputs: `{ seen : Set([A, B]) }`.
    fn hides_union(&mut self, ty: Var) -> bool {
        let (mut pending, mut seen) = (vec![(ty, false)], FxHashSet::default());
        while let Some((ty, is_hidden)) = pending.pop() {
            let (root, content) = self.store.resolve(ty);
            let hides = match content {
                Content::Named { decl: NUM, .. } | Content::Unknown(_) => continue,
                _ if !seen.insert((root, is_hidden)) => continue,
                Content::Function(function) => {
                    pending.push((function.result, is_hidden));
                    continue;
                }
                Content::Row(row) if is_hidden && self.store.flatten(row).kind == RowKind::Union => return true,
                Content::Named { decl, .. } => is_hidden || ![LIST, TRY].contains(&decl),
                _ => is_hidden,
            };
            pending.extend(self.store.children(content).into_iter().map(|part| (part, hides)));
        }
        false
    }

    fn gives_opaque(&mut self, mut ty: Var) -> bool {
        loop {
            ty = match self.store.head(ty) {
                Content::Function(function) => function.result,
                Content::Named { decl: LIST | TRY, args } => self.store.at(args, 0),
                Content::Named { decl, args } => return decl != NUM && !args.is_empty(),
                _ => return false,
            };
        }
    }

    /// Closes the sealed extensions that the body has tied to something outside it, as they cannot be generalised.
    pub(super) fn close_escaped_outputs(&mut self, ty: Var) {
        let (outer, mut escaped) = (self.store.level, Vec::new());
        self.store.any_part(&[ty], |part, _, level| {
            escaped.extend((level <= outer).then_some(part));
            false
        });
        for part in escaped {
            if self.store.is_sealed(part) {
                let nothing = self.store.row(RowKind::Union, Vec::new(), None);
                self.store.link(part, nothing);
            }
        }
    }
}
