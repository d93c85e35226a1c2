//! The hosted functions of the console: the standard streams, the arguments, `dbg` and `expect`.

use std::io::{self, BufRead, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;

use super::{Console, FailedExpect, Outcome};
use crate::abi::{Out, Site};
use crate::entry::with_console;
use crate::symbols::exports;
use crate::value::{RocList, RocStr};

/// The most that `Stdin.bytes!` gives at a time.
const LARGEST_READ: usize = 16384;

exports! {
    pub extern "C" fn roc_fx_stdout_line(out: Out<Outcome<()>>, text: &RocStr) {
        answer(out, |console| console.write_stdout(text.as_bytes(), b"\n"));
    }

    pub extern "C" fn roc_fx_stdout_write(out: Out<Outcome<()>>, text: &RocStr) {
        answer(out, |console| console.write_stdout(text.as_bytes(), b""));
    }

    pub extern "C" fn roc_fx_stdout_write_bytes(out: Out<Outcome<()>>, bytes: &RocList<u8>) {
        answer(out, |console| console.write_stdout(bytes, b""));
    }

    pub extern "C" fn roc_fx_stderr_write_bytes(out: Out<Outcome<()>>, bytes: &RocList<u8>) {
        answer(out, |console| console.write_stderr(bytes, b""));
    }

    /// The line without its ending, and whether there was one to read.
    pub extern "C" fn roc_fx_stdin_line(out: Out<Outcome<Line>>) {
        answer(out, |console| {
            read_line(console.input(|buffered| buffered.contains(&b'\n')), |line| {
                let text = line.strip_suffix(b"\n").map_or(line, |text| text.strip_suffix(b"\r").unwrap_or(text));
                let text = str::from_utf8(text).map_err(|_| io::Error::other("stream did not contain valid UTF-8"))?;
                Ok(Line { text: text.into(), is_present: !line.is_empty() })
            })?
        });
    }

    pub extern "C" fn roc_fx_stdin_bytes(out: Out<Outcome<RocList<u8>>>) {
        answer(out, |console| {
            let input = console.input(|buffered| !buffered.is_empty());
            let buffered = input.fill_buf()?;
            let bytes = RocList::from(&buffered[..buffered.len().min(LARGEST_READ)]);
            input.consume(bytes.len());
            Ok(bytes)
        });
    }

    pub extern "C" fn roc_fx_stdin_read_to_end(out: Out<Outcome<RocList<u8>>>) {
        answer(out, |console| read_to_end(console.input(|_| false), 0));
    }

    pub extern "C" fn roc_fx_arguments(out: Out<RocList<RocList<u8>>>) {
        out.write(with_console(|console| console.arguments.iter().map(|argument| argument.as_bytes().into()).collect()));
    }

    pub extern "C" fn roc_fx_dbg(site: Site, source: &RocStr, value: &RocStr) {
        with_console(|console| {
            let site = site.text().unwrap_or_default();
            let line = site.rsplit_once(':').map_or(&*site, |(line, _column)| line);
            console.report(&format!("[{line}] {} = {}", &**source, &**value));
        });
    }

    pub extern "C" fn roc_fx_expect_failed(site: Site, details: &RocStr) {
        with_console(|console| {
            console.fail_expect(FailedExpect { site: site.text().unwrap_or_default(), details: (**details).to_owned() });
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

#[inline]
pub(super) fn answer<T: Default>(out: Out<Outcome<T>>, effect: impl FnOnce(&mut Console) -> io::Result<T>) {
    out.write(with_console(|console| effect(console).into()));
}

/// Reads up to and including a newline, and converts that line, which is empty at the end of the input.
pub(super) fn read_line<T>(input: &mut impl BufRead, convert: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
    // Nothing is on the Roc heap unless the line straddles two reads.
    let mut start = RocList::new();
    loop {
        let buffered = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            buffered => buffered?,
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
    }
}

/// Reads straight onto the Roc heap, so that a big input is never in memory twice.
pub(super) fn read_to_end(mut input: impl Read, expected_len: usize) -> io::Result<RocList<u8>> {
    let mut bytes = RocList::with_capacity(expected_len);
    io::copy(&mut input, &mut bytes)?;
    Ok(bytes)
}

impl io::Write for RocList<u8> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.extend_from_slice(bytes, Site::NONE);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
