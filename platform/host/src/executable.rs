//! The `main` of a built program.

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;

use roc_runtime::{Console, Wording};

unsafe extern "C" {
    fn roc_main(arguments: *const u8, result: *mut u8);
}

/// The linker makes this an executable's `main`.
///
/// # Safety
/// The arguments must be those of C's `main`, and it must be called only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roc_start(count: c_int, arguments: *const *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { start(count, arguments, Wording::Classic) }
}

/// As [`roc_start`], for a program in Roc 0.1.
///
/// # Safety
/// As there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roc_start_v01(count: c_int, arguments: *const *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { start(count, arguments, Wording::V01) }
}

unsafe fn start(count: c_int, arguments: *const *const c_char, wording: Wording) -> c_int {
    // SAFETY: C's `main` gets this many C strings.
    let argument = |index| unsafe { CStr::from_ptr(*arguments.add(index)) };
    let arguments = (0..count as usize).map(|index| OsStr::from_bytes(argument(index).to_bytes()).to_owned());
    let mut console = Console::of_process(arguments.collect()).printing_failed_expects().worded(wording);
    roc_runtime::catch_termination();
    roc_runtime::keep_idle_memory();
    roc_runtime::survive_file_size_limit();
    let mut exit_code: c_int = 0;
    // SAFETY: nothing else is using the heap, and `roc_main` takes `{}` and gives an `I32`.
    let outcome = unsafe {
        // A closed pipe is then an error that the program sees, as it is under `roc run`.
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        crate::program(&mut console).call(roc_main, std::ptr::dangling(), (&raw mut exit_code).cast())
    };
    console.finish(outcome.map(|()| exit_code))
}
