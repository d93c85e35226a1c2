//! `Dec`: a fixed-point number with 18 decimal places.

use std::fmt;

/// The number times 10^18.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RocDec(pub i128);

impl RocDec {
    pub const PLACES: usize = 18;
    pub const ONE: RocDec = RocDec(10i128.pow(RocDec::PLACES as u32));

    #[inline]
    pub(crate) fn from_sign_and_magnitude(is_negative: bool, magnitude: u128) -> Option<RocDec> {
        if is_negative { 0i128.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() }.map(RocDec)
    }
}

/// Exact, with at least one digit on each side of the point.
impl fmt::Display for RocDec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (magnitude, one) = (self.0.unsigned_abs(), RocDec::ONE.0.cast_unsigned());
        let mut digits = itoa::Buffer::new();
        f.write_str(if self.0 < 0 { "-" } else { "" })?;
        f.write_str(digits.format(magnitude / one))?;
        f.write_str(".")?;
        // A leading one keeps the fraction's leading zeros.
        let padded = digits.format((one + magnitude % one) as u64);
        f.write_str(&padded[1..padded.trim_end_matches('0').len().max(2)])
    }
}
