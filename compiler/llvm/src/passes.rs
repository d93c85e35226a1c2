//! The LLVM passes that run on a module before it becomes machine code.

use crate::{Error, Level};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;

pub fn run(module: &Module<'_>, machine: &TargetMachine, level: Level) -> Result<(), Error> {
    if level == Level::Dev {
        return Ok(());
    }
    let options = PassBuilderOptions::create();
    options.set_loop_slp_vectorization(true);
    module.run_passes("default<O3>", machine, options)?;
    keep_endless_calls(module);
    Ok(())
}

/// Takes back what the passes inferred of each function's use of memory.
///
/// LLVM 19's fast instruction selector, which compiles the cold functions, drops a call that writes no memory and whose
/// result is unused, without asking whether it returns. The program would then run on past an endless loop.
fn keep_endless_calls(module: &Module<'_>) {
    let memory = Attribute::get_named_enum_kind_id("memory");
    for function in module.get_functions().filter(|function| function.get_first_basic_block().is_some()) {
        function.remove_enum_attribute(AttributeLoc::Function, memory);
    }
}
