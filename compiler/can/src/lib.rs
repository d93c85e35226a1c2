//! Name resolution and desugaring: from a syntax tree to a canonical [`Module`].
//!
//! `tree` defines the result and what later stages may rely on; `lower` is the pass. This crate reports every problem
//! that can be seen without types, and touches no files: the loader hands it what a module imports.

mod exports;
mod lower;
mod name;
mod order;
mod scope;
mod table;
mod tree;

pub use exports::Exports;
pub use lower::import::is_reserved_module;
pub use lower::library::{canonicalize_library, row_signatures};
pub use lower::{Canonical, Environment, ImportTarget, Source, canonicalize};
pub use name::Name;
pub use scope::TopScope;
pub use table::{Id, Table};
pub use tree::*;
