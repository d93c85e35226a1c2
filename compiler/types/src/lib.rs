//! Type inference for a canonical module.
//!
//! - `store` holds types while they are solved: unification, rows, generalisation.
//! - `infer` walks the tree. It is bidirectional: a type that is expected of an expression is pushed into its parts,
//!   so that a mistake is found where it was written.
//! - `explain` words the problems, and prints types.
//! - `output` is what later stages read. Its header says how.
//!
//! A module in which no error is reported can be compiled. One with errors still gets a type for every node.

mod explain;
mod infer;
mod output;
mod store;

pub use explain::{print_application, print_type, print_types};
pub use infer::Solver;
pub use output::*;
pub use roc_can::NumberSet;
use roc_can::{Module, ModuleId};
use roc_report::Diagnostic;

/// The result of [`check`].
pub struct Inferred {
    pub types: ModuleTypes,
    pub interface: Interface,
    pub diagnostics: Vec<Diagnostic>,
}

/// Infers the types of a module. `imports` gives the interface of any module that it depends on, directly or not.
pub fn check<'a>(module: &'a Module, imports: &'a dyn Fn(ModuleId) -> &'a Interface) -> Inferred {
    infer::Checker::new(infer::World { module, imports }).run()
}
