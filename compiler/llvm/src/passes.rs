//! The LLVM passes that run on a module before it becomes machine code.

use crate::code::Llvm;
use crate::{Error, Level};
use inkwell::GlobalVisibility;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

/// Turns off LLVM's own elimination of tail recursion, and marks the functions that [`protect_tail_calls`] was given.
const NO_TAIL_RECURSION_PASS: &str = "disable-tail-calls";

pub fn run(module: &Module<'_>, machine: &TargetMachine, level: Level) -> Result<(), Error> {
    if level == Level::Dev {
        hide_protected(module);
        return Ok(());
    }
    let options = PassBuilderOptions::create();
    options.set_loop_slp_vectorization(true);
    module.run_passes("default<O3>", machine, options)?;
    keep_endless_calls(module);
    hide_protected(module);
    Ok(module.run_passes("globaldce", machine, PassBuilderOptions::create())?)
}

/// Keeps two kinds of pass away from a function with a `musttail` call. Eliminating tail recursion with an accumulator,
/// as in `max(f(a), f(b))`, puts code behind that call. And a pass that sees all callers may change the prototype, which
/// must stay the callee's, so the function is external until the passes have run.
pub fn protect_tail_calls(llvm: Llvm, function: FunctionValue<'static>) {
    function.add_attribute(AttributeLoc::Function, llvm.create_string_attribute(NO_TAIL_RECURSION_PASS, "true"));
    function.set_linkage(Linkage::External);
}

fn hide_protected(module: &Module<'_>) {
    for function in module.get_functions() {
        let is_shared = function.as_global_value().get_visibility() == GlobalVisibility::Hidden;
        if !is_shared && function.get_string_attribute(AttributeLoc::Function, NO_TAIL_RECURSION_PASS).is_some() {
            function.set_linkage(Linkage::Internal);
        }
    }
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
