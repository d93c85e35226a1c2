use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{fault_of, run_on};
use crate::entry::shielded;
use crate::support::roc_crash;
use crate::tables::{FunctionName, UnitTables};
use crate::{Console, Fault, Heap, Program, RocList, Site, catch_interrupts, enter};

#[inline(never)]
fn descend(depth: u64) -> u64 {
    if depth == 0 { 0 } else { black_box(descend(black_box(depth - 1))) + 1 }
}

#[test]
fn a_crash_is_a_value_and_the_heap_stays_usable() {
    let heap = Heap::new();
    let fault = run_on(&heap, || roc_crash(&"gave up".into(), Site::new(c"main.roc:3:5"))).unwrap_err();
    assert_eq!((fault.to_string().as_str(), fault.exit_code()), ("main.roc:3:5: crash: gave up", 1));
    assert_eq!(run_on(&heap, || RocList::from(&[1, 2, 3][..]).iter().sum()), Ok(6));
}

#[test]
fn recursion_goes_millions_deep() {
    assert_eq!(run_on(&Heap::new(), || descend(5_000_000)), Ok(5_000_000));
}

#[test]
fn a_stack_overflow_names_the_function_each_time() {
    let start = descend as *const () as usize;
    let table = [
        FunctionName { address: start, name: c"descend".as_ptr() },
        FunctionName { address: start + 256, name: std::ptr::null() },
    ];
    let tables = UnitTables { names: table.as_ptr(), end_of_code: 0, calls: &0, places: std::ptr::null() };
    for _ in 0..2 {
        let console = &mut Console::default();
        let program = Program { heap: &Heap::new(), console, units: &[&tables] };
        // SAFETY: the table is valid, and the body uses no Roc values.
        let fault = unsafe { enter(program, || descend(u64::MAX)) }.unwrap_err();
        assert_eq!(fault.to_string(), "crash: stack overflow in `descend`");
    }
}

#[test]
fn a_stack_overflow_never_cuts_shielded_work_short() {
    static IS_HALFWAY: AtomicBool = AtomicBool::new(false);
    fn recurse() -> bool {
        let padding = black_box([0u8; 4096]);
        shielded(|| {
            IS_HALFWAY.store(true, Ordering::Relaxed);
            descend(200);
            IS_HALFWAY.store(false, Ordering::Relaxed);
        });
        black_box(padding[0] == 0 && recurse())
    }
    assert_eq!(fault_of(recurse), "crash: stack overflow");
    assert!(!IS_HALFWAY.load(Ordering::Relaxed));
}

#[test]
fn absurd_sizes_are_out_of_memory() {
    for capacity in [1 << 42, (1 << 61) + 1, usize::MAX] {
        assert_eq!(fault_of(|| RocList::<u64>::with_capacity(capacity)), "crash: out of memory");
    }
}

#[test]
fn an_interrupt_ends_a_loop_but_waits_for_shielded_work() {
    // SAFETY: the guard below has a handler in place whenever this is called.
    let interrupt = || unsafe { libc::raise(libc::SIGINT) };
    let _guard = catch_interrupts();
    let heap = Heap::new();
    interrupt();
    assert_eq!(run_on(&heap, || 1), Ok(1));
    let mut steps = 0;
    let outcome = run_on(&heap, || {
        shielded(|| {
            interrupt();
            *black_box(&mut steps) += 1;
        });
        *black_box(&mut steps) += 1;
    });
    assert_eq!((outcome, steps), (Err(Fault::Interrupted), 1));

    let is_running = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_running.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            interrupt();
        });
        let spin = || {
            loop {
                is_running.store(true, Ordering::Relaxed);
            }
        };
        assert_eq!(run_on::<()>(&heap, spin), Err(Fault::Interrupted));
    });
}

#[test]
#[should_panic(expected = "from inside")]
fn a_panic_reaches_the_caller() {
    let _ = run_on(&Heap::new(), || panic!("from inside"));
}
