//! Builds the loop that stands for a fused chain: it takes one element through all the stages and calls itself.

use super::{Chain, Held, Source, Stage, result_of};
use roc_ir::{
    Builder, Callback, Callee, Exit, FuncId, Function, Id, Operand, Origin, Position, Program, TypeId, Types,
};
use roc_registry::{Direction, Stop, Symbol};
use std::ops::Range;

struct LoopBuilder<'a> {
    program: &'a mut Program,
    caller: &'a Function,
    stop: Stop,
    id: FuncId,
    builder: Builder,
    /// What the caller passes for each parameter.
    args: Vec<Operand>,
    /// What the next round gets for each parameter.
    next: Vec<Operand>,
}

/// Returns the loop and the arguments for its call.
pub(super) fn build_loop(program: &mut Program, caller: &Function, chain: &Chain) -> (FuncId, Vec<Operand>) {
    let Origin::Builtin(row) = program.functions[chain.fold.function].origin else { panic!("a fold has a row") };
    let name = row.to_string().into();
    let builder = Builder::new(name, Origin::Library, Position::NONE, chain.results.clone());
    let id = FuncId::from_index(program.functions.len());
    let mut looper =
        LoopBuilder { program, caller, stop: chain.kind.stop, id, builder, args: Vec::new(), next: Vec::new() };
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
            Source::List(list) => self.next_of_list(*list, index, &state, chain.kind.direction == Direction::Backwards),
            Source::Generator(generator) => self.next_of_generator(generator, index, &state),
        };
        for (stage, captures) in chain.stages.iter().zip(callbacks) {
            let callee = Callee::Function(stage.callback().function);
            let args = [&self.next[captures], &[element]].concat();
            match *stage {
                Stage::Map(_, result) => element = self.call_for(result, callee, args),
                Stage::MapWithIndex(_, result) => {
                    element = self.call_for(result, callee, [args, vec![position]].concat())
                }
                Stage::Filter(_) => {
                    let passes = self.call_for(Types::BOOL, callee, args);
                    let (kept, dropped) = self.builder.branch(passes);
                    self.builder.current = dropped;
                    self.go_round();
                    self.builder.current = kept;
                }
            }
        }
        let ty = result_of(self.program, self.caller, chain.fold.step);
        let answer = self.call_for(ty, Callee::Closure(step), [&self.next[state.clone()], &[element]].concat());
        let folded = match self.stop {
            Stop::Never => self.builder.take_apart(&self.program.types, answer, ty),
            Stop::AtBreak => self.go_on_if(answer, ty, "Continue"),
            Stop::AtErr => self.go_on_if(answer, ty, "Ok"),
        };
        self.next[state].copy_from_slice(&folded);
        self.go_round();
    }

    fn variant_named(&self, union: TypeId, name: &str) -> u32 {
        let variants = &self.program.types.data(union).expect("a fold that can stop has a union for that").variants;
        variants.iter().position(|variant| &*variant.name == name).expect("the fold's type has this tag") as u32
    }

    /// Returns from the loop unless the step's answer has this tag. Gives the state that it then holds.
    fn go_on_if(&mut self, answer: Operand, ty: TypeId, tag: &str) -> Vec<Operand> {
        let (going_on, stopping) = (self.builder.new_block(), self.builder.new_block());
        let variant = self.variant_named(ty, tag);
        self.builder.exit(Exit::Switch {
            on: answer,
            cases: vec![(variant.into(), going_on)],
            default: Some(stopping),
        });
        self.builder.current = stopping;
        let results = if self.stop == Stop::AtErr { vec![answer] } else { self.payload(answer, ty, 1 - variant) };
        self.builder.exit(Exit::Return(results));
        self.builder.current = going_on;
        self.payload(answer, ty, variant)
    }

    fn payload(&mut self, answer: Operand, union: TypeId, variant: u32) -> Vec<Operand> {
        let ty = self.program.types.fields(union, variant)[0].ty;
        let whole = self.builder.project(ty, answer, variant, 0);
        self.builder.take_apart(&self.program.types, whole, ty)
    }

    /// What the fold gives when the elements run out.
    fn final_results(&mut self, state: Vec<Operand>) -> Vec<Operand> {
        if self.stop != Stop::AtErr {
            return state;
        }
        let result = self.builder.function.results[0];
        let ok = self.variant_named(result, "Ok");
        let ty = self.program.types.fields(result, ok)[0].ty;
        let state = self.builder.assemble(&self.program.types, ty, &mut state.into_iter());
        vec![self.builder.construct(result, ok, vec![state])]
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

    fn next_of_generator(&mut self, generator: &Held, index: usize, state: &Range<usize>) -> Operand {
        let pair = result_of(self.program, self.caller, generator.step);
        let (count, seed, step) =
            (self.pass_one(generator.first), self.pass(&generator.state), self.pass_one(generator.step));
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
        let results = self.final_results(self.next[state.clone()].to_vec());
        self.builder.exit(Exit::Return(results));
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
        let (Stage::Map(callback, _) | Stage::MapWithIndex(callback, _) | Stage::Filter(callback)) = self;
        callback
    }
}
