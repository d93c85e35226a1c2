//! Drives the passes over one function at a time, callees first and on demand, so that code which folds away is never
//! optimised. A function that is still in hand (in a recursive group) is neither inlined nor specialised.

use crate::reads_first::Calls;
use crate::simplify::{Inlining, simplify};
use crate::specialise::Specialisations;
use crate::summary::{Summaries, Summary};
use crate::{Level, Options, dead, fuse, move_out, reads_first, sink};
use roc_ir::{
    Builder, Callee, Exit, Form, FuncId, Function, IdVec, Origin, Position, Program, Reference, Type, TypeId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Each round can expose more to the next, but rarely after the third.
const MAX_ROUNDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Calls of the folds and sources that fusion knows stay calls, while all else is inlined around them.
    HoldFolds,
    Final,
}

pub(crate) struct Optimiser<'a> {
    pub program: &'a mut Program,
    pub options: Options,
    pub phase: Phase,
    pub summaries: Summaries,
    pub specialisations: Specialisations,
    /// The finished bodies, shared so that one can be read while the program grows.
    finished: IdVec<FuncId, Option<Rc<Function>>>,
    in_hand: FxHashSet<FuncId>,
    /// Functions that are named in one place only, and have not been inlined there yet.
    pub used_once: FxHashSet<FuncId>,
    thunks: FxHashMap<TypeId, FuncId>,
}

impl<'a> Optimiser<'a> {
    pub fn new(program: &'a mut Program, options: Options) -> Self {
        let mut uses = IdVec::filled(0, program.functions.len());
        let mut constants = FxHashSet::default();
        for function in program.functions.values() {
            program.each_reference(function, &mut constants, |reference| uses[program.target(reference)] += 1);
        }
        program.roots.iter().for_each(|root| uses[root.function] += 1);
        let size = program.functions.values().map(|function| function.vars.len()).sum();
        let may_inline = |id| options.inline_only_calls || !matches!(program.functions[id].origin, Origin::User { .. });
        Self {
            used_once: uses.iter().filter(|&(id, &count)| count == 1 && may_inline(id)).map(|(id, _)| id).collect(),
            specialisations: Specialisations::for_program_of(size),
            program,
            options,
            phase: Phase::Final,
            summaries: Summaries::default(),
            finished: IdVec::default(),
            in_hand: FxHashSet::default(),
            thunks: FxHashMap::default(),
        }
    }

    pub fn check(&self, after: &str) {
        if self.options.verify
            && let Err(fault) = roc_ir::verify(self.program, Form::Pure)
        {
            panic!("the IR is broken after {after}: {fault}");
        }
    }

    pub fn improve_all(&mut self, phase: Phase) {
        self.phase = phase;
        let mut pending: Vec<FuncId> = self.program.roots.iter().map(|root| root.function).collect();
        let (mut seen, mut constants) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                self.improve(id);
                let program = &*self.program;
                program.each_reference(&program.functions[id], &mut constants, |next| {
                    pending.push(program.target(next));
                });
            }
        }
    }

    /// The function's finished body, or nothing while it is in hand.
    pub fn improve(&mut self, id: FuncId) -> Option<Rc<Function>> {
        let holds_fold = self.phase == Phase::Final && self.summaries.get(id).is_some_and(|summary| summary.holds_fold);
        if self.in_hand.contains(&id) {
            return None;
        } else if let (Some(body), false) = (self.finished.reach(id), holds_fold) {
            return Some(body.clone());
        }
        self.in_hand.insert(id);
        let mut body = std::mem::take(&mut self.program.functions[id]);
        self.program.functions[id].origin = body.origin;
        if holds_fold {
            fuse::fuse(self, &mut body);
        } else {
            body = self.prepare(id, body);
        }
        let body = self.run_rounds(body);
        self.summaries.set(id, Summary::of(self, id, &body));
        self.program.functions[id] = body.clone();
        self.in_hand.remove(&id);
        Some(self.finished[id].insert(Rc::new(body)).clone())
    }

    /// Splits the body, and orders reads and updates while they are still single calls.
    fn prepare(&mut self, id: FuncId, mut body: Function) -> Function {
        roc_bug::working_on(&body.name);
        body.sort_blocks();
        let (mut body, _) = simplify(self, &body, Inlining::Off);
        let mut callees = Vec::new();
        self.program.each_reference(&body, &mut FxHashSet::default(), |reference| callees.push(reference));
        // At the full level a closure waits to be specialised, which may leave no use of the general one.
        let waits = self.options.level == Level::Full;
        for reference in callees.into_iter().filter(|reference| !(waits && matches!(reference, Reference::Closure(_))))
        {
            self.improve(self.program.target(reference));
        }
        dead::remove(self, &mut body);
        if self.options.in_place {
            let is_users =
                matches!(body.origin, Origin::User { .. } | Origin::Lambda) && !self.specialisations.is_copy(id);
            reads_first::hoist_reads(self, &mut body, if is_users { Calls::OnlyTheUsers } else { Calls::Any });
            if is_users {
                sink::sink(self, &mut body);
            }
        }
        body
    }

    fn run_rounds(&mut self, mut body: Function) -> Function {
        let rounds = if self.options.level == Level::Dev { 2 } else { MAX_ROUNDS };
        for round in 0..=rounds {
            roc_bug::working_on(&body.name);
            // The last round inlines nothing, so that it leaves no join point between a call and its `Return`.
            let (next, changed) = simplify(self, &body, if round < rounds { Inlining::On } else { Inlining::Off });
            body = next;
            dead::remove(self, &mut body);
            if !changed {
                break;
            }
        }
        roc_bug::working_on(&body.name);
        sink::rebuild_at_uses(self.program, &mut body);
        if self.options.in_place {
            reads_first::hoist_reads(self, &mut body, Calls::Any);
        }
        sink::sink(self, &mut body);
        body
    }

    pub fn move_elements_out(&mut self) {
        for id in self.program.reachable() {
            let mut body = std::mem::take(&mut self.program.functions[id]);
            roc_bug::working_on(&body.name);
            move_out::move_out(self, &mut body);
            self.program.functions[id] = body;
        }
    }

    /// A function that calls its first argument, a closure of this type, with the others.
    pub fn thunk(&mut self, closure: TypeId) -> FuncId {
        if let Some(&thunk) = self.thunks.get(&closure) {
            return thunk;
        }
        let Type::Function { params, result } = self.program.types[closure].clone() else {
            panic!("an op's callback has the type of a function");
        };
        let mut builder = Builder::new("callback".into(), Origin::Library, Position::NONE, vec![result]);
        let callee = Callee::Closure(builder.param(Function::ENTRY, closure, None).into());
        let args = params.iter().map(|&ty| builder.param(Function::ENTRY, ty, None).into()).collect();
        let results = builder.call(&[result], callee, args);
        builder.exit(Exit::Return(results));
        let thunk = self.program.functions.push(builder.function);
        self.thunks.insert(closure, thunk);
        thunk
    }
}
