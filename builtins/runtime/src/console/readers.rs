//! The files that a program has open for reading.

use std::cell::UnsafeCell;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use crate::abi::{Buffer, RawList, STATIC_COUNT};

const DEFAULT_BUFFER_SIZE: usize = 64 << 10;
const LARGEST_BUFFER_SIZE: usize = 1 << 30;

/// The files behind `File.Reader`s. Roc values have no destructors, so a reader's handle is an empty list over a
/// static-like buffer that lives here. When its count is back where it started, the program has let go of the file,
/// and the next `open` closes it.
#[derive(Default)]
pub struct Readers(Vec<(Box<UnsafeCell<Buffer>>, BufReader<File>)>);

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
