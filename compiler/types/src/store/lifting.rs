//! Nominal types whose backing can be seen: a record or a union may stand for one, and then becomes it.

use roc_can::DeclRef;

use super::unify::{Cause, Clash, Unifier};
use super::{Content, Copying, GENERIC, GROUND, Row, Store, Var, Vars, WRITTEN};

/// What a nominal type wraps, in terms of its quantified parameters.
pub(super) struct Backing {
    params: Vars,
    body: Var,
    /// It has a `to_hash` that is not derived.
    has_own_hash: bool,
}

impl Store {
    pub fn allow_lifting(&mut self, decl: DeclRef, params: Vars, body: Var, has_own_hash: bool) {
        self.backings.insert(decl, Backing { params, body, has_own_hash });
    }

    /// The backing of the type, if it is a nominal one that a row may stand for.
    pub fn backing(&mut self, var: Var) -> Option<(Var, Row)> {
        let Content::Named { decl, args } = self.head(var) else { return None };
        let Backing { params, body, .. } = self.backings.get(&decl)?;
        let (params, body, args) = (params.clone(), *body, self.vars(args));
        let mut copying = Copying::new(self);
        params.iter().zip(args).for_each(|(&param, arg)| copying.substitute(param, arg));
        let backing = copying.copy(body).ok()?;
        let Content::Row(row) = self.head(backing) else { return None };
        Some((backing, self.flatten(row)))
    }

    /// Keeps the row structural. An annotation means the same at every use, whatever one of them has met.
    pub fn mark_written(&mut self, row: Var) {
        self.node(row).facts |= WRITTEN;
    }

    /// Whether the row may yet become a nominal type.
    pub fn is_liftable(&mut self, row: Var) -> bool {
        let root = self.resolve(row).0;
        let node = self.node(root);
        node.level != GROUND && node.level != GENERIC && node.facts & WRITTEN == 0
    }
}

impl Unifier<'_> {
    /// One of the two types is a row, and the other is named.
    pub(super) fn lift(&mut self, actual: Var, expected: Var) -> Result<(), Box<Clash>> {
        let row_is_actual = matches!(self.store.head(actual), Content::Row(_));
        let (structural, nominal) = if row_is_actual { (actual, expected) } else { (expected, actual) };
        let ((root, Content::Row(row)), Some((_, backing))) =
            (self.store.resolve(structural), self.store.backing(nominal))
        else {
            return Err(Clash::new(actual, expected, Cause::Shape));
        };
        let (row, liftable) = (self.store.flatten(row), self.store.is_liftable(root));
        let (named, content) = self.store.resolve(nominal);
        // A row that stays structural has another hash, so a dictionary of the one would not find the other's keys.
        let has_own_hash = matches!(content, Content::Named { decl, .. } if self.store.backings[&decl].has_own_hash);
        if self.in_key && !liftable && has_own_hash {
            return Err(Clash::new(actual, expected, Cause::Shape));
        }
        let before = self.store.node(root).content;
        // It becomes nominal before its parts are compared, which ends the comparison of a row that contains itself.
        if liftable {
            self.store.node(root).content = content;
        }
        self.subsumed |= !liftable;
        let (found, wanted) = if row_is_actual { (&row, &backing) } else { (&backing, &row) };
        let outcome = self.rows((actual, expected), found, wanted, false);
        if outcome.is_err() {
            self.store.node(root).content = before;
        } else if liftable {
            let level = self.store.node(root).level;
            self.store.lower(named, level);
        }
        outcome
    }
}
