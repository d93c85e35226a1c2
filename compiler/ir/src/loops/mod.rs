//! Turns recursion into loops, as the last step before code generation.
//!
//! Takes the counted form and leaves it. Coming after `roc_uniq`, it changes no proof and no verdict.

mod merge;

use crate::{Form, Program, verify};

/// Afterwards every cycle of tail calls is one function's loop, or passes through a closure.
pub fn make_loops(program: &mut Program, verify_each: bool) {
    let passes: [(&str, fn(&mut Program)); 1] = [("merging tail cycles", merge::merge_tail_cycles)];
    for (name, pass) in passes {
        pass(program);
        if verify_each && let Err(fault) = verify(program, Form::Counted) {
            panic!("the IR is broken after {name}: {fault}");
        }
    }
}
