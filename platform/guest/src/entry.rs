//! What a guest tells its host of crashes, `dbg` and failed `expect`s.

use crate::{RocStr, Site, exports};

unsafe extern "C" {
    fn roc_crashed(text: *const u8, length: usize) -> !;
    fn roc_dbg(text: *const u8, length: usize);
    fn roc_expect_failed(text: *const u8, length: usize);
}

/// The host is given the message alone, as its platform's users expect.
#[cold]
pub(crate) fn crash(message: &str, _site: Site) -> ! {
    // SAFETY: the host only borrows the text.
    unsafe { roc_crashed(message.as_ptr(), message.len()) }
}

/// Bits that differ from run to run, since the system puts stacks and code at random addresses.
pub(crate) fn random_words() -> [u64; 2] {
    let on_stack = 0_u8;
    [(&raw const on_stack).addr() as u64, crash as *const () as u64]
}

exports! {
    pub extern "C" fn roc_fx_dbg(_site: Site, _source: &RocStr, value: &RocStr) {
        // SAFETY: the host only borrows the text.
        unsafe { roc_dbg(value.as_ptr(), value.len()) }
    }

    pub extern "C" fn roc_fx_expect_failed(site: Site, details: &RocStr) {
        let mut text = RocStr::from(site.as_str().unwrap_or_default());
        if !details.is_empty() {
            text.push_str("\n", Site::NONE);
            text.push_str(details.trim_end(), Site::NONE);
        }
        // SAFETY: the host only borrows the text.
        unsafe { roc_expect_failed(text.as_ptr(), text.len()) }
    }
}

/// Only the archive is built to abort. Elsewhere this crate is checked beside `std`, which has a handler of its own.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    crash("compiler bug: the runtime failed", Site::NONE)
}

/// `core` comes compiled for unwinding, so it names these. Nothing unwinds.
#[cfg(panic = "abort")]
mod unwinding {
    crate::exports! {
        extern "C" fn rust_eh_personality() {}
        extern "C" fn _Unwind_Resume() {}
    }
}
