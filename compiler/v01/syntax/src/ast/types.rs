//! Type annotations.

use super::{Bracketed, Expr, Loc, Name, Path, Rest};
use roc_report::Span;

pub type Types<'a> = Bracketed<'a, Loc<Type<'a>>>;
pub type Where<'a> = Bracketed<'a, Constraint<'a>>;

/// A whole annotation: a type and its `where` clause.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    pub ty: Loc<Type<'a>>,
    pub constraints: Option<&'a Where<'a>>,
}

impl Annotation<'_> {
    pub fn span(&self) -> Span {
        self.constraints.map_or(self.ty.span, |constraints| self.ty.span.to(constraints.span))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Constraint<'a> {
    /// `a.name : signature`
    Method { variable: Name<'a>, name: Name<'a>, signature: Loc<Type<'a>> },
    /// `a.Alias(args)`
    Alias { variable: Name<'a>, alias: Path<'a>, args: Option<&'a Types<'a>> },
}

#[derive(Clone, Copy, Debug)]
pub enum Type<'a> {
    /// `a` or `_a`
    Var(&'a str),
    /// `_`
    Inferred,
    /// `Str`, `List(a)`, `Geo.Pt`
    Apply(Path<'a>, Option<&'a Types<'a>>),
    /// `() -> T` has no parameters. `effectful` is `=>`.
    Function {
        params: &'a [Loc<Type<'a>>],
        effectful: bool,
        result: &'a Loc<Type<'a>>,
    },
    Record(&'a Bracketed<'a, FieldType<'a>>, Option<&'a Rest<'a>>),
    /// Two or more elements.
    Tuple(&'a Types<'a>),
    Union(&'a Bracketed<'a, TagType<'a>>, Option<&'a Rest<'a>>),
    Parens(&'a Loc<Type<'a>>),
    Malformed,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldType<'a> {
    /// That of padding starts with `_`.
    pub name: Name<'a>,
    /// `name ?: T`
    pub optional: bool,
    pub ty: Loc<Type<'a>>,
    /// `name : T ?? default`
    pub default: Option<&'a Loc<Expr<'a>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TagType<'a> {
    pub name: Name<'a>,
    pub payload: Option<&'a Types<'a>>,
}
