//! One function for each op, named after it. One that no row names is dead code, which stops the build.
#![deny(dead_code)]
#![expect(clippy::type_complexity, reason = "an emitter's type spells out its row")]

mod arithmetic;
mod basics;
mod bits;
mod bytes;
mod conversions;
mod lanes;
mod list;
mod search;
mod sort;
mod text;

pub(super) use self::{
    arithmetic::*, basics::*, bits::*, bytes::*, conversions::*, lanes::*, list::*, search::*, sort::*, text::*,
};
