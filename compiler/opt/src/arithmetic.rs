//! Recognises arithmetic on integers, for the passes that move its tests of overflow.

use roc_ir::{BuiltinCall, Constant, Expr, Function, IntKind, Operand, Program, Stmt, Type};
use roc_registry::{Role, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Abs,
}

/// Each operation on two numbers, with its op that wraps and its op that also tells whether it did.
const BINARY: [(Arithmetic, Symbol, Symbol); 3] = [
    (Arithmetic::Add, Symbol::NUM_ADD_WRAP, Symbol::NUM_ADD_OVERFLOW),
    (Arithmetic::Sub, Symbol::NUM_SUB_WRAP, Symbol::NUM_SUB_OVERFLOW),
    (Arithmetic::Mul, Symbol::NUM_MUL_WRAP, Symbol::NUM_MUL_OVERFLOW),
];

impl Arithmetic {
    /// What a call does to two numbers, with a test or without.
    pub fn of(call: &BuiltinCall) -> Option<Self> {
        let symbol = if let Some(Role::Checked { wrapping }) = call.symbol.role() { wrapping } else { call.symbol };
        BINARY.into_iter().find(|&(_, wrapping, _)| wrapping == symbol).map(|(kind, ..)| kind)
    }

    /// What a call does, if it gives a wrapped result and whether that overflowed.
    pub fn of_flagged(call: &BuiltinCall) -> Option<Self> {
        BINARY.into_iter().find(|&(.., flagged)| flagged == call.symbol).map(|(kind, ..)| kind)
    }

    /// The reverse of [`Self::of_flagged`].
    pub fn flagged(self) -> Symbol {
        BINARY.into_iter().find(|&(kind, ..)| kind == self).expect("the operation is on two numbers").2
    }
}

/// What a statement is, if it tests an integer for overflow.
pub(crate) fn checked(program: &Program, body: &Function, stmt: &Stmt) -> Option<Arithmetic> {
    let Expr::Builtin(call) = &stmt.expr else { return None };
    let int = int_kind(program, body, stmt.outs[0].into())?;
    match call.symbol.role()? {
        Role::Checked { .. } => Arithmetic::of(call),
        Role::Absolute if int.signed => Some(Arithmetic::Abs),
        _ => None,
    }
}

pub(crate) fn int_kind(program: &Program, body: &Function, value: Operand) -> Option<IntKind> {
    if let Type::Int(int) = program.types[program.type_of(body, value)] { Some(int) } else { None }
}

pub(crate) fn scalar(program: &Program, value: Operand) -> Option<u128> {
    if let Constant::Scalar(bits) = program.constants[value.constant()?] { Some(bits) } else { None }
}

/// Whether a call asks which of two numbers is the greater.
pub(crate) fn is_comparison(call: &BuiltinCall) -> bool {
    matches!(call.symbol.role(), Some(Role::LessThan | Role::AtMost | Role::GreaterThan | Role::AtLeast))
}
