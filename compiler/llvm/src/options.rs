//! What a caller can choose about code generation. None of it changes what a program means.

use roc_ir::BuiltinCall;
use roc_registry::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub level: Level,
    pub cpu: Cpu,
    /// Allocates and frees through the runtime's checker, counts tests and copies, and asserts each proof.
    pub checked: bool,
    /// Adds line tables, for debuggers and profilers.
    pub debug_info: bool,
    /// Links the frames by a register, which a profiler can follow.
    pub frame_pointers: bool,
    /// The objects will be linked into one file, so each is near enough to the others to address them directly.
    pub is_linked: bool,
    /// Runs LLVM's verifier on the generated module.
    pub verify: bool,
}

impl Options {
    /// A site's text is worth a place in the object only if something may print it.
    pub(crate) fn reads_site(&self, call: &BuiltinCall) -> bool {
        let row = call.symbol.row().primitive().expect("a builtin call is of an op or a runtime function");
        row.failure == Failure::Crashes || (self.checked && row.takes_site())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    /// The quickest compile.
    Dev,
    #[default]
    Optimized,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cpu {
    /// Runs on any machine of this architecture.
    #[default]
    Generic,
    /// Uses all that this machine has. See [`crate::host_cpu`].
    Host,
}
