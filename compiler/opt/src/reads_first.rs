//! Moves the reads of a value above the update that would otherwise have to copy it for them.
//!
//! Only reads that cannot fail move, with whatever computes their other operands. A read may come from a branch that
//! would not have run, unless it allocates. Reads move only if that leaves the update as the last use.
//!
//! ```text
//! ys = List.append(xs, 0)          before = List.len(xs)
//! before = List.len(xs)            ys = List.append(xs, 0)
//! return ys, before                return ys, before
//! ```

use crate::effects::{Effect, Effects};
use crate::optimiser::Optimiser;
use roc_ir::{BlockId, Dominators, Expr, Function, IdVec, Liveness, Place, Stmt, Var};
use roc_registry::Failure;
use rustc_hash::FxHashMap;

/// The most statements that move above one update.
const MAX_MOVED: usize = 32;
const MAX_BLOCKS_SEARCHED: usize = 128;

/// Whose calls a body makes. The library's helpers rely on tests that their callers have made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Calls {
    OnlyTheUsers,
    Any,
}

pub(crate) fn hoist_reads(optimiser: &Optimiser, body: &mut Function, calls: Calls) {
    let moves = Planner::new(optimiser, body, calls).map(Planner::plan).unwrap_or_default();
    if moves.is_empty() {
        return;
    }
    let mut placed = IdVec::<BlockId, Vec<((usize, bool), Stmt)>>::filled(Vec::new(), body.blocks.len());
    for id in body.blocks.ids() {
        for (index, stmt) in std::mem::take(&mut body.blocks[id].stmts).into_iter().enumerate() {
            let (block, before) = moves.get(&(id, index)).copied().unwrap_or((id, index));
            placed[block].push(((before, (block, before) == (id, index)), stmt));
        }
    }
    for (block, mut stmts) in body.blocks.values_mut().zip(placed.into_values()) {
        stmts.sort_by_key(|&(key, _)| key);
        block.stmts = stmts.into_iter().map(|(_, stmt)| stmt).collect();
    }
}

struct Planner<'a> {
    optimiser: &'a Optimiser<'a>,
    body: &'a Function,
    calls: Calls,
    effects: Effects<'a>,
    dominators: Dominators,
    liveness: Liveness,
    /// A block's parameter has no entry of its own, but its block in `homes`.
    definitions: FxHashMap<Var, Place>,
    homes: IdVec<Var, BlockId>,
    reads: IdVec<Var, Vec<Place>>,
    updates: Vec<(Place, Var)>,
    /// Each statement that moves, with the place that it goes before.
    moves: FxHashMap<Place, Place>,
}

/// The statements that move for one update.
struct Step {
    update: Place,
    /// They go before this.
    target: Place,
    moved: Vec<Place>,
}

impl<'a> Planner<'a> {
    /// Returns nothing if every update is the last use anyway.
    fn new(optimiser: &'a Optimiser, body: &'a Function, calls: Calls) -> Option<Self> {
        let is_counted = |var: Var| optimiser.program.types.is_counted(body.vars[var].ty);
        let mut reads = IdVec::filled(Vec::new(), body.vars.len());
        let mut homes = IdVec::filled(Function::ENTRY, body.vars.len());
        let mut updates = Vec::new();
        for (id, block) in body.blocks.iter() {
            block.defined().for_each(|var| homes[var] = id);
            let mut read = |var: Var, index| reads[var].extend(is_counted(var).then_some((id, index)));
            for (index, stmt) in block.stmts.iter().enumerate() {
                stmt.each_var(|var| read(var, index));
                optimiser.summaries.each_updated(&stmt.expr, |var| updates.push(((id, index), var)));
            }
            block.exit.each_operand(|operand| operand.var().into_iter().for_each(|var| read(var, usize::MAX)));
        }
        updates.retain(|&(place, var)| reads[var].last().is_some_and(|&last| last > place));
        if updates.is_empty() {
            return None;
        }
        let places = body.blocks.iter().flat_map(|(id, block)| {
            block
                .stmts
                .iter()
                .enumerate()
                .flat_map(move |(index, stmt)| stmt.outs.iter().map(move |&out| (out, (id, index))))
        });
        Some(Self {
            optimiser,
            body,
            calls,
            effects: Effects::new(optimiser, body),
            dominators: Dominators::of(body),
            liveness: Liveness::of(body, is_counted),
            definitions: places.collect(),
            homes,
            reads,
            updates,
            moves: FxHashMap::default(),
        })
    }

    fn plan(mut self) -> FxHashMap<Place, Place> {
        for (update, old) in std::mem::take(&mut self.updates) {
            let Some(reads) = self.reads_after(update, old) else { continue };
            // Reads that follow a branch with the update in it go before that branch.
            let block = reads.iter().fold(update.0, |block, read| self.dominators.common(block, read.0));
            let target = if block == update.0 { update } else { (block, self.body.blocks[block].stmts.len()) };
            let mut step = Step { update, target, moved: Vec::new() };
            if !self.moves.contains_key(&update)
                && reads.into_iter().all(|read| self.gather(read, Some(old), &mut step))
            {
                self.moves.extend(step.moved.into_iter().map(|read| (read, target)));
            }
        }
        self.moves
    }

    /// The reads of a variable that can follow a statement, unless there are too many, or they are too far away.
    fn reads_after(&self, update: Place, var: Var) -> Option<Vec<Place>> {
        let (reads, mut found) = (&self.reads[var], Vec::new());
        for (searched, from) in (1..).zip(self.liveness.stretches_after(self.body, update, var)) {
            let later = reads[reads.partition_point(|&read| read < from)..].iter();
            found.extend(later.take_while(|read| read.0 == from.0).take(MAX_MOVED + 1));
            if searched == MAX_BLOCKS_SEARCHED || found.len() > MAX_MOVED {
                return None;
            }
        }
        Some(found)
    }

    /// Adds a statement and what it needs to those that move. Returns whether all of them can.
    fn gather(&self, place: Place, old: Option<Var>, step: &mut Step) -> bool {
        let target = step.target;
        if let Some(&earlier) = self.moves.get(&place) {
            return self.dominators.dominates(earlier.0, target.0) && earlier <= target;
        }
        let Some(stmt) = self.body.blocks[place.0].stmts.get(place.1) else { return false };
        if step.moved.contains(&place) {
            return true;
        } else if place == step.update || step.moved.len() == MAX_MOVED || !self.is_read(stmt, place.0 == target.0, old)
        {
            return false;
        }
        step.moved.push(place);
        let mut ready = true;
        stmt.each_var(|var| {
            ready = ready
                && match self.definitions.get(&var) {
                    Some(&definition) if definition >= target => self.gather(definition, None, step),
                    _ => self.homes[var] <= target.0,
                };
        });
        ready
    }

    /// Whether a statement may run early, and lets go of `old` when it is done.
    fn is_read(&self, stmt: &Stmt, same_block: bool, old: Option<Var>) -> bool {
        let needs_its_guard = match &stmt.expr {
            Expr::Project { of, .. } => {
                let program = &*self.optimiser.program;
                program.types.data(program.type_of(self.body, *of)).is_some_and(|data| data.variants.len() > 1)
            }
            Expr::Builtin(call) => call.primitive().failure == Failure::Guarded || call.callback.is_some(),
            Expr::Call { .. } => self.calls == Calls::Any,
            _ => false,
        };
        let keeps_old = old.is_some_and(|old| {
            matches!(stmt.expr, Expr::Construct { .. } | Expr::Closure { .. } | Expr::List(_))
                || stmt.outs.iter().any(|&out| self.body.vars[out].ty == self.body.vars[old].ty)
        });
        // An update that moved up could pass a read of what it updates, and would then copy.
        let mut may_copy = false;
        self.optimiser
            .summaries
            .each_updated(&stmt.expr, |var| may_copy |= Some(var) != old && self.reads[var].len() > 1);
        let allowed = if same_block { Effect::Allocates } else { Effect::Total };
        (same_block || !needs_its_guard) && !keeps_old && !may_copy && self.effects.of(stmt) <= allowed
    }
}
