use super::{check, ordering, pairs, random_bits, result, shown, truth};
use num_bigint::BigInt;

/// The quotient rounded up.
fn ceiling(a: BigInt, b: BigInt) -> BigInt {
    let is_cut_down = &a % &b != BigInt::ZERO && a.sign() == b.sign();
    a / b + u8::from(is_cut_down)
}

macro_rules! integer_tests {
    ($($int:ident, $signed:ident, $unsigned:ident;)*) => {$(
        #[test]
        #[allow(clippy::useless_conversion, clippy::unnecessary_fallible_conversions, reason = "one model serves every width")]
        fn $int() {
            const MINUS_ONE: $int = !0;
            const SHIFT_MODULUS: u32 = if $int::BITS < 32 { 32 } else { $int::BITS };
            let half = 1 << ($int::BITS / 2);
            let edges = [0, 1, 2, 3, 7, $int::BITS as $int, half - 1, half, MINUS_ONE, MINUS_ONE - 1];
            let edges = [&edges[..], &[$int::MIN, $int::MIN + 1, $int::MAX / 2 + 1, $int::MAX - 1, $int::MAX]].concat();
            check::<$int>(
                &[
                    ("a + b", |a, b| shown(a.checked_add(b)?)),
                    ("a - b", |a, b| shown(a.checked_sub(b)?)),
                    ("a * b", |a, b| shown(a.checked_mul(b)?)),
                    ("a // b", |a, b| shown(a.checked_div(b)?)),
                    ("a % b", |a, b| (b != 0).then(|| a.wrapping_rem(b).to_string())),
                    ("-a", |a, _| shown(a.checked_neg()?)),
                    ("Num.abs(a)", |a, _| shown($int::try_from(a.abs_diff(0)).ok()?)),
                    ("Num.abs_diff(a, b)", |a, b| shown($int::try_from(a.abs_diff(b)).ok()?)),
                    ("Num.div_ceil(a, b)", |a, b| a.checked_div(b).map(|_| ceiling(a.into(), b.into()).to_string())),
                    ("Int.mod(a, b)", |a, b| (b != 0).then(|| (a + ceiling(-BigInt::from(a), b.into()) * b).to_string())),
                    ("Num.is_multiple_of(a, b)", |a, b| truth(if b == 0 { a == 0 } else { a.wrapping_rem(b) == 0 })),
                    ("Num.pow_int(a, Num.bitwise_and(b, 15))", |a, b| shown(a.checked_pow((b & 15) as u32)?)),
                    ("Num.add_wrap(a, b)", |a, b| shown(a.wrapping_add(b))),
                    ("Num.sub_wrap(a, b)", |a, b| shown(a.wrapping_sub(b))),
                    ("Num.mul_wrap(a, b)", |a, b| shown(a.wrapping_mul(b))),
                    ("Num.add_saturated(a, b)", |a, b| shown(a.saturating_add(b))),
                    ("Num.sub_saturated(a, b)", |a, b| shown(a.saturating_sub(b))),
                    ("Num.mul_saturated(a, b)", |a, b| shown(a.saturating_mul(b))),
                    ("Num.add_checked(a, b)", |a, b| result(a.checked_add(b), "Overflow")),
                    ("Num.sub_checked(a, b)", |a, b| result(a.checked_sub(b), "Overflow")),
                    ("Num.mul_checked(a, b)", |a, b| result(a.checked_mul(b), "Overflow")),
                    ("Num.rem_checked(a, b)", |a, b| result((b != 0).then(|| a.wrapping_rem(b)), "DivByZero")),
                    ("a < b", |a, b| truth(a < b)),
                    ("a >= b", |a, b| truth(a >= b)),
                    ("a == b", |a, b| truth(a == b)),
                    ("Num.compare(a, b)", |a, b| ordering(a.partial_cmp(&b))),
                    ("Num.max(a, b)", |a, b| shown(a.max(b))),
                    ("Num.bitwise_xor(a, Num.bitwise_not(b))", |a, b| shown(a ^ !b)),
                    ("Num.shift_left_by(a, Num.to_u8(b))", |a, b| shown(a.unbounded_shl(b as u8 as u32 % SHIFT_MODULUS))),
                    ("Num.shift_right_by(a, Num.to_u8(b))", |a, b| shown((a as $signed).unbounded_shr(b as u8 as u32 % SHIFT_MODULUS) as $int)),
                    ("Num.shift_right_zf_by(a, Num.to_u8(b))", |a, b| shown((a as $unsigned).unbounded_shr(b as u8 as u32 % SHIFT_MODULUS) as $int)),
                    ("Num.count_leading_zero_bits(a)", |a, _| shown(a.leading_zeros())),
                    ("Num.count_trailing_zero_bits(a)", |a, _| shown(a.trailing_zeros())),
                    ("Num.count_one_bits(a)", |a, _| shown(a.count_ones())),
                    ("Num.to_i8(a)", |a, _| shown(a as i8)),
                    ("Num.to_u32(a)", |a, _| shown(a as u32)),
                    ("Num.to_i64(a)", |a, _| shown(a as i64)),
                    ("Num.to_u128(a)", |a, _| shown(a as u128)),
                    ("Num.to_u16_checked(a)", |a, _| result(u16::try_from(a).ok(), "OutOfBounds")),
                    ("Num.to_i32_checked(a)", |a, _| result(i32::try_from(a).ok(), "OutOfBounds")),
                    ("Num.to_u64_checked(a)", |a, _| result(u64::try_from(a).ok(), "OutOfBounds")),
                    ("Num.to_i128_checked(a)", |a, _| result(i128::try_from(a).ok(), "OutOfBounds")),
                    ("Num.to_f32(a)", |a, _| shown(a as f32)),
                    ("Num.to_f64(a)", |a, _| shown(a as f64)),
                    ("Num.without_decimal_point(Num.to_frac(a))", |a, _| shown(i128::try_from(a).ok()?.checked_mul(super::fractions::ONE)?)),
                    ("Str.to_i64(Num.to_str(a))", |a, _| result(i64::try_from(a).ok(), "InvalidNumStr")),
                ],
                &pairs(&edges, |generator| random_bits(generator, $int::BITS) as $int),
            );
        }
    )*};
}

integer_tests! {
    i16, i16, u16;
    u16, i16, u16;
    i32, i32, u32;
    u32, i32, u32;
    i64, i64, u64;
    u64, i64, u64;
    i128, i128, u128;
    u128, i128, u128;
}
