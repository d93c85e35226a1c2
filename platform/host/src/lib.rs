//! What a built [`executable`] or [`library`] has besides the runtime: its heap and its way in. `roc_archive` compiles
//! this crate, with all that it depends on, into the object that `roc build` links.

mod c_type;
pub mod executable;
pub mod library;

use roc_effects as _;
#[cfg(feature = "http")]
use roc_http as _;
use roc_runtime::tables::Units;
use roc_runtime::{Console, Heap, Program};
#[cfg(feature = "sqlite-apart")]
use roc_sqlite as _;

#[unsafe(no_mangle)]
static mut roc_heap: Heap = Heap::new();

unsafe extern "C" {
    static roc_units: Units;
}

/// # Safety
/// Nothing else may use the heap while the result lives.
unsafe fn program(console: &mut Console) -> Program<'_> {
    let heap = &raw const roc_heap;
    // SAFETY: the caller's promise, and nothing writes the tables.
    unsafe { Program { heap: &*heap, console, units: roc_units.as_slice() } }
}
