//! The messages with which ops crash, where the dialects word them differently.

/// In each message, [`Wording::TYPE`] stands for the name of the operands' type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wording {
    pub addition_overflow: &'static str,
    pub subtraction_overflow: &'static str,
    pub multiplication_overflow: &'static str,
    pub negation_overflow: &'static str,
    pub absolute_overflow: &'static str,
    pub division_overflow: &'static str,
    pub division_by_zero: &'static str,
    pub remainder_by_zero: &'static str,
}

impl Wording {
    pub const TYPE: &str = "{type}";

    pub const CLASSIC: Wording = Wording {
        addition_overflow: "Integer addition overflowed!",
        subtraction_overflow: "Integer subtraction overflowed!",
        multiplication_overflow: "Integer multiplication overflowed!",
        negation_overflow: "Integer negation overflowed because its argument is the minimum value",
        absolute_overflow: "Integer absolute overflowed because its argument is the minimum value",
        division_overflow: "Integer division overflowed!",
        division_by_zero: "Integer division by 0!",
        remainder_by_zero: "Integer division by 0!",
    };

    pub const V01: Wording = Wording {
        addition_overflow: "Integer addition overflowed",
        subtraction_overflow: "Integer subtraction overflowed",
        multiplication_overflow: "Integer multiplication overflowed",
        negation_overflow: "Integer negation overflowed",
        absolute_overflow: "Integer absolute value overflowed",
        division_overflow: "Integer division overflowed",
        division_by_zero: "{type} division by zero",
        remainder_by_zero: "{type} remainder by zero",
    };
}

impl Default for Wording {
    fn default() -> Self {
        Self::CLASSIC
    }
}
