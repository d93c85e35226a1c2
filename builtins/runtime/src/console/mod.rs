//! What a running program has open: its arguments, its files, and its standard streams, which are the process's own or
//! buffers in memory. `dbg`, `expect` and crashes write here, whatever the platform.
//!
//! Standard output is buffered unless it is a terminal. It is flushed before anything that could show its absence: a
//! read, a sleep, a child process, a write to standard error, and the exit. A write that fails says so to its caller.
//! Any other flush has nobody to tell, so its failure is kept for the next write or for the exit.

mod handles;
mod terminal;
mod wording;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Write};
use std::mem::{ManuallyDrop, take};
use std::os::fd::{FromRawFd, RawFd};

use crate::entry::{Fault, die_if_terminated, note_buffered_output, with_console};
use crate::{RocStr, Site, exports};
use handles::Handles;
use terminal::Terminal;
pub(crate) use terminal::restore_normal_mode;
pub use wording::Wording;

const BUFFER_SIZE: usize = 64 << 10;

/// An `expect` in a loop may fail without end.
const MOST_FAILED_EXPECTS_KEPT: usize = 100;

/// An `expect` inside a function that was false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedExpect {
    /// `file:line:column`
    pub site: String,
    pub details: String,
}

#[derive(Default)]
pub struct Console {
    pub arguments: Vec<OsString>,
    /// The input of a captured console. The process's is buffered here from the first read on.
    input: Option<Input>,
    is_captured: bool,
    is_terminal: Option<bool>,
    stdout: Vec<u8>,
    captured_stderr: Vec<u8>,
    unreported_error: Option<io::Error>,
    prints_failed_expects: bool,
    wording: Wording,
    failed_expects: Vec<FailedExpect>,
    pub terminal: Terminal,
    pub handles: Handles,
}

type Input = BufReader<Box<dyn io::Read + Send>>;

/// A standard stream, without the standard library's buffers and locks.
fn stream(descriptor: RawFd) -> ManuallyDrop<File> {
    // SAFETY: the standard descriptors belong to the whole process, and this handle never closes one.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

struct ProcessInput;

impl io::Read for ProcessInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        stream(libc::STDIN_FILENO).read(buffer)
    }
}

impl Console {
    /// The process's own streams. The first argument is the program's name. Nothing is allocated until it is needed.
    pub fn of_process(arguments: Vec<OsString>) -> Console {
        Console { arguments, ..Console::default() }
    }

    /// Reads `input`, and keeps what is written for [`take_stdout`](Self::take_stdout) and its twin.
    pub fn captured(arguments: Vec<OsString>, input: Vec<u8>) -> Console {
        let input: Input = BufReader::new(Box::new(Cursor::new(input)));
        Console { arguments, input: Some(input), is_captured: true, ..Console::default() }
    }

    /// Also reports each failed `expect` on standard error as it happens.
    pub fn printing_failed_expects(self) -> Console {
        Console { prints_failed_expects: true, ..self }
    }

    pub fn worded(self, wording: Wording) -> Console {
        Console { wording, ..self }
    }

    pub fn take_stdout(&mut self) -> Vec<u8> {
        take(&mut self.stdout)
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        take(&mut self.captured_stderr)
    }

    /// The first hundred since the last call.
    pub fn take_failed_expects(&mut self) -> Vec<FailedExpect> {
        take(&mut self.failed_expects)
    }

    /// Writes out what is buffered. Gives the error of any flush that nobody has been told of.
    #[inline]
    pub fn flush(&mut self) -> io::Result<()> {
        self.flush_quietly();
        self.unreported_error.take().map_or(Ok(()), Err)
    }

    /// Ends a program whose root gave `outcome`: flushes, closes what is open, restores the terminal, reports what went wrong, and gives
    /// the exit code. A failed flush or a failed `expect` turns a zero into a one.
    pub fn finish(&mut self, outcome: Result<i32, Fault>) -> i32 {
        let flushed = self.flush();
        self.handles.close_all();
        self.terminal.restore();
        die_if_terminated();
        let code = outcome.unwrap_or_else(|fault| {
            self.report(&self.wording.fault(&fault));
            fault.exit_code()
        });
        if let Err(error) = &flushed {
            self.report(&format!("error: could not write to standard output: {error}"));
        }
        if code == 0 && (flushed.is_err() || !self.failed_expects.is_empty()) { 1 } else { code }
    }

    /// Writes out what is buffered, and keeps any error for later.
    #[inline]
    pub fn flush_quietly(&mut self) {
        if !self.is_captured && !self.stdout.is_empty() {
            // Said first, so that a write which blocks does not hold up a signal.
            note_buffered_output(false);
            let written = stream(libc::STDOUT_FILENO).write_all(&self.stdout);
            self.stdout.clear();
            self.unreported_error = self.unreported_error.take().or(written.err());
        }
    }

    /// Writes `bytes`, then `ending`.
    pub fn write_stdout(&mut self, bytes: &[u8], ending: &[u8]) -> io::Result<()> {
        if bytes.len() >= BUFFER_SIZE && !self.is_captured {
            self.flush()?;
            stream(libc::STDOUT_FILENO).write_all(bytes)?;
        } else {
            self.stdout.extend_from_slice(bytes);
        }
        self.stdout.extend(ending);
        let is_terminal = *self.is_terminal.get_or_insert_with(|| stream(libc::STDOUT_FILENO).is_terminal());
        if is_terminal || self.stdout.len() >= BUFFER_SIZE || self.unreported_error.is_some() {
            self.flush()
        } else {
            note_buffered_output(!self.stdout.is_empty());
            Ok(())
        }
    }

    /// Writes `bytes` and `ending` at once, so that lines from several processes do not mix.
    pub fn write_stderr(&mut self, bytes: &[u8], ending: &[u8]) -> io::Result<()> {
        self.flush_quietly();
        let whole = [bytes, ending].concat();
        if self.is_captured {
            self.captured_stderr.write_all(&whole)
        } else {
            stream(libc::STDERR_FILENO).write_all(&whole)
        }
    }

    /// Writes a line of the runtime's own to standard error. If that fails there is nowhere left to say so.
    fn report(&mut self, line: &str) {
        let _ = self.write_stderr(line.as_bytes(), b"\n");
    }

    /// Standard input, for a read that `is_at_hand` says needs no more than the buffered bytes, or that may wait.
    /// Only one that may wait flushes, so a filter does not pay a system call for each line.
    pub fn input(&mut self, is_at_hand: impl FnOnce(&[u8]) -> bool) -> &mut impl BufRead {
        if !self.input.as_ref().is_some_and(|input| is_at_hand(input.buffer())) {
            self.flush_quietly();
        }
        self.input.get_or_insert_with(|| BufReader::with_capacity(BUFFER_SIZE, Box::new(ProcessInput)))
    }

    fn fail_expect(&mut self, failure: FailedExpect) {
        if self.prints_failed_expects {
            self.report(&self.wording.failed_expect(&failure));
        }
        if self.failed_expects.len() < MOST_FAILED_EXPECTS_KEPT {
            self.failed_expects.push(failure);
        }
    }
}

exports! {
    pub extern "C" fn roc_fx_dbg(site: Site, source: &RocStr, value: &RocStr) {
        with_console(|console| console.report(&console.wording.dbg(&site.text().unwrap_or_default(), source, value)));
    }

    pub extern "C" fn roc_fx_expect_failed(site: Site, details: &RocStr) {
        with_console(|console| {
            console.fail_expect(FailedExpect { site: site.text().unwrap_or_default(), details: (**details).to_owned() });
        });
    }
}
