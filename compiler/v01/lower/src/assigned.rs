//! Which variables may have no value yet. The work is in proportion to the assignments, and not to the variables.

use roc_can::LocalId;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(crate) struct Assignments {
    unassigned: FxHashSet<LocalId>,
    /// The variables that have got their first value on the way here.
    history: Vec<LocalId>,
    /// Control does not get here, so anything may be read.
    is_dead: bool,
}

/// Where a branch began.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    history: usize,
    was_dead: bool,
}

/// What every branch so far has assigned. `None` while control leaves none of them.
#[derive(Default)]
pub(crate) struct Join(Option<FxHashSet<LocalId>>);

impl Assignments {
    pub fn declare(&mut self, variable: LocalId) {
        self.unassigned.insert(variable);
    }

    /// Whether it may have had no value.
    pub fn assign(&mut self, variable: LocalId) -> bool {
        let is_first = self.unassigned.remove(&variable);
        self.history.extend(is_first.then_some(variable));
        is_first && !self.is_dead
    }

    pub fn diverge(&mut self) {
        self.is_dead = true;
    }

    pub fn fork(&self) -> Fork {
        Fork { history: self.history.len(), was_dead: self.is_dead }
    }

    /// Ends a branch, and goes back to where it began.
    pub fn rewind(&mut self, fork: Fork, join: &mut Join) {
        let assigned = self.history.split_off(fork.history);
        self.unassigned.extend(&assigned);
        if !std::mem::replace(&mut self.is_dead, fork.was_dead) {
            let is_common = |variable: &LocalId| join.0.as_ref().is_none_or(|earlier| earlier.contains(variable));
            join.0 = Some(assigned.into_iter().filter(is_common).collect());
        }
    }

    /// Goes on after the branches, one of which has run.
    pub fn join(&mut self, Join(assigned): Join) {
        self.is_dead |= assigned.is_none();
        for variable in assigned.into_iter().flatten() {
            self.assign(variable);
        }
    }
}
