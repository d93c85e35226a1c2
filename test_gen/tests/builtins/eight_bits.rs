//! Integer arithmetic on every pair of 8-bit inputs, against a model in `i64`.

use pretty_assertions::assert_eq;
use roc_driver::Error;
use test_gen::{WAYS, succeed};

/// An `Err`, as a number that no 8-bit result can be.
const FAILED: i64 = 1000;

#[derive(Clone, Copy)]
struct Width {
    name: &'static str,
    lowest: i64,
}

impl Width {
    fn fit(self, n: i64) -> Option<i64> {
        (self.lowest..self.lowest + 256).contains(&n).then_some(n)
    }

    fn check(self, n: i64) -> Option<i64> {
        self.fit(n).or(Some(FAILED))
    }

    fn wrap(self, n: i64) -> Option<i64> {
        Some((n - self.lowest).rem_euclid(256) + self.lowest)
    }

    fn saturate(self, n: i64) -> Option<i64> {
        Some(n.clamp(self.lowest, self.lowest + 255))
    }
}

fn truth(condition: bool) -> Option<i64> {
    Some(condition.into())
}

fn ceiling(a: i64, b: i64) -> Option<i64> {
    (b != 0).then(|| (a as f64 / b as f64).ceil() as i64)
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    let size = base.checked_pow(exponent.unsigned_abs() as u32);
    if exponent >= 0 { size } else { size.map_or(Some(0), |size| 1i64.checked_div(size)) }
}

/// `None` stands for a crash.
type Model = fn(Width, i64, i64) -> Option<i64>;

const OPERATIONS: &[(&str, Model)] = &[
    ("number(a + b)", |w, a, b| w.fit(a + b)),
    ("number(a - b)", |w, a, b| w.fit(a - b)),
    ("number(a * b)", |w, a, b| w.fit(a * b)),
    ("number(a // b)", |w, a, b| w.fit(a.checked_div(b)?)),
    ("number(a % b)", |_, a, b| a.checked_rem(b)),
    ("number(Int.mod(a, b))", |_, a, b| (a.checked_rem(b)? + b).checked_rem(b)),
    ("number(Num.div_ceil(a, b))", |w, a, b| w.fit(ceiling(a, b)?)),
    ("number(Num.pow_int(a, b))", |w, a, b| w.fit(power(a, b)?)),
    ("number(Num.abs_diff(a, b))", |w, a, b| w.fit((a - b).abs())),
    ("number(Num.min(a, b))", |_, a, b| Some(a.min(b))),
    ("number(Num.max(a, b))", |_, a, b| Some(a.max(b))),
    ("number(Num.add_wrap(a, b))", |w, a, b| w.wrap(a + b)),
    ("number(Num.sub_wrap(a, b))", |w, a, b| w.wrap(a - b)),
    ("number(Num.mul_wrap(a, b))", |w, a, b| w.wrap(a * b)),
    ("number(Num.add_saturated(a, b))", |w, a, b| w.saturate(a + b)),
    ("number(Num.sub_saturated(a, b))", |w, a, b| w.saturate(a - b)),
    ("number(Num.mul_saturated(a, b))", |w, a, b| w.saturate(a * b)),
    ("result(Num.add_checked(a, b))", |w, a, b| w.check(a + b)),
    ("result(Num.sub_checked(a, b))", |w, a, b| w.check(a - b)),
    ("result(Num.mul_checked(a, b))", |w, a, b| w.check(a * b)),
    ("result(Num.rem_checked(a, b))", |_, a, b| a.checked_rem(b).or(Some(FAILED))),
    ("result(Num.div_trunc_checked(a, b))", |w, a, b| a.checked_div(b).map_or(Some(FAILED), |n| w.fit(n))),
    ("result(Num.div_ceil_checked(a, b))", |w, a, b| ceiling(a, b).map_or(Some(FAILED), |n| w.fit(n))),
    ("number(Num.bitwise_and(a, b))", |_, a, b| Some(a & b)),
    ("number(Num.bitwise_or(a, b))", |_, a, b| Some(a | b)),
    ("number(Num.bitwise_xor(a, b))", |_, a, b| Some(a ^ b)),
    ("number(Num.shift_left_by(a, Num.to_u8(b)))", |w, a, b| w.wrap(a << (b as u8 % 32))),
    ("number(Num.shift_right_by(a, Num.to_u8(b)))", |w, a, b| w.wrap(i64::from(a as i8) >> (b as u8 % 32))),
    ("number(Num.shift_right_zf_by(a, Num.to_u8(b)))", |w, a, b| w.wrap(i64::from(a as u8) >> (b as u8 % 32))),
    ("Num.from_bool(a == b)", |_, a, b| truth(a == b)),
    ("Num.from_bool(a != b)", |_, a, b| truth(a != b)),
    ("Num.from_bool(a < b)", |_, a, b| truth(a < b)),
    ("Num.from_bool(a <= b)", |_, a, b| truth(a <= b)),
    ("Num.from_bool(a > b)", |_, a, b| truth(a > b)),
    ("Num.from_bool(a >= b)", |_, a, b| truth(a >= b)),
    ("Num.from_bool(Num.is_multiple_of(a, b))", |_, a, b| truth(a.checked_rem(b).unwrap_or(a) == 0)),
    ("order(Num.compare(a, b))", |_, a, b| Some((a - b).signum())),
    ("number(-a)", |w, a, _| w.fit(-a)),
    ("number(Num.abs(a))", |w, a, _| w.fit(a.abs())),
    ("number(Num.bitwise_not(a))", |w, a, _| w.wrap(!a)),
    ("number(Num.count_leading_zero_bits(a))", |_, a, _| Some((a as u8).leading_zeros().into())),
    ("number(Num.count_trailing_zero_bits(a))", |_, a, _| Some((a as u8).trailing_zeros().into())),
    ("number(Num.count_one_bits(a))", |_, a, _| Some((a as u8).count_ones().into())),
    ("Num.from_bool(Num.is_even(a))", |_, a, _| truth(a % 2 == 0)),
    ("Num.from_bool(Num.is_odd(a))", |_, a, _| truth(a % 2 != 0)),
    ("number(Num.to_u16(a))", |_, a, _| Some((a as u16).into())),
    ("result(Num.to_u8_checked(a))", |_, a, _| Some(if a < 0 { FAILED } else { a })),
    ("result(Num.to_i8_checked(a))", |_, a, _| Some(if a > 127 { FAILED } else { a })),
];

/// `|operation, a, low, high|`: the results for each `b` from `low` to `high`.
fn source(width: Width) -> String {
    let arms: String =
        OPERATIONS.iter().enumerate().map(|(index, (call, _))| format!("        {index} -> {call}\n")).collect();
    format!(
        "number = |n| Num.to_i64(n)
result = |outcome| Result.map_ok(outcome, number) ?? {FAILED}
order = |ordering| if ordering == LT then -1 else if ordering == EQ then 0 else 1

apply : U64, {0}, {0} -> I64
apply = |operation, a, b|
    when operation is
{arms}        _ -> crash(\"no such operation\")

row : U64, I64, I64, I64 -> List I64
row = |operation, a, low, high|
    List.range({{ start: At(low), end: At(high) }}) |> List.map(|b| apply(operation, Num.int_cast(a), Num.int_cast(b)))

row",
        width.name
    )
}

fn check(width: Width) {
    let source = source(width);
    let values: Vec<i64> = (width.lowest..width.lowest + 256).collect();
    for way in WAYS {
        let row = succeed(way.engine().function::<(u64, i64, i64, i64), Vec<i64>>(&source), &source);
        for ((index, (call, model)), &a) in (0..).zip(OPERATIONS).flat_map(|it| values.iter().map(move |a| (it, a))) {
            // A crash ends its call, so each pair that must crash gets a call of its own.
            for run in values.chunk_by(|&b, &next| model(width, a, b).and(model(width, a, next)).is_some()) {
                let expected: Option<Vec<i64>> = run.iter().map(|&b| model(width, a, b)).collect();
                let found = match row.call((index, a, run[0], run[run.len() - 1])) {
                    Err(Error::Crash(_)) => None,
                    outcome => Some(succeed(outcome, call)),
                };
                assert_eq!(found, expected, "{call} in {} in {way:?}, with a = {a} and b from {}", width.name, run[0]);
            }
        }
    }
}

#[test]
fn every_pair_of_u8() {
    check(Width { name: "U8", lowest: 0 });
}

#[test]
fn every_pair_of_i8() {
    check(Width { name: "I8", lowest: -128 });
}
