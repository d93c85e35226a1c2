//! Number literals, and the types that they fit.

pub use roc_registry::NumberType;
use serde::{Deserialize, Serialize};

/// A literal. One with a suffix is known to fit it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Number {
    pub value: NumberValue,
    pub suffix: Option<NumberType>,
}

/// A literal that a type of the program's own may take too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numeral {
    /// The builtin types that take it.
    pub fits: NumberSet,
    /// What it is in those types.
    pub value: NumberValue,
    /// Its exact value, with no exponent, radix or `_`, and the decimal places that were written: `-300.070`.
    pub decimal: Box<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NumberValue {
    /// Between `i128::MIN` and `u128::MAX`. Hexadecimal, octal, binary and character literals are `integer_only`; the
    /// rest can be any number.
    Whole { negative: bool, magnitude: u128, integer_only: bool },
    /// The nearest value at each type. `dec` is scaled by 10^18, and `None` if it is too big for a `Dec`.
    Fraction { f32: f32, f64: f64, dec: Option<i128> },
}

/// Some of the number types: those that hold every literal that has reached a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberSet(u16);

impl NumberSet {
    pub const ALL: NumberSet = NumberSet((1 << NumberType::ALL.len()) - 1);
    pub const INTEGERS: NumberSet = NumberSet((1 << NumberType::F32 as u16) - 1);
    pub const FRACTIONS: NumberSet = NumberSet(NumberSet::ALL.0 & !NumberSet::INTEGERS.0);

    pub fn matching(test: impl Fn(NumberType) -> bool) -> NumberSet {
        NumberSet(NumberType::ALL.into_iter().map(|number| u16::from(test(number)) << number as u16).sum())
    }

    pub fn contains(self, number: NumberType) -> bool {
        self.0 & (1 << number as u16) != 0
    }

    /// `None` if they have nothing in common.
    pub fn intersect(self, other: NumberSet) -> Option<NumberSet> {
        let common = self.0 & other.0;
        (common != 0).then_some(NumberSet(common))
    }

    /// What they have in common, which may be nothing.
    pub fn common(self, other: NumberSet) -> NumberSet {
        NumberSet(self.0 & other.0)
    }

    /// The type of a classic number that nothing else decides.
    pub fn default_type(self) -> NumberType {
        use NumberType::{Dec, F64, I64, I128, U64, U128};
        [I64, U64, I128, U128, Dec].into_iter().find(|&number| self.contains(number)).unwrap_or(F64)
    }
}
