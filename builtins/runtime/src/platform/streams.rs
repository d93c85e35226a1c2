//! The hosted functions of the console: the standard streams, the arguments, `dbg` and `expect`.

use std::io::{self, BufRead};
use std::os::unix::ffi::OsStrExt;

use super::outcome::answer;
use super::reading::{read_line, read_to_end};
use super::{FailedExpect, Outcome};
use crate::abi::{Out, Site};
use crate::entry::with_console;
use crate::exports;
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
