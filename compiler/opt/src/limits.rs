//! How much is inlined.
//!
//! What is inlined decides what can be kept in place: an element is moved out only if its fetch and its store end up in
//! one function. So code under `# roc: in-place` has limits of its own, both when the promise is checked and when the
//! program is compiled, and the others can be tuned without breaking anybody's promise.

use roc_ir::{FuncId, Origin, Program};
use rustc_hash::FxHashSet;

/// Sizes are those of `summary::size_of`.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// No bigger than the call and the test of its result: `List.get` is about this size.
    pub tiny: usize,
    pub small: usize,
    /// What a small function may have more, for each word of its arguments and results that no register holds.
    pub per_spilled_word: usize,
    /// Enough for `List.range`, most of which LLVM folds away, and for the steps of a long chain of iterators.
    pub chain_start: usize,
    /// A function that is called from one place is inlined up to this size.
    pub only_call: usize,
    /// A caller of this size takes only what is tiny, which keeps the work linear in the size of the program.
    pub full_caller: usize,
    /// How many inlined calls may enclose one another.
    pub depth: usize,
    /// A top-level number of up to this many ops is recomputed where it is used, and LLVM folds it.
    pub cheap_global: usize,
}

impl Limits {
    /// For speed. Change them freely.
    pub const TUNED: Limits = Limits {
        tiny: 36,
        small: 110,
        per_spilled_word: 8,
        chain_start: 600,
        only_call: 1500,
        full_caller: 4000,
        depth: 10,
        cheap_global: 24,
    };

    /// These are part of what a promise means: to change one can make `roc check` refuse a program that it took.
    pub(crate) const UNDER_A_PROMISE: Limits = Limits {
        tiny: 36,
        small: 110,
        per_spilled_word: 0,
        chain_start: 600,
        only_call: 1500,
        full_caller: 4000,
        depth: 10,
        cheap_global: 24,
    };
}

pub(crate) const PROMISED: Origin = Origin::User { promised: true };

/// The functions that carry the promise, and all that they lead to.
pub(crate) fn under_a_promise(program: &Program) -> FxHashSet<FuncId> {
    let promised = program.functions.iter().filter(|(_, function)| function.origin == PROMISED);
    program.reachable_from(promised.map(|(id, _)| id).collect()).into_iter().collect()
}
