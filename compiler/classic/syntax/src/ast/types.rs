//! Type annotations.

use super::{Loc, Name, Qualified};
use roc_report::Span;

/// A whole annotation: a type and its `where` clause.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    pub ty: Loc<Type<'a>>,
    pub constraints: &'a [Constraint<'a>],
}

impl Annotation<'_> {
    pub(crate) fn malformed(span: Span) -> Self {
        Annotation { ty: Loc::new(span, Type::Malformed), constraints: &[] }
    }

    pub fn span(&self) -> Span {
        let last = self.constraints.last().and_then(|constraint| constraint.abilities.last());
        last.map_or(self.ty.span, |ability| self.ty.span.to(ability.span))
    }
}

/// `a implements Hash & Eq`
#[derive(Clone, Copy, Debug)]
pub struct Constraint<'a> {
    pub variable: Name<'a>,
    pub abilities: &'a [Loc<Qualified<'a>>],
}

#[derive(Clone, Copy, Debug)]
pub enum Type<'a> {
    Var(&'a str),
    /// `*`
    Wildcard,
    /// `_`
    Inferred,
    /// `Str`, `List a`, `Json.Value`.
    Apply {
        name: &'a Loc<Qualified<'a>>,
        args: &'a [Loc<Type<'a>>],
    },
    /// One or more parameters. `effectful` is `=>`.
    Function {
        params: &'a [Loc<Type<'a>>],
        effectful: bool,
        result: &'a Loc<Type<'a>>,
    },
    Record {
        fields: &'a [FieldType<'a>],
        extension: Option<&'a Loc<Type<'a>>>,
    },
    /// Two or more elements, or any number with an extension.
    Tuple {
        elements: &'a [Loc<Type<'a>>],
        extension: Option<&'a Loc<Type<'a>>>,
    },
    TagUnion {
        tags: &'a [TagType<'a>],
        extension: Option<&'a Loc<Type<'a>>>,
    },
    /// `[Nil, Cons a (L a)] as L a`
    As(&'a Loc<Type<'a>>, &'a TypeHeader<'a>),
    Parens(&'a Loc<Type<'a>>),
    Malformed,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldType<'a> {
    pub name: Name<'a>,
    /// `a ?? T` or `a ? T`
    pub optional: bool,
    pub ty: Loc<Type<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TagType<'a> {
    pub name: Name<'a>,
    pub payloads: &'a [Loc<Type<'a>>],
}

impl TagType<'_> {
    pub fn span(&self) -> Span {
        self.payloads.last().map_or(self.name.span, |last| self.name.span.to(last.span))
    }
}

/// The `Name a b` that declares a type.
#[derive(Clone, Copy, Debug)]
pub struct TypeHeader<'a> {
    pub name: Name<'a>,
    pub params: &'a [Name<'a>],
}
