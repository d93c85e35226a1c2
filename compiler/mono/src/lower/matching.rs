//! Pattern matching, as a backtracking automaton in the manner of Augustsson.
//!
//! Neighbouring rows that test the same place share one switch, and whatever fails in it goes on at a join point with
//! the rows after them. No row is ever copied, so the code is linear in the patterns, and a branch with one pattern is
//! dominated by all the tests and reads that it needs, which is what lets a later pass reuse the cells that it takes
//! apart. The price is that a place may be tested again after a failure.

use super::Lowering;
use super::control::Outcomes;
use super::patterns::Row;
use super::places::{Place, Places, Subject};
use crate::emit::{Arrival, Value};
use crate::types::{Head, with_stack};
use roc_can::{Branch, LocalId, Pattern, PatternId};
use roc_ir::BlockId;
use std::collections::BTreeMap;

/// The branches of one `when`, and the paths that have reached each so far.
struct Targets<'b> {
    branches: &'b [Branch],
    /// Open blocks, where the branch's locals are bound and its guard has passed.
    entries: Vec<Vec<BlockId>>,
    /// For a branch with alternatives: its locals, and the paths that bring values for them.
    alternatives: BTreeMap<usize, (Vec<LocalId>, Vec<Arrival>)>,
}

impl Lowering<'_, '_> {
    /// Binds the locals of a pattern that cannot fail.
    pub(super) fn destructure(&mut self, pattern: PatternId, subject: Subject) -> Option<()> {
        if let (Pattern::Bind(local), Subject::Value(value)) = (&self.module.patterns[pattern].kind, &subject) {
            self.bind(*local, *value);
            return Some(());
        }
        self.at_span(self.module.patterns[pattern].span);
        let mut places = Places::new(subject);
        let row = self.row(&mut places, 0, pattern)?;
        for (local, value) in self.bound_values(&mut places, &row)? {
            self.bind(local, value);
        }
        Some(())
    }

    /// For each branch, the open blocks in which it is the first to match.
    pub(super) fn select_branch(&mut self, subject: Subject, branches: &[Branch]) -> Vec<Vec<BlockId>> {
        let mut places = Places::new(subject);
        let mut targets =
            Targets { branches, entries: vec![Vec::new(); branches.len()], alternatives: BTreeMap::new() };
        let mut rows = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            rows.extend(branch.patterns.iter().filter_map(|&pattern| self.row(&mut places, index, pattern)));
            // A guard after alternatives is tested where they meet, and fails to the next branch: that starts afresh.
            let is_last = index + 1 == branches.len();
            if is_last || (branch.patterns.len() > 1 && branch.guard.is_some()) {
                let (rows, mut failures) = (std::mem::take(&mut rows), Vec::new());
                places.on_a_path(|places| self.match_rows(places, &mut targets, rows, is_last, &mut failures));
                self.join_alternatives(&mut targets, &mut failures);
                if is_last || self.emit.merge(failures).is_none() {
                    break;
                }
            }
        }
        targets.entries
    }

    /// Adds to `failures` the open blocks in which no row has matched. If the rows are `exhaustive`, those are never
    /// reached.
    fn match_rows(
        &mut self,
        places: &mut Places,
        targets: &mut Targets,
        rows: Vec<Row>,
        exhaustive: bool,
        failures: &mut Vec<BlockId>,
    ) -> Option<()> {
        let mut rows = rows.into_iter().peekable();
        while let Some(first) = rows.peek() {
            let mut failed = Vec::new();
            if let Some(&(place, _)) = first.tests.last() {
                let mut cases: BTreeMap<u128, Vec<Row>> = BTreeMap::new();
                while let Some(test) = rows.peek().and_then(|row| row.tests.iter().rposition(|test| test.0 == place)) {
                    let mut row = rows.next()?;
                    cases.entry(row.tests.remove(test).1).or_default().push(row);
                }
                let exhaustive = exhaustive && rows.peek().is_none();
                with_stack(|| self.switch(places, targets, place, cases, exhaustive, &mut failed))?;
            } else {
                let row = rows.next()?;
                places.on_a_path(|places| self.enter(places, targets, &row, &mut failed))?;
            }
            if rows.peek().is_none() {
                failures.append(&mut failed);
                return Some(());
            }
            self.emit.merge(failed)?;
        }
        failures.push(self.emit.builder.current);
        Some(())
    }

    fn switch(
        &mut self,
        places: &mut Places,
        targets: &mut Targets,
        place: Place,
        cases: BTreeMap<u128, Vec<Row>>,
        exhaustive: bool,
        failures: &mut Vec<BlockId>,
    ) -> Option<()> {
        let ty = self.emit.cx.typing.unwrapped(places.type_of(place));
        // A test of a union stays even if it must pass, as it tells later passes which cell they hold.
        let is_union = matches!(self.emit.cx.typing.table.head(ty), Head::Union(_));
        let blocks = if exhaustive && cases.len() == 1 && !is_union {
            vec![self.emit.builder.current]
        } else {
            let on = self.read(places, place)?;
            let (blocks, default) = self.emit.switch(on, &cases.keys().copied().collect::<Vec<_>>());
            failures.extend(default);
            blocks
        };
        for (block, rows) in blocks.into_iter().zip(cases.into_values()) {
            self.emit.builder.current = block;
            places.on_a_path(|places| self.match_rows(places, targets, rows, exhaustive, failures));
        }
        Some(())
    }

    fn bound_values(&mut self, places: &mut Places, row: &Row) -> Option<Vec<(LocalId, Value)>> {
        row.bindings
            .iter()
            .map(|&(local, place, ty)| Some((local, Value { ty, ..self.read(places, place)? })))
            .collect()
    }

    /// A row has passed all its tests.
    fn enter(
        &mut self,
        places: &mut Places,
        targets: &mut Targets,
        row: &Row,
        failures: &mut Vec<BlockId>,
    ) -> Option<()> {
        let mut bound = self.bound_values(places, row)?;
        if targets.branches[row.branch].patterns.len() == 1 {
            self.guard(targets, row.branch, bound, failures);
        } else {
            bound.sort_unstable_by_key(|&(local, _)| local);
            let (locals, values) = bound.into_iter().unzip();
            targets.alternatives.entry(row.branch).or_insert((locals, Vec::new())).1.push(self.emit.arrival(values));
        }
        Some(())
    }

    fn join_alternatives(&mut self, targets: &mut Targets, failures: &mut Vec<BlockId>) {
        for (branch, (locals, arrivals)) in std::mem::take(&mut targets.alternatives) {
            let values = self.emit.join(arrivals).expect("a branch is listed when a path arrives");
            self.guard(targets, branch, locals.into_iter().zip(values).collect(), failures);
        }
    }

    fn guard(
        &mut self,
        targets: &mut Targets,
        branch: usize,
        bound: Vec<(LocalId, Value)>,
        failures: &mut Vec<BlockId>,
    ) {
        bound.into_iter().for_each(|(local, value)| self.bind(local, value));
        targets.entries[branch] = match targets.branches[branch].guard {
            None => vec![self.emit.builder.current],
            Some(guard) => {
                let Outcomes { yes, no } = self.condition(guard);
                failures.extend(no);
                yes
            }
        };
    }
}
