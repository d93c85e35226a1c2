//! Moves values to and from generated code a word at a time.
//!
//! Generated code stores a value as separate words. Rust would copy them with one vector load, which the processor
//! cannot serve from those stores: it waits for them to reach the cache, for longer than most rows take. The accesses
//! are volatile so that they are not merged.
//!
//! # Safety
//!
//! The place must be aligned to a word and have room for a `T`, which must be a whole number of words.

use core::mem::{ManuallyDrop, MaybeUninit};

type Word = MaybeUninit<usize>;

const fn word_count<T>() -> usize {
    assert!(size_of::<T>().is_multiple_of(size_of::<Word>()));
    size_of::<T>() / size_of::<Word>()
}

/// Takes the value out of its place.
#[inline(always)]
pub(crate) unsafe fn read_words<T>(place: *const T) -> T {
    let mut value = MaybeUninit::<T>::uninit();
    let (from, to) = (place.cast::<Word>(), value.as_mut_ptr().cast::<Word>());
    // SAFETY: the module's contract, and all the value's words are copied.
    unsafe {
        for index in 0..const { word_count::<T>() } {
            to.add(index).write(from.add(index).read_volatile());
        }
        value.assume_init()
    }
}

#[inline(always)]
pub(crate) unsafe fn write_words<T>(place: *mut T, value: T) {
    let value = ManuallyDrop::new(value);
    let (from, to) = ((&raw const value).cast::<Word>(), place.cast::<Word>());
    for index in 0..const { word_count::<T>() } {
        // SAFETY: the module's contract.
        unsafe { to.add(index).write_volatile(from.add(index).read()) };
    }
}
