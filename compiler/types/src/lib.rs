//! Type inference.

mod output;

pub use output::*;
use roc_can::{Module, ModuleId};
use roc_report::Diagnostic;

/// The result of [`check`].
pub struct Inferred {
    pub types: ModuleTypes,
    pub interface: Interface,
    pub diagnostics: Vec<Diagnostic>,
}

/// Infers the types of a module. `imports` gives the interface of any module that it depends on, directly or not.
pub fn check<'a>(_module: &'a Module, _imports: &'a dyn Fn(ModuleId) -> &'a Interface) -> Inferred {
    Inferred { types: ModuleTypes::default(), interface: Interface::default(), diagnostics: Vec::new() }
}

/// The type as a user would write it, with its `where` clause.
pub fn print_type(graph: &TypeGraph, ty: Ty) -> String {
    format!("{:?}", graph[ty])
}
