//! Code generation: from the counted, split IR to an object file, and from an object file to running code.
//!
//! An object defines one C function for each of the program's roots, the two functions named by the constants
//! below, and the runtime's table of function names. It needs the runtime's symbols and the C library's.
//!
//! This is the only crate that sees LLVM. `docs/llvm.md` lists all that it promises LLVM, and why each is true.

mod body;
mod code;
mod convention;
mod flat;
mod heat;
mod loader;
mod ops;
mod options;
mod passes;
mod target;
mod unit;

pub use loader::LoadedObject;
pub use options::{Cpu, Level, Options};
pub use target::host_cpu;

use code::Llvm;
use inkwell::module::Module;
use inkwell::support::LLVMString;
use inkwell::targets::{FileType, TargetMachine};
use inkwell::values::AnyValue;
use roc_ir::Program;

/// An `extern "C" fn()` that releases the top-level values computed so far, before leaks are counted.
pub const RELEASE_GLOBALS: &str = "roc_release_globals";
/// An `extern "C" fn()` that forgets the top-level values without touching them, after their heap is gone.
pub const FORGET_GLOBALS: &str = "roc_forget_globals";

/// LLVM refused something. That is a bug in the compiler, never a mistake in the program.
#[derive(Debug)]
pub struct Error(pub String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<LLVMString> for Error {
    fn from(message: LLVMString) -> Self {
        Self(message.to_string())
    }
}

/// The program as a position-independent object file for this machine's architecture.
pub fn object(program: &Program, options: &Options) -> Result<Vec<u8>, Error> {
    with_module(program, options, |llvm, module, machine| {
        passes::run(module, machine, options.level)?;
        unit::add_function_names(llvm, module);
        Ok(machine.write_to_memory_buffer(module, FileType::Object)?.as_slice().to_vec())
    })
}

/// The program as LLVM assembly, after the passes of `options.level`.
pub fn text(program: &Program, options: &Options) -> Result<String, Error> {
    with_module(program, options, |_, module, machine| {
        passes::run(module, machine, options.level)?;
        Ok(module.to_string())
    })
}

/// The LLVM assembly of the functions that the user calls `name`, as generated and before any of LLVM's passes.
pub fn function_text(program: &Program, options: &Options, name: &str) -> Result<String, Error> {
    with_module(program, options, |_, module, _| {
        let functions = module.get_functions().filter(|&function| unit::display_name(function) == name);
        Ok(functions.map(|function| function.print_to_string().to_string()).collect())
    })
}

/// Generates the program's module, and makes plain bytes or text of it.
fn with_module<T: AsRef<[u8]>>(
    program: &Program,
    options: &Options,
    finish: impl FnOnce(Llvm, &Module<'static>, &TargetMachine) -> Result<T, Error>,
) -> Result<T, Error> {
    let machine = target::machine(options)?;
    let work = |llvm| {
        let module = unit::generate(llvm, &machine, program, options);
        roc_bug::working_on("");
        if options.verify {
            module.verify()?;
        }
        finish(llvm, &module, &machine)
    };
    // SAFETY: the module is dropped inside `work`, and each caller above returns only a copy of its bytes or text.
    unsafe { code::with_context(work) }
}
