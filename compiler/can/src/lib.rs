//! Name resolution and desugaring: from a syntax tree to the canonical tree of [`tree`].

mod name;
mod table;
mod tree;

pub use name::Name;
pub use table::{Id, Table};
pub use tree::*;
