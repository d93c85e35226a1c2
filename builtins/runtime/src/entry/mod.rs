//! The one way into generated code.
//!
//! [`enter`] moves to the thread's big [`stack`] and runs a closure there. A fault, raised by a call or by one of the
//! [`signals`], [`switch`]es straight back and abandons the frames in between: their values leak until the heap is
//! released. The runtime does whatever must not be abandoned halfway, such as `malloc`, under [`shielded`].

mod budget;
mod calls;
pub mod caught;
mod fault;
mod signals;
mod stack;
mod switch;
mod termination;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{null, null_mut};
use std::sync::atomic::{Ordering, compiler_fence};

use crate::abi::{Root, Site};
use crate::console::Console;
use crate::heap::{self, Heap, HeapState};
use crate::tables::UnitTables;
pub use budget::Budget;
pub use calls::Calls;
pub use fault::Fault;
pub use signals::{InterruptGuard, catch_interrupts};
pub use stack::affordable_stack_size;
pub use termination::{catch_termination, survive_file_size_limit};
pub(crate) use termination::{die_if_terminated, note_buffered_output};

/// The stack that shielded work may use. Making sure of it first means that no overflow happens inside.
const SHIELDED_STACK: usize = 512 << 10;

/// What generated code runs with.
pub struct Program<'a> {
    /// The heap that the code's `roc_heap` is bound to.
    pub heap: &'a Heap,
    pub console: &'a mut Console,
    /// To name the calls in a crash, and the function in a stack overflow.
    pub units: &'a [&'a UnitTables],
}

/// Why a run ended early. A signal handler cannot allocate, so it leaves the facts for `enter` to put into words.
enum Stop {
    Fault(Fault),
    /// With the return addresses that were on the stack.
    Crash(Fault, Vec<usize>),
    Signal {
        number: i32,
        address: usize,
    },
}

/// One call of [`enter`] that is under way.
struct Run {
    console: *mut Console,
    stack: stack::Bounds,
    /// The caller's stack pointer, which is zero unless the program's stack is the current one.
    resume_at: Cell<usize>,
    stop: Cell<Option<Stop>>,
    is_shielded: Cell<bool>,
    is_interrupt_pending: Cell<bool>,
}

thread_local! {
    static RUN: Cell<*const Run> = const { Cell::new(null()) };
    static HEAP: Cell<*mut HeapState> = const { Cell::new(null_mut()) };
}

/// Runs `body`, which may call generated code and make or drop Roc values, and catches any fault.
///
/// The first call on a thread maps its stack; later ones make no system call. Output may stay in the console's buffer.
/// After a fault the heap is usable, but whatever the code held is leaked and must not be touched. A fault skips the
/// destructors of `body`'s own locals too. Calls do not nest.
///
/// # Safety
/// `body` must use only values and code of this heap, and nothing may rely on its destructors for soundness. The
/// units' tables must be valid.
#[inline]
pub unsafe fn enter<T>(program: Program, body: impl FnOnce() -> T) -> Result<T, Fault> {
    assert!(RUN.get().is_null(), "a running program is not entered again");
    let stack = stack::for_this_thread().ok_or(Fault::OutOfMemory)?;
    let run = Run {
        console: program.console,
        stack,
        resume_at: Cell::new(0),
        stop: Cell::new(None),
        is_shielded: Cell::new(false),
        is_interrupt_pending: Cell::new(false),
    };
    let mut body = Some(body);
    let mut outcome = None;
    let mut task = || {
        let result = body.take().map(|body| catch_unwind(AssertUnwindSafe(body)));
        run.is_shielded.set(true);
        compiler_fence(Ordering::SeqCst);
        outcome = result;
    };
    RUN.set(&raw const run);
    HEAP.set(program.heap.state());
    // SAFETY: the stack is this thread's and is not in use, and `task` does not unwind.
    unsafe { switch::call_on(stack.top, run.resume_at.as_ptr(), &mut task) };
    RUN.set(null());
    HEAP.set(null_mut());
    match outcome {
        Some(outcome) => Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))),
        // SAFETY: the caller's promise, and the run is over.
        None => Err(unsafe { recover(program, &run) }),
    }
}

/// Puts into words why a run stopped, and leaves its stack and its heap fit for the next.
#[cold]
unsafe fn recover(program: Program, run: &Run) -> Fault {
    let fault = match run.stop.take().expect("a run that did not end has stopped") {
        Stop::Fault(fault) => fault,
        Stop::Crash(fault, addresses) => {
            // SAFETY: the caller vouches for the tables.
            program.console.calls = unsafe { Calls::at(&addresses, program.units) };
            fault
        }
        // SAFETY: the caller vouches for the tables, and the stack is as the signal left it.
        Stop::Signal { number, address } => unsafe { Fault::of_signal(number, address, run.stack, program.units) },
    };
    run.stack.give_back_pages();
    // SAFETY: the run is over, so nothing else is using the heap.
    unsafe { (*program.heap.state()).recover_from(&fault) };
    fault
}

impl Program<'_> {
    /// [`enter`]s a root. On a checked heap it then looks for writes to freed blocks, which are a [`Fault::Bug`].
    ///
    /// # Safety
    /// As for [`enter`], and the pointers must fit the root's types.
    pub unsafe fn call(self, root: Root, arguments: *const u8, result: *mut u8) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe {
            enter(self, || {
                root(arguments, result);
                heap::audit();
            })
        }
    }
}

#[inline]
fn with_run<T>(action: impl FnOnce(&Run) -> T) -> T {
    // SAFETY: `enter` clears the pointer before the run goes away.
    action(unsafe { RUN.get().as_ref() }.expect("the runtime is called inside `enter`"))
}

#[inline]
pub(crate) fn current_heap() -> *mut HeapState {
    let heap = HEAP.get();
    assert!(!heap.is_null(), "Roc values are made and dropped inside `enter`");
    heap
}

/// Lends out the running program's console, shielded. `action` must not call this function.
pub fn with_console<T>(action: impl FnOnce(&mut Console) -> T) -> T {
    shielded(|| {
        // SAFETY: `enter` holds the console exclusively, and by the rule above this is the only borrow of it.
        let console = unsafe { &mut *with_run(|run| run.console) };
        console.handles.close_unused();
        action(console)
    })
}

/// Runs `work` so that neither a stack overflow nor an interrupt can cut it short.
#[inline]
pub fn shielded<T>(work: impl FnOnce() -> T) -> T {
    let was_shielded = with_run(Run::raise_shield);
    let result = work();
    if !was_shielded {
        with_run(Run::lower_shield);
    }
    result
}

impl Run {
    /// Says whether it was up already.
    #[inline]
    fn raise_shield(&self) -> bool {
        if !self.is_shielded.get() && switch::stack_pointer() < self.stack.bottom + SHIELDED_STACK {
            self.stop(Stop::Signal { number: libc::SIGSEGV, address: self.stack.bottom - 1 });
        }
        let was_shielded = self.is_shielded.replace(true);
        compiler_fence(Ordering::SeqCst);
        was_shielded
    }

    #[inline]
    fn lower_shield(&self) {
        compiler_fence(Ordering::SeqCst);
        self.is_shielded.set(false);
        compiler_fence(Ordering::SeqCst);
        if self.is_interrupt_pending.get() {
            self.stop(Stop::Fault(Fault::Interrupted));
        }
    }

    fn stop(&self, stop: Stop) -> ! {
        self.is_shielded.set(true);
        compiler_fence(Ordering::SeqCst);
        self.stop.set(Some(stop));
        // SAFETY: a run stops only on its own thread while `call_on` is under way, and `enter`'s caller has agreed
        // to lose the frames in between.
        unsafe { switch::abandon(self.resume_at.as_ptr()) }
    }
}

/// Ends the running program with the fault that `describe` builds.
#[cold]
pub(crate) fn escape(describe: impl FnOnce() -> Fault) -> ! {
    with_run(|run| {
        run.raise_shield();
        run.stop(match describe() {
            crash @ Fault::Crash { .. } => Stop::Crash(crash, calls::return_addresses()),
            fault => Stop::Fault(fault),
        })
    })
}

#[cold]
pub(crate) fn crash(message: &str, site: Site) -> ! {
    escape(|| Fault::Crash { message: message.to_owned(), site: site.text() })
}

/// Bits that differ from run to run.
pub(crate) fn random_words() -> [u64; 2] {
    // SAFETY: Linux gives every process sixteen random bytes at this address.
    unsafe { (libc::getauxval(libc::AT_RANDOM) as *const [u64; 2]).read_unaligned() }
}
