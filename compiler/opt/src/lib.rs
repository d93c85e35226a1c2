//! Optimisation of the pure IR, before counts are inserted.
//!
//! Takes any pure program. Leaves it pure and split, with sorted blocks, with a `Callback` for every op that takes a
//! function, and with each call in tail position directly before its `Return`.
//!
//! Meaning is kept: a call that may crash, loop or have an effect is never dropped, added or moved across an effect.
//! Only fusion reorders calls that may crash, and so can change which of two failures happens first.

mod dead;
mod fuse;
mod move_out;
mod optimiser;
mod reads_first;
mod simplify;
mod sink;
mod specialise;
mod summary;

use optimiser::{Optimiser, Phase};
use roc_ir::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Only what keeps updates in place, and inlining that makes the program smaller.
    Dev,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub level: Level,
    /// Off, nothing is moved or fused to avoid a copy. Tests compare the two.
    pub in_place: bool,
    /// Off, how one of the user's functions is compiled does not depend on how many callers its callees have.
    pub inline_only_calls: bool,
    /// Checks the program after each pass.
    pub verify: bool,
}

pub fn optimise(program: &mut Program, options: &Options) {
    let mut optimiser = Optimiser::new(program, *options);
    optimiser.check("specialisation");
    if options.level == Level::Full && options.in_place {
        optimiser.improve_all(Phase::HoldFolds);
        optimiser.check("inlining");
    }
    optimiser.improve_all(Phase::Final);
    optimiser.check("fusion and inlining");
    if options.in_place {
        optimiser.move_elements_out();
        optimiser.check("moving elements out");
    }
}
