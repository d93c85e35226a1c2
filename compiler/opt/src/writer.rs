//! A short way to write tests and arithmetic, for the passes that keep a quick way and a careful one to do the same.

use crate::optimiser::Optimiser;
use roc_ir::{BlockId, Builder, Callee, Exit, FuncId, Function, Operand, Position, Type, TypeId, Types, Var};
use roc_registry::Symbol;

pub(crate) struct Writer<'a, 'p> {
    pub optimiser: &'a mut Optimiser<'p>,
    pub builder: Builder,
}

impl<'a, 'p> Writer<'a, 'p> {
    /// Goes on after the statements of a copy of the body's first block.
    pub fn over(optimiser: &'a mut Optimiser<'p>, body: &Function) -> Self {
        Self { optimiser, builder: Builder { function: body.clone(), current: Function::ENTRY, at: Position::NONE } }
    }

    pub fn finish(mut self) -> Function {
        self.builder.function.sort_blocks();
        self.builder.function
    }

    pub fn params(&self) -> Vec<Operand> {
        self.builder.function.params().iter().map(|&param| param.into()).collect()
    }

    pub fn type_of(&self, value: Operand) -> TypeId {
        self.optimiser.program.type_of(&self.builder.function, value)
    }

    pub fn op(&mut self, ty: TypeId, symbol: Symbol, args: &[Operand]) -> Operand {
        self.optimiser.op(&mut self.builder, ty, symbol, args)
    }

    /// Takes as many of the low bits as the type has.
    pub fn constant(&mut self, ty: TypeId, bits: u128) -> Operand {
        let width = 8 * self.optimiser.program.types.layout(ty).size;
        self.optimiser.program.constants.scalar(ty, bits & (u128::MAX >> (128 - width)))
    }

    pub fn is_signed(&self, ty: TypeId) -> bool {
        matches!(self.optimiser.program.types[ty], Type::Int(int) if int.signed)
    }

    pub fn go_on_if(&mut self, comparison: Symbol, args: &[Operand], otherwise: BlockId) {
        let holds = self.op(Types::BOOL, comparison, args);
        let (yes, no) = self.builder.branch(holds);
        self.leave(no, otherwise, yes);
    }

    /// Gives the result of an op that tells whether it overflowed, and goes on only if it did not.
    pub fn go_on_if_fits(&mut self, flagged: Symbol, args: [Operand; 2], otherwise: BlockId) -> Operand {
        let ty = self.type_of(args[0]);
        let types = &mut self.optimiser.program.types;
        let pair_type = types.tuple(&[ty, Types::BOOL]);
        types.lay_out();
        let pair = self.op(pair_type, flagged, &args);
        let (result, overflowed) =
            (self.builder.project(ty, pair, 0, 0), self.builder.project(Types::BOOL, pair, 0, 1));
        let (yes, no) = self.builder.branch(overflowed);
        self.leave(yes, otherwise, no);
        result
    }

    /// Jumps from one arm of a branch to `target`, and goes on in the other.
    fn leave(&mut self, arm: BlockId, target: BlockId, other_arm: BlockId) {
        self.builder.current = arm;
        self.builder.exit(Exit::Jump(target, Vec::new()));
        self.builder.current = other_arm;
    }

    pub fn choose(&mut self, condition: Operand, ty: TypeId, yes: Operand, no: Operand) -> Operand {
        let chosen = self.builder.function.new_var(ty, None);
        self.choose_into(chosen, condition, yes, no);
        chosen.into()
    }

    pub fn choose_into(&mut self, chosen: Var, condition: Operand, yes: Operand, no: Operand) {
        let (arms, join) = (self.builder.branch(condition), self.builder.new_block());
        self.builder.function.blocks[join].params.push(chosen);
        for (arm, value) in [(arms.0, yes), (arms.1, no)] {
            self.builder.current = arm;
            self.builder.exit(Exit::Jump(join, vec![value]));
        }
        self.builder.current = join;
    }

    pub fn tail_call(&mut self, function: FuncId, args: Vec<Operand>) {
        let results = self.builder.function.results.clone();
        let values = self.builder.call(&results, Callee::Function(function), args);
        self.builder.exit(Exit::Return(values));
    }
}
