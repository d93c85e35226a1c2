//! What follows from the table's list of number types.

use crate::NumberType;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum NumberKind {
    Unsigned,
    Signed,
    Float,
    /// Fixed point, with 18 places.
    Decimal,
}

impl NumberType {
    pub fn named(name: &str) -> Option<NumberType> {
        NumberType::ALL.into_iter().find(|number| number.name() == name)
    }

    pub const fn is_integer(self) -> bool {
        matches!(self.kind(), NumberKind::Unsigned | NumberKind::Signed)
    }

    /// The lowest and the highest value of an integer type.
    #[inline]
    pub const fn bounds(self) -> Option<(i128, u128)> {
        let unused = 128 - self.bits();
        match self.kind() {
            NumberKind::Unsigned => Some((0, u128::MAX >> unused)),
            NumberKind::Signed => Some((i128::MIN >> unused, u128::MAX >> (unused + 1))),
            NumberKind::Float | NumberKind::Decimal => None,
        }
    }

    /// Whether the whole number is in this type's range.
    #[inline]
    pub fn holds(self, negative: bool, magnitude: u128) -> bool {
        match self.bounds() {
            Some((lowest, highest)) => magnitude <= if negative { lowest.unsigned_abs() } else { highest },
            None => self.kind() == NumberKind::Float || magnitude <= i128::MAX.unsigned_abs() / 10u128.pow(18),
        }
    }
}
