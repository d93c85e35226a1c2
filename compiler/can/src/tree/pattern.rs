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
    Tag {
        name: Name,
        payload: Vec<PatternId>,
    },
    /// `@Name(payload)`. The opaque type is this module's.
    Unwrap {
        opaque: DeclRef,
        payload: PatternId,
    },
    /// Accepts further elements.
    Tuple(Vec<PatternId>),
    /// Accepts further fields. No name repeats.
    Record(Vec<FieldPattern>),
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
