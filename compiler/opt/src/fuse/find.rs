//! Finds the chains that can be fused.
//!
//! Each part of a chain is read by the next alone, and runs later than it was written: where the sink is. So it must
//! have no effect. If it can fail, every path from it must lead to the sink, with no effect on the way or in the sink.
//! Then only the order of two failures can change. A fold that stops early skips only parts that cannot fail.

use super::copies::Updates;
use super::feed::Fused;
use super::producer::{Addition, producer};
use super::{Chain, Ready, Sink, Source, Stage, fold_call};
use crate::dead::read_counts;
use crate::effects::{Effect, Effects};
use crate::optimiser::Optimiser;
use crate::roles;
use roc_ir::{
    Callee, Constant, Exit, Expr, FuncId, Function, IdVec, Liveness, Operand, Place, Stmt, Type, TypeId, Var,
};
use roc_registry::{Attr, Direction, Role, Stop, UniqType};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The most statements and blocks from a part to its sink.
pub(super) const MAX_SPAN: usize = 400;
/// Each stage is a closure, and `specialise` sees through only so many.
const MAX_STAGES: usize = 24;

pub(super) struct Finder<'a> {
    pub optimiser: &'a Optimiser<'a>,
    pub body: &'a Function,
    pub effects: Effects<'a>,
    pub uses: IdVec<Var, u32>,
    pub liveness: Liveness,
    /// The parameters that belong to a closure, which holds them throughout.
    pub captures: &'a [Var],
    definitions: IdVec<Var, Option<Place>>,
}

/// What a sink asks of the parts that it takes in.
pub(super) struct Terms {
    pub place: Place,
    pub direction: Direction,
    /// The worst that a part may do.
    pub allowed: Effect,
    pub updates: Updates,
}

impl Terms {
    /// Those of a sink that does nothing itself.
    pub fn at(place: Place) -> Self {
        Self { place, direction: Direction::Forwards, allowed: Effect::MayFail, updates: Updates::default() }
    }
}

impl<'a> Finder<'a> {
    pub fn new(optimiser: &'a Optimiser<'a>, id: FuncId, body: &'a Function) -> Self {
        let mut definitions = IdVec::filled(None, body.vars.len());
        for (id, block) in body.blocks.iter() {
            for (index, stmt) in block.stmts.iter().enumerate() {
                stmt.outs.iter().for_each(|&out| definitions[out] = Some((id, index)));
            }
        }
        let liveness = Liveness::of(body, |var| optimiser.program.types.is_counted(body.vars[var].ty));
        let captures = &body.params()[..optimiser.capture_counts.get(&id).copied().unwrap_or(0)];
        let (effects, uses) = (Effects::new(optimiser, body), read_counts(body));
        Self { optimiser, body, effects, uses, liveness, captures, definitions }
    }

    pub fn stmt(&self, (block, index): Place) -> &'a Stmt {
        &self.body.blocks[block].stmts[index]
    }

    pub fn type_of(&self, operand: Operand) -> TypeId {
        self.optimiser.program.type_of(self.body, operand)
    }

    pub fn definition(&self, value: Operand) -> Option<Place> {
        self.definitions[value.var()?]
    }

    /// The definition of a list that is read once, if nothing reads what else that defines.
    fn private_definition(&self, list: Operand) -> Option<Place> {
        let is_private = |&place: &Place| self.stmt(place).outs.iter().map(|&out| self.uses[out]).sum::<u32>() == 1;
        self.definition(list).filter(is_private)
    }

    /// The sinks that can be fused now, and the folds that others wait for.
    pub fn sinks(&self, may_wait: bool) -> (Ready, Vec<Place>) {
        let (mut ready, mut taken) = (Ready::default(), FxHashSet::default());
        let (mut awaited, mut waiting) = (Vec::new(), FxHashSet::default());
        for (id, block) in self.body.blocks.iter().rev() {
            for place in (0..block.stmts.len()).rev().map(|index| (id, index)) {
                let Some((sink, list, terms)) = self.sink(place).filter(|_| !taken.contains(&place)) else { continue };
                if let Some(fold) = self.fold_behind(list).filter(|_| may_wait) {
                    awaited.push(fold);
                    waiting.insert(place);
                } else if let Some(fused) = self.fused(sink, list, terms) {
                    taken.extend(fused.chain.parts.iter().copied());
                    ready.insert(place, fused);
                }
            }
        }
        awaited.sort();
        awaited.dedup();
        awaited.retain(|fold| !waiting.contains(fold));
        (ready, awaited)
    }

    fn sink(&self, place: Place) -> Option<(Sink, Operand, Terms)> {
        let (stmt, mut terms) = (self.stmt(place), Terms::at(place));
        let Some(fold) = fold_call(self.optimiser, stmt) else {
            let length = roles::call_with(Role::Length, stmt).map(|call| (Sink::Length, call));
            let (sink, call) = length.or_else(|| Some((Sink::Collect, roles::call_with(Role::Filter, stmt)?)))?;
            return (self.effects.of(stmt) < Effect::Visible).then_some((sink, call.args[0], terms));
        };
        let Type::Function { result, .. } = self.optimiser.program.types[self.type_of(fold.step)] else { return None };
        // The type of such a fold's errors may be wider than its step's.
        if fold.kind.stop == Stop::AtErr && !stmt.outs.iter().map(|&out| self.body.vars[out].ty).eq([result]) {
            return None;
        }
        let step = self.effects.closures.get(fold.step).map(|(function, _)| function);
        self.add_updated_by(step, &fold.state, fold.list, 0, &mut terms.updates);
        terms.direction = fold.kind.direction;
        if self.effects.of(stmt) == Effect::Visible {
            terms.allowed = Effect::Allocates;
        }
        let list = fold.list;
        Some((Sink::Fold(fold), list, terms))
    }

    fn fused(&self, sink: Sink, list: Operand, terms: Terms) -> Option<Fused> {
        let stmt = self.stmt(terms.place);
        let mut chain = self.chain(list, terms);
        if let Sink::Collect = sink {
            // The filter does better in its list's own buffer, unless that has to grow too.
            chain.stages.push(self.stage(stmt).filter(|_| self.grows(&chain.source))?);
        }
        let may_skip = chain.parts.iter().all(|&part| self.effects.of(self.stmt(part)) <= Effect::Allocates);
        (!chain.parts.is_empty()).then_some(Fused { sink, chain, may_skip })
    }

    /// Whether a source is a producer that starts with no room for its elements.
    fn grows(&self, source: &Source) -> bool {
        let Source::Call(output, args) = source else { return false };
        producer(self.optimiser, *output).is_some_and(|producer| match producer.accumulator {
            Some(index) => args[index].constant().is_some(),
            None => {
                !producer.body.stmts().any(|stmt| roles::call_with(Role::Empty, stmt).is_some())
                    && producer.links.values().any(|link| matches!(link.addition, Addition::Call(_)))
            }
        })
    }

    /// The fold that builds a list, or what some stages make it of.
    fn fold_behind(&self, mut list: Operand) -> Option<Place> {
        for _ in 0..=MAX_STAGES {
            let place = self.private_definition(list)?;
            match &self.stmt(place).expr {
                Expr::Builtin(call) if self.stage(self.stmt(place)).is_some() => list = call.args[0],
                _ => {
                    let starts_empty =
                        fold_call(self.optimiser, self.stmt(place))?.state.iter().any(|&part| self.is_empty(part));
                    return starts_empty.then_some(place);
                }
            }
        }
        None
    }

    /// As much of the making of a list as can be done at the sink.
    pub fn chain(&self, list: Operand, mut terms: Terms) -> Chain {
        let mut chain =
            Chain { source: Source::List(list), stages: Vec::new(), ty: self.type_of(list), parts: Vec::new() };
        while let Source::List(list) = chain.source
            && chain.stages.len() < MAX_STAGES
            && let Some(place) = self.private_definition(list)
        {
            let stmt = self.stmt(place);
            let is_forwards = terms.direction == Direction::Forwards;
            let stage = self.stage(stmt).filter(|stage| is_forwards || stage.role != Role::Map { with_index: true });
            let source = match (&stage, &stmt.expr) {
                (Some(_), Expr::Builtin(call)) => Some(Source::List(call.args[0])),
                _ => self.produced(list).filter(|_| is_forwards),
            };
            let Some(source) = source.filter(|_| self.may_move(place, list, &chain.parts, &mut terms)) else { break };
            chain.source = source;
            chain.stages.extend(stage);
            chain.parts.push(place);
        }
        if matches!(chain.source, Source::List(list) if self.is_empty(list)) {
            chain.source = Source::Empty;
        }
        chain.stages.reverse();
        chain
    }

    fn stage(&self, stmt: &Stmt) -> Option<Stage> {
        let Expr::Builtin(call) = &stmt.expr else { return None };
        let role = call.symbol.role().filter(|role| matches!(role, Role::Map { .. } | Role::Filter))?;
        let input = self.optimiser.program.types.element(self.type_of(call.args[0]))?;
        Some(Stage { role, callback: call.callback.clone()?, input, site: call.site })
    }

    /// The call that gives a list, if that is of a producer which starts from nothing.
    fn produced(&self, list: Operand) -> Option<Source> {
        let stmt = self.stmt(self.definition(list)?);
        let Expr::Call { callee: Callee::Function(function), args } = &stmt.expr else { return None };
        let output = (*function, stmt.outs.iter().position(|&out| list == out.into())?);
        let starts_empty = producer(self.optimiser, output)?.accumulator.is_none_or(|index| self.is_empty(args[index]));
        starts_empty.then(|| Source::Call(output, args.clone()))
    }

    pub fn is_empty(&self, list: Operand) -> bool {
        match list {
            Operand::Const(id) => {
                matches!(&self.optimiser.program.constants[id], Constant::List(all) if all.is_empty())
            }
            _ => self.definition(list).is_some_and(|place| roles::call_with(Role::Empty, self.stmt(place)).is_some()),
        }
    }

    /// Whether nothing else can refer to a list's own buffer.
    pub fn is_new(&self, list: Operand) -> bool {
        self.private_definition(list).is_some_and(|place| match &self.stmt(place).expr {
            Expr::List(_) => true,
            Expr::Builtin(call) => matches!(call.primitive().result, UniqType::List(Attr::Unique, _)),
            _ => self.produced(list).is_some(),
        })
    }

    /// Whether the part that makes `list` can run at the sink, along with the `later` parts.
    fn may_move(&self, part: Place, list: Operand, later: &[Place], terms: &mut Terms) -> bool {
        let Some((passed, always_arrives)) = self.between(part, terms.place) else { return false };
        let mut allowed = if always_arrives { terms.allowed } else { Effect::Allocates };
        for stmt in passed.iter().filter(|place| !later.contains(place)).map(|&place| self.stmt(place)) {
            if self.effects.of(stmt) == Effect::Visible {
                allowed = Effect::Allocates;
            }
            self.add_updated_in(stmt, &mut terms.updates);
        }
        self.effects.of(self.stmt(part)) <= allowed && !self.would_add_copy(self.stmt(part), list, terms)
    }

    /// The statements that may run after one place and before another, and whether every path gets there or crashes.
    fn between(&self, from: Place, to: Place) -> Option<(Vec<Place>, bool)> {
        let (mut passed, mut always_arrives, mut budget) = (Vec::new(), true, MAX_SPAN);
        let mut pending = BTreeSet::from([(from.0, from.1 + 1)]);
        while let Some((id, start)) = pending.pop_first() {
            let block = &self.body.blocks[id];
            let end = if id == to.0 { to.1 } else { block.stmts.len() };
            budget = budget.checked_sub(1 + end - start)?;
            passed.extend((start..end).map(|index| (id, index)));
            if id != to.0 {
                let is_past = id > to.0 && block.exit.successors().next().is_some();
                always_arrives &= !is_past && !matches!(block.exit, Exit::Return(_));
                pending.extend(block.exit.successors().filter(|_| !is_past).map(|next| (next, 0)));
            }
        }
        Some((passed, always_arrives))
    }
}
