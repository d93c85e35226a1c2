//! What compiled programs call: the heap, slow paths and the console, behind a C ABI.
//!
//! - [`abi`] is the contract with the code generator, and [`support`] the functions that generated code calls.
//! - [`enter`] runs that code on a [`Heap`], with a [`Console`], and returns its value or its [`Fault`].
//! - [`RocStr`] and [`RocList`] are Roc's values as Rust sees them.
//!
//! The crate is linked into `roc`, where [`symbols`] lists it for the loader, and into each built program.

pub mod abi;
mod console;
mod entry;
mod heap;
mod rows;
pub mod support;
mod symbols;
pub mod tables;
mod value;
mod with_std;

pub use abi::{Out, Pair, Site};
pub use console::{Console, FailedExpect, Wording};
pub use entry::{Budget, Calls, affordable_stack_size, caught, survive_file_size_limit};
pub use entry::{Fault, InterruptGuard, Program, catch_interrupts, catch_termination, enter, shielded, with_console};
pub use heap::{Count, Heap, LineCosts, SiteCopies, Stats, keep_idle_memory};
pub use symbols::symbols;
pub use value::{RocDec, RocList, RocStr, Shareable, Unique};

#[cfg(test)]
mod tests;
