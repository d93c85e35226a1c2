//! Memory straight from the kernel.

use std::ops::Range;
use std::ptr::null_mut;

/// A multiple of every page size that the supported systems use.
pub(crate) const PAGE_SIZE: usize = 64 << 10;

pub(crate) const HUGE_PAGE_SIZE: usize = 2 << 20;

/// Private, zeroed pages, which take up memory only once they are touched.
pub(crate) struct Mapping {
    start: *mut u8,
    size: usize,
}

impl Mapping {
    pub fn new(size: usize) -> Option<Mapping> {
        Mapping::with_flags(size, 0)
    }

    /// Pages that the kernel does not set memory aside for, as most will never be used.
    pub fn for_stack(size: usize) -> Option<Mapping> {
        Mapping::with_flags(size, libc::MAP_NORESERVE | libc::MAP_STACK)
    }

    fn with_flags(size: usize, flags: libc::c_int) -> Option<Mapping> {
        let size = size.checked_next_multiple_of(PAGE_SIZE)?;
        let flags = flags | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new anonymous mapping disturbs no other memory.
        let start = unsafe { libc::mmap(null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        (start != libc::MAP_FAILED).then(|| Mapping { start: start.cast(), size })
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Keeps the pages, and their contents, without copying. Growth may move them; shrinking never does.
    pub fn resize(&mut self, size: usize) -> Option<()> {
        let size = size.checked_next_multiple_of(PAGE_SIZE)?;
        // SAFETY: the range is exactly this mapping.
        let start = unsafe { libc::mremap(self.start.cast(), self.size, size, libc::MREMAP_MAYMOVE) };
        (start != libc::MAP_FAILED).then(|| (self.start, self.size) = (start.cast(), size))
    }

    /// One fault then brings in 2 MB instead of 4 KB, in the first `size` bytes. It is a hint, so a refusal is fine.
    pub fn prefer_huge_pages_for(&self, size: usize) {
        // SAFETY: the range is within this mapping, and the advice changes no contents.
        unsafe { libc::madvise(self.start.cast(), size.min(self.size), libc::MADV_HUGEPAGE) };
    }

    pub fn prefer_huge_pages(&self) {
        self.prefer_huge_pages_for(self.size);
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is exactly this mapping.
        unsafe { libc::munmap(self.start.cast(), self.size) };
    }
}

/// Frees the memory of the whole pages in a range. They stay mapped.
///
/// # Safety
/// The range must be mapped, and hold nothing that is needed.
pub(crate) unsafe fn discard(range: Range<usize>) {
    let (start, end) = (range.start.next_multiple_of(PAGE_SIZE), range.end - range.end % PAGE_SIZE);
    if start < end {
        // SAFETY: the caller's promise.
        unsafe { libc::madvise(start as *mut _, end - start, libc::MADV_DONTNEED) };
    }
}
