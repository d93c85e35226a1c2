//! The canonical tree, which each dialect's lowering makes and all later stages read.
//!
//! `tree` defines it, and says what those stages may rely on. The rest is what any lowering needs to make it.

mod dialect;
mod host;
mod name;
mod names;
pub mod order;
mod tree;

pub use dialect::{Dialect, Rules};
pub use host::{HostInterface, Linked};
pub use name::Name;
pub use names::Names;
pub use roc_ids::{Id, IdVec};
pub use tree::*;
