//! Patterns. Any of them parses in any position: whether it may fail to match there is for the checker.

use super::{CallStyle, Expr, Loc, Name, Number, Qualified};
use roc_report::Span;

#[derive(Clone, Copy, Debug)]
pub enum Pattern<'a> {
    Var(&'a str),
    /// `_` or `_name`, with the underscore.
    Ignore(&'a str),
    /// A qualified value. Only `Bool.true` and `Bool.false` are valid, which is not checked here.
    Qualified(Qualified<'a>),
    Number(&'a Number<'a>),
    Char(char),
    Str(&'a str),
    Tag {
        name: Name<'a>,
        args: &'a [Loc<Pattern<'a>>],
        style: CallStyle,
    },
    /// `@Name(p)`. The name is without the `@`. The number of arguments is not checked here.
    Opaque {
        name: Name<'a>,
        args: &'a [Loc<Pattern<'a>>],
        style: CallStyle,
    },
    /// Two or more elements.
    Tuple(&'a [Loc<Pattern<'a>>]),
    Record(&'a [FieldPattern<'a>]),
    /// `[a, b, .. as rest, z]`. Without a rest, `after` is empty.
    List {
        before: &'a [Loc<Pattern<'a>>],
        rest: Option<&'a Rest<'a>>,
        after: &'a [Loc<Pattern<'a>>],
    },
    As(&'a Loc<Pattern<'a>>, Name<'a>),
    Parens(&'a Loc<Pattern<'a>>),
    Malformed,
}

#[derive(Clone, Copy, Debug)]
pub struct Rest<'a> {
    pub span: Span,
    /// `.. as name`
    pub name: Option<Name<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldPattern<'a> {
    pub name: Name<'a>,
    pub kind: FieldPatternKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum FieldPatternKind<'a> {
    /// `{ a }`
    Bind,
    /// `{ a: pattern }`
    Match(&'a Loc<Pattern<'a>>),
    /// `{ a ?? default }` or `{ a ? default }`
    Default(&'a Loc<Expr<'a>>),
}

impl FieldPattern<'_> {
    pub fn span(&self) -> Span {
        match self.kind {
            FieldPatternKind::Bind => self.name.span,
            FieldPatternKind::Match(pattern) => self.name.span.to(pattern.span),
            FieldPatternKind::Default(default) => self.name.span.to(default.span),
        }
    }
}
