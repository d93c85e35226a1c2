//! Signals that end a run: a memory fault, which is nearly always a stack overflow, and Ctrl-C.
//!
//! A handler leaves by the same jump as any other fault. It is installed with `SA_NODEFER`, so the signal mask needs no
//! repair. A fault outside a run goes to whichever handler the process had before.

use std::ffi::{c_int, c_void};
use std::mem::{transmute, zeroed};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{Fault, RUN, Run, Stop};

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

const FAULT_SIGNALS: [c_int; 3] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL];

static PREVIOUS_ACTIONS: OnceLock<[libc::sigaction; FAULT_SIGNALS.len()]> = OnceLock::new();

/// The `pthread_t` whose runs Ctrl-C ends.
static INTERRUPTIBLE_THREAD: AtomicUsize = AtomicUsize::new(0);

static HAS_CTRL_C_COME: AtomicBool = AtomicBool::new(false);

/// Gives the action that it replaces.
pub(super) fn install(signal: c_int, handler: Handler) -> libc::sigaction {
    install_with(signal, handler, libc::SA_RESTART)
}

pub(super) fn install_with(signal: c_int, handler: Handler, more_flags: c_int) -> libc::sigaction {
    // SAFETY: zeroes are a valid `sigaction` with an empty mask, and the handler has the type that the flags say.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = (zeroed(), zeroed());
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER | more_flags;
        libc::sigaction(signal, &action, &mut previous);
        previous
    }
}

/// Calls `action` with this thread's run, if it is on the program's stack.
fn if_running(action: impl FnOnce(&Run)) {
    // SAFETY: `enter` clears the pointer before the run goes away.
    if let Some(run) = unsafe { RUN.get().as_ref() }.filter(|run| run.resume_at.get() != 0) {
        action(run);
    }
}

pub(super) fn catch_faults() {
    PREVIOUS_ACTIONS.get_or_init(|| FAULT_SIGNALS.map(|signal| install(signal, on_fault)));
}

extern "C" fn on_fault(number: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid `info`, which has an address for these signals.
    let (address, was_sent_by_a_process) = unsafe { ((*info).si_addr() as usize, (*info).si_code <= 0) };
    if !was_sent_by_a_process {
        if_running(|run| run.stop(Stop::Signal { number, address }));
    }
    let index = FAULT_SIGNALS.iter().position(|&signal| signal == number);
    let Some(previous) = index.and_then(|index| Some(&PREVIOUS_ACTIONS.get()?[index])) else { return };
    // SAFETY: the previous action's flags give the type of its handler.
    unsafe {
        match previous.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(number, previous, null_mut());
                libc::raise(number);
            }
            handler if previous.sa_flags & libc::SA_SIGINFO != 0 => {
                transmute::<usize, Handler>(handler)(number, info, context)
            }
            handler => transmute::<usize, extern "C" fn(c_int)>(handler)(number),
        }
    }
}

/// Puts back the earlier meaning of Ctrl-C when it is dropped.
#[must_use]
pub struct InterruptGuard(libc::sigaction);

/// While the guard lives, Ctrl-C ends this thread's current run with [`Fault::Interrupted`]. Between
/// runs it does nothing. One thread at a time can hold a guard.
pub fn catch_interrupts() -> InterruptGuard {
    make_this_thread_interruptible();
    HAS_CTRL_C_COME.store(false, Ordering::SeqCst);
    InterruptGuard(install(libc::SIGINT, on_interrupt))
}

impl InterruptGuard {
    /// Whether there has been a Ctrl-C since it was made, in a run or between two.
    pub fn has_caught_one(&self) -> bool {
        HAS_CTRL_C_COME.load(Ordering::SeqCst)
    }
}

/// Makes this the thread whose runs [`on_interrupt`] ends.
pub(super) fn make_this_thread_interruptible() {
    // SAFETY: it has no preconditions.
    INTERRUPTIBLE_THREAD.store(unsafe { libc::pthread_self() } as usize, Ordering::SeqCst);
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        // SAFETY: this is the action that the process had before.
        unsafe { libc::sigaction(libc::SIGINT, &self.0, null_mut()) };
    }
}

pub(super) extern "C" fn on_interrupt(number: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    HAS_CTRL_C_COME.store(true, Ordering::SeqCst);
    if is_for_this_thread(number) {
        interrupt_run();
    }
}

/// For a handler. On any thread but the interruptible one, it passes the signal on to that.
pub(super) fn is_for_this_thread(number: c_int) -> bool {
    let thread = INTERRUPTIBLE_THREAD.load(Ordering::SeqCst) as libc::pthread_t;
    // SAFETY: both calls are allowed in a handler, and the thread is alive while it catches signals.
    unsafe {
        let is_this_one = libc::pthread_self() == thread;
        if !is_this_one {
            libc::pthread_kill(thread, number);
        }
        is_this_one
    }
}

/// For a handler. It ends this thread's run, if there is one, as soon as that is not shielded.
pub(super) fn interrupt_run() {
    if_running(|run| {
        run.is_interrupt_pending.set(true);
        if !run.is_shielded.get() {
            run.stop(Stop::Fault(Fault::Interrupted));
        }
    });
}
