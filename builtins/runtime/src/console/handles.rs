//! What a program has open: files, sockets and child processes.

use std::any::Any;
use std::cell::UnsafeCell;

use crate::abi::{Buffer, RawList, STATIC_COUNT};
use crate::heap::Count;

/// Roc values have no destructors, so a handle is an empty list over a static-like buffer that lives here. When its
/// count is back where it started, the program has let go of the resource. It is dropped before the next effect, which
/// is the first moment at which the program could tell.
#[derive(Default)]
pub struct Handles(Vec<Entry>);

struct Entry {
    buffer: Box<UnsafeCell<Buffer>>,
    /// `None` once it has been closed with references left.
    resource: Option<Box<dyn Any + Send>>,
}

// SAFETY: a buffer's pointers lead only to the buffer itself.
unsafe impl Send for Handles {}

impl Handles {
    pub fn open(&mut self, resource: impl Any + Send) -> RawList {
        let buffer: Box<UnsafeCell<Buffer>> = Box::default();
        let list = RawList::at_start_of(buffer.get());
        // SAFETY: the buffer is new.
        unsafe {
            list.owner.write(Buffer { count: Count::new(STATIC_COUNT + 1), end: list.data, first: list.data, live: 0 })
        };
        self.0.push(Entry { buffer, resource: Some(Box::new(resource)) });
        list
    }

    fn entry(&mut self, handle: &RawList) -> Option<&mut Entry> {
        self.0.iter_mut().rfind(|entry| entry.buffer.get() == handle.owner)
    }

    /// `None` if it has been closed.
    pub fn get<T: Any>(&mut self, handle: &RawList) -> Option<&mut T> {
        self.entry(handle)?.resource.as_mut()?.downcast_mut()
    }

    /// The one resource of this type that has no handle, and so lasts for the run.
    pub fn lasting<T: Any + Send + Default>(&mut self) -> &mut T {
        if !self.0.iter().any(|entry| entry.resource.as_ref().is_some_and(|resource| resource.is::<T>())) {
            self.open(T::default());
        }
        self.0.iter_mut().find_map(|entry| entry.resource.as_mut()?.downcast_mut()).expect("it was just opened")
    }

    pub fn close(&mut self, handle: &RawList) {
        if let Some(entry) = self.entry(handle) {
            entry.resource = None;
        }
    }

    #[inline]
    pub(crate) fn close_unused(&mut self) {
        if !self.0.is_empty() {
            self.sweep();
        }
    }

    #[inline(never)]
    fn sweep(&mut self) {
        // SAFETY: generated code is not running, so nothing else is using the count.
        self.0.retain(|entry| unsafe { (*entry.buffer.get()).count.get() } != STATIC_COUNT);
    }

    pub(crate) fn close_all(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.resource = None);
    }
}

impl Drop for Handles {
    fn drop(&mut self) {
        self.close_unused();
        // The heap may outlive the console, and its values may still point to these buffers.
        self.0.drain(..).for_each(|entry| std::mem::forget(entry.buffer));
    }
}
