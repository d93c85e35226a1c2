//! Letting a closed union stand where one with more tags is expected. The specialiser converts it.
//!
//! This reaches the union itself, the unions in its payloads, and those in a `Try`.

use roc_can::builtin_types::v01::TRY;
use roc_can::{Expr, ExprId};
use roc_report::Span;

use super::{Checker, Context, Expected};
use crate::RowKind;
use crate::store::{Content, Row, Tail, Unknown, Var};

/// Below this depth the types have to be equal, which ends the comparison of a union that contains itself.
const MAX_DEPTH: usize = 8;

impl Checker<'_> {
    pub(super) fn require_or_widen(&mut self, actual: Var, expected: Expected, span: Span) {
        if expected.widens && self.includes(actual, expected) {
            self.meet_methods();
        } else {
            self.require(actual, expected, span);
        }
    }

    /// Checks the error that a `?` returns. If the function's errors are inferred, and the rest of the body may yet
    /// close or wrap this one, it waits: making the two equal now would rule that out.
    pub(super) fn forward_error(&mut self, error: ExprId, expected: Expected) {
        let is_inferred = expected.widens && matches!(expected.context, Context::Forwarded { annotation: None });
        if !is_inferred || !matches!(self.world.module.exprs[error].kind, Expr::Local(_)) {
            return self.check(error, expected);
        }
        let (actual, span) = (self.infer(error), self.world.span(error));
        let is_union = self.store.as_structural_row(actual, RowKind::Union).is_some();
        if self.is_blank(actual) || is_union && self.frame.tries_a_name {
            self.frame.forwarded.push((actual, expected, span));
        } else {
            self.require_or_widen(actual, expected, span);
        }
    }

    pub(super) fn join_forwarded_errors(&mut self) {
        for (actual, expected, span) in std::mem::take(&mut self.frame.forwarded) {
            // An error that is also wrapped cannot be the whole union: `[Wrapped(e), ..e]`.
            if self.is_in_payload(actual, expected.ty) {
                match self.store.as_structural_row(actual, RowKind::Union) {
                    Some(union) => self.store.close(&union),
                    None if self.ends_in(expected.ty, actual) => continue,
                    None => {}
                }
            }
            self.require_or_widen(actual, expected, span);
        }
    }

    fn is_in_payload(&mut self, ty: Var, union: Var) -> bool {
        let Some(union) = self.store.as_structural_row(union, RowKind::Union) else { return false };
        let payloads: Vec<Var> = union.entries.iter().flat_map(|tag| self.store.vars(tag.parts)).collect();
        let root = self.store.resolve(ty).0;
        self.store.any_part(&payloads, |part, _, _| part == root)
    }

    /// Whether the value can be converted to the expected type, which gains the tags that it lacks if it may grow.
    fn includes(&mut self, actual: Var, expected: Expected) -> bool {
        // What `?` forwards leaves the function's errors open to others.
        let starts_union = matches!(expected.context, Context::Forwarded { .. });
        self.include(actual, expected.ty, starts_union, MAX_DEPTH)
    }

    fn include(&mut self, actual: Var, expected: Var, starts_union: bool, depth: usize) -> bool {
        if self.store.same(actual, expected) {
            return true;
        }
        match (self.store.head(actual), self.store.head(expected)) {
            _ if depth == 0 => {}
            (Content::Named { decl: TRY, args }, Content::Named { decl: TRY, args: wanted }) => {
                let mut pairs = self.store.vars(args).into_iter().zip(self.store.vars(wanted));
                return pairs.all(|(arg, wanted)| self.include(arg, wanted, false, depth - 1));
            }
            (Content::Unknown(Unknown { name: Some(_), .. }), Content::Row(_)) => {
                let root = self.store.resolve(actual).0;
                if self.ends_in(expected, root) {
                    return true;
                }
            }
            (Content::Row(row), _) if starts_union || !self.is_blank(expected) => {
                let union = self.store.flatten(row);
                if union.kind == RowKind::Union && self.is_fixed(&union) {
                    return self.include_union(&union, expected, depth);
                }
            }
            _ => {}
        }
        self.store.unify(actual, expected).is_ok()
    }

    /// Whether the union cannot take further tags by unification.
    fn is_fixed(&mut self, union: &Row) -> bool {
        match self.store.tail(union) {
            Tail::Flexible(rest) if self.store.is_sealed(rest) => self.store.close(union),
            Tail::Flexible(_) | Tail::Error => return false,
            Tail::Closed | Tail::Rigid(_) => {}
        }
        true
    }

    fn include_union(&mut self, union: &Row, expected: Var, depth: usize) -> bool {
        let tags_fit = union.entries.iter().all(|tag| {
            let wanted = self.store.demand_entry(expected, RowKind::Union, tag.label, tag.parts.len());
            wanted.is_some_and(|wanted| {
                let mut pairs = self.store.vars(tag.parts).into_iter().zip(wanted);
                pairs.all(|(part, wanted)| self.include(part, wanted, false, depth - 1))
            })
        });
        tags_fit
            && match self.store.tail(union) {
                Tail::Rigid(rest) => self.ends_in(expected, rest),
                _ => true,
            }
    }

    /// Whether the type is a union that this variable of an annotation extends, or can be made to.
    fn ends_in(&mut self, ty: Var, rest: Var) -> bool {
        let extension = self.store.as_structural_row(ty, RowKind::Union).and_then(|union| union.extension);
        extension.is_some_and(|extension| self.store.unify(rest, extension).is_ok())
    }
}
