//! The functions of the C library that compiled code counts on, for a platform that links none. Where a platform's
//! inputs have one of these, the link uses theirs. Each has the contract of its namesake in C.
//!
//! The loops are assembly, or read their bytes as volatile, since LLVM would turn a plain one into a call of itself.
#![cfg(target_arch = "x86_64")]

use core::arch::asm;
use core::ffi::c_int;

use crate::exports;

exports! {
    pub unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, len: usize) -> *mut u8 {
        // SAFETY: C's contract. It copies upwards, a byte at a time as far as anyone can tell.
        unsafe { asm!("rep movsb", inout("rdi") to => _, inout("rsi") from => _, inout("rcx") len => _) };
        to
    }

    pub unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, mut len: usize) -> *mut u8 {
        // SAFETY: C's contract. Where `to` lies inside the source, the copy goes downwards.
        unsafe {
            while len > 0 && to.addr().wrapping_sub(from.addr()) < len {
                len -= 1;
                to.add(len).write(from.add(len).read_volatile());
            }
            asm!("rep movsb", inout("rdi") to => _, inout("rsi") from => _, inout("rcx") len => _);
        }
        to
    }

    pub unsafe extern "C" fn memset(to: *mut u8, byte: c_int, len: usize) -> *mut u8 {
        // SAFETY: C's contract.
        unsafe { asm!("rep stosb", inout("rdi") to => _, in("eax") byte, inout("rcx") len => _) };
        to
    }

    pub unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: C's contract.
        let byte = |bytes: *const u8, index| c_int::from(unsafe { bytes.add(index).read_volatile() });
        (0..len).map(|index| byte(left, index) - byte(right, index)).find(|&order| order != 0).unwrap_or(0)
    }

    pub unsafe extern "C" fn bcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: C's contract.
        unsafe { memcmp(left, right, len) }
    }

    pub unsafe extern "C" fn strlen(text: *const u8) -> usize {
        // SAFETY: C's contract.
        (0..).take_while(|&index| unsafe { text.add(index).read_volatile() } != 0).count()
    }
}

macro_rules! from_libm {
    ($($name:ident($($param:ident: $ty:ty),*) -> $result:ty;)*) => {
        exports! { $(pub extern "C" fn $name($($param: $ty),*) -> $result { libm::$name($($param),*) })* }
    };
}

// Rust's own `compiler_builtins` has those that are exact, such as `floor` and `fmod`.
from_libm! {
    sin(x: f64) -> f64; cos(x: f64) -> f64; tan(x: f64) -> f64;
    asin(x: f64) -> f64; acos(x: f64) -> f64; atan(x: f64) -> f64; atan2(y: f64, x: f64) -> f64;
    log(x: f64) -> f64; pow(x: f64, y: f64) -> f64;
    // LLVM writes these for some powers of a constant.
    exp2(x: f64) -> f64; exp10(x: f64) -> f64; ldexp(x: f64, exponent: c_int) -> f64;
}
