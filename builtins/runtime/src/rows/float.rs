//! The functions of `F64` that are the C library's.

macro_rules! forward {
    ($($row:ident => $function:ident($($param:ident),*),)*) => {$(
        pub(crate) fn $row($($param: f64),*) -> f64 {
            unsafe extern "C" {
                safe fn $function($($param: f64),*) -> f64;
            }
            $function($($param),*)
        }
    )*};
}

forward! {
    num_f64_sin => sin(x), num_f64_cos => cos(x), num_f64_tan => tan(x),
    num_f64_asin => asin(x), num_f64_acos => acos(x), num_f64_atan => atan(x), num_f64_atan2 => atan2(y, x),
    num_f64_log => log(x), num_f64_pow => pow(base, exponent), num_f64_rem => fmod(dividend, divisor),
}

/// Two to a power that `f64` has a normal number for.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + f64::MAX_EXP - 1) as u64) << (f64::MANTISSA_DIGITS - 1))
}

/// The magnitude as a whole number and a power of two. Zero and the subnormals are read as slightly too big, which
/// rounding to a few places hides. NaN and the infinities are read as too big for any integer.
pub(super) fn mantissa_and_exponent(x: f64) -> (u128, i32) {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let bits = x.abs().to_bits();
    let mantissa = u128::from(bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS);
    (mantissa, (bits >> FRACTION_BITS) as i32 - (f64::MAX_EXP - 1) - FRACTION_BITS.cast_signed())
}

/// `value / 2^shift`, rounded to the nearest with ties to even.
pub(super) fn shift_right_rounding(value: u128, shift: u32) -> u128 {
    let Some(half) = shift.checked_sub(1).map(|bit| 1u128.unbounded_shl(bit)) else { return value };
    let kept = value.unbounded_shr(shift);
    let dropped = value - kept.unbounded_shl(shift);
    kept + u128::from(half != 0 && (dropped > half || (dropped == half && kept % 2 == 1)))
}
