//! Builds the loop that stands for a fused chain: it takes one element through all the stages and calls itself.

use super::{Chain, Held, Source, Stage};
use roc_ir::{
    Builder, Callback, Callee, Exit, FuncId, Function, Id, Operand, Origin, Position, Program, Type, TypeId, Types,
};
use roc_registry::Symbol;
use std::ops::Range;

struct LoopBuilder<'a> {
    program: &'a mut Program,
    caller: &'a Function,
    id: FuncId,
    builder: Builder,
    /// What the caller passes for each parameter.
    args: Vec<Operand>,
    /// What the next round gets for each parameter.
    next: Vec<Operand>,
}

/// Returns the loop and the arguments for its call.
pub(super) fn build_loop(program: &mut Program, caller: &Function, chain: &Chain) -> (FuncId, Vec<Operand>) {
    let results = chain.fold.state.iter().map(|&part| program.type_of(caller, part)).collect();
    let builder = Builder::new(chain.fold.row.to_string().into(), Origin::Library, Position::NONE, results);
    let id = FuncId::from_index(program.functions.len());
    let mut looper = LoopBuilder { program, caller, id, builder, args: Vec::new(), next: Vec::new() };
    looper.build(chain);
    (looper.program.functions.push(looper.builder.function), looper.args)
}

impl LoopBuilder<'_> {
    fn build(&mut self, chain: &Chain) {
        let state = self.pass(&chain.fold.state);
        let step = self.pass_one(chain.fold.step);
        let callbacks: Vec<Range<usize>> =
            chain.stages.iter().map(|stage| self.pass(&stage.callback().captures)).collect();
        let zero = self.program.constants.u64(0);
        let index = self.pass(&[zero]).start;
        let position = self.next[index];
        let mut element = match &chain.source {
            Source::List(list) => {
                self.next_of_list(*list, index, &state, chain.fold.row == Symbol::LIST_WALK_BACKWARDS)
            }
            Source::Unfold(unfold) => self.next_of_unfold(unfold, index, &state),
        };
        for (stage, captures) in chain.stages.iter().zip(callbacks) {
            let callee = Callee::Function(stage.callback().function);
            let args = [&self.next[captures], &[element]].concat();
            match *stage {
                Stage::Map(_, result) => element = self.call_for(result, callee, args),
                Stage::MapWithIndex(_, result) => {
                    element = self.call_for(result, callee, [args, vec![position]].concat())
                }
                Stage::KeepIf(_) => {
                    let passes = self.call_for(Types::BOOL, callee, args);
                    let (kept, dropped) = self.builder.branch(passes);
                    self.builder.current = dropped;
                    self.go_round();
                    self.builder.current = kept;
                }
            }
        }
        let results = self.builder.function.results.clone();
        let folded =
            self.builder.call(&results, Callee::Closure(step), [&self.next[state.clone()], &[element]].concat());
        self.next[state].copy_from_slice(&folded);
        self.go_round();
    }

    fn next_of_list(&mut self, list: Operand, index: usize, state: &Range<usize>, backwards: bool) -> Operand {
        let element = self.program.types.element(self.program.type_of(self.caller, list)).expect("a fold takes a list");
        let (list, mut position) = (self.pass_one(list), self.next[index]);
        let len = self.op(Types::U64, Symbol::LIST_LEN, &[list]);
        self.count_to(len, index, state);
        if backwards {
            position = self.op(Types::U64, Symbol::NUM_SUB_WRAP, &[len, self.next[index]]);
        }
        self.op(element, Symbol::LIST_GET_UNSAFE, &[list, position])
    }

    fn next_of_unfold(&mut self, unfold: &Held, index: usize, state: &Range<usize>) -> Operand {
        let Type::Function { result: pair, .. } = self.program.types[self.program.type_of(self.caller, unfold.step)]
        else {
            panic!("the step of an unfold is a function");
        };
        let (count, seed, step) = (self.pass_one(unfold.first), self.pass(&unfold.state), self.pass_one(unfold.step));
        self.count_to(count, index, state);
        let pair_value = self.call_for(pair, Callee::Closure(step), self.next[seed.clone()].to_vec());
        let halves: Vec<TypeId> = self.program.types.children(pair).collect();
        let next_seed = self.builder.project(halves[1], pair_value, 0, 1);
        let parts = self.builder.take_apart(&self.program.types, next_seed, halves[1]);
        self.next[seed].copy_from_slice(&parts);
        self.builder.project(halves[0], pair_value, 0, 0)
    }

    /// Returns the state once the index reaches `count`, and otherwise goes on with the index for the next round.
    fn count_to(&mut self, count: Operand, index: usize, state: &Range<usize>) {
        let has_more = self.op(Types::BOOL, Symbol::NUM_IS_LT, &[self.next[index], count]);
        let (more, done) = self.builder.branch(has_more);
        self.builder.current = done;
        self.builder.exit(Exit::Return(self.next[state.clone()].to_vec()));
        self.builder.current = more;
        let one = self.program.constants.u64(1);
        self.next[index] = self.op(Types::U64, Symbol::NUM_ADD_WRAP, &[self.next[index], one]);
    }

    fn go_round(&mut self) {
        let results = self.builder.function.results.clone();
        let values = self.builder.call(&results, Callee::Function(self.id), self.next.clone());
        self.builder.exit(Exit::Return(values));
    }

    /// Adds a parameter for each of the caller's values, and returns where they are.
    fn pass(&mut self, values: &[Operand]) -> Range<usize> {
        for &value in values {
            self.args.push(value);
            self.next.push(self.builder.param(Function::ENTRY, self.program.type_of(self.caller, value), None).into());
        }
        self.next.len() - values.len()..self.next.len()
    }

    fn pass_one(&mut self, value: Operand) -> Operand {
        let index = self.pass(&[value]).start;
        self.next[index]
    }

    fn op(&mut self, ty: TypeId, symbol: Symbol, args: &[Operand]) -> Operand {
        self.builder.builtin(ty, symbol, args.to_vec(), self.program.constants.site(Position::NONE))
    }

    fn call_for(&mut self, ty: TypeId, callee: Callee, args: Vec<Operand>) -> Operand {
        self.builder.call(&[ty], callee, args)[0]
    }
}

impl Stage {
    fn callback(&self) -> &Callback {
        let (Stage::Map(callback, _) | Stage::MapWithIndex(callback, _) | Stage::KeepIf(callback)) = self;
        callback
    }
}
