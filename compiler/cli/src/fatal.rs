//! Makes sure that a fault which cannot be caught, such as an abort inside LLVM, still ends as a compiler bug.

use crate::memory;
use roc_pipeline::Bug;
use std::ffi::c_int;

/// `EX_SOFTWARE` of `sysexits.h`.
pub const BUG_EXIT_CODE: u8 = 70;

/// Must come before any Roc code runs: the runtime's handler for stack overflows passes other faults on to this one.
pub fn report_fatal_faults() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        memory::exit_if_just_refused();
        print_panic(panic);
    }));
    for signal in [libc::SIGABRT, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGSEGV, libc::SIGTRAP] {
        // SAFETY: all zeros is a valid `sigaction`, and the handler has the type that these flags call for.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
            action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_signal(signal: c_int) {
    memory::exit_if_just_refused();
    // SAFETY: `alarm`, `write` and `_exit` may be called in a handler. Making the text may not, strictly: it allocates,
    // and the fault may have left the allocator locked. The alarm ends the process if so.
    unsafe {
        libc::alarm(5);
        let text = format!("{}\n", Bug::here(format!("the process got signal {signal}")));
        libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len());
        libc::_exit(BUG_EXIT_CODE.into());
    }
}
