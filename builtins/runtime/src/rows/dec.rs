//! `Dec` arithmetic that needs more than 128 bits on the way. Products and quotients are cut toward zero.

use ethnum::U256;

use super::float::{power_of_two, shift_right_rounding};
use crate::abi::Site;
use crate::entry::crash;
use crate::value::RocDec;

pub(super) const ONE: u128 = RocDec::ONE.0.cast_unsigned();

/// `a * b / divisor`, if that fits.
#[inline]
fn multiply_then_divide(a: u128, b: u128, divisor: u128) -> Option<u128> {
    match a.checked_mul(b) {
        Some(product) => Some(product / divisor),
        None => (U256::new(a) * U256::new(b) / U256::new(divisor)).try_into().ok(),
    }
}

pub(super) fn product(RocDec(a): RocDec, RocDec(b): RocDec) -> Option<RocDec> {
    RocDec::from_sign_and_magnitude((a < 0) != (b < 0), multiply_then_divide(a.unsigned_abs(), b.unsigned_abs(), ONE)?)
}

/// The product, and whether it overflowed.
pub(crate) fn num_dec_mul(a: RocDec, b: RocDec) -> (RocDec, bool) {
    product(a, b).map_or((RocDec(0), true), |product| (product, false))
}

pub(crate) fn num_dec_div(RocDec(a): RocDec, RocDec(b): RocDec, site: Site) -> RocDec {
    if b == 0 {
        crash("Decimal division by 0!", site);
    }
    multiply_then_divide(a.unsigned_abs(), ONE, b.unsigned_abs())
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
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    // A subnormal is read as slightly too big, and still rounds to zero. NaN and the infinities are read as too big.
    let bits = x.abs().to_bits();
    let mantissa = u128::from(bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS);
    let exponent = (bits >> FRACTION_BITS) as i32 - (f64::MAX_EXP - 1) - FRACTION_BITS.cast_signed();
    let magnitude = match u32::try_from(exponent) {
        Ok(exponent) => (mantissa * ONE).checked_mul(1u128.checked_shl(exponent)?)?,
        Err(_) => shift_right_rounding(mantissa * ONE, exponent.unsigned_abs()),
    };
    RocDec::from_sign_and_magnitude(x < 0.0, magnitude)
}
