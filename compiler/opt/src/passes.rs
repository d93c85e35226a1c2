//! The passes, in order.

use crate::optimiser::Optimiser;
use crate::reads_first::{Calls, hoist_reads};
use crate::{
    Options, append_literals, dead, defer, fuse, hand_back, lend, move_out, ranges, simplify, sink, steady, unbranch,
    unroll, unused_args,
};
use When::{Again, Each, First, Last, Late};
use roc_ir::Function;

/// On which visit to a function a pass runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    /// While the function is as it was written, and each read or update is still a single call.
    First,
    /// On the second, which only a function with a fold or a filter gets. Until then all but its folds were inlined.
    Again,
    /// On both of those.
    Each,
    /// Once all inlining is done, in the whole program. Callers come first, and may make copies of their callees.
    Late,
    /// Once no function is added any more.
    Last,
}

type Run = fn(&mut Optimiser, &mut Function);

pub(crate) struct Pass {
    name: &'static str,
    pub when: When,
    /// It is there only to avoid copies.
    is_for_in_place: bool,
    pub run: Run,
}

const fn pass(name: &'static str, when: When, run: Run) -> Pass {
    Pass { name, when, is_for_in_place: false, run }
}

const fn in_place(name: &'static str, when: When, run: Run) -> Pass {
    Pass { name, when, is_for_in_place: true, run }
}

/// Changes nothing in the function, but gives the later passes the summaries of what it calls.
const CALLEES: &str = "callees";

static PASSES: &[Pass] = &[
    pass("split", First, simplify::split),
    pass(CALLEES, First, |optimiser, body| optimiser.improve_callees(body)),
    pass("dead", First, |optimiser, body| dead::remove(optimiser, body)),
    in_place("order_as_written", First, order_as_written),
    in_place("fuse", Again, fuse::fuse),
    pass("simplify", Each, simplify::until_stable),
    in_place("unused_args", Each, unused_args::blank_unused_args),
    pass("rebuild_at_uses", Each, |optimiser, body| sink::rebuild_at_uses(optimiser.program, body)),
    in_place("reads_first", Each, |optimiser, body| hoist_reads(optimiser, body, Calls::Any)),
    pass("sink", Each, |optimiser, body| sink::sink(optimiser, body)),
    pass("steady", Late, steady::settle_steady),
    pass("append_literals", Late, append_literals::append_literals),
    pass("defer_overflow", Late, defer::defer_overflow),
    pass("ranges", Late, ranges::test_ranges_once),
    pass("unroll", Late, unroll::unroll_recursion),
    in_place("hand_back", Late, hand_back::hand_back),
    pass("unbranch", Last, unbranch::unbranch),
    pass("lend", Last, lend::lend_elements),
    in_place("move_out", Last, move_out::move_out),
];

pub(crate) fn chosen(options: &Options, is_wanted: impl Fn(&str) -> bool) -> Vec<&'static Pass> {
    let allowed = PASSES.iter().filter(|pass| options.in_place || !pass.is_for_in_place);
    allowed.filter(|pass| pass.name == CALLEES || is_wanted(pass.name)).collect()
}

/// `reads_first` and `sink` on the user's own calls, which inlining is about to break into many blocks.
fn order_as_written(optimiser: &mut Optimiser, body: &mut Function) {
    if optimiser.is_as_the_user_wrote(body) {
        hoist_reads(optimiser, body, Calls::OnlyTheUsers);
        sink::sink(optimiser, body);
    } else {
        hoist_reads(optimiser, body, Calls::Any);
    }
}
