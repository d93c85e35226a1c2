//! A limit on the time and the memory that a thread's runs take together, for code that may never end.
//!
//! A timer ticks while this thread has the processor, so a busy machine does not use the budget up. Once the budget is
//! spent, each tick interrupts whatever run is under way. So a run that is shorter than a tick seldom notices.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::io;
use std::mem::zeroed;
use std::ptr::null_mut;
use std::time::Duration;

use super::signals::{install, interrupt_run};

const TICK: Duration = Duration::from_millis(10);

/// Few programs have a use for this one, and profilers take `SIGPROF`.
const SIGNAL: c_int = libc::SIGVTALRM;

thread_local! {
    static TICKS_LEFT: Cell<u128> = const { Cell::new(0) };
    static HIGHEST_PEAK: Cell<usize> = const { Cell::new(0) };
}

/// While it lives, a run of this thread that passes it ends with [`Fault::Interrupted`](super::Fault::Interrupted).
#[must_use]
pub struct Budget(libc::timer_t);

impl Budget {
    /// `bytes` is how much the process's peak of memory may rise.
    pub fn start(time: Duration, bytes: usize) -> io::Result<Budget> {
        TICKS_LEFT.set(time.as_nanos() / TICK.as_nanos());
        HIGHEST_PEAK.set(peak_bytes().saturating_add(bytes));
        install(SIGNAL, on_tick);
        let tick = libc::timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
        // SAFETY: zeroes are a valid `sigevent`, and each pointer is to a value of the type that the call takes.
        unsafe {
            let (mut event, mut timer): (libc::sigevent, libc::timer_t) = (zeroed(), null_mut());
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, SIGNAL);
            event.sigev_notify_thread_id = libc::gettid();
            if libc::timer_create(libc::CLOCK_THREAD_CPUTIME_ID, &mut event, &mut timer) != 0 {
                return Err(io::Error::last_os_error());
            }
            libc::timer_settime(timer, 0, &libc::itimerspec { it_interval: tick, it_value: tick }, null_mut());
            Ok(Budget(timer))
        }
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        // SAFETY: the timer is ours, and is deleted once.
        unsafe { libc::timer_delete(self.0) };
    }
}

extern "C" fn on_tick(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    TICKS_LEFT.set(TICKS_LEFT.get().saturating_sub(1));
    if TICKS_LEFT.get() == 0 || peak_bytes() > HIGHEST_PEAK.get() {
        interrupt_run();
    }
}

fn peak_bytes() -> usize {
    // SAFETY: zeroes are a valid `rusage`, and the call is one system call that only fills it in.
    let kilobytes = unsafe {
        let mut usage: libc::rusage = zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss
    };
    kilobytes as usize * 1024
}
