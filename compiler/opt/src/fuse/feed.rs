//! Applies the rules: writes the code that feeds the elements of a chain to a step.
//!
//! Every sink becomes a fold that runs to the end. One that can stop has its step's answer for a state, and a step that
//! does nothing once that says so. Its loops then look at the state, and return early if they may.

use super::producer::producer;
use super::rewrite::copy_for;
use super::{Chain, FoldCall, Output, Ready, Sink, Source, steps};
use crate::optimiser::Optimiser;
use roc_ir::{Block, Builder, Callee, Expr, FuncId, Function, Operand, Place, Position, Stmt, Type, TypeId};
use roc_registry::{Direction, Role, Stop, Symbol};
use rustc_hash::FxHashSet;

/// The room that a collected list starts with.
const FIRST_CAPACITY: u64 = 4;

/// A sink with what it takes in.
pub(super) struct Fused {
    pub sink: Sink,
    pub chain: Chain,
    /// Nobody can tell if the chain is not run to its end.
    pub may_skip: bool,
}

/// What a loop needs to know of a fold, its step aside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub state: TypeId,
    pub early_exit: Option<EarlyExit>,
}

/// The state tells that the fold is over by holding any other variant than `going_on`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EarlyExit {
    pub going_on: u32,
    /// How many times the union has been paired with an index.
    pub depth: u32,
}

/// Rewrites a body, block by block.
pub(super) struct Feeder<'a, 'p> {
    pub optimiser: &'a mut Optimiser<'p>,
    pub builder: Builder,
}

pub(super) fn replace_sinks(optimiser: &mut Optimiser, body: &mut Function, mut ready: Ready) {
    let parts: FxHashSet<Place> = ready.values().flat_map(|fused| fused.chain.parts.iter().copied()).collect();
    let mut feeder = Feeder::new(optimiser, std::mem::take(body));
    for id in feeder.builder.function.blocks.ids() {
        feeder.builder.current = id;
        for (index, stmt) in std::mem::take(&mut feeder.block().stmts).into_iter().enumerate() {
            match ready.remove(&(id, index)) {
                Some(fused) => feeder.sink(&fused, &stmt),
                None if parts.contains(&(id, index)) => {}
                None => feeder.block().stmts.push(stmt),
            }
        }
    }
    *body = feeder.builder.function;
}

impl<'a, 'p> Feeder<'a, 'p> {
    pub fn new(optimiser: &'a mut Optimiser<'p>, function: Function) -> Self {
        Self { optimiser, builder: Builder { function, current: Function::ENTRY, at: Position::NONE } }
    }

    pub fn block(&mut self) -> &mut Block {
        &mut self.builder.function.blocks[self.builder.current]
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.optimiser.program.type_of(&self.builder.function, operand)
    }

    fn element_of(&self, list: TypeId) -> TypeId {
        self.optimiser.program.types.element(list).expect("a chain makes a list")
    }

    fn sink(&mut self, fused: &Fused, stmt: &Stmt) {
        self.builder.at = stmt.at;
        let (chain, element) = (&fused.chain, self.element_of(fused.chain.ty));
        let constants = &mut self.optimiser.program.constants;
        let (first, step) = match &fused.sink {
            Sink::Fold(fold) => return self.fold(fold, fused, stmt),
            Sink::Length => (constants.u64(0), steps::counting(self.optimiser, element)),
            Sink::Collect => {
                let (capacity, nowhere) = (constants.u64(FIRST_CAPACITY), constants.site(Position::NONE));
                let empty = self.builder.builtin(chain.ty, Symbol::LIST_WITH_CAPACITY, vec![capacity], nowhere);
                (empty, steps::appending(self.optimiser, chain.ty))
            }
        };
        let shape = Shape { state: self.type_of(first), early_exit: None };
        let step = self.closure(step, Vec::new(), shape, element);
        let last = self.feed(chain, Direction::Forwards, shape, first, step);
        self.finish(last, Stop::Never, stmt);
    }

    fn fold(&mut self, fold: &FoldCall, fused: &Fused, stmt: &Stmt) {
        let types = &self.optimiser.program.types;
        let Type::Function { params, result } = types[self.type_of(fold.step)].clone() else {
            panic!("the step of a fold is a function");
        };
        let mut state = self.builder.assemble(types, params[0], &mut fold.state.iter().copied());
        let (mut shape, mut step) = (Shape { state: result, early_exit: None }, fold.step);
        if let Some(going_on) = steps::going_on(types, result, fold.kind.stop) {
            shape.early_exit = fused.may_skip.then_some(EarlyExit { going_on, depth: 0 });
            state = self.builder.construct(result, going_on, vec![state]);
            let guarded = steps::while_going_on(self.optimiser, self.type_of(step), result, going_on, params[1]);
            step = self.closure(guarded, vec![step], shape, params[1]);
        }
        let last = self.feed(&fused.chain, fold.kind.direction, shape, state, step);
        self.finish(last, fold.kind.stop, stmt);
    }

    /// Defines the sink's results.
    fn finish(&mut self, state: Operand, stop: Stop, sink: &Stmt) {
        let callee = Callee::Function(steps::finishing(self.optimiser, self.type_of(state), stop));
        self.block().stmts.push(Stmt { expr: Expr::Call { callee, args: vec![state] }, ..sink.clone() });
    }

    fn closure(&mut self, function: FuncId, captures: Vec<Operand>, shape: Shape, element: TypeId) -> Operand {
        let ty = steps::step_type(self.optimiser, shape.state, element);
        self.builder.push(ty, Expr::Closure { function, captures })
    }

    /// Gives the state after all the elements of a chain.
    pub fn feed(
        &mut self,
        chain: &Chain,
        direction: Direction,
        mut shape: Shape,
        mut state: Operand,
        mut step: Operand,
    ) -> Operand {
        let mut paired = Vec::new();
        for stage in chain.stages.iter().rev() {
            if stage.role == (Role::Map { with_index: true }) {
                paired.push(shape.state);
                shape = steps::with_index(self.optimiser, shape);
                state = self.builder.construct(shape.state, 0, vec![state, self.optimiser.program.constants.u64(0)]);
            }
            let captures = [&stage.callback.captures[..], &[step]].concat();
            let types: Vec<TypeId> = captures.iter().map(|&capture| self.type_of(capture)).collect();
            let function = steps::staged(self.optimiser, stage, &types, shape.state);
            step = self.closure(function, captures, shape, stage.input);
            self.note_fused(stage.site);
        }
        state = match &chain.source {
            Source::Empty => state,
            &Source::List(list) => {
                let function = steps::list_loop(self.optimiser, self.type_of(list), direction, shape);
                let args = vec![step, list, self.optimiser.program.constants.u64(0), state];
                self.builder.call(&[shape.state], Callee::Function(function), args)[0]
            }
            Source::Call(output, args) => self.call(*output, shape, step, args, state)[output.1],
        };
        paired.into_iter().rev().fold(state, |pair, ty| self.builder.project(ty, pair, 0, 0))
    }

    pub fn note_fused(&mut self, site: Operand) {
        self.optimiser.outcome.fused_sites.extend(self.optimiser.program.constants.position(site));
    }

    /// Calls the copy of a producer, which takes a step first, and a state last in place of its accumulator.
    pub fn call(
        &mut self,
        output: Output,
        shape: Shape,
        step: Operand,
        args: &[Operand],
        state: Operand,
    ) -> Vec<Operand> {
        let producer = producer(self.optimiser, output).expect("a chain calls only producers");
        let copy = match self.optimiser.fusion.copies.get(&(output, shape)) {
            Some(&copy) => copy,
            None => copy_for(self.optimiser, &producer, output, shape),
        };
        let others = (0..args.len()).filter(|&index| Some(index) != producer.accumulator).map(|index| args[index]);
        let args = [step].into_iter().chain(others).chain([state]).collect();
        let mut results = producer.body.results.clone();
        results[output.1] = shape.state;
        self.builder.call(&results, Callee::Function(copy), args)
    }
}
