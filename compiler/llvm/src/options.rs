//! What a caller can choose about code generation. None of it changes what a program means.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub level: Level,
    pub cpu: Cpu,
    /// Allocates and frees through the runtime's checker, counts tests and copies, and asserts each proof.
    pub checked: bool,
    /// Adds line tables, for debuggers and profilers.
    pub debug_info: bool,
    /// Runs LLVM's verifier on the generated module.
    pub verify: bool,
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
