//! Medium blocks: from `malloc`, each behind a header that links it to the others.

use std::ptr::null_mut;

#[repr(C, align(16))]
struct Links {
    previous: *mut Links,
    next: *mut Links,
}

pub(super) struct MediumBlocks {
    newest: *mut Links,
    /// The block that was freed last, and its size. A loop that makes and drops one list gets it back, and so neither
    /// calls `malloc` nor has it give the pages to the system each time.
    spare: Option<(*mut u8, usize)>,
}

impl MediumBlocks {
    pub const fn new() -> MediumBlocks {
        MediumBlocks { newest: null_mut(), spare: None }
    }

    pub fn allocate(&mut self, size: usize) -> Option<*mut u8> {
        if let Some((block, _)) = self.spare.take_if(|&mut (_, room)| room == size) {
            return Some(block);
        }
        // SAFETY: `malloc` aligns to 16, and gives null or room for the header.
        unsafe { self.link(libc::malloc(size_of::<Links>() + size).cast()) }
    }

    /// # Safety
    /// `block` must be a live block of this allocator, of this `size`. The same goes for `resize`, but for the size.
    pub unsafe fn free(&mut self, block: *mut u8, size: usize) {
        if let Some((older, _)) = self.spare.replace((block, size)) {
            // SAFETY: the spare block is still in the list.
            unsafe { self.release(older) };
        }
    }

    unsafe fn release(&mut self, block: *mut u8) {
        // SAFETY: the header is what `malloc` returned.
        unsafe { libc::free(self.unlink(block).cast()) }
    }

    pub unsafe fn resize(&mut self, block: *mut u8, size: usize) -> Option<*mut u8> {
        // SAFETY: the header is what `malloc` returned, and it stays valid if `realloc` fails.
        unsafe {
            let header = self.unlink(block);
            let resized = self.link(libc::realloc(header.cast(), size_of::<Links>() + size).cast());
            if resized.is_none() {
                self.link(header);
            }
            resized
        }
    }

    /// Puts `header` in the list, unless it is null, and gives the block behind it.
    unsafe fn link(&mut self, header: *mut Links) -> Option<*mut u8> {
        if header.is_null() {
            return None;
        }
        // SAFETY: the caller gives a header that is not in the list, and those in it are live.
        unsafe {
            header.write(Links { previous: null_mut(), next: self.newest });
            if let Some(next) = self.newest.as_mut() {
                next.previous = header;
            }
            self.newest = header;
            Some(header.add(1).cast())
        }
    }

    /// Takes a block out of the list, and gives its header.
    unsafe fn unlink(&mut self, block: *mut u8) -> *mut Links {
        // SAFETY: the caller gives a block that is in the list, so it and its neighbours have live headers.
        unsafe {
            let header = block.cast::<Links>().sub(1);
            let Links { previous, next } = header.read();
            *previous.as_mut().map_or(&mut self.newest, |previous| &mut previous.next) = next;
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
            header
        }
    }
}

impl Drop for MediumBlocks {
    fn drop(&mut self) {
        while !self.newest.is_null() {
            // SAFETY: the block behind a header in the list is live.
            unsafe { self.release(self.newest.add(1).cast()) };
        }
    }
}
