//! The end of waiting: before a definition is generalised, each variable with methods that its type does not reach is
//! decided, since no use could decide it later.
//!
//! The type of a string becomes `Str`, and that of a number the first of [`CANDIDATES`] that has its methods. A record or
//! a union that has not become nominal gets the derived methods. Deciding one may decide others, so this goes in rounds.
//!
//! ```text
//! Str.inspect(2 + 3)          Dec has `plus`
//! 2.pow(10).is_even()         Dec's `pow` gives a Dec, which has no `is_even`, so the 2 is an I64
//! ```

use roc_can::NumberType::{self, *};
use roc_can::{NumberDecls, PROTOCOL};
use rustc_hash::FxHashSet;

use super::Checker;
use super::methods::{Refusal, Unmet};
use crate::explain;
use crate::store::{Content, Method, TOP, Unknown, Var};

const CANDIDATES: [NumberType; 13] = [Dec, I64, U64, I128, U128, I32, U32, I16, U16, I8, U8, F64, F32];

/// How much was waiting when a definition began.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    variables: usize,
    rows: usize,
    errors: usize,
}

impl Checker<'_> {
    pub(super) fn mark(&self) -> Mark {
        Mark { variables: self.store.constrained.len(), rows: self.waiting_rows.len(), errors: self.errors }
    }

    /// Decides what has been waiting since the mark, is deeper than `outer`, and cannot be reached from `types`.
    pub(super) fn settle(&mut self, since: Mark, types: &[Var], outer: u32) {
        loop {
            self.meet_methods();
            if self.retry_rows(since, outer) {
                continue;
            }
            let undecided = self.undecided(since, types, outer);
            let literals: Vec<(Var, Unknown)> =
                undecided.iter().copied().filter(|&(_, it)| self.is_literal(it)).collect();
            let called: Vec<_> = literals.iter().copied().filter(|&(_, it)| self.has_calls(it)).collect();
            if !called.is_empty() {
                self.leaders(&called).into_iter().for_each(|var| self.default_in_function(var, types));
            } else if !self.derive_for_rows(since, outer) {
                if literals.is_empty() {
                    return self.abandon(&undecided, since);
                }
                literals.into_iter().for_each(|(var, _)| self.default(var));
            }
        }
    }

    /// Leaves all that has been waiting since the mark for the end of the module, so that any use there can decide it.
    pub(super) fn leave_to_module(&mut self, since: Mark) {
        self.meet_methods();
        let rows = self.waiting_rows[since.rows..]
            .iter()
            .flat_map(|&(row, method)| method.bound.signature.into_iter().chain([row]));
        let waiting: Vec<Var> = self.store.constrained[since.variables..].iter().copied().chain(rows).collect();
        waiting.into_iter().for_each(|var| self.store.lower(var, TOP));
    }

    /// Meets the demands on rows that have become nominal, and tells whether there were any.
    fn retry_rows(&mut self, since: Mark, outer: u32) -> bool {
        let before = self.store.demands.len();
        for (row, method) in self.waiting_rows.split_off(since.rows) {
            if !matches!(self.store.head(row), Content::Row(_)) {
                self.store.demands.push((row, method));
                continue;
            }
            if self.store.level_of(row) <= outer {
                method.bound.signature.into_iter().for_each(|signature| self.store.lower(signature, outer));
            }
            self.waiting_rows.push((row, method));
        }
        self.store.demands.len() > before
    }

    /// Decides that the waiting rows stay structural, and tells whether there were any.
    fn derive_for_rows(&mut self, since: Mark, outer: u32) -> bool {
        let mut decided = false;
        for (row, method) in self.waiting_rows.split_off(since.rows) {
            if self.store.level_of(row) <= outer {
                self.waiting_rows.push((row, method));
            } else {
                let root = self.store.resolve(row).0;
                self.store.mark_written(root);
                self.store.demands.push((row, method));
                decided = true;
            }
        }
        decided
    }

    /// The variables to decide, oldest first.
    fn undecided(&mut self, since: Mark, types: &[Var], outer: u32) -> Vec<(Var, Unknown)> {
        let (mut deep, mut seen) = (Vec::new(), FxHashSet::default());
        for var in self.store.constrained.split_off(since.variables) {
            if let (root, Content::Unknown(unknown)) = self.store.resolve(var)
                && self.store.is_flexible(root)
                && seen.insert(root)
            {
                self.store.constrained.push(root);
                deep.extend((self.store.level_of(root) > outer).then_some((root, unknown)));
            }
        }
        if !deep.is_empty() {
            self.store.any_part(types, |part, _, _| {
                seen.remove(&part);
                false
            });
            deep.retain(|(root, _)| seen.contains(root));
        }
        deep
    }

    fn is_literal(&self, unknown: Unknown) -> bool {
        self.store.methods(unknown).iter().any(|method| PROTOCOL.is_for_literal(method.bound.name))
    }

    /// Whether deciding the variable may decide others.
    fn has_calls(&self, unknown: Unknown) -> bool {
        self.store.methods(unknown).iter().any(|method| !method.bound.uniform)
    }

    /// Those that no method of another mentions, or else the first. In `1.shl_wrap(k)` the 1 leads, as it decides `k`.
    fn leaders(&mut self, called: &[(Var, Unknown)]) -> Vec<Var> {
        let mut led = FxHashSet::default();
        for &(var, unknown) in called {
            let (mut pending, mut seen) = (self.store.children(Content::Unknown(unknown)), FxHashSet::default());
            while let Some(part) = pending.pop() {
                match self.store.resolve(part) {
                    (root, Content::Unknown(_)) => led.extend((root != var).then_some(root)),
                    (root, content) if seen.insert(root) => pending.extend(self.store.children(content)),
                    _ => {}
                }
            }
        }
        let leaders: Vec<Var> = called.iter().map(|&(var, _)| var).filter(|var| !led.contains(var)).collect();
        if leaders.is_empty() { vec![called[0].0] } else { leaders }
    }

    /// Warns if the default also decides a parameter of one of `functions`, which would otherwise be generic.
    fn default_in_function(&mut self, var: Var, functions: &[Var]) {
        let Content::Unknown(unknown) = self.store.head(var) else { return };
        let span =
            self.store.methods(unknown).iter().find(|it| PROTOCOL.is_for_literal(it.bound.name)).map(|it| it.span);
        let function = if let &[only] = functions { self.store.as_function(only) } else { None };
        let mut open = function.map(|function| self.store.vars(function.params)).unwrap_or_default();
        open.retain(|param| self.store.is_flexible(*param));
        let errors = self.errors;
        self.default(var);
        if let (Some(span), Some(number), true) = (span, self.store.as_number(var), errors == self.errors)
            && open.into_iter().any(|param| self.store.as_number(param) == Some(number))
        {
            self.report(explain::narrowed_by_default(number, span));
        }
    }

    fn default(&mut self, var: Var) {
        let (root, Content::Unknown(unknown)) = self.store.resolve(var) else { return };
        if !self.store.is_flexible(root) {
            return;
        }
        if self.store.is_text(unknown) {
            self.store.link(root, self.store.common.str);
            return self.meet_methods();
        }
        let suited =
            if self.has_calls(unknown) { CANDIDATES.into_iter().find(|&it| self.suits(root, it)) } else { None };
        let reported = self.diagnostics.len();
        self.store.link(root, self.store.common.number(suited.unwrap_or(Dec)));
        self.meet_methods();
        if suited.is_none() {
            self.diagnostics[reported..].iter_mut().for_each(explain::note_default);
        }
    }

    /// Whether all that follows from the choice holds. It is tried on a copy.
    fn suits(&mut self, var: Var, number: NumberType) -> bool {
        let Content::Unknown(unknown) = self.store.head(var) else { return false };
        let methods = self.store.methods(unknown);
        if methods
            .iter()
            .any(|it| !it.bound.fits.contains(number) || self.item(number.marker(), it.bound.name).is_none())
        {
            return false;
        }
        let (since, span, compared) = (self.mark(), methods[0].span, std::mem::take(&mut self.compared));
        let codecs = std::mem::take(&mut self.codecs);
        let copy = self.copying(span, |copying| {
            copying.trial = true;
            copying.copy(var)
        });
        self.store.link(copy.unwrap_or(self.store.common.error), self.store.common.number(number));
        let mut holds = true;
        while let (true, Some((receiver, method))) = (holds, self.store.demands.pop()) {
            holds = self.meet(receiver, method).is_ok();
        }
        self.store.demands.clear();
        (self.compared, self.codecs) = (compared, codecs);
        // A definition that was checked on the way may have left something to the module.
        let variables = self.store.constrained.split_off(since.variables);
        let kept: Vec<Var> = variables.into_iter().filter(|&var| self.store.level_of(var) <= TOP).collect();
        self.store.constrained.extend(kept);
        let rows = self.waiting_rows.split_off(since.rows);
        let kept: Vec<_> = rows.into_iter().filter(|&(row, _)| self.store.level_of(row) <= TOP).collect();
        self.waiting_rows.extend(kept);
        holds
    }

    /// Nothing will ever decide these. That is harmless for a method that has to be given a value of the type, as there
    /// is none. For one that is to make such a value, there is no telling which type's it should be.
    fn abandon(&mut self, undecided: &[(Var, Unknown)], since: Mark) {
        for &(var, unknown) in undecided {
            let methods = self.store.methods(unknown).to_vec();
            let Some(method) = methods.into_iter().find(|&method| self.makes_receiver(var, method)) else { continue };
            if method.bound.name == PROTOCOL.encoder_for && self.store.is_flexible(var) {
                self.store.link(var, self.store.common.unit);
                self.meet_methods();
            } else if self.errors == since.errors {
                self.report_unmet(Unmet { receiver: var, method, reason: Refusal::Missing });
            }
        }
    }

    fn makes_receiver(&mut self, receiver: Var, method: Method) -> bool {
        method.bound.signature.is_some_and(|signature| !self.has_parameter(signature, receiver))
    }

    pub(super) fn has_parameter(&mut self, function: Var, wanted: Var) -> bool {
        let params = self.store.as_function(function).map(|function| self.store.vars(function.params));
        params.unwrap_or_default().into_iter().any(|param| self.store.same(param, wanted))
    }
}
