//! Defers the tests for overflow in a loop that only adds things up, so that LLVM can vectorise it.
//!
//! The loop runs a *batch* of rounds with wrapping arithmetic, and meanwhile gathers the high bits of some values. If
//! none is set, all those values were so small that nothing can have overflowed, in any round. Otherwise the batch is
//! forgotten, and the loop goes on as it was written from where that began. So a crash is the same crash.
//!
//! ```text
//! fn sum(xs, i, total)                   fn sum(xs, i, total)
//!     if i < len(xs):                        if few rounds are left or total is large: return careful(xs, i, total)
//!         sum(xs, i + 1, total + xs[i])      j, later, bits = quick(xs, i, total, min(i + BATCH, len(xs)), 0)
//!     else total                             if bits is large: careful(xs, i, total) else sum(xs, j, later)
//! ```
//!
//! `counted` finds such loops, `bounds` says what must be small, and `batches` writes the code. A batch has no effect, and
//! is as safe as if the user had asked for wrapping arithmetic.

mod batches;
mod bounds;
mod counted;

use crate::optimiser::Optimiser;
use bounds::Bounds;
use counted::CountedLoop;
use roc_ir::Function;

/// A batch has at most two to this many rounds.
const BATCH_BITS: u32 = 10;

pub(crate) fn defer_overflow(optimiser: &mut Optimiser, body: &mut Function) {
    let id = optimiser.current.expect("a pass works on a function");
    if optimiser.options.vectorise
        && !optimiser.careful_loops.contains(&id)
        && let Some(found) = CountedLoop::of(optimiser.program, id, body)
        && let Some(bounds) = Bounds::of(&found)
    {
        let plan = batches::Plan::new(&found, bounds);
        *body = plan.write(optimiser, id, body);
    }
}
