//! Numbers, characters and strings, with their values worked out.

use super::{Expr, Loc};

/// A minus that touches the digits is part of the literal. Whether the value fits its suffix is not checked here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    pub negative: bool,
    pub value: NumberValue<'a>,
    pub suffix: Option<roc_registry::NumberType>,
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
