//! Letting a closed union stand where one with more tags is expected. The specialiser converts it.
//!
//! This reaches the union itself, the unions in its payloads, and those in a `Try`.

use roc_can::builtin_types::v01::TRY;

use super::{Checker, Context, Expected};
use crate::RowKind;
use crate::store::{Content, Row, Tail, Unknown, Var};

/// Below this depth the types have to be equal, which ends the comparison of a union that contains itself.
const MAX_DEPTH: usize = 8;

impl Checker<'_> {
    /// Whether the value can be converted to the expected type, which gains the tags that it lacks if it may grow.
    pub(super) fn includes(&mut self, actual: Var, expected: Expected) -> bool {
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
