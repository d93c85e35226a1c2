//! Turns recursion into loops, and then moves short lists into frames, as the last steps before code generation.
//!
//! Takes the counted form and leaves it. Coming after `roc_uniq`, it changes no proof and no verdict.

mod frame_lists;
mod merge;
mod modulo_cons;

use crate::{Form, Program, verify};

type Pass = fn(&mut Program);

/// In order, each with its name.
pub const LOOP_PASSES: [(&str, Pass); 3] = [
    ("modulo_cons", modulo_cons::loop_modulo_cons),
    ("merge", merge::merge_tail_cycles),
    ("frame_lists", frame_lists::keep_lists_in_frames),
];

/// Afterwards every cycle of tail calls is one function's loop, or passes through a closure.
pub fn make_loops(program: &mut Program, verify_each: bool) {
    for (name, pass) in LOOP_PASSES {
        pass(program);
        if verify_each && let Err(fault) = verify(program, Form::Counted) {
            panic!("the IR is broken after `{name}`: {fault}");
        }
    }
}
