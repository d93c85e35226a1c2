//! The hosted functions of the built-in platform. `name!` in `stdlib/platform/Host.roc` is `roc_fx_name` here.
//!
//! They borrow their arguments, return fresh values, and build no tags: one that can fail returns an [`Outcome`].
//! Each does its work shielded, since it takes locks and allocates.

mod console;
mod outcome;
mod streams;
mod terminal;

pub use console::{Console, FailedExpect};
pub use outcome::Outcome;

pub(crate) fn exports() -> Vec<(&'static str, usize)> {
    [streams::exports(), terminal::exports()].concat()
}
