//! The value of a number with a point or an exponent.

use roc_can::NumberValue;

pub const DEC_PLACES: i64 = 18;

/// The text has no sign, as in `1.`, `1e3` or `2.5e-1`.
pub fn fraction(negative: bool, text: &str) -> NumberValue {
    const PARSES: &str = "the lexer accepts only fractions that Rust does";
    let (single, double) = (text.parse::<f32>().expect(PARSES), text.parse::<f64>().expect(PARSES));
    let magnitude = scaled_for_dec(text);
    if negative {
        let dec = magnitude.and_then(|magnitude| 0i128.checked_sub_unsigned(magnitude));
        NumberValue::Fraction { f32: -single, f64: -double, dec }
    } else {
        NumberValue::Fraction { f32: single, f64: double, dec: magnitude.and_then(|whole| whole.try_into().ok()) }
    }
}

/// The number times 10^18, cut toward zero.
fn scaled_for_dec(text: &str) -> Option<u128> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent = exponent.parse::<i32>().unwrap_or(if exponent.starts_with('-') { i32::MIN } else { i32::MAX });
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let kept = usize::try_from(whole.len() as i64 + i64::from(exponent) + DEC_PLACES).unwrap_or(0);
    let mut digits = whole.bytes().chain(decimals.bytes()).take(kept);
    let written = digits.try_fold(0u128, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))?;
    let zeros = kept.saturating_sub(whole.len() + decimals.len());
    if written == 0 { Some(0) } else { written.checked_mul(10u128.checked_pow(zeros.try_into().ok()?)?) }
}

#[cfg(test)]
mod tests {
    use super::scaled_for_dec;

    #[test]
    fn decimals_are_scaled_and_cut() {
        for (text, expected) in [
            ("1.", Some(10u128.pow(18))),
            ("1.5e-2", Some(15 * 10u128.pow(15))),
            ("2e3", Some(2 * 10u128.pow(21))),
            ("0.0000000000000000019", Some(1)),
            ("1e-19", Some(0)),
            ("0e99999999999", Some(0)),
            ("1e-99999999999", Some(0)),
            ("1e21", None),
            ("1e99999999999", None),
        ] {
            assert_eq!(scaled_for_dec(text), expected, "{text}");
        }
    }
}
