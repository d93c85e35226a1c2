//! Reference counting, and the proofs that make its tests unnecessary.
//!
//! Takes what `roc_opt` leaves, and leaves the counted form. Counting alone is always right: an update tests the count
//! and copies if it must. It follows Ullrich and de Moura's "Counting Immutable Beans" for borrowed parameters and
//! Reinking et al.'s "Perceus" for dropping at the last use and reusing cells. Inference then runs on the counted code,
//! where every second reference is an explicit `Retain`, and removes the tests that it proves needless.
//!
//! [`count_and_prove`] lists the passes. Each has a folder under `cases/`.

mod borrow;
#[cfg(test)]
mod cases;
mod cause;
mod count;
mod fact;
mod graph;
mod infer;
mod leaves;
mod literals;
mod signature;
mod site_flow;
mod sites;
mod tail;
mod verdict;
mod version;
mod views;

pub use cause::Cause;
pub use sites::{SourceCall, builtin_calls};
pub use verdict::{Finding, Scope, Verdict};

use roc_ir::{Form, Program};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Off, no cell is reused, every update copies and nothing is proved. Tests compare the two.
    pub in_place: bool,
    /// Off, every update tests its count.
    pub prove: bool,
    /// Checks the program after each pass.
    pub verify: bool,
}

/// What inference found out. It is empty if nothing was to be proved.
#[derive(Default)]
pub struct Analysis {
    inference: infer::Inference,
    versions: version::Versions,
}

pub fn count_and_prove(program: &mut Program, options: &Options) -> Analysis {
    let check = |program: &Program, after: &str| {
        if options.verify
            && let Err(fault) = roc_ir::verify(program, Form::Counted)
        {
            panic!("the IR is broken after {after}: {fault}");
        }
    };
    let functions = program.reachable();
    tail::mark_tail_calls(program, &functions);
    let groups = graph::recursive_groups(program, &functions);
    borrow::infer_borrowing(program, &groups, options.in_place);
    count::insert_counts(program, &functions, options.in_place);
    check(program, "counting");
    if !(options.in_place && options.prove) {
        return Analysis::default();
    }
    let mut inference = infer::infer(program, &groups);
    if literals::build_updated_literals(program, &inference) {
        inference = infer::infer(program, &groups);
    }
    let versions = version::apply_proofs(program, &inference);
    check(program, "applying proofs");
    Analysis { inference, versions }
}
