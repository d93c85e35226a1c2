//! Tests once, before a loop, what it would test in each round: that arithmetic on its counters does not overflow, and
//! that the indices which come of it are in bounds. It also makes room for all that the loop will append.
//!
//! A counter's range is known when the loop starts, and interval arithmetic gives those of the values made from it. If
//! they all fit, a *quick* copy of the loop runs without those tests. If not, the loop runs as it was written, so a crash
//! is the same crash.
//!
//! ```text
//! fn fill(xs, row, j, n)                       fn fill(xs, row, j, n)
//!     if j >= n: return xs                         if few rounds are left: return careful(xs, row, j, n)
//!     at = row + j                                 last, overflowed = add with a flag(row, n - 1)
//!     ys = if at < len(xs): set(xs, at, 0)         if overflowed or last >= len(xs): careful(xs, row, j, n)
//!          else: xs                                else: quick(xs, row, j, n)
//!     fill(ys, row, j + 1, n)
//! ```
//!
//! `trends` and `appends` find the tests that can go, and `intervals` writes the one that takes their place.

mod appends;
mod intervals;
mod trends;

use crate::counters::Loop;
use crate::optimiser::Optimiser;
use roc_ir::{Expr, Function, Operand};
use roc_registry::{Role, Symbol};
use trends::{Test, Trends};

pub(crate) fn test_ranges_once(optimiser: &mut Optimiser, body: &mut Function) {
    let id = optimiser.current.expect("a pass works on a function");
    let is_copy = optimiser.careful_loops.contains(&id) || optimiser.ranged_loops.contains(&id);
    if optimiser.options.vectorise
        && !is_copy
        && let Some(found) = Loop::of(optimiser.program, id, body)
        && let Some(trends) = Trends::of(optimiser.program, &found)
    {
        let careful = optimiser.add_loop_copy(id, body.clone());
        optimiser.careful_loops.insert(careful);
        let quick = without_tests(optimiser, body, &trends);
        let quick = optimiser.add_loop_copy(id, quick);
        optimiser.ranged_loops.insert(quick);
        *body = intervals::choose_loop(optimiser, &found, &trends, quick, careful);
    }
}

fn without_tests(optimiser: &mut Optimiser, body: &Function, trends: &Trends) -> Function {
    let (mut quick, yes) = (body.clone(), optimiser.program.constants.bool(true));
    let decide = |operand: &mut Operand| {
        if matches!(operand.var().and_then(|var| trends.tests.get(&var)), Some(Test::InBounds { .. })) {
            *operand = yes;
        }
    };
    for block in quick.blocks.values_mut() {
        for stmt in &mut block.stmts {
            stmt.expr.each_operand_mut(decide);
            let Expr::Builtin(call) = &mut stmt.expr else { continue };
            match (trends.tests.get(&stmt.outs[0]), call.symbol.role()) {
                (Some(Test::Fits), Some(Role::Checked { wrapping })) => call.symbol = wrapping,
                (Some(Test::Stores { .. }), _) => call.symbol = Symbol::LIST_SET_UNSAFE,
                _ if trends.appends.iter().any(|it| it.results.contains(&stmt.outs[0])) => {
                    call.symbol = Symbol::LIST_APPEND_UNSAFE;
                }
                _ => {}
            }
        }
        block.exit.each_operand_mut(decide);
    }
    quick
}
