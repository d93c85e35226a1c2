//! The hosted functions of the console: the standard streams, the arguments and the terminal.

use std::io::{self, BufRead};
use std::os::unix::ffi::OsStrExt;

use crate::Outcome;
use crate::outcome::{answer, answer_waiting};
use roc_runtime::support::roc_crash;
use roc_runtime::{Console, Out, RocList, RocStr, Site, exports, with_console};

/// The most that `Stdin.bytes!` gives at a time.
const LARGEST_READ: usize = 16384;

/// Reads up to and including a newline, and converts that line, which is empty at the end of the input.
fn next_line<T>(console: &mut Console, convert: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
    // Nothing is on the Roc heap unless the line straddles two reads.
    let mut start = RocList::new();
    let input = console.input(|buffered| buffered.contains(&b'\n'));
    let error = loop {
        let buffered = match input.fill_buf() {
            Ok(buffered) => buffered,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => break error,
        };
        let newline = memchr::memchr(b'\n', buffered);
        let len = newline.map_or(buffered.len(), |index| index + 1);
        if newline.is_some() && start.is_empty() {
            let line = convert(&buffered[..len]);
            input.consume(len);
            return Ok(line);
        }
        start.extend_from_slice(&buffered[..len], Site::NONE);
        input.consume(len);
        if newline.is_some() || len == 0 {
            return Ok(convert(&start));
        }
    };
    console.give_back_input(&start);
    Err(error)
}

exports! {
    pub extern "C" fn roc_fx_stdout_line(out: Out<Outcome<()>>, text: &RocStr) {
        answer_waiting(out, |console| console.write_stdout(text.as_bytes(), b"\n"));
    }

    pub extern "C" fn roc_fx_stdout_write(out: Out<Outcome<()>>, text: &RocStr) {
        answer_waiting(out, |console| console.write_stdout(text.as_bytes(), b""));
    }

    /// For `echo!`, which cannot give an error. A reader that has left ends the program as it would end one in C.
    pub extern "C" fn roc_fx_stdout_write_or_end(text: &RocStr) {
        let problem = with_console(|console| {
            let error = console.write_stdout(text.as_bytes(), b"").err()?;
            if error.kind() == io::ErrorKind::BrokenPipe {
                // SAFETY: neither call has preconditions.
                unsafe {
                    libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                    libc::raise(libc::SIGPIPE);
                }
            }
            Some(RocStr::from(&*format!("could not write to standard output: {error}")))
        });
        if let Some(problem) = problem {
            roc_crash(&problem, Site::NONE);
        }
    }

    pub extern "C" fn roc_fx_stdout_write_bytes(out: Out<Outcome<()>>, bytes: &RocList<u8>) {
        answer_waiting(out, |console| console.write_stdout(bytes, b""));
    }

    pub extern "C" fn roc_fx_stderr_write_bytes(out: Out<Outcome<()>>, bytes: &RocList<u8>) {
        answer_waiting(out, |console| console.write_stderr(bytes, b""));
    }

    /// The line without its ending, and whether there was one to read.
    pub extern "C" fn roc_fx_stdin_line(out: Out<Outcome<Line>>) {
        answer(out, |console| {
            next_line(console, |line| {
                let text = line.strip_suffix(b"\n").map_or(line, |text| text.strip_suffix(b"\r").unwrap_or(text));
                let text = str::from_utf8(text).map_err(|_| io::Error::other("stream did not contain valid UTF-8"))?;
                Ok(Line { text: text.into(), is_present: !line.is_empty() })
            })?
        });
    }

    /// The line with its ending, for a caller that says what is wrong with bad text.
    pub extern "C" fn roc_fx_stdin_line_bytes(out: Out<Outcome<RocList<u8>>>) {
        answer_waiting(out, |console| next_line(console, |line| line.into()));
    }

    pub extern "C" fn roc_fx_stdin_bytes(out: Out<Outcome<RocList<u8>>>) {
        answer_waiting(out, |console| {
            let input = console.input(|buffered| !buffered.is_empty());
            let buffered = input.fill_buf()?;
            let bytes = RocList::from(&buffered[..buffered.len().min(LARGEST_READ)]);
            input.consume(bytes.len());
            Ok(bytes)
        });
    }

    pub extern "C" fn roc_fx_stdin_read_to_end(out: Out<Outcome<RocList<u8>>>) {
        answer_waiting(out, |console| {
            let mut bytes = RocList::new();
            let copied = io::copy(console.input(|_| false), &mut bytes);
            copied.inspect_err(|_| console.give_back_input(&bytes)).map(|_| bytes)
        });
    }

    pub extern "C" fn roc_fx_arguments(out: Out<RocList<RocList<u8>>>) {
        out.write(with_console(|console| console.arguments.iter().map(|argument| argument.as_bytes().into()).collect()));
    }

    pub extern "C" fn roc_fx_set_raw_mode(out: Out<Outcome<()>>, is_raw: bool) {
        answer(out, |console| {
            if is_raw {
                return console.terminal.make_raw();
            }
            console.terminal.restore();
            Ok(())
        });
    }
}

/// `(Str, Bool)`
#[repr(C)]
#[derive(Default)]
pub struct Line {
    text: RocStr,
    is_present: bool,
}
