//! The process's standard streams, without the standard library's buffers and locks. A caught signal ends a wait.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, RawFd};

use crate::caught;

pub(super) fn stream(descriptor: RawFd) -> ManuallyDrop<File> {
    // SAFETY: the standard descriptors belong to the whole process, and this handle never closes one.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

/// Leaves in `rest` what was not written.
pub(super) fn write(descriptor: RawFd, rest: &mut &[u8]) -> io::Result<()> {
    while !rest.is_empty() {
        match stream(descriptor).write(rest) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(count) if count == rest.len() => {
                *rest = &[];
                break;
            }
            Ok(count) => *rest = &rest[count..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        caught::check()?;
    }
    Ok(())
}

pub(super) struct Input {
    /// A captured console's input, or what a read that failed has given back.
    pub first: VecDeque<u8>,
    pub goes_on_with_process: bool,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.first.is_empty() || !self.goes_on_with_process {
            return self.first.read(buffer);
        }
        let mut watched = [libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 }];
        while caught::is_catching() && watched[0].revents == 0 {
            caught::poll(&mut watched, None)?;
        }
        stream(libc::STDIN_FILENO).read(buffer)
    }
}
