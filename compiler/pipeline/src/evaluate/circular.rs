//! Telling a value that needs itself from one that is only slow, when the budget has cut it short.
//!
//! Name resolution refuses the cycles that it can see, but which method a call means is known only from types. A cycle in
//! the IR is no proof either, as the read may be in a branch that is not taken. So the value is computed once more, in a
//! program where reading it crashes.

use roc_ir::{Builder, Constant, Exit, Global, GlobalId, Origin, Program, Reference, Types};

/// No user's string is likely to be this.
pub(super) const TRAP: &str = "\0a value was read while it was computed";

/// That program, and a new global in it with the value's code. `None` if the code cannot lead to the value.
pub(super) fn with_trap(program: &Program, global: GlobalId) -> Option<(Program, GlobalId)> {
    let (Global { name, ty, init }, mut is_read) = (program.globals[global].clone(), false);
    let mut constants = Default::default();
    for function in program.reachable_from(vec![init]) {
        program.each_reference(&program.functions[function], &mut constants, |it| {
            is_read |= it == Reference::Global(global)
        });
    }
    let (mut program, at) = (is_read.then(|| program.clone())?, program.functions[init].at);
    let mut builder = Builder::new(format!("{name}.trap").into(), Origin::Library, at, vec![ty]);
    let message = program.constants.intern(Types::STR, Constant::Str(TRAP.into())).into();
    builder.exit(Exit::Crash { message, site: program.constants.site(at) });
    program.globals[global].init = program.functions.push(builder.function);
    let copy = program.globals.push(Global { name: format!("{name}.copy").into(), ty, init });
    Some((program, copy))
}
