//! Waiting for descriptors, for no longer than a timeout.

use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

/// The timeout, in nanoseconds, that never expires.
pub(crate) const NO_TIMEOUT: u64 = u64::MAX;

/// How often to ask about something that has no descriptor to tell.
pub(crate) const NANOS_BETWEEN_CHECKS: u64 = 2_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(nanos: u64) -> Deadline {
        Deadline(if nanos == NO_TIMEOUT { None } else { Instant::now().checked_add(Duration::from_nanos(nanos)) })
    }

    pub fn or_sooner(self, other: Deadline) -> Deadline {
        Deadline(self.0.into_iter().chain(other.0).min())
    }

    /// `None` if there is no limit.
    pub fn remaining(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        self.remaining() == Some(Duration::ZERO)
    }

    /// Returns when a descriptor is ready or the deadline passes, and may return sooner. A caught signal is an error.
    pub fn poll(self, watched: &mut [libc::pollfd]) -> io::Result<()> {
        roc_runtime::caught::poll(watched, self.remaining())
    }

    /// Repeats `attempt` for as long as it would block, waiting for `events` in between.
    pub fn retry<D: AsRawFd, T>(
        self,
        descriptor: &D,
        events: i16,
        mut attempt: impl FnMut(&D) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(descriptor) {
                Err(error) if is_transient(&error) && self.has_passed() => return Err(ErrorKind::TimedOut.into()),
                Err(error) if is_transient(&error) => self.poll(&mut [watch(descriptor, events)])?,
                outcome => return outcome,
            }
        }
    }
}

pub(crate) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

pub(crate) fn watch(descriptor: &impl AsRawFd, events: i16) -> libc::pollfd {
    libc::pollfd { fd: descriptor.as_raw_fd(), events, revents: 0 }
}

pub(crate) fn set_nonblocking(descriptor: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and this request reads one `int`.
    let is_set = unsafe { libc::ioctl(descriptor.as_raw_fd(), libc::FIONBIO, &1 as *const libc::c_int) } == 0;
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}
