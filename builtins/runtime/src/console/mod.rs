//! What a running program has open: its arguments, its files, and its standard streams, which are the process's own or
//! buffers in memory. `dbg`, `expect` and crashes write here, whatever the platform.
//!
//! Standard output is buffered unless it is a terminal. It is flushed before anything that could show its absence: a
//! read, a sleep, a child process, a write to standard error, and the exit. A write that fails says so to its caller.
//! Any other flush has nobody to tell, so its failure is kept for the next write or for the exit.

mod handles;
mod streams;
mod terminal;
mod wording;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::mem::take;

use crate::caught::Interruption;
use crate::entry::{Calls, Fault, die_if_terminated, note_buffered_output, with_console};
use crate::{RocStr, Site, exports};
use handles::Handles;
use streams::{Input, stream};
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
    input: Option<BufReader<Input>>,
    is_captured: bool,
    is_terminal: Option<bool>,
    stdout: Vec<u8>,
    captured_stderr: Vec<u8>,
    unreported_error: Option<io::Error>,
    prints_failed_expects: bool,
    wording: Wording,
    failed_expects: Vec<FailedExpect>,
    /// Those that led to the latest crash.
    pub calls: Calls,
    pub terminal: Terminal,
    pub handles: Handles,
}

impl Console {
    /// The process's own streams. The first argument is the program's name. Nothing is allocated until it is needed.
    pub fn of_process(arguments: Vec<OsString>) -> Console {
        Console { arguments, ..Console::default() }
    }

    /// Reads `input`, and keeps what is written for [`take_stdout`](Self::take_stdout) and its twin.
    pub fn captured(arguments: Vec<OsString>, input: Vec<u8>) -> Console {
        let input = BufReader::new(Input { first: input.into(), goes_on_with_process: false });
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
        let was_cut_short = !self.is_captured && !self.stdout.is_empty();
        self.unreported_error
            .take()
            .or_else(|| was_cut_short.then(|| io::Error::other(Interruption)))
            .map_or(Ok(()), Err)
    }

    /// Ends a program whose root gave `outcome`: flushes, closes what is open, restores the terminal, reports what went wrong, and gives
    /// the exit code. A failed flush or a failed `expect` turns a zero into a one.
    pub fn finish(&mut self, outcome: Result<i32, Fault>) -> i32 {
        let flushed = self.flush();
        self.handles.close_all();
        self.terminal.restore();
        die_if_terminated();
        let code = outcome.unwrap_or_else(|fault| {
            self.report(&format!("{}{}", self.wording.fault(&fault), self.calls));
            fault.exit_code()
        });
        if let Err(error) = &flushed {
            self.report(&format!("error: could not write to standard output: {error}"));
        }
        if code == 0 && (flushed.is_err() || !self.failed_expects.is_empty()) { 1 } else { code }
    }

    /// Writes out what is buffered, and keeps any error for later. What a caught signal holds up stays buffered.
    #[inline]
    pub fn flush_quietly(&mut self) {
        if !self.is_captured && !self.stdout.is_empty() {
            // Said first, so that a write which blocks does not hold up a signal.
            note_buffered_output(false);
            let mut rest = &self.stdout[..];
            let error = streams::write(libc::STDOUT_FILENO, &mut rest).err().filter(|it| !Interruption::is_behind(it));
            let kept = if error.is_some() { 0 } else { rest.len() };
            self.stdout.drain(..self.stdout.len() - kept);
            self.unreported_error = self.unreported_error.take().or(error);
        }
    }

    /// Writes `bytes`, then `ending`.
    pub fn write_stdout(&mut self, bytes: &[u8], ending: &[u8]) -> io::Result<()> {
        if bytes.len() >= BUFFER_SIZE && !self.is_captured {
            self.flush()?;
            streams::write(libc::STDOUT_FILENO, &mut &*bytes)?;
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
            streams::write(libc::STDERR_FILENO, &mut &whole[..])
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
        let of_process = || Input { first: Default::default(), goes_on_with_process: true };
        self.input.get_or_insert_with(|| BufReader::with_capacity(BUFFER_SIZE, of_process()))
    }

    /// Gives back what a read of standard input had taken when it failed, which was all that was buffered.
    pub fn give_back_input(&mut self, bytes: &[u8]) {
        self.input.iter_mut().for_each(|input| input.get_mut().first.extend(bytes));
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
