//! Number literals: their values at each type, and whether they fit their suffix.

use roc_classic_syntax::ast;
use roc_report::{Diagnostic, Span};

use crate::Lowerer;
use roc_can::{Number, NumberType, NumberValue};

const DEC_PLACES: i64 = 18;

impl Lowerer<'_> {
    pub(crate) fn number(&mut self, literal: &ast::Number, span: Span) -> Option<Number> {
        let negative = literal.negative;
        let value = match literal.value {
            ast::NumberValue::Decimal(magnitude) => NumberValue::Whole { negative, magnitude, integer_only: false },
            ast::NumberValue::Radix(magnitude) => NumberValue::Whole { negative, magnitude, integer_only: true },
            ast::NumberValue::Fraction(text) => fraction(negative, text),
        };
        let number = Number { value, suffix: literal.suffix };
        let Some(ty) = too_small_type(number) else { return Some(number) };
        let problem = Diagnostic::error(format!("This number does not fit in {ty:?}"), span);
        self.report(problem.note(format!("{ty:?} {}.", range(ty))));
        None
    }
}

pub(crate) fn character(character: char) -> Number {
    let value = NumberValue::Whole { negative: false, magnitude: u32::from(character).into(), integer_only: true };
    Number { value, suffix: None }
}

/// The type of the suffix, or without one the widest there is, if the number is out of its range.
fn too_small_type(number: Number) -> Option<NumberType> {
    match number.value {
        NumberValue::Whole { negative, magnitude, .. } => {
            let ty = number.suffix.unwrap_or(if negative { NumberType::I128 } else { NumberType::U128 });
            (!ty.holds(negative, magnitude)).then_some(ty)
        }
        NumberValue::Fraction { dec, .. } => number.suffix.filter(|&ty| ty == NumberType::Dec && dec.is_none()),
    }
}

fn range(ty: NumberType) -> String {
    match ty.bounds() {
        Some((low, high)) => format!("holds the numbers from {low} to {high}"),
        None => "holds numbers up to about 1.7e20 in size".to_owned(),
    }
}

fn fraction(negative: bool, text: &str) -> NumberValue {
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
    use crate::scaled_for_dec;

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
