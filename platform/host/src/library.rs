//! The functions behind a C library's generated ones.
//!
//! No value of the host's points into the Roc heap: arguments are copied in and results are copied out. So after a
//! crash the whole heap can go, and nothing leaks.
//!
//! # Safety
//!
//! Only the generated code calls these, with the [`CType`] of the values that it passes.
#![expect(clippy::missing_safety_doc, reason = "the module's header gives the one contract")]

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::sync::{Mutex, PoisonError};

use roc_marshal::{Place, Slot};
use roc_runtime::abi::Root;
use roc_runtime::{Console, Fault, enter};

pub use crate::c_type::CType;
use crate::c_type::{to_c, to_roc};

/// The header's `Status`.
#[repr(C)]
pub enum Status {
    Ok,
    Crashed,
    StackOverflow,
    OutOfMemory,
    InvalidArgument,
}

/// Whoever holds the lock may use the heap and the top-level values.
static HEAP_LOCK: Mutex<()> = Mutex::new(());

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

unsafe extern "C" {
    fn roc_forget_globals();
}

fn fail(status: Status, message: &str) -> Status {
    // A thread that is ending has no place for a message, and still gets the status.
    let _ = LAST_ERROR.try_with(|error| error.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default()));
    status
}

/// The lock must be held.
unsafe fn release_everything() {
    let heap = &raw mut crate::roc_heap;
    // SAFETY: between calls, only the top-level values point into the heap.
    unsafe {
        roc_forget_globals();
        (*heap).release_all();
    }
}

/// Calls `root`, and `discard` on its Roc result. After a failure the result is all zeroes, so it may be freed either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roc_library_call(
    root: Root,
    discard: Option<Root>,
    arguments_type: &CType,
    arguments: *const u8,
    result_type: &CType,
    result: *mut u8,
) -> Status {
    let (mut input, mut output) = (Slot::uninit(), Slot::uninit());
    let (input, output) = (Place::in_slot(arguments_type, &mut input), Place::in_slot(result_type, &mut output));
    let mut console = Console::of_process(Vec::new());
    // SAFETY: the module's contract, and the lock is held while the heap is in use.
    unsafe {
        if result.is_null() {
            return fail(Status::InvalidArgument, "the pointer for the result is null");
        }
        result_type.clear(result);
        if let Err(problem) = arguments_type.validate(arguments) {
            return fail(Status::InvalidArgument, problem);
        }
        let _lock = HEAP_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = enter(crate::program(&mut console), || {
            to_roc(arguments, input);
            root(input.address, output.address);
            let copied = to_c(output, result);
            if let Some(discard) = discard {
                discard(output.address, input.address);
            }
            copied
        });
        // A library's output has nobody to report a failure to.
        console.flush_quietly();
        let fault = match outcome {
            Ok(Some(())) => return Status::Ok,
            Ok(None) => Fault::OutOfMemory,
            Err(fault) => fault,
        };
        result_type.free(result);
        release_everything();
        let status = match fault {
            Fault::StackOverflow { .. } => Status::StackOverflow,
            Fault::OutOfMemory => Status::OutOfMemory,
            Fault::Crash { .. } | Fault::Interrupted | Fault::Bug(_) => Status::Crashed,
        };
        fail(status, &fault.to_string())
    }
}

/// Makes an owned, deep copy of a C value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roc_library_copy(c_type: &CType, value: *const u8, copy: *mut u8) -> Status {
    if copy.is_null() {
        return fail(Status::InvalidArgument, "the pointer for the result is null");
    }
    // SAFETY: the module's contract.
    unsafe {
        c_type.clear(copy);
        if let Err(problem) = c_type.validate(value) {
            return fail(Status::InvalidArgument, problem);
        }
        if c_type.copy(value, copy).is_none() {
            c_type.free(copy);
            return fail(Status::OutOfMemory, &Fault::OutOfMemory.to_string());
        }
    }
    Status::Ok
}

/// Frees what an owned C value points to, and zeroes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roc_library_free(c_type: &CType, value: *mut u8) {
    if !value.is_null() {
        // SAFETY: the module's contract.
        unsafe { c_type.free(value) };
    }
}

/// The message of this thread's last failure, valid until its next.
#[unsafe(no_mangle)]
pub extern "C" fn roc_library_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Gives back the heap as the process ends, so that a leak checker finds nothing. Another thread may still be in a
/// call, and then keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn roc_library_end() {
    if let Ok(_lock) = HEAP_LOCK.try_lock() {
        // SAFETY: the lock is held.
        unsafe { release_everything() };
    }
}
