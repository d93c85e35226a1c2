//! Patterns. Any of them parses in any position: whether it may fail to match there is for the checker.

use super::{Bracketed, Loc, Name, Number, Path, StrLiteral};

pub type Patterns<'a> = Bracketed<'a, Loc<Pattern<'a>>>;

#[derive(Clone, Copy, Debug)]
pub enum Pattern<'a> {
    /// `_`
    Wildcard,
    /// `x`, `$x`, `_x`
    Name(&'a str),
    /// `var $x`
    Var(Name<'a>),
    /// The second part of each literal is its suffix.
    Number(&'a Number<'a>, Option<&'a Name<'a>>),
    Char(char, Option<&'a Name<'a>>),
    /// Each hole is a `Name` or a `Wildcard`.
    Str(StrLiteral<'a, &'a Loc<Pattern<'a>>>),
    Tag(Path<'a>, Option<&'a Patterns<'a>>),
    /// `T.(p)` and `T.(p, q)`
    Nominal(Path<'a>, &'a Patterns<'a>),
    /// `T.{ a, .. }`
    NominalRecord(Path<'a>, &'a RecordPattern<'a>),
    /// Two or more elements.
    Tuple(&'a Patterns<'a>),
    Record(&'a RecordPattern<'a>),
    List(&'a Patterns<'a>),
    /// `..` or `.. as name`. It is only found directly in a list, and at most once.
    Rest(Option<Name<'a>>),
    As(&'a Loc<Pattern<'a>>, &'a Name<'a>),
    Parens(&'a Loc<Pattern<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct RecordPattern<'a> {
    pub fields: Bracketed<'a, FieldPattern<'a>>,
    pub rest: Option<Rest<'a>>,
}

/// `..` or `..name`, at the end of a record pattern, a record type or a union.
pub type Rest<'a> = Loc<Option<Name<'a>>>;

#[derive(Clone, Copy, Debug)]
pub struct FieldPattern<'a> {
    pub name: Name<'a>,
    /// `None` in `{ name }`.
    pub pattern: Option<&'a Loc<Pattern<'a>>>,
}
