//! Numbers from text, in Roc 0.1's syntax. A type is given by its index in [`NumberType::ALL`].

use roc_registry::{NumberKind, NumberType};

use super::parse::{accumulate, leading_digits, parse_f32, parse_f64, plain_attos};
use crate::value::{RocDec, RocList, RocStr, Unique};

fn number_type(index: u8) -> NumberType {
    NumberType::ALL[usize::from(index)]
}

pub(crate) fn num_type_name(index: u8) -> Unique<RocStr> {
    Unique::new(number_type(index).name().into())
}

#[inline(always)]
pub(crate) fn num_read_prefix(text: &RocStr, index: u8) -> (u128, u64, bool) {
    read_prefix(text.as_bytes(), number_type(index))
}

#[inline(always)]
pub(crate) fn num_read_prefix_of_bytes(bytes: &RocList<u8>, index: u8) -> (u128, u64, bool) {
    read_prefix(bytes, number_type(index))
}

#[inline(always)]
pub(crate) fn num_read(text: &RocStr, index: u8) -> (u128, bool) {
    let ty = number_type(index);
    if ty.kind() == NumberKind::Float {
        return read_float(text, ty).map_or((0, false), |bits| (bits, true));
    }
    let (bits, length, fits) = read_prefix(text.as_bytes(), ty);
    (bits, fits && length == text.len() as u64)
}

/// The bits of the longest number at the start, its length, and whether there is one and it fits.
#[inline(always)]
fn read_prefix(bytes: &[u8], ty: NumberType) -> (u128, u64, bool) {
    let (is_negative, unsigned) = split_sign(bytes);
    let (magnitude, rest) = leading_digits(unsigned);
    // Only a letter, an underscore or a further digit could carry an integer on.
    let is_whole =
        rest.len() < unsigned.len() && rest.first().is_none_or(|&next| next < b'A' && !next.is_ascii_digit());
    let (bits, rest) = if is_whole && ty.is_integer() {
        (integer_bits(ty, is_negative, magnitude.into()), rest)
    } else {
        read_any_prefix(bytes, ty)
    };
    (bits.unwrap_or(0), (bytes.len() - rest.len()) as u64, bits.is_some())
}

/// The number and what follows it.
#[inline(never)]
fn read_any_prefix(bytes: &[u8], ty: NumberType) -> (Option<u128>, &[u8]) {
    match (ty.kind(), Written::scan(bytes, ty.kind())) {
        (NumberKind::Float, scanned) => {
            let rest = scanned.map(|(_, rest)| rest).or_else(|| skip_float_word(bytes)).unwrap_or(bytes);
            // SAFETY: all that has a number's syntax is ASCII.
            (read_float(unsafe { str::from_utf8_unchecked(&bytes[..bytes.len() - rest.len()]) }, ty), rest)
        }
        (_, None) => (None, bytes),
        (NumberKind::Decimal, Some((written, rest))) => {
            let attos = written.magnitude(RocDec::PLACES as i64);
            let dec = attos.and_then(|attos| RocDec::from_sign_and_magnitude(written.is_negative, attos));
            (dec.map(|RocDec(bits)| bits.cast_unsigned()), rest)
        }
        (_, Some((written, rest))) => {
            (written.magnitude(0).and_then(|magnitude| integer_bits(ty, written.is_negative, magnitude)), rest)
        }
    }
}

#[inline(always)]
fn integer_bits(ty: NumberType, is_negative: bool, magnitude: u128) -> Option<u128> {
    (magnitude == 0 || ty.holds(is_negative, magnitude))
        .then(|| if is_negative { magnitude.wrapping_neg() } else { magnitude })
}

fn read_float(text: &str, ty: NumberType) -> Option<u128> {
    let (bits, is_finite) = match ty {
        NumberType::F32 => parse_f32(text).map(|number| (number.to_bits().into(), number.is_finite()))?,
        _ => parse_f64(text).map(|number| (number.to_bits().into(), number.is_finite()))?,
    };
    (is_finite || skip_float_word(text.as_bytes()).is_some()).then_some(bits)
}

/// What follows `inf`, `infinity` or `nan` and its sign.
fn skip_float_word(bytes: &[u8]) -> Option<&[u8]> {
    let (_, bytes) = split_sign(bytes);
    let after = |word: &str| {
        bytes.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    ["infinity", "inf", "nan"].into_iter().find_map(after).map(|(_, rest)| rest)
}

fn split_sign(bytes: &[u8]) -> (bool, &[u8]) {
    match bytes {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, bytes),
    }
}

/// Splits off the digits at the start, with each `_` that stands between two of them.
#[inline]
fn split_digits(bytes: &[u8], radix: u32) -> (&[u8], &[u8]) {
    let is_digit = |index: usize| bytes.get(index).is_some_and(|&byte| char::from(byte).is_digit(radix));
    let mut end = 0;
    while is_digit(end) || (end > 0 && bytes.get(end) == Some(&b'_') && is_digit(end + 1)) {
        end += 1;
    }
    bytes.split_at(end)
}

fn without_separators(digits: &[u8]) -> impl DoubleEndedIterator<Item = u8> + Clone {
    digits.iter().copied().filter(|&byte| byte != b'_')
}

/// The parts of a number as it is written.
struct Written<'a> {
    is_negative: bool,
    radix: u32,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
}

impl<'a> Written<'a> {
    /// Far beyond what the digits of any text could make up for.
    const LARGEST_EXPONENT: u128 = 1 << 60;

    /// The longest number at the start, and what follows it.
    #[inline]
    fn scan(bytes: &'a [u8], kind: NumberKind) -> Option<(Self, &'a [u8])> {
        let (is_negative, bytes) = split_sign(bytes);
        let is_integer = matches!(kind, NumberKind::Signed | NumberKind::Unsigned);
        let radix = match bytes {
            [b'0', b'x' | b'X', ..] if kind != NumberKind::Decimal => Some(16),
            [b'0', b'o' | b'O', ..] if is_integer => Some(8),
            [b'0', b'b' | b'B', ..] if is_integer => Some(2),
            _ => None,
        };
        let prefixed = radix.and_then(|radix| Self::scan_digits(&bytes[2..], radix, is_integer));
        let (written, rest) = prefixed.or_else(|| Self::scan_digits(bytes, 10, is_integer))?;
        Some((Self { is_negative, ..written }, rest))
    }

    /// An integer has no point, no negative exponent, and with another radix than ten no exponent at all.
    #[inline]
    fn scan_digits(bytes: &'a [u8], radix: u32, is_integer: bool) -> Option<(Self, &'a [u8])> {
        let (whole, rest) = split_digits(bytes, radix);
        let (fraction, mut rest) = match rest {
            [b'.', after @ ..] if !is_integer => split_digits(after, radix),
            _ => (&[][..], rest),
        };
        let mut exponent = 0;
        if let Some((letter, after)) = rest.split_first()
            && letter.to_ascii_lowercase() == if radix == 10 { b'e' } else { b'p' }
        {
            let (is_negative, after) = split_sign(after);
            let (digits, after) = split_digits(after, 10);
            if !digits.is_empty() && (!is_integer || (radix == 10 && !is_negative)) {
                let size = accumulate(without_separators(digits), 10).unwrap_or(u128::MAX).min(Self::LARGEST_EXPONENT);
                (exponent, rest) = (if is_negative { -(size as i64) } else { size as i64 }, after);
            }
        }
        let written = Self { is_negative: false, radix, whole, fraction, exponent };
        (!whole.is_empty() || !fraction.is_empty()).then_some((written, rest))
    }

    /// Its size times ten to the power of `places`, if that is whole and fits.
    #[inline]
    fn magnitude(&self, places: i64) -> Option<u128> {
        if self.fraction.is_empty() && self.exponent + places == 0 {
            return accumulate(without_separators(self.whole), self.radix);
        }
        if self.exponent + places == RocDec::PLACES as i64
            && let Some(attos) = plain_attos(self.whole, self.fraction)
        {
            return Some(attos);
        }
        let digits = without_separators(self.whole).chain(without_separators(self.fraction));
        let zeros = digits.clone().rev().take_while(|&digit| digit == b'0').count();
        let significant = accumulate(digits.clone().take(digits.count() - zeros), 10)?;
        let scale = self.exponent + places + zeros as i64 - without_separators(self.fraction).count() as i64;
        if significant == 0 { Some(0) } else { significant.checked_mul(10u128.checked_pow(scale.try_into().ok()?)?) }
    }
}
