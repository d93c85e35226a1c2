//! Functions, blocks and statements. Remarks on ownership describe the counted form.

use crate::{BlockId, ConstId, FuncId, GlobalId, IdVec, Name, Position, TypeId, Var};
use roc_registry::Symbol;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Var(Var),
    /// May be consumed any number of times without being retained.
    Const(ConstId),
}

impl Operand {
    pub fn var(self) -> Option<Var> {
        match self {
            Operand::Var(var) => Some(var),
            Operand::Const(_) => None,
        }
    }

    pub fn constant(self) -> Option<ConstId> {
        match self {
            Operand::Const(id) => Some(id),
            Operand::Var(_) => None,
        }
    }
}

impl From<Var> for Operand {
    fn from(var: Var) -> Self {
        Operand::Var(var)
    }
}

impl From<ConstId> for Operand {
    fn from(id: ConstId) -> Self {
        Operand::Const(id)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ownership {
    /// The receiver must consume it.
    #[default]
    Owned,
    /// The sender keeps it alive.
    Borrowed,
}

#[derive(Clone, Debug, Hash)]
pub struct VarInfo {
    pub ty: TypeId,
    /// What the user called it.
    pub name: Option<Name>,
    /// Of a function's or a join point's parameter; other variables ignore it.
    pub ownership: Ownership,
}

/// Where a function came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A named function of the user's, and whether it carries the `# roc: in-place` promise.
    User { promised: bool },
    /// An anonymous function or a top-level value of the user's.
    Lambda,
    /// The definition in `stdlib/` of this row. Its last parameter is a site.
    Builtin(Symbol),
    /// Other code of the library or the platform, or generated code.
    #[default]
    Library,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Function {
    /// As the user knows it; specialisations share it.
    pub name: Name,
    pub origin: Origin,
    pub at: Position,
    /// Always owned.
    pub results: Vec<TypeId>,
    /// How many of those, at the end, are parameters that go back to a caller who falls back on them. Only messages ask.
    pub handed_back: usize,
    pub vars: IdVec<Var, VarInfo>,
    /// [`Function::ENTRY`] comes first, and its parameters are the function's. From `roc_opt` on, every block is
    /// reachable and comes before its successors.
    pub blocks: IdVec<BlockId, Block>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Block {
    pub params: Vec<Var>,
    pub stmts: Vec<Stmt>,
    pub exit: Exit,
    pub exit_at: Position,
}

#[derive(Clone, Debug, Hash)]
pub struct Stmt {
    /// One for each result of a call; none for a count operation; else one.
    pub outs: SmallVec<[Var; 2]>,
    pub expr: Expr,
    pub at: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// Builds data of the result's type. Consumes the fields, unless it has a lender.
    Construct {
        variant: u32,
        fields: Vec<Operand>,
        reuse: Option<Reuse>,
        /// The index of the only counted variable among the fields of inline data, if the result is borrowed from that.
        lender: Option<u32>,
    },
    /// Reads a field of data that is known to be this variant. The result is borrowed from it.
    Project {
        of: Operand,
        variant: u32,
        field: u32,
    },
    /// The index of a union's variant, as a `U64`.
    VariantOf(Operand),
    /// A new list, with no room to spare. Consumes the elements.
    List(Vec<Operand>),
    /// A list in this function's frame, good until the statement runs again. It borrows the elements, and has the count
    /// of a constant. Only [`crate::make_loops`] makes these.
    FrameList(Vec<Operand>),
    /// Supplies the first parameters of a function. Consumes the captures.
    Closure {
        function: FuncId,
        captures: Vec<Operand>,
    },
    Call {
        callee: Callee,
        args: Vec<Operand>,
    },
    Builtin(BuiltinCall),
    /// Calls this C symbol, for its effect. Borrows the arguments, unless it [shares](crate::Program::shares_with_host).
    Hosted {
        symbol: Name,
        args: Vec<Operand>,
    },
    /// Borrowed for as long as the program runs.
    Global(GlobalId),
    /// Makes one more owned reference.
    Retain(Var),
    /// Consumes an owned reference, or frees a token's cell.
    Release(Var),
    /// Consumes data and hands some of its fields over. With a result, that is a token.
    Unpack(Unpack),
    /// Only [`crate::make_loops`] makes these.
    Hole(HoleStep),
}

/// Builds data from the outside in. A *hole* is the address of a place that awaits a value. It is owned like a counted
/// value, and only filling it consumes it, so each is filled exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HoleStep {
    /// Gives a hole in this function's frame twice: once to fill, and once to finish.
    Start,
    /// Consumes the second result of `Start`, and gives the value that the first was filled with.
    Finish(Operand),
    /// Stands in for a field of a cell that this block builds and opens.
    Blank,
    /// The hole at a blank field.
    Open { of: Operand, variant: u32, field: u32 },
    /// Consumes both, and has no result.
    Fill { hole: Operand, value: Operand },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FuncId),
    /// The closure and all arguments are consumed, whatever the function behind it borrows.
    Closure(Operand),
}

/// A call of an op or a runtime function. Its row says what it consumes, and whether the result is a view.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinCall {
    pub symbol: Symbol,
    /// As in the row, but without the callback once that has moved to `callback`.
    pub args: Vec<Operand>,
    /// `roc_mono` leaves this empty and passes a closure. `roc_opt` always replaces the closure with this.
    pub callback: Option<Callback>,
    /// Where a crash or a copy is charged.
    pub site: Operand,
    /// The buffer of the argument that is updated is proved unique, so its count needs no test.
    pub proved_unique: bool,
}

/// A function that an op calls directly, with the captures before the op's own arguments. The op borrows the captures,
/// and retains or releases around each call as the function's parameters require.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Callback {
    pub function: FuncId,
    pub captures: Vec<Operand>,
}

/// Ends the ownership of data whose variant is known. The fields in `kept`, which were projected earlier, become owned.
///
/// Inline data, and a cell that is unique, release their other fields; then the cell becomes the token, or is freed if
/// none is asked for. A shared cell retains the kept fields and gives up one count; its token is null.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unpack {
    pub of: Var,
    pub variant: u32,
    /// Field indices, rising, each with the variable that holds it. Only counted fields.
    pub kept: Vec<(u32, Var)>,
    pub proved_unique: bool,
}

/// Builds in a token's cell, or in a new one if the token is null. Consumes the token.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reuse {
    pub token: Var,
    /// The fields that the token's cell holds already, rising. They need no store unless the token is null.
    pub unchanged: Vec<u32>,
}

#[derive(Clone, Debug, Default, Hash)]
pub enum Exit {
    Return(Vec<Operand>),
    Jump(BlockId, Vec<Operand>),
    /// Branches on an integer's bits, a `Bool`, or the index of a union's variant. Each target has no other way in,
    /// and no parameters unless it is one of [`Function::entries`]. Without a default, the cases are exhaustive.
    Switch {
        on: Operand,
        cases: Vec<(u128, BlockId)>,
        default: Option<BlockId>,
    },
    /// A call that must not grow the stack. A function that calls itself this way is a loop.
    TailCall {
        callee: Callee,
        args: Vec<Operand>,
    },
    /// Ends the program. Nothing is released: the entry point gives up the whole heap.
    Crash {
        message: Operand,
        site: Operand,
    },
    #[default]
    Unreachable,
}

impl Function {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn params(&self) -> &[Var] {
        &self.blocks[Self::ENTRY].params
    }

    /// The entries of a function that has several, each with the number that picks it. Any other function has none.
    ///
    /// Its one parameter is that number, and its first block only switches on it, to blocks that have parameters. A
    /// call passes the number as a constant, and then the arguments of the entry.
    pub fn entries(&self) -> &[(u128, BlockId)] {
        let first = &self.blocks[Self::ENTRY];
        match (&first.params[..], &first.stmts[..], &first.exit) {
            (&[which], [], Exit::Switch { on, cases, default: None })
                if *on == which.into() && cases.iter().any(|&(_, entry)| !self.blocks[entry].params.is_empty()) =>
            {
                cases
            }
            _ => &[],
        }
    }

    pub fn new_var(&mut self, ty: TypeId, name: Option<Name>) -> Var {
        self.vars.push(VarInfo { ty, name, ownership: Ownership::Owned })
    }

    pub fn stmts(&self) -> impl Iterator<Item = &Stmt> {
        self.blocks.values().flat_map(|block| &block.stmts)
    }
}

/// Defines the same walk over operands twice, to read and to rewrite.
macro_rules! operand_walks {
    ($walk:ident, $iter:ident, $operand:ty, $($borrow:tt)+) => {
        impl Expr {
            /// Visits the operands, but not the variables that count operations and tokens name.
            pub fn $walk($($borrow)+ self, mut visit: impl FnMut($operand)) {
                match self {
                    Expr::Construct { fields: operands, .. }
                    | Expr::List(operands)
                    | Expr::FrameList(operands)
                    | Expr::Closure { captures: operands, .. }
                    | Expr::Call { callee: Callee::Function(_), args: operands }
                    | Expr::Hosted { args: operands, .. } => operands.$iter().for_each(visit),
                    Expr::Project { of, .. } | Expr::VariantOf(of) => visit(of),
                    Expr::Call { callee: Callee::Closure(closure), args } => {
                        visit(closure);
                        args.$iter().for_each(visit);
                    }
                    Expr::Builtin(BuiltinCall { args, callback, site, .. }) => {
                        args.$iter().for_each(&mut visit);
                        if let Some(callback) = callback {
                            callback.captures.$iter().for_each(&mut visit);
                        }
                        visit(site);
                    }
                    Expr::Hole(HoleStep::Finish(operand) | HoleStep::Open { of: operand, .. }) => visit(operand),
                    Expr::Hole(HoleStep::Fill { hole, value }) => [hole, value].into_iter().for_each(visit),
                    Expr::Hole(HoleStep::Start | HoleStep::Blank) => {}
                    Expr::Global(_) | Expr::Retain(_) | Expr::Release(_) | Expr::Unpack(_) => {}
                }
            }
        }

        impl Exit {
            pub fn $walk($($borrow)+ self, mut visit: impl FnMut($operand)) {
                match self {
                    Exit::Return(operands)
                    | Exit::Jump(_, operands)
                    | Exit::TailCall { callee: Callee::Function(_), args: operands } => operands.$iter().for_each(visit),
                    Exit::TailCall { callee: Callee::Closure(closure), args } => {
                        visit(closure);
                        args.$iter().for_each(visit);
                    }
                    Exit::Switch { on, .. } => visit(on),
                    Exit::Crash { message, site } => {
                        visit(message);
                        visit(site);
                    }
                    Exit::Unreachable => {}
                }
            }
        }
    };
}

operand_walks!(each_operand, iter, &Operand, &);
operand_walks!(each_operand_mut, iter_mut, &mut Operand, &mut);

impl Expr {
    /// The function that this calls, hands to an op, or makes a closure of.
    pub fn function(&self) -> Option<FuncId> {
        match self {
            Expr::Call { callee: Callee::Function(function), .. } | Expr::Closure { function, .. } => Some(*function),
            Expr::Builtin(call) => call.callback.as_ref().map(|callback| callback.function),
            _ => None,
        }
    }

    pub fn function_mut(&mut self) -> Option<&mut FuncId> {
        match self {
            Expr::Call { callee: Callee::Function(function), .. } | Expr::Closure { function, .. } => Some(function),
            Expr::Builtin(call) => call.callback.as_mut().map(|callback| &mut callback.function),
            _ => None,
        }
    }
}

impl Exit {
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> {
        let (cases, last) = match self {
            Exit::Jump(target, _) => (&[][..], Some(*target)),
            Exit::Switch { cases, default, .. } => (&cases[..], *default),
            Exit::Return(_) | Exit::TailCall { .. } | Exit::Crash { .. } | Exit::Unreachable => (&[][..], None),
        };
        cases.iter().map(|&(_, target)| target).chain(last)
    }

    pub fn each_successor_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Exit::Jump(target, _) => visit(target),
            Exit::Switch { cases, default, .. } => {
                cases.iter_mut().map(|(_, target)| target).chain(default).for_each(visit);
            }
            Exit::Return(_) | Exit::TailCall { .. } | Exit::Crash { .. } | Exit::Unreachable => {}
        }
    }
}
