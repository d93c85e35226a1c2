//! Code generation: from the counted, split IR to object files, and from object files to running code.
//!
//! A [`Plan`] cuts the program into units. The [`object`]s of those and the [`index`] together define one C function for
//! each of the program's roots, the two functions named by the constants below, and the runtime's tables of function
//! names and calls. They need the runtime's symbols and the C library's.
//!
//! This is the only crate that sees LLVM. `docs/llvm.md` lists all that it promises LLVM, and why each is true.

mod body;
mod c_convention;
mod code;
mod convention;
mod flat;
mod heat;
mod loader;
mod ops;
mod options;
mod passes;
mod plan;
mod shorten;
mod target;
mod unit;

pub use loader::LoadedObjects;
pub use options::{Cpu, Level, Options};
pub use plan::{Digest, Plan, Source, Tables};
pub use shorten::shortened;
pub use target::host_cpu;

use code::Llvm;
use inkwell::module::Module;
use inkwell::support::LLVMString;
use inkwell::targets::{FileType, TargetMachine};
use inkwell::values::AnyValue;
use roc_ir::Program;
use unit::{Contents, Marks, call_table};

/// An `extern "C" fn()` that releases the top-level values computed so far, before a checked heap's leaks are counted.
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

/// A unit as a position-independent object file for this machine's architecture.
pub fn object(source: &Source) -> Result<Vec<u8>, Error> {
    with_module(source, Contents::Unit, |llvm, module, marks, machine| {
        passes::run(module, machine, source.effort())?;
        let chains = call_table::number_calls(llvm, module, marks);
        unit::add_tables(llvm, module, &source.linking.name);
        let mut object = machine_code(module, machine)?;
        call_table::fill_in(&mut object, &chains).map(|()| object)
    })
}

/// The object file that completes those of a plan's units, given their tables.
pub fn index(plan: &Plan<'_>, tables: &[Tables]) -> Result<Vec<u8>, Error> {
    with_module(&plan.index_source(), Contents::Index(tables), |_, module, _, machine| machine_code(module, machine))
}

/// The program as LLVM assembly, one module for each unit, after the passes of `options.level`.
pub fn text(program: &Program, options: &Options) -> Result<String, Error> {
    text_of_units(program, options, |module, machine| {
        passes::run(module, machine, options.level)?;
        Ok(module.to_string())
    })
}

/// The LLVM assembly of the functions that the user calls `name`, as generated but for source locations, and before
/// any of LLVM's passes.
pub fn function_text(program: &Program, options: &Options, name: &str) -> Result<String, Error> {
    text_of_units(program, options, |module, _| {
        module.strip_debug_info();
        let functions = unit::defined_functions(module).filter(|&function| unit::display_name(function) == name);
        Ok(functions.map(|function| function.print_to_string().to_string()).collect())
    })
}

fn text_of_units(
    program: &Program,
    options: &Options,
    show: impl Fn(&Module<'static>, &TargetMachine) -> Result<String, Error>,
) -> Result<String, Error> {
    let program = shortened(program, options);
    let plan = Plan::new(&program, *options);
    let text = |unit| with_module(&plan.unit(unit).0, Contents::Unit, |_, module, _, machine| show(module, machine));
    (0..plan.weights().len()).map(text).collect()
}

fn machine_code(module: &Module<'static>, machine: &TargetMachine) -> Result<Vec<u8>, Error> {
    Ok(machine.write_to_memory_buffer(module, FileType::Object)?.as_slice().to_vec())
}

/// Generates a module, and makes plain bytes or text of it.
fn with_module<T: AsRef<[u8]>>(
    source: &Source,
    contents: Contents<'_>,
    finish: impl FnOnce(Llvm, &Module<'static>, &Marks, &TargetMachine) -> Result<T, Error>,
) -> Result<T, Error> {
    let machine = target::machine(source.options.cpu, source.effort())?;
    let work = |llvm| {
        let (module, marks) = unit::generate(llvm, &machine, source, contents);
        roc_bug::working_on("");
        if source.options.verify {
            module.verify()?;
        }
        finish(llvm, &module, &marks, &machine)
    };
    // SAFETY: the module is dropped inside `work`, and each caller above returns only a copy of its bytes or text.
    unsafe { code::with_context(work) }
}
