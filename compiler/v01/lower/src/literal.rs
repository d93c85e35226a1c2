//! Numbers, characters and strings.

use roc_can::{Expr, ExprId, NumberSet, NumberType, NumberValue, Numeral};
use roc_lower::{Build, DEC_PLACES};
use roc_report::{Loc, Span};
use roc_v01_syntax::ast;

use crate::Lowerer;
use crate::exports::TypeName;

impl<'a> Lowerer<'a> {
    pub(crate) fn number(&mut self, written: &ast::Number, suffix: Option<&ast::Name>, span: Span) -> ExprId {
        self.typed(Expr::Numeral(Box::new(numeral(written))), suffix, span)
    }

    pub(crate) fn character(&mut self, character: char, suffix: Option<&ast::Name>, span: Span) -> ExprId {
        let whole = &u32::from(character).to_string();
        self.number(&ast::Number { negative: false, radix: 10, whole, fraction: None, exponent: 0 }, suffix, span)
    }

    pub(crate) fn string(
        &mut self,
        written: ast::StrLiteral<&'a Loc<ast::Expr<'a>>>,
        suffix: Option<&ast::Name>,
        span: Span,
    ) -> ExprId {
        let (texts, holes) = written.split();
        let mut pieces: Vec<Box<str>> = texts.into_iter().map(String::into_boxed_str).collect();
        let literal = match holes.is_empty() {
            true => Expr::Quote(pieces.remove(0)),
            false => Expr::Template { pieces, holes: holes.into_iter().map(|hole| self.expr(hole)).collect() },
        };
        self.typed(literal, suffix, span)
    }

    fn typed(&mut self, literal: Expr, suffix: Option<&ast::Name>, span: Span) -> ExprId {
        let value = self.add_expr(literal, span);
        let Some(suffix) = suffix else { return value };
        let typed = match self.type_named(ast::Path(std::slice::from_ref(suffix))) {
            TypeName::Broken => Expr::Error,
            name => Expr::Typed { value, ty: self.some_instance(name, suffix.span) },
        };
        self.add_expr(typed, span)
    }
}

fn numeral(written: &ast::Number) -> Numeral {
    let (whole, places) = decimal_digits(written);
    let negative = written.negative;
    let unsigned = if places.is_empty() { whole.clone() } else { format!("{whole}.{places}") };
    let significant_places = places.trim_end_matches('0').len() as i64;
    let magnitude = whole.parse::<u128>().ok().filter(|_| written.fraction.is_none() && significant_places == 0);
    let value = match magnitude.filter(|&magnitude| !negative || NumberType::I128.holds(true, magnitude)) {
        Some(magnitude) => NumberValue::Whole { negative, magnitude, integer_only: false },
        None => roc_lower::fraction(negative, &unsigned),
    };
    let fits = NumberSet::matching(|ty| match (value, ty) {
        (NumberValue::Whole { magnitude, .. }, NumberType::F32) => (magnitude as f32).is_finite(),
        (NumberValue::Whole { magnitude, .. }, _) => ty.holds(negative, magnitude),
        (NumberValue::Fraction { f32, .. }, NumberType::F32) => f32.is_finite(),
        (NumberValue::Fraction { f64, .. }, NumberType::F64) => f64.is_finite(),
        (NumberValue::Fraction { dec, .. }, NumberType::Dec) => dec.is_some() && significant_places <= DEC_PLACES,
        (NumberValue::Fraction { .. }, _) => false,
    });
    Numeral { fits, value, decimal: if negative { format!("-{unsigned}") } else { unsigned }.into() }
}

/// Those before the point, and those after it, once the exponent has moved it.
fn decimal_digits(written: &ast::Number) -> (String, String) {
    if written.radix != 10 {
        return (in_decimal(written.whole, written.radix), String::new());
    }
    let zeros = "0".repeat(written.exponent.unsigned_abs() as usize);
    let fraction = written.fraction.unwrap_or_default();
    let (mut digits, point) = match written.exponent < 0 {
        true => (format!("{zeros}{}{fraction}", written.whole), written.whole.len()),
        false => {
            let padding = zeros.get(fraction.len()..).unwrap_or_default();
            (format!("{}{fraction}{padding}", written.whole), written.whole.len() + zeros.len())
        }
    };
    let places = digits.split_off(point);
    let leading_zeros = digits.len() - digits.trim_start_matches('0').len();
    (digits.split_off(leading_zeros.min(point - 1)), places)
}

fn in_decimal(digits: &str, radix: u32) -> String {
    if let Ok(small) = u128::from_str_radix(digits, radix) {
        return small.to_string();
    }
    const LIMB: u64 = 1_000_000_000_000_000;
    // The least significant comes first.
    let mut limbs = vec![0u64];
    for digit in digits.chars().filter_map(|digit| digit.to_digit(radix)) {
        let mut carry = u64::from(digit);
        for limb in &mut limbs {
            let product = *limb * u64::from(radix) + carry;
            (*limb, carry) = (product % LIMB, product / LIMB);
        }
        limbs.extend((carry > 0).then_some(carry));
    }
    let padded: String = limbs.iter().rev().map(|limb| format!("{limb:015}")).collect();
    padded.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numeral_is_exact_and_knows_its_types() {
        let all = "U8 I8 U16 I16 U32 I32 U64 I64 U128 I128 F32 F64 Dec";
        let two_to_128 = format!("1{}", "0".repeat(32));
        for ((negative, radix, whole, fraction, exponent), decimal, types) in [
            ((true, 10, "0", None, 0), "-0", all),
            ((false, 10, "1", None, 3), "1000", &all[6..]),
            ((false, 10, "10", None, -1), "1.0", all),
            ((false, 10, "1", Some("0"), 0), "1.0", "F32 F64 Dec"),
            ((true, 10, "300", Some("070"), 0), "-300.070", "F32 F64 Dec"),
            ((false, 10, "2", Some("5"), -2), "0.025", "F32 F64 Dec"),
            ((false, 10, "0", Some("150"), 2), "15.0", "F32 F64 Dec"),
            ((false, 10, "1", None, -19), "0.0000000000000000001", "F32 F64"),
            ((false, 16, &two_to_128, None, 0), "340282366920938463463374607431768211456", "F64"),
        ] {
            let numeral = numeral(&ast::Number { negative, radix, whole, fraction, exponent });
            let fitting = NumberType::ALL.into_iter().filter(|&ty| numeral.fits.contains(ty));
            let names: Vec<String> = fitting.map(|ty| format!("{ty:?}")).collect();
            assert_eq!((&*numeral.decimal, &*names.join(" ")), (decimal, types));
        }
    }
}
