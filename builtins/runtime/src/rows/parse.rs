//! Numbers from text. Each row gives the number and whether the text was one.

use std::ops::Neg;
use std::str::FromStr;

use super::float::{power_of_two, shift_right_rounding};
use crate::abi::Site;
use crate::value::{RocDec, RocStr};

fn with_flag<T: Default>(parsed: Option<T>) -> (T, bool) {
    parsed.map_or((T::default(), false), |number| (number, true))
}

/// Whether the text starts with a minus, and what follows its sign.
fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn split_radix(text: &str) -> (u32, &str) {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    }
}

/// The value of `digits`, which is zero if there are none.
#[inline]
pub(super) fn accumulate(mut digits: impl Iterator<Item = u8>, radix: u32) -> Option<u128> {
    digits.try_fold(0u128, |value, digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })
}

/// The value of the decimal digits at the start, but no more of them than cannot overflow, and what follows.
#[inline(always)]
pub(super) fn leading_digits(bytes: &[u8]) -> (u64, &[u8]) {
    let (mut value, mut count) = (0, 0);
    for digit in bytes.iter().take(u64::MAX.ilog10() as usize).map_while(|&byte| char::from(byte).to_digit(10)) {
        (value, count) = (value * 10 + u64::from(digit), count + 1);
    }
    (value, &bytes[count..])
}

/// The commonest form of integer: decimal digits alone, and too few to overflow.
#[inline(always)]
fn plain_digits(bytes: &[u8]) -> Option<u64> {
    let (value, rest) = leading_digits(bytes);
    (rest.is_empty() && !bytes.is_empty()).then_some(value)
}

/// The commonest form of `Dec`, with such digits on both sides of its point, times 10^18.
#[inline(always)]
pub(super) fn plain_attos(whole: &[u8], fraction: &[u8]) -> Option<u128> {
    const SCALES: [u64; RocDec::PLACES + 1] = {
        let (mut scales, mut places) = ([0; RocDec::PLACES + 1], 0);
        while places <= RocDec::PLACES {
            scales[places] = 10u64.pow((RocDec::PLACES - places) as u32);
            places += 1;
        }
        scales
    };
    let ((attos, []), scale) = (leading_digits(fraction), SCALES.get(fraction.len())?) else { return None };
    Some(u128::from(plain_digits(whole)?) * u128::from(SCALES[0]) + u128::from(attos * scale))
}

/// Whether the integer is negative, and its magnitude.
#[inline(always)]
fn integer(text: &str) -> Option<(bool, u128)> {
    let (is_negative, text) = split_sign(text);
    Some((is_negative, plain_digits(text.as_bytes()).map(u128::from).or_else(|| any_digits(text))?))
}

#[inline(never)]
fn any_digits(text: &str) -> Option<u128> {
    let (radix, digits) = split_radix(text);
    if digits.is_empty() || digits.starts_with('_') || digits.ends_with('_') {
        return None;
    }
    accumulate(digits.bytes().filter(|&byte| byte != b'_'), radix)
}

pub(crate) fn str_parse_i128(text: &RocStr) -> (i128, bool) {
    let signed =
        integer(text).and_then(|(is_negative, magnitude)| RocDec::from_sign_and_magnitude(is_negative, magnitude));
    with_flag(signed.map(|RocDec(bits)| bits))
}

pub(crate) fn str_parse_u128(text: &RocStr) -> (u128, bool) {
    with_flag(integer(text).and_then(|(is_negative, magnitude)| (!is_negative || magnitude == 0).then_some(magnitude)))
}

pub(crate) fn str_parse_dec(text: &RocStr) -> (RocDec, bool) {
    with_flag(decimal(text))
}

fn decimal(text: &str) -> Option<RocDec> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
    let fraction = if rest.is_empty() { rest } else { rest.strip_prefix('.')? };
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let padding = std::iter::repeat_n(b'0', RocDec::PLACES.checked_sub(fraction.len())?);
    let magnitude = plain_attos(whole.as_bytes(), fraction.as_bytes())
        .or_else(|| accumulate(whole.bytes().chain(fraction.bytes()).chain(padding), 10))?;
    RocDec::from_sign_and_magnitude(text.starts_with('-'), magnitude)
}

pub(crate) fn str_parse_f64(text: &RocStr) -> (f64, bool) {
    with_flag(parse_f64(text))
}

pub(crate) fn str_parse_f32(text: &RocStr) -> (f32, bool) {
    with_flag(parse_f32(text))
}

pub(super) fn parse_f64(text: &str) -> Option<f64> {
    float(text, |hex| hex.round(f64::MANTISSA_DIGITS, f64::MIN_EXP))
}

pub(super) fn parse_f32(text: &str) -> Option<f32> {
    float(text, |hex| hex.round(f32::MANTISSA_DIGITS, f32::MIN_EXP) as f32)
}

fn float<F: FromStr + Neg<Output = F>>(text: &str, from_hex: fn(HexFloat) -> F) -> Option<F> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let (is_negative, unsigned) = split_sign(text);
    let magnitude = match split_radix(unsigned) {
        (16, digits) => from_hex(HexFloat::parse(&without_separators(digits, 16)?)?),
        _ => return without_separators(text, 10)?.parse().ok(),
    };
    Some(if is_negative { -magnitude } else { magnitude })
}

/// `text` without its underscores, if each is between two digits.
fn without_separators(text: &str, radix: u32) -> Option<RocStr> {
    let is_digit = |character: char| character.is_digit(radix);
    let is_between_digits = |index: usize| text[..index].ends_with(is_digit) && text[index + 1..].starts_with(is_digit);
    text.match_indices('_').all(|(index, _)| is_between_digits(index)).then(|| {
        let mut joined = RocStr::new();
        text.split('_').for_each(|part| joined.push_str(part, Site::NONE));
        joined
    })
}

/// `mantissa * 2^exponent`. If digits were dropped, the mantissa's last bit says whether any was not zero.
struct HexFloat {
    mantissa: u128,
    exponent: i64,
}

impl HexFloat {
    /// Far beyond both any float's range and what the digits of any text could make up for.
    const LARGEST_EXPONENT: i64 = 1 << 60;

    fn parse(text: &str) -> Option<HexFloat> {
        let (digits, power) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let (is_negative, power) = split_sign(power);
        if (whole.is_empty() && fraction.is_empty())
            || power.is_empty()
            || !power.bytes().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        let power = power.parse().unwrap_or(i64::MAX).min(Self::LARGEST_EXPONENT);
        let exponent = if is_negative { -power } else { power } - 4 * fraction.len() as i64;
        let mut number = HexFloat { mantissa: 0, exponent };
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = digit.to_digit(16)?;
            if number.mantissa.leading_zeros() > 8 {
                number.mantissa = number.mantissa << 4 | u128::from(digit);
            } else {
                number.mantissa |= u128::from(digit != 0);
                number.exponent += 4;
            }
        }
        Some(number)
    }

    /// The nearest float of a format with this many digits and this `MIN_EXP`, as an `f64`, which holds it exactly.
    fn round(self, digits: u32, min_exp: i32) -> f64 {
        let length = i64::from(u128::BITS - self.mantissa.leading_zeros());
        let last_place = ((self.exponent + length).max(min_exp.into()) - i64::from(digits)).max(self.exponent);
        let shift = u32::try_from(last_place - self.exponent).unwrap_or(u32::MAX);
        let mantissa = shift_right_rounding(self.mantissa, shift) as f64;
        // In two steps, since the whole power may be out of range when the number is not.
        let last_place = last_place.min(2 * i64::from(f64::MAX_EXP - 1)) as i32;
        mantissa * power_of_two(last_place / 2) * power_of_two(last_place - last_place / 2)
    }
}
