//! Signals that ask the process to end. It still dies of them, but not with output in its buffer or a raw terminal.
//!
//! A handler cannot touch the console, which the program may be using. So if there is output to write, the run is
//! interrupted as for Ctrl-C at a prompt, and [`Console::finish`](crate::Console::finish) raises the signal again. A
//! program that is waiting has written its output, and dies at once.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use super::signals::{install, make_this_thread_interruptible, on_interrupt};
use crate::console::restore_normal_mode;

/// How long a reader that has stalled can keep the process alive.
const SECONDS_OF_GRACE: u32 = 2;

static HAS_BUFFERED_OUTPUT: AtomicBool = AtomicBool::new(false);

/// The signal that has arrived, or zero.
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// For a process whose last job is to run one program on this thread. A signal that is being ignored stays so.
pub fn catch_termination() {
    make_this_thread_interruptible();
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let previous = install(signal, on_termination);
        if previous.sa_sigaction == libc::SIG_IGN {
            // SAFETY: this is the action that the process had before.
            unsafe { libc::sigaction(signal, &previous, null_mut()) };
        }
    }
}

/// Makes a write past `ulimit -f` fail like any other, and not end the process.
pub fn survive_file_size_limit() {
    // A child process would inherit the ignoring of a signal, but does not inherit a handler.
    extern "C" fn do_nothing(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {}
    install(libc::SIGXFSZ, do_nothing);
}

#[inline]
pub(crate) fn note_buffered_output(has_any: bool) {
    HAS_BUFFERED_OUTPUT.store(has_any, Ordering::Relaxed);
}

extern "C" fn on_termination(number: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    RECEIVED.store(number, Ordering::SeqCst);
    if HAS_BUFFERED_OUTPUT.load(Ordering::Relaxed) {
        install(libc::SIGALRM, on_end_of_grace);
        // SAFETY: it is allowed in a handler.
        unsafe { libc::alarm(SECONDS_OF_GRACE) };
        on_interrupt(number, info, context);
    } else {
        on_end_of_grace(number, info, context);
    }
}

extern "C" fn on_end_of_grace(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    restore_normal_mode();
    die_if_terminated();
}

pub(crate) fn die_if_terminated() {
    let number = RECEIVED.load(Ordering::SeqCst);
    if number != 0 {
        // SAFETY: both calls are allowed anywhere, a handler included.
        unsafe {
            libc::signal(number, libc::SIG_DFL);
            libc::raise(number);
        }
    }
}
