//! The LLVM passes that run on a module before it becomes machine code.

use crate::{Error, Level};
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;

pub fn run(module: &Module<'_>, machine: &TargetMachine, level: Level) -> Result<(), Error> {
    if level == Level::Dev {
        return Ok(());
    }
    let options = PassBuilderOptions::create();
    options.set_loop_slp_vectorization(true);
    Ok(module.run_passes("default<O3>", machine, options)?)
}
