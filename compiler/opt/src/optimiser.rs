//! Drives the passes over one function at a time, callees first and on demand, so that code which folds away is never
//! optimised. A function that is still in hand (in a recursive group) is neither inlined nor specialised.

use crate::fuse::Fusion;
use crate::hand_back::HandingBack;
use crate::limits::{self, Limits, PROMISED};
use crate::passes::{Pass, When};
use crate::specialise::Specialisations;
use crate::steady::SteadyCopies;
use crate::summary::{Summaries, Summary};
use crate::{Optimised, Options};
use roc_ir::{
    Builder, Callee, Exit, Form, FuncId, Function, IdVec, Operand, Origin, Position, Program, Reference, Type, TypeId,
};
use roc_registry::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Calls of folds stay calls, while all else is inlined around them.
    HoldFolds,
    Final,
}

pub(crate) struct Optimiser<'a> {
    pub program: &'a mut Program,
    pub options: Options,
    tuned_limits: Limits,
    under_a_promise: FxHashSet<FuncId>,
    /// The number of functions before any was added.
    written: usize,
    pub outcome: Optimised,
    passes: Rc<[&'static Pass]>,
    pub phase: Phase,
    pub summaries: Summaries,
    pub specialisations: Specialisations,
    pub fusion: Fusion,
    pub steady_copies: SteadyCopies,
    pub handing_back: HandingBack,
    /// The loops that `defer_overflow` and `ranges` fall back on.
    pub careful_loops: FxHashSet<FuncId>,
    /// The loops that `ranges` has taken tests out of.
    pub ranged_loops: FxHashSet<FuncId>,
    /// The finished bodies, shared so that one can be read while the program grows.
    finished: IdVec<FuncId, Option<Rc<Function>>>,
    in_hand: FxHashSet<FuncId>,
    /// The function that the passes are working on.
    pub current: Option<FuncId>,
    /// Functions that are named in one place only, and have not been inlined there yet.
    pub used_once: FxHashSet<FuncId>,
    /// Functions into which a call of unknown code was inlined. Such a call can turn out to be of the function itself.
    pub took_in_unknown: FxHashSet<FuncId>,
    /// How many of its first parameters each function that is made into a closure gets from that.
    pub capture_counts: FxHashMap<FuncId, usize>,
    /// What `unwrap_closures` has made of each function that it was asked about.
    pub wrappers: FxHashMap<FuncId, Option<Rc<Function>>>,
    thunks: FxHashMap<TypeId, FuncId>,
}

impl<'a> Optimiser<'a> {
    pub fn new(program: &'a mut Program, options: Options, tuned_limits: Limits, passes: Vec<&'static Pass>) -> Self {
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
            under_a_promise: limits::under_a_promise(program),
            written: program.functions.len(),
            outcome: Optimised::default(),
            program,
            options,
            tuned_limits,
            passes: passes.into(),
            phase: Phase::Final,
            summaries: Summaries::default(),
            fusion: Fusion::default(),
            steady_copies: SteadyCopies::default(),
            handing_back: HandingBack::default(),
            careful_loops: FxHashSet::default(),
            ranged_loops: FxHashSet::default(),
            finished: IdVec::default(),
            in_hand: FxHashSet::default(),
            current: None,
            took_in_unknown: FxHashSet::default(),
            capture_counts: FxHashMap::default(),
            wrappers: FxHashMap::default(),
            thunks: FxHashMap::default(),
        }
    }

    pub fn run(mut self) -> Optimised {
        self.check("specialisation");
        if self.passes.iter().any(|pass| pass.when == When::Again) {
            self.improve_all(Phase::HoldFolds);
            self.check("inlining");
        }
        self.improve_all(Phase::Final);
        self.check("fusion and inlining");
        let mut settled = self.program.reachable();
        self.summaries.settle_demands(self.program, &settled);
        self.walk(|optimiser, id| optimiser.program.functions[id] = optimiser.visit(id, &[When::Late]));
        self.check("rewriting loops");
        let functions = self.program.reachable();
        // Those passes leave what a function does with its parameters as it was, so only their copies need this.
        settled.sort();
        let added: Vec<FuncId> = functions.iter().copied().filter(|id| settled.binary_search(id).is_err()).collect();
        self.summaries.settle_demands(self.program, &added);
        for id in functions {
            self.program.functions[id] = self.visit(id, &[When::Last]);
        }
        self.check("moving elements out");
        self.outcome
    }

    fn works_under_a_promise(&self) -> bool {
        self.current.is_some_and(|id| self.under_a_promise.contains(&id))
    }

    /// For the function in hand.
    pub fn limits(&self) -> Limits {
        if self.works_under_a_promise() { Limits::UNDER_A_PROMISE } else { self.tuned_limits }
    }

    fn check(&self, after: &str) {
        if self.options.verify
            && let Err(fault) = roc_ir::verify(self.program, Form::Pure)
        {
            panic!("the IR is broken after {after}: {fault}");
        }
    }

    fn improve_all(&mut self, phase: Phase) {
        self.phase = phase;
        self.walk(|optimiser, id| _ = optimiser.improve(id));
    }

    /// Works on the roots, and then on each function that the work so far has left a use of.
    fn walk(&mut self, work: fn(&mut Self, FuncId)) {
        let mut pending: Vec<FuncId> = self.program.roots.iter().map(|root| root.function).collect();
        let (mut seen, mut constants) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                work(self, id);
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
        let body = self.visit(id, &[if holds_fold { When::Again } else { When::First }, When::Each]);
        self.summaries.set(id, Summary::of(self, id, &body));
        self.program.functions[id] = body.clone();
        self.in_hand.remove(&id);
        Some(self.finished[id].insert(Rc::new(body)).clone())
    }

    /// The body that [`Self::improve`] has made of a function, if it will not be visited again before the last passes.
    pub fn final_body(&self, id: FuncId) -> Option<Rc<Function>> {
        let is_final = !self.in_hand.contains(&id) && !self.summaries.get(id)?.holds_fold;
        self.finished.get(id)?.clone().filter(|_| is_final)
    }

    /// Adds a function that a pass has made for one place, where it should be inlined.
    pub fn add_helper(&mut self, function: Function) -> FuncId {
        let id = self.program.functions.push(function);
        self.used_once.insert(id);
        id
    }

    /// Adds a function that stands in for another, and finishes it.
    pub fn add_copy(&mut self, parent: FuncId, function: Function) -> FuncId {
        let copy = self.program.functions.push(function);
        self.specialisations.note_copy(copy, parent);
        self.improve(copy);
        copy
    }

    /// As [`Self::add_copy`], for a loop whose copy is to call itself.
    pub fn add_loop_copy(&mut self, parent: FuncId, mut function: Function) -> FuncId {
        let copy = self.program.functions.next_id();
        let stmts = function.blocks.values_mut().flat_map(|block| &mut block.stmts);
        let callees = stmts.filter_map(|stmt| stmt.expr.function_mut());
        callees.filter(|callee| **callee == parent).for_each(|callee| *callee = copy);
        self.add_copy(parent, function)
    }

    /// Appends a call of a primitive that neither crashes nor copies.
    pub fn op(&mut self, builder: &mut Builder, ty: TypeId, symbol: Symbol, args: &[Operand]) -> Operand {
        builder.builtin(ty, symbol, args.to_vec(), self.program.constants.site(Position::NONE))
    }

    /// Takes a body out of the program, and runs the passes that are due.
    fn visit(&mut self, id: FuncId, due: &[When]) -> Function {
        let mut body = std::mem::take(&mut self.program.functions[id]);
        self.program.functions[id].origin = body.origin;
        // What is made for code under a promise is under it too, whether it is visited at once or later.
        if body.origin == PROMISED || (id.index() >= self.written && self.works_under_a_promise()) {
            self.under_a_promise.insert(id);
        }
        let (outer, first_new) = (self.current.replace(id), self.program.functions.next_id());
        for pass in self.passes.clone().iter().filter(|pass| due.contains(&pass.when)) {
            roc_bug::working_on(&body.name);
            (pass.run)(self, &mut body);
        }
        if self.works_under_a_promise() {
            self.under_a_promise.extend((first_new.0..self.program.functions.next_id().0).map(FuncId));
        }
        self.current = outer;
        body
    }

    /// A closure's function waits to be specialised, which may leave no use of the general one.
    pub fn improve_callees(&mut self, body: &Function) {
        let mut callees = Vec::new();
        self.program.each_reference(body, &mut FxHashSet::default(), |reference| callees.push(reference));
        for reference in callees.into_iter().filter(|reference| !matches!(reference, Reference::Closure(_))) {
            self.improve(self.program.target(reference));
        }
    }

    /// Whether the body in hand is the user's, with nothing inlined into it yet.
    pub fn is_as_the_user_wrote(&self, body: &Function) -> bool {
        matches!(body.origin, Origin::User { .. } | Origin::Lambda)
            && self.current.and_then(|id| self.specialisations.parent_of(id)).is_none()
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
