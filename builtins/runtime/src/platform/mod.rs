//! The hosted functions of the built-in platform. `name!` in `stdlib/platform/Host.roc` is `roc_fx_name` here.
//!
//! They borrow their arguments, return fresh values, and build no tags: one that can fail returns an [`Outcome`].
//! Each does its work shielded, since it takes locks and allocates.

mod console;
mod files;
mod outcome;
mod reading;
mod streams;
mod system;
mod terminal;

pub use console::{Console, FailedExpect};
pub use outcome::Outcome;
pub(crate) use terminal::restore_normal_mode;

/// The tuple `(a, a)`.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Pair<T>(pub T, pub T);

pub(crate) fn exports() -> Vec<(&'static str, usize)> {
    [files::exports(), streams::exports(), system::exports(), terminal::exports()].concat()
}
