//! Reading onto the Roc heap.

use std::io::{self, BufRead, ErrorKind, Read};

use roc_runtime::{RocList, Site};

/// Reads up to and including a newline, and converts that line, which is empty at the end of the input.
pub(crate) fn read_line<T>(input: &mut impl BufRead, convert: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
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
pub(crate) fn read_to_end(mut input: impl Read, expected_len: usize) -> io::Result<RocList<u8>> {
    let mut bytes = RocList::with_capacity(expected_len);
    io::copy(&mut input, &mut bytes)?;
    Ok(bytes)
}
