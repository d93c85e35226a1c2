//! Numbers and truth. Integers and `Dec` are worked out without bounds, and then fitted to their type.

use super::{Call, Row, both, give, row};
use crate::evaluate::{Outcome, Stop, Value};
use crate::model::{Head, Literal, Num};
use num_bigint::BigInt;
use std::cmp::Ordering::{self, Equal, Greater, Less};

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    both("==", "q, q -> Bool", |c| give(c.args[0] == c.args[1])),
    both("!=", "q, q -> Bool", |c| give(c.args[0] != c.args[1])),
    both("Bool.not", "Bool -> Bool", |c| give(!c.args[0].is_true())),
    both("<", "n, n -> Bool", |c| give(c.order() == Some(Less))),
    both("<=", "n, n -> Bool", |c| give(c.order().is_some_and(Ordering::is_le))),
    both(">", "n, n -> Bool", |c| give(c.order() == Some(Greater))),
    both(">=", "n, n -> Bool", |c| give(c.order().is_some_and(Ordering::is_ge))),
    row("Num.is_odd", "N.is_odd", "i -> Bool", |c| give(c.int(0).bit(0))),
    row("Num.is_zero", "N.is_zero", "n -> Bool", |c| give(compare(&c.args[0], &c.zero()) == Some(Equal))),
    row("Num.min", "N.min", "n, n -> n", |c| give(c.arg(usize::from(c.order() != Some(Less))))),
    row("Num.max", "N.max", "n, n -> n", |c| give(c.arg(usize::from(c.order() != Some(Greater))))),
    both("+", "n, n -> n", |c| strict(c.operate('+'))),
    both("-", "n, n -> n", |c| strict(c.operate('-'))),
    both("*", "n, n -> n", |c| strict(c.operate('*'))),
    both("/", "r, r -> r", |c| c.divide('/')),
    both("//", "i, i -> i", |c| c.divide('/')),
    both("%", "i, i -> i", |c| c.divide('%')),
    row("Num.add_wrap", "N.plus_wrap", "i, i -> i", |c| give(wrapped(c.operate('+')))),
    row("Num.sub_wrap", "N.minus_wrap", "i, i -> i", |c| give(wrapped(c.operate('-')))),
    row("Num.mul_wrap", "N.times_wrap", "i, i -> i", |c| give(wrapped(c.operate('*')))),
    row("Num.add_saturated", "N.plus_saturated", "d, d -> d", |c| give(saturated(c.operate('+')))),
    row("Num.sub_saturated", "N.minus_saturated", "d, d -> d", |c| give(saturated(c.operate('-')))),
    row("Num.mul_saturated", "N.times_saturated", "d, d -> d", |c| give(saturated(c.operate('*')))),
    row("Num.add_checked", "N.plus_try", "d, d -> Try(d, [Overflow])", |c| tried(c.operate('+'), "Overflow")),
    row("Num.sub_checked", "N.minus_try", "d, d -> Try(d, [Overflow])", |c| tried(c.operate('-'), "Overflow")),
    row("Num.mul_checked", "N.times_try", "i, i -> Try(i, [Overflow])", |c| tried(c.operate('*'), "Overflow")),
    row("Num.neg", "N.negate", "g -> g", |c| strict(c.signed(|value| -value, |value| -value))),
    row("Num.abs", "N.abs", "g -> g", |c| strict(c.signed(|value| value.magnitude().clone().into(), f64::abs))),
    row("Num.bitwise_and", "N.bitwise_and", "i, i -> i", |c| c.wrap(c.int(0) & c.int(1))),
    row("Num.bitwise_or", "N.bitwise_or", "i, i -> i", |c| c.wrap(c.int(0) | c.int(1))),
    row("Num.bitwise_xor", "N.bitwise_xor", "i, i -> i", |c| c.wrap(c.int(0) ^ c.int(1))),
    row("Num.bitwise_not", "N.bitwise_not", "i -> i", |c| c.wrap(!c.int(0))),
    row("Num.shift_left_by", "", "i, U8 -> i", |c| c.wrap(c.int(0) << c.shift(32))),
    row("Num.shift_right_zf_by", "", "i, U8 -> i", |c| c.wrap(BigInt::from(c.bits()) >> c.shift(32))),
    row("", "N.shl_wrap", "i, U8 -> i", |c| c.wrap(c.int(0) << c.shift(8))),
    row("", "N.shr_wrap", "i, U8 -> i", |c| c.wrap(c.int(0) >> c.shift(8))),
    row("", "N.shr_zf_wrap", "i, U8 -> i", |c| c.wrap(BigInt::from(c.bits()) >> c.shift(8))),
    row("Num.count_one_bits", "N.count_one_bits", "i -> U8", |c| c.wrap(c.bits().count_ones())),
    row("Num.count_leading_zero_bits", "N.count_leading_zero_bits", "i -> U8",
        |c| c.wrap(c.bits().leading_zeros() + c.num().bits() - 128)),
    row("Num.to_{t}", "N.to_{t}_wrap", "i -> j", |c| c.wrap(c.int(0).clone())),
    row("Num.to_{t}_checked", "", "i -> Try(j, [OutOfBounds])",
        |c| tried(Literal::Exact(c.target(), c.int(0).clone()), "OutOfBounds")),
    row("Num.to_{t}", "N.to_{t}", "i -> f", |c| give(nearest(c.target(), &c.int(0).to_string()))),
    row("Num.to_f64", "N.to_f64", "F32 -> F64", |c| give(Literal::Float(Num::F64, c.float()))),
    row("Num.to_f32", "N.to_f32_wrap", "F64 -> F32", |c| give(rounded(Num::F32, c.float()))),
    row("Num.to_f64", "N.to_f64", "Dec -> F64", |c| give(nearest(Num::F64, &c.args[0].scalar().digits()))),
    row("Num.to_frac", "N.to_dec", "U64 -> Dec", |c| c.wrap(c.int(0) * Literal::ONE_DEC)),
    row("Num.without_decimal_point", "N.to_attos", "Dec -> I128", |c| c.wrap(c.int(0).clone())),
    row("Num.with_decimal_point", "Dec.from_attos", "I128 -> Dec", |c| c.wrap(c.int(0).clone())),
    row("Num.f64_to_bits", "N.to_bits", "F64 -> U64", |c| c.wrap(c.not_nan()?.to_bits())),
    row("Num.f32_to_bits", "N.to_bits", "F32 -> U32", |c| c.wrap((c.not_nan()? as f32).to_bits())),
    row("Num.f64_from_bits", "F64.from_bits", "U64 -> F64",
        |c| give(Literal::Float(Num::F64, f64::from_bits(c.bits() as u64)))),
    row("Num.f32_from_bits", "F32.from_bits", "U32 -> F32",
        |c| give(Literal::Float(Num::F32, f32::from_bits(c.bits() as u32).into()))),
    row("Num.is_nan", "N.is_nan", "f -> Bool", |c| give(c.float().is_nan())),
    row("Num.sqrt", "", "f -> f", |c| give(rounded(c.num(), c.float().sqrt()))),
];

pub fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (left.scalar(), right.scalar()) {
        (Literal::Float(_, left), Literal::Float(_, right)) => left.partial_cmp(right),
        _ => Some(left.exact().cmp(right.exact())),
    }
}

/// The result may be out of its type's range.
pub fn operate(operator: char, left: &Value, right: &Value) -> Literal {
    match (left.scalar(), right.scalar()) {
        // An `f64` has so many more digits than an `f32` that rounding twice is harmless.
        (&Literal::Float(num, left), &Literal::Float(_, right)) => match operator {
            '+' => rounded(num, left + right),
            '-' => rounded(num, left - right),
            '*' => rounded(num, left * right),
            _ => rounded(num, left / right),
        },
        (&Literal::Exact(num, ref left), Literal::Exact(_, right)) => {
            let one = if num == Num::Dec { Literal::ONE_DEC } else { 1 };
            let exact = match operator {
                '+' => left + right,
                '-' => left - right,
                '*' => left * right / one,
                '/' => left * one / right,
                _ => left % right,
            };
            Literal::Exact(num, exact)
        }
        _ => unreachable!("the model is well typed"),
    }
}

fn rounded(num: Num, value: f64) -> Literal {
    Literal::Float(num, if num == Num::F32 { f64::from(value as f32) } else { value })
}

fn nearest(num: Num, digits: &str) -> Literal {
    let value = if num == Num::F32 { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    Literal::Float(num, value.expect("these are a number's digits"))
}

fn saturated(number: Literal) -> Literal {
    let Literal::Exact(num, value) = number else { return number };
    Literal::Exact(num, value.clamp(num.lowest(), num.highest()))
}

fn wrapped(number: Literal) -> Literal {
    let Literal::Exact(num, value) = number else { return number };
    Literal::Exact(num, ((value - num.lowest()) & (num.highest() - num.lowest())) + num.lowest())
}

fn in_range(number: Literal) -> Option<Literal> {
    (matches!(number, Literal::Float(..)) || saturated(number.clone()) == number).then_some(number)
}

pub fn strict<'p>(number: Literal) -> Outcome<'p> {
    in_range(number).map(Value::Scalar).ok_or_else(|| Stop::Crash("overflow".to_owned()))
}

fn tried<'p>(number: Literal, error: &str) -> Outcome<'p> {
    Ok(Value::attempt(in_range(number), error))
}

impl<'p> Call<'_, 'p> {
    fn int(&self, index: usize) -> &BigInt {
        self.args[index].exact()
    }

    /// The type of the first argument.
    fn num(&self) -> Num {
        let (Literal::Exact(num, _) | Literal::Float(num, _)) = self.args[0].scalar() else {
            unreachable!("the row takes a number")
        };
        *num
    }

    /// The type of the result, or of what it holds.
    pub(super) fn target(&self) -> Num {
        let ty = if self.ty.head == Head::Try { &self.ty.parts[0] } else { self.ty };
        ty.as_num().expect("the row gives a number")
    }

    fn zero(&self) -> Value<'p> {
        Literal::whole(self.num(), 0).into()
    }

    fn float(&self) -> f64 {
        let Literal::Float(_, value) = self.args[0].scalar() else { unreachable!("the row takes a float") };
        *value
    }

    /// The bits of a NaN are not specified.
    fn not_nan(&self) -> Outcome<'p, f64> {
        Some(self.float()).filter(|value| !value.is_nan()).ok_or(Stop::Unusable)
    }

    fn bits(&self) -> u128 {
        u128::try_from(self.int(0) & (self.num().highest() - self.num().lowest())).expect("no integer is wider")
    }

    /// The amount counts modulo the width, which is taken to be at least `narrowest`.
    fn shift(&self, narrowest: u32) -> usize {
        self.count(1) % self.num().bits().max(narrowest) as usize
    }

    fn order(&self) -> Option<Ordering> {
        compare(&self.args[0], &self.args[1])
    }

    fn operate(&self, operator: char) -> Literal {
        operate(operator, &self.args[0], &self.args[1])
    }

    fn divide(&self, operator: char) -> Outcome<'p> {
        if !self.num().is_float() && self.args[1] == self.zero() {
            return Err(Stop::Crash(" by ".to_owned()));
        }
        strict(self.operate(operator))
    }

    fn signed(&self, exact: fn(&BigInt) -> BigInt, float: fn(f64) -> f64) -> Literal {
        let num = self.num();
        if num.is_float() { Literal::Float(num, float(self.float())) } else { Literal::Exact(num, exact(self.int(0))) }
    }

    fn wrap(&self, value: impl Into<BigInt>) -> Outcome<'p> {
        give(wrapped(Literal::Exact(self.target(), value.into())))
    }
}
