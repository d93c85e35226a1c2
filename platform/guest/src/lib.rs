//! The runtime of a program that is a guest in the host of someone's own platform.
//!
//! Such a host owns memory and threads, and may link no C library. So this is `roc_runtime`'s values and rows, compiled
//! a second time without `std`, over another [`heap`] and [`entry`]: these ask the host, and keep no state.
#![no_std]
// The shared modules are tested where they live.
#![cfg(not(test))]
// The shared modules have more than a guest uses.
#![allow(dead_code, unused_imports)]

extern crate core as std;

#[path = "../../../builtins/runtime/src/abi.rs"]
mod abi;
#[path = "../../../builtins/runtime/src/rows/mod.rs"]
mod rows;
#[path = "../../../builtins/runtime/src/support/values.rs"]
mod support;
#[path = "../../../builtins/runtime/src/value/mod.rs"]
mod value;

mod c_library;
mod entry;
mod heap;

use abi::Site;
use value::{RocDec, RocList, RocStr};

/// As the runtime's, but nothing loads this code by name.
macro_rules! exports {
    ($($function:item)*) => { $(#[unsafe(no_mangle)] $function)* };
}
pub(crate) use exports;
