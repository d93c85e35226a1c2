//! Finds the role, in the table of builtins, of what a statement or a function is.

use roc_ir::{BuiltinCall, Expr, FuncId, Origin, Program, Stmt};
use roc_registry::Role;

/// The role of the row that a function defines. A specialised copy has its original's.
pub(crate) fn of_function(program: &Program, function: FuncId) -> Option<Role> {
    match program.functions[function].origin {
        Origin::Builtin(symbol) => symbol.role(),
        _ => None,
    }
}

/// The call that a statement is, if it is of a primitive with this role.
pub(crate) fn call_with(role: Role, stmt: &Stmt) -> Option<&BuiltinCall> {
    match &stmt.expr {
        Expr::Builtin(call) if call.symbol.role() == Some(role) => Some(call),
        _ => None,
    }
}
