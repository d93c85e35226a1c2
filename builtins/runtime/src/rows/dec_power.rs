//! Powers of `Dec`s.
//!
//! A positive whole power is multiplied out in `Dec`s, as the language specifies. That loses digits at each step, and
//! `0.5 ^ 59` keeps only one for `0.5 ^ -59` to divide by. So for any other exponent the steps are made in a binary float
//! of 255 bits, and the result is cut toward zero once. Each step rounds up, so a power that a `Dec` can hold is never
//! cut to the number below it. The excess stays under 2^-50 of the last place, whatever the exponent.

use ethnum::U256;

use super::dec::{ONE, num_dec_to_f64, num_f64_to_dec, product};
use super::float::num_f64_pow;
use super::float::power_of_two;
use crate::abi::Site;
use crate::entry::crash;
use crate::value::RocDec;

/// A power that is this many bits from one has left the range of `Dec`, and later steps only take it further.
const FAR_BITS: i32 = 512;

pub(crate) fn num_dec_pow(base: RocDec, exponent: RocDec, site: Site) -> RocDec {
    let (whole, fraction) = (exponent.0 / RocDec::ONE.0, RocDec(exponent.0 % RocDec::ONE.0));
    let overflow = || crash("Decimal multiplication overflowed!", site);
    if whole >= 0 && fraction.0 == 0 {
        return multiplied_out(base, whole.unsigned_abs()).unwrap_or_else(overflow);
    }
    if base.0 == 0 {
        return if exponent.0 < 0 { crash("Decimal division by 0!", site) } else { base };
    }
    let size = base.0.unsigned_abs();
    let factor = if whole < 0 { Wide::quotient(ONE, size) } else { Wide::quotient(size, ONE) };
    let power = factor.power(whole.unsigned_abs());
    if fraction.0 != 0 {
        // Only the fraction goes through `pow`, since a big exponent would multiply the error of rounding the base.
        return num_f64_to_dec(power.to_f64() * num_f64_pow(num_dec_to_f64(base), num_dec_to_f64(fraction)), site);
    }
    power
        .times(Wide::new(U256::new(ONE), 0))
        .floor()
        .and_then(|magnitude| RocDec::from_sign_and_magnitude(base.0 < 0 && whole % 2 != 0, magnitude))
        .unwrap_or_else(overflow)
}

/// Goes from the exponent's highest bit down, so that no step is bigger than the result.
fn multiplied_out(base: RocDec, exponent: u128) -> Option<RocDec> {
    (0..u128::BITS - exponent.leading_zeros()).rev().try_fold(RocDec::ONE, |power, bit| {
        let square = product(power, power)?;
        if exponent >> bit & 1 == 1 { product(square, base) } else { Some(square) }
    })
}

/// The positive number `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
struct Wide {
    /// Has exactly [`Wide::BITS`] bits, which leaves one spare for a product that is rounded up.
    mantissa: U256,
    exponent: i32,
}

impl Wide {
    const BITS: i32 = 255;

    fn new(mantissa: U256, exponent: i32) -> Wide {
        let shift = mantissa.leading_zeros() - 1;
        let exponent = (exponent - shift.cast_signed()).clamp(-FAR_BITS - Wide::BITS, FAR_BITS - Wide::BITS);
        Wide { mantissa: mantissa << shift, exponent }
    }

    /// By long division, in two digits of 127 bits. Neither number may be zero.
    fn quotient(dividend: u128, divisor: u128) -> Wide {
        const DIGIT_BITS: i32 = 127;
        let [dividend_shift, divisor_shift] = [dividend, divisor].map(|number| number.leading_zeros().cast_signed());
        let divisor = U256::new(divisor << divisor_shift);
        let (high, rest) = (U256::new(dividend << dividend_shift) << DIGIT_BITS).div_rem(divisor);
        let low = (rest << DIGIT_BITS) / divisor;
        Wide::new((high << DIGIT_BITS) + low + 1, divisor_shift - dividend_shift - 2 * DIGIT_BITS)
    }

    /// Keeps the upper half of the product. Each of the three lower parts that are left out is less than one.
    fn times(self, other: Wide) -> Wide {
        let ((high, low), (other_high, other_low)) = (self.mantissa.into_words(), other.mantissa.into_words());
        let product = |a, b| U256::new(a) * U256::new(b);
        let upper = product(high, other_high) + product(high, other_low).high() + product(low, other_high).high();
        Wide::new(upper + 3, self.exponent + other.exponent + U256::BITS.cast_signed())
    }

    /// Goes from the exponent's highest bit down, so that no step is further from one than the result.
    fn power(self, exponent: u128) -> Wide {
        let Some(highest) = exponent.checked_ilog2() else { return Wide::new(U256::ONE, 0) };
        (0..highest).rev().fold(self, |power, bit| {
            let square = power.times(power);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    fn floor(self) -> Option<u128> {
        let shift = u32::try_from(-self.exponent).ok()?;
        self.mantissa.checked_shr(shift).unwrap_or(U256::ZERO).try_into().ok()
    }

    fn to_f64(self) -> f64 {
        *self.mantissa.high() as f64 * power_of_two(self.exponent + u128::BITS.cast_signed())
    }
}
