//! Numbers, characters and strings, with their values worked out.

use super::{Expr, Loc};

/// A minus that touches the digits is part of the literal. Whether the value fits its suffix is not checked here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    pub negative: bool,
    pub value: NumberValue<'a>,
    pub suffix: Option<Suffix>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberValue<'a> {
    /// Decimal digits alone: any number type.
    Decimal(u128),
    /// `0x`, `0o` or `0b`: any integer type.
    Radix(u128),
    /// Has a `.` or an exponent, or is too long for 128 bits and has a fraction's suffix. The text is without sign,
    /// underscores and suffix, as in `1.`, `1e3` or `2.5e-1`, and Rust's `parse::<f64>` accepts it.
    Fraction(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suffix {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    U128,
    I128,
    F32,
    F64,
    Dec,
}

impl Suffix {
    pub(crate) const ALL: [(&'static str, Suffix); 13] = [
        ("u8", Suffix::U8),
        ("i8", Suffix::I8),
        ("u16", Suffix::U16),
        ("i16", Suffix::I16),
        ("u32", Suffix::U32),
        ("i32", Suffix::I32),
        ("u64", Suffix::U64),
        ("i64", Suffix::I64),
        ("u128", Suffix::U128),
        ("i128", Suffix::I128),
        ("f32", Suffix::F32),
        ("f64", Suffix::F64),
        ("dec", Suffix::Dec),
    ];

    pub fn is_fraction(self) -> bool {
        matches!(self, Suffix::F32 | Suffix::F64 | Suffix::Dec)
    }
}

/// `""` has no parts, and two texts are never adjacent.
#[derive(Clone, Copy, Debug)]
pub struct StrLiteral<'a> {
    pub parts: &'a [StrPart<'a>],
    /// Written with `"""`.
    pub is_block: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum StrPart<'a> {
    /// With escapes, indentation and line endings resolved.
    Text(&'a str),
    Interpolation(&'a Loc<Expr<'a>>),
}
