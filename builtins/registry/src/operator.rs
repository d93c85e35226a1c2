//! Operators, as the lexer, the parser and the formatter read them.

use crate::{OPERATORS, PREFIX_OPERATORS, Symbol};

#[derive(PartialEq, Eq, Debug)]
pub struct Operator<M = Meaning> {
    pub token: &'static str,
    /// From 1 to 9; a higher one binds tighter. The operators of one level share their associativity.
    pub precedence: u8,
    pub associativity: Associativity,
    pub meaning: M,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Associativity {
    Left,
    Right,
    /// Two in a row are an error.
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Meaning {
    /// The builtin, called on both operands.
    Call(Symbol),
    /// `if a then b else Bool.false`
    And,
    /// `if a then Bool.true else b`
    Or,
    /// `a |> f(b)` is `f(a, b)`.
    Pipe,
    /// The `Ok` value on the left, or else the right operand.
    Default,
    /// The `Ok` value on the left, or else an early return of its error, passed through the right operand.
    MapErr,
}

#[derive(PartialEq, Eq, Debug)]
pub struct PrefixOperator {
    pub token: &'static str,
    pub symbol: Symbol,
}

/// What an operator means in Roc 0.1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum V01Meaning {
    /// The first operand's method of this name, called on the operands, which have one type.
    Method(&'static str),
    /// `Bool.not` of what that method gives.
    NotMethod(&'static str),
    /// The builtin, whatever the operands' type.
    Call(Symbol),
    /// As [`Meaning::And`].
    And,
    /// As [`Meaning::Or`].
    Or,
    /// As [`Meaning::Default`].
    Default,
    /// As [`Meaning::MapErr`].
    MapErr,
}

#[derive(PartialEq, Eq, Debug)]
pub struct V01PrefixOperator {
    pub token: &'static str,
    pub meaning: V01Meaning,
}

impl Operator {
    pub fn lookup(token: &str) -> Option<&'static Operator> {
        OPERATORS.iter().find(|operator| operator.token == token)
    }
}

impl PrefixOperator {
    pub fn lookup(token: &str) -> Option<&'static PrefixOperator> {
        PREFIX_OPERATORS.iter().find(|operator| operator.token == token)
    }
}
