//! The registry's runtime rows, as safe functions named `<module>_<row>`. The registry checks each against its row and
//! wraps it in the C ABI. One that no row names is dead code, which stops the build.
//!
//! None uses Rust's allocator or takes a lock, so a stack overflow or an interrupt may abandon one at any point.
#![deny(dead_code)]

mod dec;
mod dec_power;
mod digest;
mod float;
mod hash;
mod parse;
mod print;
mod read;
mod text;
mod units;
mod utf8;

use crate::abi::Site;
use crate::value::{RocDec, RocList, RocStr, Unique, read_words, write_words};

pub(crate) mod functions {
    pub(crate) use super::dec::*;
    pub(crate) use super::dec_power::*;
    pub(crate) use super::digest::*;
    pub(crate) use super::float::*;
    pub(crate) use super::hash::*;
    pub(crate) use super::parse::*;
    pub(crate) use super::print::*;
    pub(crate) use super::read::*;
    pub(crate) use super::text::*;
    pub(crate) use super::units::*;
    pub(crate) use super::utf8::*;
}

roc_registry::export_runtime!(functions);
