//! Patterns.

use roc_report::Span;
use serde::{Deserialize, Serialize};

use crate::{DeclRef, ExprId, LocalId, Name, Number, PatternId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pattern {
    /// `_` and `_name`.
    Wildcard,
    Bind(LocalId),
    As {
        pattern: PatternId,
        local: LocalId,
    },
    Number(Number),
    Bool(bool),
    Str(Box<str>),
    /// An [`crate::Expr::Numeral`] or an [`crate::Expr::Quote`], perhaps [`crate::Expr::Typed`], compared with `is_eq`.
    Literal(ExprId),
    /// `"prefix${a}text${b}"`, on a `Str`. Each capture is a `Bind` or a `Wildcard`, with the text after it. It stops
    /// at the first occurrence of that text, or if it is last and has none, takes the rest.
    Captures {
        prefix: Box<str>,
        captures: Vec<(PatternId, Box<str>)>,
    },
    Tag {
        name: Name,
        payload: Vec<PatternId>,
    },
    /// `@Name(payload)`, or a pattern that names a nominal type. This module may see what the type wraps.
    Unwrap {
        opaque: DeclRef,
        payload: PatternId,
    },
    /// Accepts further elements.
    Tuple(Vec<PatternId>),
    /// Accepts further fields. No name repeats.
    Record(Vec<FieldPattern>),
    /// A `Tuple` or a `Record` that accepts nothing further. With `rest`, a `Bind`, it is a record of the other fields.
    Exact {
        pattern: PatternId,
        rest: Option<PatternId>,
    },
    /// `[before.., rest, after..]`. `rest` is a `Wildcard` or a `Bind`; without it `after` is empty.
    List {
        before: Vec<PatternId>,
        rest: Option<PatternId>,
        after: Vec<PatternId>,
    },
    /// Matches anything, and so do the locals that it would have bound.
    Error(Vec<LocalId>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldPattern {
    pub name: Name,
    pub name_span: Span,
    pub pattern: PatternId,
    /// `{ name ?? default }`: the field is optional. The default sees nothing that the whole pattern binds.
    pub default: Option<ExprId>,
}
