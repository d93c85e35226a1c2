//! The slow paths and self-checks that generated code calls. [`crate::abi`] describes the forms that they work on.
//!
//! # Safety
//!
//! Each must be called inside [`enter`](crate::enter), with live values of the current heap or static ones, and with
//! the [`Element`] of the list's own element type.
#![expect(clippy::missing_safety_doc, reason = "the module's header gives the one contract")]

mod checks;
mod values;

pub use checks::*;
pub use values::*;

pub fn exports() -> Vec<(&'static str, usize)> {
    [values::exports(), checks::exports()].concat()
}
