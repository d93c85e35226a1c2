//! The runtime, called from Rust as generated code would call it.

mod entry;
mod heap;
mod lists;
mod numbers;
mod strings;

use crate::{Console, Fault, Heap, Program, Stats, enter};

fn run_on<T>(heap: &Heap, body: impl FnOnce() -> T) -> Result<T, Fault> {
    let mut console = Console::captured(Vec::new(), Vec::new());
    // SAFETY: the tests use only values that they make on this heap.
    unsafe { enter(Program { heap, console: &mut console, units: &[] }, body) }
}

/// Runs `body` on a checked heap, and fails on a fault, a leak or a use after free.
fn check(body: impl FnOnce()) -> Stats {
    let heap = Heap::checked();
    run_on(&heap, || {
        body();
        crate::heap::audit();
    })
    .unwrap();
    let stats = heap.stats().unwrap();
    assert_eq!(stats.leaked, 0, "leaked blocks");
    stats
}

/// The message of the fault that `body` ends with.
fn fault_of<T>(body: impl FnOnce() -> T) -> String {
    run_on(&Heap::checked(), body).map(drop).unwrap_err().to_string()
}
