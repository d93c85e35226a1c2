//! Finds the self calls that become jumps by *tail recursion modulo cons* (Leijen and Lorenzen, 2023).
//!
//! In `Cons(f(x), map(rest))` nothing is left to do after the call but to build a cell. So the cell is built first,
//! with a *hole* for the call's result, and the function starts over with the address of the hole, which is where
//! it puts what it would have returned. Nothing else can see a cell while it has a hole.

use roc_ir::{Block, Callee, Exit, Expr, FuncId, Function, Operand, Types, Var};
use rustc_hash::FxHashSet;

/// A block's last call, when its result only fills a field of what the block returns.
#[derive(Clone, Copy)]
pub struct HoleCall {
    /// The index of the call among the block's statements.
    pub stmt: usize,
    /// The data with the hole.
    pub holder: Var,
    pub variant: u32,
    pub field: u32,
}

pub fn hole_call(types: &Types, id: FuncId, function: &Function, block: &Block) -> Option<HoleCall> {
    let is_boxed = |var: Var| types.is_boxed(function.vars[var].ty);
    let can_go_first = |expr: &Expr| matches!(expr, Expr::Construct { .. } | Expr::Project { .. } | Expr::Retain(_));
    let stmt = block.stmts.iter().rposition(|stmt| !can_go_first(&stmt.expr))?;
    let (call, later) = (&block.stmts[stmt], &block.stmts[stmt + 1..]);
    let (Exit::Return(_), Expr::Call { callee: Callee::Function(callee), .. }, &[result]) =
        (&block.exit, &call.expr, &call.outs[..])
    else {
        return None;
    };
    if *callee != id || !is_boxed(result) {
        return None;
    }
    // What is built after the call may lead to the hole, so nothing may look into it or share it.
    let (mut unfinished, mut hole) = (FxHashSet::from_iter([result]), None);
    for later in later {
        match &later.expr {
            Expr::Project { of: Operand::Var(var), .. } | Expr::Retain(var) if unfinished.contains(var) => return None,
            Expr::Construct { variant, fields, .. } => {
                unfinished.insert(later.outs[0]);
                if let Some(field) = fields.iter().position(|&field| field == result.into()) {
                    hole = Some(HoleCall { stmt, holder: later.outs[0], variant: *variant, field: field as u32 });
                }
            }
            _ => {}
        }
    }
    hole.filter(|hole| is_boxed(hole.holder))
}
