//! Reading onto the Roc heap, and the files that are open for it.

use std::cell::UnsafeCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use crate::abi::{Buffer, RawList, STATIC_COUNT, Site};
use crate::value::RocList;

const DEFAULT_BUFFER_SIZE: usize = 64 << 10;
const LARGEST_BUFFER_SIZE: usize = 1 << 30;

/// The files behind `File.Reader`s. Roc values have no destructors, so a reader's handle is an empty list over a
/// static-like buffer that lives here. When its count is back where it started, the program has let go of the file,
/// and the next `open` closes it.
#[derive(Default)]
pub(super) struct Readers(Vec<(Box<UnsafeCell<Buffer>>, BufReader<File>)>);

// SAFETY: a handle's pointers lead only to the handle itself.
unsafe impl Send for Readers {}

impl Readers {
    pub fn open(&mut self, path: &Path, capacity: usize) -> io::Result<RawList> {
        self.close_unused();
        let capacity = if capacity == 0 { DEFAULT_BUFFER_SIZE } else { capacity.min(LARGEST_BUFFER_SIZE) };
        let reader = BufReader::with_capacity(capacity, File::open(path)?);
        let handle: Box<UnsafeCell<Buffer>> = Box::default();
        let list = RawList::at_start_of(handle.get());
        // SAFETY: the buffer is new.
        unsafe { list.owner.write(Buffer { count: STATIC_COUNT + 1, end: list.data, first: list.data, live: 0 }) };
        self.0.push((handle, reader));
        Ok(list)
    }

    fn close_unused(&mut self) {
        // SAFETY: generated code is not running, so nothing else is using the count.
        self.0.retain(|(handle, _)| unsafe { (*handle.get()).count } != STATIC_COUNT);
    }

    pub fn get(&mut self, list: &RawList) -> io::Result<&mut BufReader<File>> {
        let entry = self.0.iter_mut().rfind(|(handle, _)| handle.get() == list.owner);
        entry.map(|(_, reader)| reader).ok_or_else(|| io::Error::other("the file is no longer open"))
    }
}

impl Drop for Readers {
    fn drop(&mut self) {
        self.close_unused();
        // The heap may outlive the console, and its values may still point to these handles.
        self.0.drain(..).for_each(|(handle, _file)| std::mem::forget(handle));
    }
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
