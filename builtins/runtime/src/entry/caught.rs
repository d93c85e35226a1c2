//! Signals that the program has asked to catch. One is pending from its arrival until the program takes it, and
//! meanwhile every wait fails with an [`Interruption`].

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::{from_ref, null, null_mut};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::signals::{install_with, is_for_this_thread, make_this_thread_interruptible};

/// A set of signals has a bit for each of these, from the lowest.
const KINDS: [c_int; 5] = [libc::SIGINT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGWINCH];

/// How long a wait for another thread goes on after a signal, since nothing can wake it.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(20);

static IS_CATCHING: AtomicBool = AtomicBool::new(false);
static PENDING: AtomicU8 = AtomicU8::new(0);

/// Unlike `ErrorKind::Interrupted`, it is no invitation to try again.
#[derive(Debug)]
pub struct Interruption;

impl fmt::Display for Interruption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("interrupted by a signal")
    }
}

impl std::error::Error for Interruption {}

impl Interruption {
    pub fn is_behind(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Interruption>())
    }
}

/// Catches a set of signals on this thread, for the rest of the process.
pub fn catch(set: u8) {
    make_this_thread_interruptible();
    IS_CATCHING.store(true, Ordering::Relaxed);
    for (_, signal) in KINDS.into_iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1) {
        // Without `SA_RESTART`, so that a write to a full pipe returns.
        install_with(signal, on_caught, 0);
    }
}

extern "C" fn on_caught(number: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    if let Some(bit) = KINDS.iter().position(|&kind| kind == number).filter(|_| is_for_this_thread(number)) {
        PENDING.fetch_or(1 << bit, Ordering::Relaxed);
    }
}

pub fn is_catching() -> bool {
    IS_CATCHING.load(Ordering::Relaxed)
}

#[inline]
pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed) != 0
}

/// The set that is pending, which then no longer is.
pub fn take() -> u8 {
    PENDING.swap(0, Ordering::Relaxed)
}

#[inline]
pub fn check() -> io::Result<()> {
    if is_pending() { Err(io::Error::other(Interruption)) } else { Ok(()) }
}

/// Returns when a descriptor is ready or the time is up, and may return sooner.
pub fn poll(watched: &mut [libc::pollfd], time: Option<Duration>) -> io::Result<()> {
    let time = time.map(|time| libc::timespec {
        tv_sec: time.as_secs().try_into().unwrap_or(i64::MAX),
        tv_nsec: time.subsec_nanos().into(),
    });
    let mut wait = |mask: *const libc::sigset_t| {
        let time = time.as_ref().map_or(null(), from_ref);
        // SAFETY: the pointer and the length are those of one slice, and the other two are null or valid.
        let count = unsafe { libc::ppoll(watched.as_mut_ptr(), watched.len() as libc::nfds_t, time, mask) };
        (count < 0).then(io::Error::last_os_error).filter(|error| error.kind() != io::ErrorKind::Interrupted)
    };
    let error =
        if is_catching() { holding_back(|usual| if is_pending() { None } else { wait(usual) }) } else { wait(null()) };
    error.map_or_else(check, Err)
}

/// Keeps a signal from slipping in between a test and a wait. `action` gets the mask that lets it in again.
fn holding_back<T>(action: impl FnOnce(&libc::sigset_t) -> T) -> T {
    // SAFETY: zeroes are an empty set, and each call gets pointers to sets.
    unsafe {
        let (mut held, mut usual) = (zeroed(), zeroed());
        for signal in KINDS {
            libc::sigaddset(&mut held, signal);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut usual);
        let result = action(&usual);
        libc::pthread_sigmask(libc::SIG_SETMASK, &usual, null_mut());
        result
    }
}

/// Waits for another thread's message.
pub fn receive<T>(receiver: &Receiver<T>, time: Duration) -> Result<Result<T, RecvTimeoutError>, Interruption> {
    let (start, longest) = (Instant::now(), if is_catching() { TIME_BETWEEN_CHECKS } else { time });
    while !is_pending() {
        let left = time.saturating_sub(start.elapsed());
        match receiver.recv_timeout(left.min(longest)) {
            Err(RecvTimeoutError::Timeout) if left > longest => {}
            outcome => return Ok(outcome),
        }
    }
    Err(Interruption)
}
