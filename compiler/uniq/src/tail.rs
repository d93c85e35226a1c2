//! Turns the calls that must not grow the stack into tail calls.
//!
//! Those are the calls in tail position that lie on a cycle of such calls, where calling a closure may lead to any
//! function that is made into one. Other calls in tail position stay plain, which lets their callees borrow.

use roc_ir::{Exit, Expr, FuncId, Ownership, Program, Stmt, TailCycles};

/// Also marks every parameter as borrowed, for inference to start from, except where a closure's entry must be a tail
/// call too: it owns all that it is given, and has no later moment to release any of it.
pub(crate) fn mark_tail_calls(program: &mut Program, functions: &[FuncId]) {
    let cycles = TailCycles::of(program);
    for &id in functions {
        let body = &mut program.functions[id];
        for block in body.blocks.values_mut() {
            if matches!(block.exit, Exit::Return(_))
                && block.tail_callee().is_some_and(|callee| cycles.joins(id, callee))
                && let Some(Stmt { expr: Expr::Call { callee, args }, at, .. }) = block.stmts.pop()
            {
                (block.exit, block.exit_at) = (Exit::TailCall { callee, args }, at);
            }
        }
        let must_own = cycles.enters_as_closure(id);
        for param in body.params().to_vec() {
            let may_borrow = !must_own && program.types.is_counted(body.vars[param].ty);
            body.vars[param].ownership = if may_borrow { Ownership::Borrowed } else { Ownership::Owned };
        }
    }
}
