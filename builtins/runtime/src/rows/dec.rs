//! `Dec` arithmetic that needs more than 128 bits on the way. Products and quotients are cut toward zero.

use ethnum::U256;

use super::float::{mantissa_and_exponent, power_of_two, shift_right_rounding};
use crate::abi::Site;
use crate::entry::crash;
use crate::value::RocDec;

pub(super) const ONE: u128 = RocDec::ONE.0.cast_unsigned();

/// [`ONE`] moved up to fill a word, as [`divide_by_one`] needs it.
const ONE_SHIFT: u32 = (ONE as u64).leading_zeros();
const SHIFTED_ONE: u64 = (ONE as u64) << ONE_SHIFT;

/// The quotient and the remainder of two words by [`SHIFTED_ONE`], which `high` must be below. This is algorithm 4 of
/// Möller and Granlund, "Improved division by invariant integers".
#[inline]
fn divide_by_one(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u64 = (u128::MAX / SHIFTED_ONE as u128) as u64;
    let estimate = u128::from(RECIPROCAL) * u128::from(high) + (u128::from(high) << 64 | u128::from(low));
    let quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let rest = low.wrapping_sub(quotient.wrapping_mul(SHIFTED_ONE));
    let one_less = (quotient.wrapping_sub(1), rest.wrapping_add(SHIFTED_ONE));
    let (quotient, rest) = std::hint::select_unpredictable(rest > estimate as u64, one_less, (quotient, rest));
    if rest >= SHIFTED_ONE { (quotient + 1, rest - SHIFTED_ONE) } else { (quotient, rest) }
}

#[inline]
pub(super) fn product(RocDec(a): RocDec, RocDec(b): RocDec) -> Option<RocDec> {
    let (low, high) = a.unsigned_abs().carrying_mul(b.unsigned_abs(), 0);
    if high >= ONE {
        return None;
    }
    let (high, low) = (high << ONE_SHIFT | low >> (u128::BITS - ONE_SHIFT), low << ONE_SHIFT);
    let (upper, rest) = divide_by_one(high as u64, (low >> 64) as u64);
    let (lower, _) = divide_by_one(rest, low as u64);
    RocDec::from_sign_and_magnitude((a < 0) != (b < 0), u128::from(upper) << 64 | u128::from(lower))
}

/// `a * ONE / b`, if that fits. Cancelling the twos that `b` shares with `ONE` keeps most amounts within 128 bits.
fn quotient(a: u128, b: u128) -> Option<u128> {
    let twos = b.trailing_zeros().min(ONE.trailing_zeros());
    let (scale, b) = (ONE >> twos, b >> twos);
    match a.checked_mul(scale) {
        Some(scaled) => Some(scaled / b),
        None => (U256::new(a) * U256::new(scale) / U256::new(b)).try_into().ok(),
    }
}

/// The product, and whether it overflowed.
pub(crate) fn num_dec_mul(a: RocDec, b: RocDec) -> (RocDec, bool) {
    product(a, b).map_or((RocDec(0), true), |product| (product, false))
}

pub(crate) fn num_dec_div(RocDec(a): RocDec, RocDec(b): RocDec, site: Site) -> RocDec {
    if b == 0 {
        crash("Decimal division by 0!", site);
    }
    quotient(a.unsigned_abs(), b.unsigned_abs())
        .and_then(|magnitude| RocDec::from_sign_and_magnitude((a < 0) != (b < 0), magnitude))
        .unwrap_or_else(|| crash("Decimal division overflow!", site))
}

pub(crate) fn num_dec_sqrt(RocDec(a): RocDec, site: Site) -> RocDec {
    let Ok(a) = u128::try_from(a) else { crash("Decimal square root of a negative number!", site) };
    if a == 0 {
        return RocDec(0);
    }
    // Newton's method falls to the root from any start above it.
    let square = U256::new(a) * U256::new(ONE);
    let mut root = U256::new((a.isqrt() + 1) * ONE.isqrt());
    loop {
        let next = (root + square / root) >> 1;
        if next >= root {
            return RocDec(root.as_i128());
        }
        root = next;
    }
}

/// A quotient of at least 67 bits whose last is set if it is inexact, so that rounding it once is right, and the
/// signed power of two that scales it to the number.
fn binary_fraction(RocDec(a): RocDec) -> (u128, f64) {
    let shift = a.unsigned_abs().leading_zeros();
    let scaled = a.unsigned_abs().unbounded_shl(shift);
    let scale = power_of_two(-shift.cast_signed());
    ((scaled / ONE) | u128::from(scaled % ONE != 0), if a < 0 { -scale } else { scale })
}

pub(crate) fn num_dec_to_f64(a: RocDec) -> f64 {
    let (quotient, scale) = binary_fraction(a);
    quotient as f64 * scale
}

pub(crate) fn num_dec_to_f32(a: RocDec) -> f32 {
    let (quotient, scale) = binary_fraction(a);
    (f64::from(quotient as f32) * scale) as f32
}

pub(crate) fn num_f64_to_dec(x: f64, site: Site) -> RocDec {
    nearest_dec(x).unwrap_or_else(|| crash("Decimal conversion failed: the number is NaN or out of range!", site))
}

fn nearest_dec(x: f64) -> Option<RocDec> {
    let (mantissa, exponent) = mantissa_and_exponent(x);
    let magnitude = match u32::try_from(exponent) {
        Ok(exponent) => (mantissa * ONE).checked_mul(1u128.checked_shl(exponent)?)?,
        Err(_) => shift_right_rounding(mantissa * ONE, exponent.unsigned_abs()),
    };
    RocDec::from_sign_and_magnitude(x < 0.0, magnitude)
}
