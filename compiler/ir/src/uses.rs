//! What each statement does with its operands: the one definition that counting, inference and the verifier share.

use crate::{BuiltinCall, Callee, Exit, Expr, FuncId, Function, HoleStep, Operand, Ownership, Program, Stmt};
use roc_registry::{Mode, Param, Primitive, ResultMode, Symbol, UniqType};

impl BuiltinCall {
    pub fn primitive(&self) -> &'static Primitive {
        self.symbol.row().primitive().expect("a builtin statement names an op or a runtime function")
    }

    /// Each argument with the row's parameter for it.
    pub fn params(&self) -> impl Iterator<Item = (Operand, &'static Param)> {
        let is_argument = |param: &&Param| self.callback.is_none() || !matches!(param.ty, UniqType::Function(..));
        self.args.iter().copied().zip(self.primitive().params.iter().filter(is_argument))
    }

    /// The argument whose buffer is changed in place if it is unique.
    pub fn updated(&self) -> Option<Operand> {
        self.params().find(|(_, param)| param.mode == Mode::Update).map(|(arg, _)| arg)
    }
}

/// What a borrowed result stays valid for as long as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lender {
    /// A field of this data.
    Field {
        of: Operand,
        variant: u32,
        field: u32,
    },
    /// An element of this list, or what this box holds.
    Content(Operand),
    /// A run of this list's elements, in its buffer.
    Buffer(Operand),
    /// Inline data around this value.
    Wrapped(Operand),
    Program,
}

impl Lender {
    pub fn operand(self) -> Option<Operand> {
        match self {
            Lender::Field { of, .. } | Lender::Content(of) | Lender::Buffer(of) | Lender::Wrapped(of) => Some(of),
            Lender::Program => None,
        }
    }
}

impl Stmt {
    /// What the result is borrowed from, unless it is owned.
    pub fn lender(&self) -> Option<Lender> {
        match &self.expr {
            &Expr::Project { of, variant, field } => Some(Lender::Field { of, variant, field }),
            Expr::Builtin(call) if call.symbol == Symbol::LIST_VIEW => Some(Lender::Buffer(call.args[0])),
            Expr::Builtin(call) if call.primitive().result_mode == ResultMode::View => {
                Some(Lender::Content(call.args[0]))
            }
            Expr::Construct { fields, lender: Some(field), .. } => Some(Lender::Wrapped(fields[*field as usize])),
            Expr::Global(_) => Some(Lender::Program),
            _ => None,
        }
    }
}

impl Program {
    /// Visits each operand with whether the expression consumes or borrows it.
    pub fn each_use(&self, expr: &Expr, mut visit: impl FnMut(Operand, Ownership)) {
        match expr {
            Expr::Call { callee, args } => self.each_argument(*callee, args, visit),
            Expr::Builtin(call) => {
                for (arg, param) in call.params() {
                    visit(arg, if param.mode == Mode::Borrow { Ownership::Borrowed } else { Ownership::Owned });
                }
                let captures = call.callback.iter().flat_map(|callback| &callback.captures);
                captures.for_each(|&capture| visit(capture, Ownership::Borrowed));
            }
            Expr::Construct { lender: None, .. }
            | Expr::List(_)
            | Expr::Closure { .. }
            | Expr::Hole(HoleStep::Finish(_) | HoleStep::Fill { .. }) => {
                expr.each_operand(|&operand| visit(operand, Ownership::Owned));
            }
            Expr::Hosted { symbol, args } if self.shares_with_host(symbol) => {
                args.iter().for_each(|&arg| visit(arg, Ownership::Owned));
            }
            _ => expr.each_operand(|&operand| visit(operand, Ownership::Borrowed)),
        }
    }

    /// As [`Self::each_use`], for an exit of `function`.
    pub fn each_exit_use(&self, function: &Function, exit: &Exit, mut visit: impl FnMut(Operand, Ownership)) {
        match exit {
            Exit::Return(values) => values.iter().for_each(|&value| visit(value, Ownership::Owned)),
            Exit::Jump(target, args) => {
                let params = function.blocks[*target].params.iter();
                args.iter().zip(params).for_each(|(&arg, &param)| visit(arg, function.vars[param].ownership));
            }
            Exit::TailCall { callee, args } => self.each_argument(*callee, args, visit),
            Exit::Switch { .. } | Exit::Crash { .. } | Exit::Unreachable => {
                exit.each_operand(|&operand| visit(operand, Ownership::Borrowed));
            }
        }
    }

    fn each_argument(&self, callee: Callee, args: &[Operand], mut visit: impl FnMut(Operand, Ownership)) {
        match callee {
            Callee::Function(id) => {
                args.iter().zip(self.params_for(id, args)).for_each(|(&arg, param)| visit(arg, param.ownership));
            }
            Callee::Closure(closure) => [closure].iter().chain(args).for_each(|&arg| visit(arg, Ownership::Owned)),
        }
    }

    /// How a function takes each of its parameters.
    pub fn modes(&self, id: FuncId) -> impl Iterator<Item = Ownership> {
        let function = &self.functions[id];
        function.params().iter().map(|&param| function.vars[param].ownership)
    }
}
