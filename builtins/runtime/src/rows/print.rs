//! Numbers as text. Only Roc 0.1 has an exponent, and only for floats.

use std::fmt::{self, Write};

use crate::value::{RocDec, RocStr, Unique};

#[inline]
fn integer(number: impl itoa::Integer) -> Unique<RocStr> {
    Unique::new(itoa::Buffer::new().format(number).into())
}

fn formatted(text: fmt::Arguments) -> Unique<RocStr> {
    let mut result = RocStr::new();
    result.write_fmt(text).expect("writing a number to a string cannot fail");
    Unique::new(result)
}

pub(crate) fn num_i64_to_str(number: i64) -> Unique<RocStr> {
    integer(number)
}

pub(crate) fn num_u64_to_str(number: u64) -> Unique<RocStr> {
    integer(number)
}

pub(crate) fn num_i128_to_str(number: i128) -> Unique<RocStr> {
    integer(number)
}

pub(crate) fn num_u128_to_str(number: u128) -> Unique<RocStr> {
    integer(number)
}

/// Rust's text is Roc's, but for the case of NaN.
fn float(is_nan: bool, text: fmt::Arguments) -> Unique<RocStr> {
    if is_nan { Unique::new("nan".into()) } else { formatted(text) }
}

pub(crate) fn num_f32_to_str(number: f32) -> Unique<RocStr> {
    float(number.is_nan(), format_args!("{number}"))
}

pub(crate) fn num_f64_to_str(number: f64) -> Unique<RocStr> {
    float(number.is_nan(), format_args!("{number}"))
}

pub(crate) fn num_f32_text(number: f32) -> Unique<RocStr> {
    let is_plain = !number.is_finite() || number == 0.0 || (1e-4..1e16).contains(&number.abs());
    if is_plain { num_f32_to_str(number) } else { formatted(format_args!("{number:e}")) }
}

pub(crate) fn num_f64_text(number: f64) -> Unique<RocStr> {
    let is_plain = !number.is_finite() || number == 0.0 || (1e-4..1e16).contains(&number.abs());
    if is_plain { num_f64_to_str(number) } else { formatted(format_args!("{number:e}")) }
}

pub(crate) fn num_f64_to_fixed(number: f64, places: u8) -> Unique<RocStr> {
    float(number.is_nan(), format_args!("{number:.*}", places.into()))
}

pub(crate) fn num_dec_to_str(number: RocDec) -> Unique<RocStr> {
    formatted(format_args!("{number}"))
}

/// Halves go away from zero.
pub(crate) fn num_dec_to_fixed(RocDec(bits): RocDec, places: u8) -> Unique<RocStr> {
    let kept = usize::from(places).min(RocDec::PLACES);
    let last_place = 10u128.pow((RocDec::PLACES - kept) as u32);
    let rounded = (bits.unsigned_abs() + last_place / 2) / last_place;
    let one = 10u128.pow(kept as u32);
    let (whole, fraction) = (rounded / one, rounded % one);
    // `Dec` has no negative zero.
    let sign = if bits < 0 && rounded != 0 { "-" } else { "" };
    match places {
        0 => formatted(format_args!("{sign}{whole}")),
        _ => formatted(format_args!("{sign}{whole}.{fraction:0kept$}{:0<1$}", "", usize::from(places) - kept)),
    }
}
