//! Number literals: their values at each type, and whether they fit their suffix.

use roc_classic_syntax::ast;
use roc_report::{Diagnostic, Span};

use crate::Lowerer;
use roc_can::{Number, NumberType, NumberValue};

impl Lowerer<'_> {
    pub(crate) fn number(&mut self, literal: &ast::Number, span: Span) -> Option<Number> {
        let negative = literal.negative;
        let value = match literal.value {
            ast::NumberValue::Decimal(magnitude) => NumberValue::Whole { negative, magnitude, integer_only: false },
            ast::NumberValue::Radix(magnitude) => NumberValue::Whole { negative, magnitude, integer_only: true },
            ast::NumberValue::Fraction(text) => roc_lower::fraction(negative, text),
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
