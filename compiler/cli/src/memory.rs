//! The command's allocator, and how it ends when memory runs out, which is no bug of the compiler's.

use mimalloc::{MiMalloc, sys};
use roc_pipeline::OUT_OF_MEMORY;
use std::alloc::{GlobalAlloc, Layout};
use std::io;

/// The least that mimalloc will reserve at a time.
const SMALL_ARENA_KB: libc::c_long = 32 << 10;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

// SAFETY: each method hands its own caller's promises on to mimalloc.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() { exit() } else { block }
}

/// LLVM allocates as its library is initialised, so even an ordinary initialiser would be too late.
#[used]
#[unsafe(link_section = ".preinit_array")]
static AT_START: extern "C" fn() = fit_within_limits;

/// Mimalloc reserves 1 GB at a time, which under a limit on memory would leave little for LLVM and for the program.
extern "C" fn fit_within_limits() {
    let is_limited = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the pointer is to an `rlimit`.
        unsafe { libc::getrlimit(resource, &raw mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    };
    if is_limited(libc::RLIMIT_AS) || is_limited(libc::RLIMIT_DATA) {
        // SAFETY: no other thread has started.
        unsafe { sys::mi_option_set(sys::mi_option_arena_reserve, SMALL_ARENA_KB) };
    }
}

/// For the start of an abort or a panic. LLVM aborts when the system refuses it memory, and `stacker` panics.
pub fn exit_if_just_refused() {
    if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
        exit()
    }
}

#[cold]
fn exit() -> ! {
    // SAFETY: both calls are allowed anywhere, and neither allocates.
    unsafe {
        for text in ["error: ", OUT_OF_MEMORY, "\n"] {
            libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len());
        }
        libc::_exit(1)
    }
}
