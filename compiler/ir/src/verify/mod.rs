//! Checks that a program is well formed, so that a faulty pass is caught where it runs and not as a wrong answer.
//!
//! In both forms: the blocks are acyclic, each variable is assigned once and before its uses, and all types agree.
//! In the counted form too: on every path each owned value is consumed exactly once, and nothing is read after the
//! value that lent it has gone. Each hole is filled once, and nothing sees it before.
//! Proofs of uniqueness are not checked here, but when the program runs in checked mode.

mod holes;
mod ownership;
#[cfg(test)]
mod tests;
mod types;

use crate::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Pure,
    Counted,
}

type Checked = Result<(), String>;

/// Returns the first fault, with the text of the function that has it.
pub fn verify(program: &Program, form: Form) -> Result<(), String> {
    for id in program.reachable() {
        let mut sorted = program.functions[id].clone();
        sorted.sort_blocks();
        let checked = types::check(program, &sorted).and_then(|()| match form {
            Form::Pure => Ok(()),
            Form::Counted => ownership::check(program, &sorted),
        });
        checked.map_err(|fault| format!("{fault}, in\n{}", program.show_body(id, &sorted)))?;
    }
    Ok(())
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(fault()) }
}

fn at_statement(block: crate::BlockId, index: usize) -> impl FnOnce(String) -> String {
    move |fault| format!("b{}, statement {index}: {fault}", block.0)
}

fn at_exit(block: crate::BlockId) -> impl FnOnce(String) -> String {
    move |fault| format!("the exit of b{}: {fault}", block.0)
}
