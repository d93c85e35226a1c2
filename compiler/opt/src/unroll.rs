//! Inlines a small function that branches into several calls of itself, once, so that half its levels need no call.
//!
//! Most calls of such a function are at the leaves, where entering and leaving are nearly all the work. It must give
//! plain data, which leaves nothing to reuse or to build in a loop.

use crate::optimiser::Optimiser;
use crate::simplify;
use roc_ir::{Callee, Expr, Function};

/// The size of the largest function that is unrolled.
const MAX_SIZE: usize = 60;

pub(crate) fn unroll_recursion(optimiser: &mut Optimiser, body: &mut Function) {
    let id = optimiser.current.expect("a pass works on a function");
    let itself = Callee::Function(id);
    let calls = body.stmts().filter(|stmt| matches!(stmt.expr, Expr::Call { callee, .. } if callee == itself));
    if optimiser.options.vectorise
        && optimiser.summaries.get(id).is_some_and(|summary| summary.size <= MAX_SIZE)
        && calls.count() >= 2
        && body.blocks.values().all(|block| block.tail_callee().is_none())
        && !body.results.iter().any(|&ty| optimiser.program.types.is_counted(ty))
    {
        simplify::inline_itself(optimiser, body);
    }
}
