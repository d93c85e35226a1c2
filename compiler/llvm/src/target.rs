//! The machine that code is generated for, which is always of this machine's architecture.

use crate::{Cpu, Error, Level};
use inkwell::OptimizationLevel;
use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine};
use roc_layout::{BufferLayout, Word};
use std::sync::OnceLock;

/// Generated code counts in [`Kind::WORD`](crate::code::Kind::WORD)s, so this is the only word that it can have so far.
pub(crate) const WORD: Word = Word::Bits64;
pub(crate) const BUFFER: BufferLayout = WORD.buffer();

const GENERIC_CPU: &str = if cfg!(target_arch = "x86_64") { "x86-64" } else { "generic" };

/// A shift across two registers is slow on AMD's processors, and two plain shifts are quick on all.
const GENERIC_TUNING: &str = if cfg!(target_arch = "x86_64") { "+slow-shld" } else { "" };

/// The name and features of this machine's CPU. Code made for [`crate::Cpu::Host`] runs only where this is the same.
pub fn host_cpu() -> String {
    let (name, features) = describe(Cpu::Host);
    format!("{name} {features}")
}

pub(crate) fn initialize() -> Result<(), Error> {
    static DONE: OnceLock<Result<(), String>> = OnceLock::new();
    let parts = InitializationConfig { asm_parser: false, disassembler: false, ..InitializationConfig::default() };
    let initialize = || {
        set_flags();
        Target::initialize_native(&parts)
    };
    DONE.get_or_init(initialize).clone().map_err(Error)
}

/// LLVM's C API has these settings only as flags.
fn set_flags() {
    let args = [
        c"roc".as_ptr(),
        // By default `unreachable` is no code at all, so a fault of the compiler's would run on into whatever comes next.
        c"-trap-unreachable".as_ptr(),
        // To merge the ends of so many blocks takes time in the square of their number. The default is 150.
        c"-tail-merge-threshold=8".as_ptr(),
        // Otherwise a loop's choices are turned back into branches, which the processor guesses wrong on data such as a heap's.
        #[cfg(target_arch = "x86_64")]
        c"-x86-cmov-converter-threshold=1000".as_ptr(),
    ];
    // SAFETY: the arguments are static C strings, and the caller's lock keeps this ahead of every other use of LLVM.
    unsafe { LLVMParseCommandLineOptions(args.len() as i32, args.as_ptr(), c"".as_ptr()) };
}

/// The name and the features.
fn describe(cpu: Cpu) -> (String, String) {
    match cpu {
        Cpu::Generic => (GENERIC_CPU.to_owned(), GENERIC_TUNING.to_owned()),
        Cpu::Host => {
            (TargetMachine::get_host_cpu_name().to_string(), TargetMachine::get_host_cpu_features().to_string())
        }
    }
}

/// Without optimisation, LLVM picks its fast instruction selector and register allocator.
pub(crate) fn machine(cpu: Cpu, level: Level) -> Result<TargetMachine, Error> {
    initialize()?;
    let (triple, (cpu, features)) = (TargetMachine::get_default_triple(), describe(cpu));
    let level = if level == Level::Dev { OptimizationLevel::None } else { OptimizationLevel::Default };
    let machine = Target::from_triple(&triple)?.create_target_machine(
        &triple,
        &cpu,
        &features,
        level,
        RelocMode::PIC,
        CodeModel::Small,
    );
    machine.ok_or_else(|| Error(format!("LLVM cannot generate code for {triple}")))
}
