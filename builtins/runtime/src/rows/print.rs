//! Numbers as text. Only Roc 0.1 has an exponent, and only for floats.

use std::fmt::{self, Write};

use super::float::{mantissa_and_exponent, shift_right_rounding};
use crate::abi::Site;
use crate::value::{RocDec, RocStr, Unique};

#[inline(always)]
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

/// Halves go to even. With few places and a fraction, the exact value fits 128 bits, which is far quicker than Rust's way.
pub(crate) fn num_f64_to_fixed(number: f64, places: u8) -> Unique<RocStr> {
    let (mantissa, exponent) = mantissa_and_exponent(number);
    if exponent > 0 || usize::from(places) > RocDec::PLACES {
        return float(number.is_nan(), format_args!("{number:.*}", places.into()));
    }
    let rounded = shift_right_rounding(mantissa * 10u128.pow(places.into()), exponent.unsigned_abs());
    fixed(number.is_sign_negative(), rounded, places.into(), 0)
}

/// `digits` with a point before its last `places`, which are at most [`RocDec::PLACES`], and then some zeros.
fn fixed(is_negative: bool, digits: u128, places: usize, zeros: usize) -> Unique<RocStr> {
    const LONGEST: usize = "-.".len() + u128::MAX.ilog10() as usize + 1;
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(digits) {
        Ok(narrow) => buffer.format(narrow),
        Err(_) => buffer.format(digits),
    };
    let (whole, fraction) = digits.as_bytes().split_at(digits.len().saturating_sub(places));
    let point = usize::from(is_negative) + whole.len().max(1);
    let end = point + usize::from(places + zeros > 0) + places;
    let mut bytes = [b'0'; LONGEST];
    bytes[0] = if is_negative { b'-' } else { b'0' };
    bytes[point - whole.len()..point].copy_from_slice(whole);
    bytes[point] = b'.';
    bytes[end - fraction.len()..end].copy_from_slice(fraction);
    // SAFETY: the bytes are ASCII.
    let mut text = RocStr::from(unsafe { str::from_utf8_unchecked(&bytes[..end]) });
    (0..zeros).for_each(|_| text.push_str("0", Site::NONE));
    Unique::new(text)
}

pub(crate) fn num_dec_to_str(number: RocDec) -> Unique<RocStr> {
    formatted(format_args!("{number}"))
}

/// Halves go away from zero.
pub(crate) fn num_dec_to_fixed(RocDec(bits): RocDec, places: u8) -> Unique<RocStr> {
    let kept = usize::from(places).min(RocDec::PLACES);
    let last_place = 10u128.pow((RocDec::PLACES - kept) as u32);
    let rounded = (bits.unsigned_abs() + last_place / 2) / last_place;
    // `Dec` has no negative zero.
    fixed(bits < 0 && rounded != 0, rounded, kept, usize::from(places) - kept)
}
