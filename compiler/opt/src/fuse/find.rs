//! Finds the chains that can be fused.
//!
//! The whole chain must lie in one block. Its parts have no effect, and only the order of their calls changes. If the
//! fold can stop early, or it or anything after a part has an effect, that part must also be unable to fail, so that
//! nobody can tell when it ran, or whether.
//!
//! A part lets go of its list and its captures when it is done, but the fused loop holds them to the end. So a part
//! stays apart if they could share a buffer with anything that is updated after it, unless they are kept anyway.

use super::{Chain, Source, Stage, held_call, result_of};
use crate::buffers::Buffers;
use crate::dead::read_counts;
use crate::effects::{Effect, Effects};
use crate::optimiser::Optimiser;
use roc_ir::{BlockId, Demand, Expr, FuncId, Function, IdVec, Liveness, Operand, Place, Stmt, TypeId, Var};
use roc_registry::{Attr, Direction, Role, Stop, UniqType};

/// The most statements from the start of a chain to its fold.
const MAX_SPAN: usize = 200;

/// Each chain with the place of its fold.
pub(super) fn chains(optimiser: &Optimiser, body: &Function) -> Vec<(Place, Chain)> {
    let uses = read_counts(body);
    let mut is_new = IdVec::filled(false, body.vars.len());
    for stmt in body.stmts().filter(|stmt| makes_new_list(optimiser, stmt)) {
        is_new[stmt.outs[0]] = uses[stmt.outs[0]] == 1;
    }
    let liveness = Liveness::of(body, |var| optimiser.program.types.is_counted(body.vars[var].ty));
    let finder = Finder { optimiser, body, effects: Effects::new(optimiser, body), uses, is_new, liveness };
    let places = body.blocks.iter().flat_map(|(id, block)| (0..block.stmts.len()).map(move |index| (id, index)));
    places.filter_map(|(id, index)| Some(((id, index), finder.chain(id, index)?))).collect()
}

fn makes_new_list(optimiser: &Optimiser, stmt: &Stmt) -> bool {
    match &stmt.expr {
        Expr::List(_) => true,
        Expr::Builtin(call) => matches!(call.primitive().result, UniqType::List(Attr::Unique, _)),
        _ => held_call(optimiser.program, stmt).is_some_and(|call| call.role == Role::Generate),
    }
}

struct Finder<'a> {
    optimiser: &'a Optimiser<'a>,
    body: &'a Function,
    effects: Effects<'a>,
    uses: IdVec<Var, u32>,
    /// The lists whose own buffer nothing else can refer to.
    is_new: IdVec<Var, bool>,
    liveness: Liveness,
}

impl Finder<'_> {
    fn chain(&self, block: BlockId, end: usize) -> Option<Chain> {
        let (program, stmts) = (&*self.optimiser.program, &self.body.blocks[block].stmts);
        let fold = held_call(program, &stmts[end])?;
        let Role::Fold(kind) = fold.role else { return None };
        let results = stmts[end].outs.iter().map(|&out| self.body.vars[out].ty).collect();
        let mut chain =
            Chain { source: Source::List(fold.first), stages: Vec::new(), fold, kind, results, producers: Vec::new() };
        if kind.stop == Stop::AtErr && chain.results != [result_of(program, self.body, chain.fold.step)] {
            return None;
        }
        let mut updated = Buffers::default();
        let step = self.effects.closures.get(chain.fold.step).map(|(function, _)| function);
        self.add_updated_by(step, &chain.fold.state, chain.fold.first, 0, &mut updated);
        let mut allowed = if kind.stop == Stop::Never { Effect::MayFail } else { Effect::Allocates };
        for (index, stmt) in stmts[..=end].iter().enumerate().rev().take(MAX_SPAN) {
            let Source::List(Operand::Var(list)) = chain.source else { break };
            let effect = self.effects.of(stmt);
            if !stmt.outs.contains(&list) {
                allowed = if effect == Effect::Visible { Effect::Allocates } else { allowed };
                if index < end {
                    self.optimiser.summaries.each_updated(&stmt.expr, |var| self.add(var.into(), &mut updated));
                }
                continue;
            }
            let fits =
                effect <= allowed && self.uses[list] == 1 && !self.would_add_copy(stmt, (block, end), &mut updated);
            if !fits || !self.extend(&mut chain, stmt) {
                break;
            }
            chain.producers.push(index);
        }
        chain.stages.reverse();
        (!chain.producers.is_empty()).then_some(chain)
    }

    /// Adds what a part's own function updates, and tells whether the part holds any of all that.
    fn would_add_copy(&self, part: &Stmt, fold: Place, updated: &mut Buffers) -> bool {
        if let Expr::Builtin(call) = &part.expr
            && let (Some(Role::Map { with_index }), Some(callback)) = (call.symbol.role(), &call.callback)
        {
            self.add_updated_by(Some(callback.function), &[], call.args[0], with_index.into(), updated);
        }
        let mut held = Buffers::default();
        if !updated.is_empty() {
            part.each_var(|var| self.add_unless(var, |var| self.outlives(var, fold), &mut held));
        }
        held.overlaps(updated)
    }

    /// Whether something holds a value until the fold is over, fused or not.
    fn outlives(&self, var: Var, (block, fold): Place) -> bool {
        let captures = self.optimiser.current.and_then(|id| self.optimiser.capture_counts.get(&id));
        let block = &self.body.blocks[block];
        let mut is_kept = captures.is_some_and(|&count| self.body.params()[..count].contains(&var))
            || block.exit.successors().any(|next| self.liveness.is_live(next, var));
        block.stmts[fold + 1..].iter().take(MAX_SPAN).for_each(|stmt| stmt.each_var(|read| is_kept |= read == var));
        block.exit.each_operand(|operand| is_kept |= operand.var() == Some(var));
        is_kept
    }

    /// Adds what a function may update, whose parameters end in `state`, an element of `list`, and `extra` more.
    fn add_updated_by(
        &self,
        function: Option<FuncId>,
        state: &[Operand],
        list: Operand,
        extra: usize,
        updated: &mut Buffers,
    ) {
        let types = &self.optimiser.program.types;
        let summary = function.and_then(|function| self.optimiser.summaries.get(function));
        let mut backwards = summary.map(|summary| summary.demands.iter().rev().skip(extra));
        let mut is_updated = || backwards.as_mut().is_none_or(|demands| demands.next() == Some(&Demand::Updated));
        let element: Vec<TypeId> = types.element(self.type_of(list)).into_iter().collect();
        types.split(&element).into_iter().rev().filter(|_| is_updated()).for_each(|part| updated.add(types, part));
        state.iter().rev().filter(|_| is_updated()).for_each(|&part| self.add(part, updated));
    }

    /// Adds the buffers that a value may share with another.
    fn add(&self, value: Operand, buffers: &mut Buffers) {
        value.var().into_iter().for_each(|var| self.add_unless(var, |_| false, buffers));
    }

    fn add_unless(&self, value: Var, is_ignored: impl Fn(Var) -> bool, buffers: &mut Buffers) {
        let types = &self.optimiser.program.types;
        let mut pending = vec![value];
        // Closures that hold closures can share them, so the walk is bounded.
        for _ in 0..MAX_SPAN {
            let Some(var) = pending.pop() else { break };
            let ty = self.body.vars[var].ty;
            match self.effects.closures.get(var.into()) {
                _ if is_ignored(var) => {}
                Some((_, captures)) => pending.extend(captures.iter().filter_map(|capture| capture.var())),
                None => buffers.add(types, types.element(ty).filter(|_| self.is_new[var]).unwrap_or(ty)),
            }
        }
        pending.into_iter().for_each(|var| buffers.add(types, self.body.vars[var].ty));
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.optimiser.program.type_of(self.body, operand)
    }

    /// Adds the statement that makes the chain's list to its front, if that can be fused.
    fn extend(&self, chain: &mut Chain, stmt: &Stmt) -> bool {
        let program = &*self.optimiser.program;
        let is_forwards = chain.kind.direction == Direction::Forwards;
        if let Some(generator) = held_call(program, stmt) {
            let fits = generator.role == Role::Generate && is_forwards;
            if fits {
                chain.source = Source::Generator(generator);
            }
            return fits;
        }
        let Expr::Builtin(call) = &stmt.expr else { return false };
        let (Some(callback), Some(element)) = (&call.callback, program.types.element(self.body.vars[stmt.outs[0]].ty))
        else {
            return false;
        };
        let needs_index = chain.stages.iter().any(|stage| matches!(stage, Stage::MapWithIndex(..)));
        chain.stages.push(match call.symbol.role() {
            Some(Role::Map { with_index: false }) => Stage::Map(callback.clone(), element),
            Some(Role::Map { with_index: true }) if is_forwards => Stage::MapWithIndex(callback.clone(), element),
            Some(Role::Filter) if !needs_index => Stage::Filter(callback.clone()),
            _ => return false,
        });
        chain.source = Source::List(call.args[0]);
        true
    }
}
