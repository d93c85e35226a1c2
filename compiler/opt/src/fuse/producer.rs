//! Finds the *producers*: the functions that build a list from front to back, and never look at it.
//!
//! The list so far is either the *accumulator*, a parameter, or one that the function starts. On each path it passes
//! from one *link* to the next, each of which adds to its end, and the last link returns it. So whatever is added is in
//! the result, once and in order, and a fold can take it there and then.

use super::find::{Finder, Terms};
use super::{Chain, Output};
use crate::effects::Effect;
use crate::optimiser::Optimiser;
use roc_ir::{BlockId, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Place, Stmt, Var};
use roc_registry::Role;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A fold's step may be inlined at each link that adds something.
const MAX_ADDITIONS: usize = 6;

pub(super) struct Producer {
    pub body: Rc<Function>,
    /// The index of that parameter.
    pub accumulator: Option<usize>,
    pub links: FxHashMap<Place, Link>,
}

pub(super) struct Link {
    /// Which of its operands is the list so far.
    pub operand: usize,
    /// How that is made, if this is the first link of its path.
    pub start: Option<Chain>,
    pub addition: Addition,
    /// What the list so far is called afterwards.
    pub next: Option<Var>,
}

pub(super) enum Addition {
    /// It only passes the list on.
    Nothing,
    One(Operand),
    All(Chain),
    /// What a producer adds to its accumulator.
    Call(Output),
}

pub(super) fn producer(optimiser: &Optimiser, output: Output) -> Option<Rc<Producer>> {
    let known = &optimiser.fusion.producers;
    if let Some(found) = known.borrow().get(&output) {
        return found.clone();
    }
    let body = optimiser.final_body(output.0)?;
    let ty = body.results[output.1];
    if optimiser.program.types.element(ty).is_none()
        || optimiser.summaries.get(output.0)?.size > optimiser.limits().only_call
    {
        return None;
    }
    // A recursion that comes back to it, other than through its accumulator, finds no producer.
    known.borrow_mut().insert(output, None);
    let finder = Finder::new(optimiser, output.0, &body);
    if is_failing_loop_of_the_user(&finder, output.0) {
        return None;
    }
    let candidates = (0..body.params().len()).filter(|&index| body.vars[body.params()[index]].ty == ty);
    let found = [None].into_iter().chain(candidates.map(Some)).find_map(|accumulator| {
        let links = Tracer::trace(&finder, output, accumulator)?;
        Some(Rc::new(Producer { body: body.clone(), accumulator, links }))
    });
    known.borrow_mut().insert(output, found.clone());
    found
}

/// A crash in a loop that the user wrote comes before any crash in a later fold, so the two are not interleaved.
fn is_failing_loop_of_the_user(finder: &Finder, id: FuncId) -> bool {
    let (body, is_own_call) = (finder.body, |stmt: &Stmt| stmt.expr.function() == Some(id));
    matches!(body.origin, Origin::User { .. } | Origin::Lambda)
        && body.stmts().any(is_own_call)
        && (body.stmts().any(|stmt| !is_own_call(stmt) && finder.effects.of(stmt) >= Effect::MayFail)
            || body.blocks.values().any(|block| matches!(block.exit, Exit::Crash { .. })))
}

struct Tracer<'a> {
    finder: &'a Finder<'a>,
    output: Output,
    accumulator: Option<usize>,
    links: FxHashMap<Place, Link>,
    /// How many links read each list.
    reads: FxHashMap<Var, u32>,
}

impl<'a> Tracer<'a> {
    fn trace(finder: &'a Finder<'a>, output: Output, accumulator: Option<usize>) -> Option<FxHashMap<Place, Link>> {
        let mut tracer =
            Tracer { finder, output, accumulator, links: FxHashMap::default(), reads: FxHashMap::default() };
        finder.body.blocks.ids().rev().try_for_each(|block| tracer.find_links(block))?;
        tracer.follow_paths()?;
        let adds = |link: &&Link| link.start.is_some() || !matches!(link.addition, Addition::Nothing);
        (tracer.links.values().filter(adds).count() <= MAX_ADDITIONS).then_some(tracer.links)
    }

    /// Goes backwards, from the lists that later links read to the statements that make them.
    fn find_links(&mut self, id: BlockId) -> Option<()> {
        let (finder, block) = (self.finder, &self.finder.body.blocks[id]);
        let exit = (id, block.stmts.len());
        match &block.exit {
            Exit::Return(values) => self.link(exit, values, self.output.1, Addition::Nothing, None),
            Exit::Jump(target, args) => {
                let params = finder.body.blocks[*target].params.iter().enumerate();
                match params.filter(|(_, param)| self.reads.contains_key(param)).collect::<Vec<_>>()[..] {
                    [] => {}
                    [(index, &param)] => self.link(exit, args, index, Addition::Nothing, Some(param)),
                    _ => return None,
                }
            }
            _ => {}
        }
        for (index, stmt) in block.stmts.iter().enumerate().rev() {
            let Some(result) = stmt.outs.iter().position(|out| self.reads.contains_key(out)) else { continue };
            let (place, next) = ((id, index), Some(stmt.outs[result]));
            match &stmt.expr {
                Expr::Builtin(call) => {
                    let addition = match call.symbol.role() {
                        Some(Role::Append) => Addition::One(call.args[1]),
                        Some(Role::Concat) => Addition::All(finder.chain(call.args[1], Terms::at(place))),
                        Some(Role::Reserve) => Addition::Nothing,
                        _ => continue,
                    };
                    self.link(place, &call.args, 0, addition, next);
                }
                &Expr::Call { callee: Callee::Function(callee), ref args } => {
                    let output = (callee, result);
                    let accumulator = match output == self.output {
                        true => Some(self.accumulator?),
                        false => producer(finder.optimiser, output).and_then(|producer| producer.accumulator),
                    };
                    accumulator
                        .into_iter()
                        .for_each(|index| self.link(place, args, index, Addition::Call(output), next));
                }
                _ => {}
            }
        }
        Some(())
    }

    fn link(&mut self, place: Place, operands: &[Operand], operand: usize, addition: Addition, next: Option<Var>) {
        operands[operand].var().into_iter().for_each(|list| *self.reads.entry(list).or_default() += 1);
        self.links.insert(place, Link { operand, start: None, addition, next });
    }

    /// Goes forwards, to check that each link takes the list that the one before it left, and that nothing else does.
    fn follow_paths(&mut self) -> Option<()> {
        let (finder, body) = (self.finder, self.finder.body);
        let mut at_start = IdVec::<BlockId, Option<Option<Var>>>::filled(None, body.blocks.len());
        at_start[Function::ENTRY] = Some(self.accumulator.map(|index| body.params()[index]));
        for (id, block) in body.blocks.iter() {
            let mut so_far = at_start[id]?;
            for index in 0..=block.stmts.len() {
                let Some(link) = self.links.get_mut(&(id, index)) else { continue };
                let mut operands = Vec::new();
                match block.stmts.get(index) {
                    Some(stmt) => stmt.expr.each_operand(|&operand| operands.push(operand)),
                    None => block.exit.each_operand(|&operand| operands.push(operand)),
                }
                let list = operands[link.operand];
                let is_sound = match so_far {
                    Some(var) => list == var.into() && self.reads[&var] == finder.uses[var],
                    None => list.var().is_none() || finder.is_empty(list) || finder.is_new(list),
                };
                if !is_sound {
                    return None;
                }
                link.start = so_far.is_none().then(|| finder.chain(list, Terms::at((id, index))));
                so_far = link.next;
            }
            if block.exit.successors().any(|next| *at_start[next].get_or_insert(so_far) != so_far) {
                return None;
            }
        }
        Some(())
    }
}
