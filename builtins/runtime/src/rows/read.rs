//! Numbers from text, in Roc 0.1's syntax. A type is given by its index in [`NumberType::ALL`].

use roc_registry::{NumberKind, NumberType};

use super::parse::{accumulate, plain_digits, str_parse_f32, str_parse_f64};
use crate::value::{RocDec, RocList, RocStr, Unique};

fn number_type(index: u8) -> NumberType {
    NumberType::ALL[usize::from(index)]
}

pub(crate) fn num_type_name(index: u8) -> Unique<RocStr> {
    Unique::new(number_type(index).name().into())
}

pub(crate) fn num_syntax_length(text: &RocStr, index: u8) -> u64 {
    syntax_length(text.as_bytes(), number_type(index).kind())
}

pub(crate) fn num_syntax_length_in_bytes(bytes: &RocList<u8>, index: u8) -> u64 {
    syntax_length(bytes, number_type(index).kind())
}

fn syntax_length(bytes: &[u8], kind: NumberKind) -> u64 {
    let rest = Written::scan(bytes, kind).map(|(_, rest)| rest);
    let rest = rest.or_else(|| skip_float_word(bytes).filter(|_| kind == NumberKind::Float));
    rest.map_or(0, |rest| (bytes.len() - rest.len()) as u64)
}

pub(crate) fn num_read(text: &RocStr, index: u8) -> (u128, bool) {
    read(text, number_type(index)).map_or((0, false), |bits| (bits, true))
}

fn read(text: &RocStr, ty: NumberType) -> Option<u128> {
    if ty.kind() == NumberKind::Float {
        let (bits, is_finite, is_number) = match ty {
            NumberType::F32 => {
                let (number, is_number) = str_parse_f32(text);
                (number.to_bits().into(), number.is_finite(), is_number)
            }
            _ => {
                let (number, is_number) = str_parse_f64(text);
                (number.to_bits().into(), number.is_finite(), is_number)
            }
        };
        return (is_number && (is_finite || skip_float_word(text.as_bytes()).is_some())).then_some(bits);
    }
    if ty != NumberType::Dec
        && let Some(magnitude) = plain_digits(text)
    {
        return (magnitude == 0 || ty.holds(false, magnitude.into())).then_some(magnitude.into());
    }
    let (written, _) = Written::scan(text.as_bytes(), ty.kind()).filter(|(_, rest)| rest.is_empty())?;
    if ty == NumberType::Dec {
        let attos = written.magnitude(RocDec::PLACES as i64)?;
        return RocDec::from_sign_and_magnitude(written.is_negative, attos).map(|RocDec(bits)| bits.cast_unsigned());
    }
    let magnitude =
        written.magnitude(0).filter(|&magnitude| magnitude == 0 || ty.holds(written.is_negative, magnitude))?;
    Some(if written.is_negative { magnitude.wrapping_neg() } else { magnitude })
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
        let digits = without_separators(self.whole).chain(without_separators(self.fraction));
        let zeros = digits.clone().rev().take_while(|&digit| digit == b'0').count();
        let significant = accumulate(digits.clone().take(digits.count() - zeros), 10)?;
        let scale = self.exponent + places + zeros as i64 - without_separators(self.fraction).count() as i64;
        if significant == 0 { Some(0) } else { significant.checked_mul(10u128.checked_pow(scale.try_into().ok()?)?) }
    }
}
