//! Builds a function block by block.

use crate::{
    Block, BlockId, BuiltinCall, Callee, Exit, Expr, Function, Name, Operand, Origin, Position, Stmt, TypeId, Types,
    Var,
};
use roc_registry::Symbol;
use smallvec::smallvec;

/// Appends to one block at a time. Blocks may be made in any order; one that is never finished is unreachable.
pub struct Builder {
    pub function: Function,
    pub current: BlockId,
    /// The position of what is appended next.
    pub at: Position,
}

impl Builder {
    pub fn new(name: Name, origin: Origin, at: Position, results: Vec<TypeId>) -> Self {
        let mut function = Function { name, origin, at, results, ..Function::default() };
        let current = function.blocks.push(Block::default());
        Self { function, current, at }
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block::default())
    }

    /// Gives the function a new, empty entry, which becomes the current block. Returns the old one, now a join point.
    pub fn push_down_entry(&mut self) -> BlockId {
        let old_entry = std::mem::take(&mut self.function.blocks[Function::ENTRY]);
        self.current = Function::ENTRY;
        self.function.blocks.push(old_entry)
    }

    /// Adds a parameter to a join point, or with [`Function::ENTRY`] to the function.
    pub fn param(&mut self, block: BlockId, ty: TypeId, name: Option<Name>) -> Var {
        let var = self.function.new_var(ty, name);
        self.function.blocks[block].params.push(var);
        var
    }

    /// Records what the user calls a value, unless it has a name already.
    pub fn name(&mut self, operand: Operand, name: &Name) {
        if let Operand::Var(var) = operand {
            self.function.vars[var].name.get_or_insert_with(|| name.clone());
        }
    }

    pub fn push(&mut self, ty: TypeId, expr: Expr) -> Operand {
        let var = self.function.new_var(ty, None);
        self.function.blocks[self.current].stmts.push(Stmt { outs: smallvec![var], expr, at: self.at });
        var.into()
    }

    /// Appends a call that has any number of results.
    pub fn call(&mut self, results: &[TypeId], callee: Callee, args: Vec<Operand>) -> Vec<Operand> {
        let outs: smallvec::SmallVec<_> = results.iter().map(|&ty| self.function.new_var(ty, None)).collect();
        let values = outs.iter().map(|&var| Operand::Var(var)).collect();
        self.function.blocks[self.current].stmts.push(Stmt { outs, expr: Expr::Call { callee, args }, at: self.at });
        values
    }

    pub fn construct(&mut self, ty: TypeId, variant: u32, fields: Vec<Operand>) -> Operand {
        self.push(ty, Expr::Construct { variant, fields, reuse: None, lender: None })
    }

    pub fn project(&mut self, ty: TypeId, of: Operand, variant: u32, field: u32) -> Operand {
        self.push(ty, Expr::Project { of, variant, field })
    }

    /// Builds a value from the parts that [`Types::split`] gives it.
    pub fn assemble(&mut self, types: &Types, ty: TypeId, parts: &mut impl Iterator<Item = Operand>) -> Operand {
        if !types.is_split(ty) {
            return parts.next().expect("a split value has a part for each field");
        }
        let fields = types.children(ty).map(|field| self.assemble(types, field, parts)).collect();
        self.construct(ty, 0, fields)
    }

    /// The reverse of [`Self::assemble`].
    pub fn take_apart(&mut self, types: &Types, value: Operand, ty: TypeId) -> Vec<Operand> {
        if !types.is_split(ty) {
            return vec![value];
        }
        let parts_of = |(index, field)| {
            let part = self.project(field, value, 0, index);
            self.take_apart(types, part, field)
        };
        (0..).zip(types.children(ty)).flat_map(parts_of).collect()
    }

    pub fn builtin(&mut self, ty: TypeId, symbol: Symbol, args: Vec<Operand>, site: Operand) -> Operand {
        self.push(ty, Expr::Builtin(BuiltinCall { symbol, args, callback: None, site, proved_unique: false }))
    }

    /// Ends the current block. Set [`Self::current`] before appending more.
    pub fn exit(&mut self, exit: Exit) {
        let block = &mut self.function.blocks[self.current];
        block.exit = exit;
        block.exit_at = self.at;
    }

    /// Ends the current block with a test of a `Bool`. Returns the blocks for true and for false.
    pub fn branch(&mut self, condition: Operand) -> (BlockId, BlockId) {
        let (yes, no) = (self.new_block(), self.new_block());
        self.exit(Exit::Switch { on: condition, cases: vec![(1, yes)], default: Some(no) });
        (yes, no)
    }
}
