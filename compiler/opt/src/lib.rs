//! Optimisation of the pure IR, before counts are inserted. `passes.rs` lists the passes in order.
//!
//! Takes any pure program. Leaves it pure and split, with sorted blocks, with a `Callback` for every op that takes a
//! function, and with each call in tail position directly before its `Return`.
//!
//! Meaning is kept: a call that may crash, loop or have an effect is never dropped, added or moved across an effect.
//! Only fusion reorders calls that may crash, and so can change which of two failures happens first.
//!
//! No pass adds a copy: none keeps a value alive across an update that could be of its buffer. Those that avoid copies
//! run at the dev level too, so a program copies as little under `roc test` as under `roc run`.
//!
//! What a pass knows of a builtin is its row's signature and role. It names only primitives that this crate emits.

mod append_literals;
mod arithmetic;
mod closures;
mod counters;
mod dead;
mod defer;
mod effects;
mod fuse;
mod hand_back;
mod lend;
mod limits;
mod move_out;
mod optimiser;
mod passes;
mod ranges;
mod reads_first;
mod roles;
mod simplify;
mod sink;
mod specialise;
mod steady;
mod summary;
mod unbranch;
mod unroll;
mod unused_args;
mod unwrap_closures;
mod writer;

pub use limits::Limits;

use optimiser::Optimiser;
use roc_ir::{Position, Program};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Off, nothing is moved or fused to avoid a copy. Tests compare the two.
    pub in_place: bool,
    /// Off, how one of the user's functions is compiled does not depend on how many callers its callees have.
    pub inline_only_calls: bool,
    /// Off, no code is written twice for the sake of LLVM's optimiser.
    pub vectorise: bool,
    /// Checks the program after each walk over it.
    pub verify: bool,
}

/// What cannot be told from the program afterwards.
#[derive(Default)]
pub struct Optimised {
    /// The user's maps, filters and appends that became part of a loop.
    pub fused_sites: Vec<Position>,
}

pub fn optimise(program: &mut Program, options: &Options) -> Optimised {
    optimise_within(program, options, Limits::TUNED)
}

/// With other limits, to try them out.
pub fn optimise_within(program: &mut Program, options: &Options, limits: Limits) -> Optimised {
    program.add_scopes();
    Optimiser::new(program, *options, limits, passes::chosen(options, |_| true)).run()
}

/// Runs only the passes with these names, to test them alone. All but `split` need a program that is split.
pub fn run_passes(program: &mut Program, options: &Options, names: &[&str]) {
    Optimiser::new(program, *options, Limits::TUNED, passes::chosen(options, |name| names.contains(&name))).run();
}
