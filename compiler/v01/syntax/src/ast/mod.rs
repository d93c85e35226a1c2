//! The syntax tree: what was written, in an arena, with nothing desugared.
//!
//! Every node is `Copy` and has a span. Parentheses and trailing commas are kept. Comments are listed in
//! [`Module::comments`], and each statement also has those above it. Line breaks are read from the source.
//!
//! A `Malformed` node stands where a syntax error **has already been reported**: later stages stay silent about it.
//! The tree's depth is bounded by [`roc_syntax::limits`].

mod expr;
mod header;
mod pattern;
mod stmt;
mod types;

pub use expr::*;
pub use header::*;
pub use pattern::*;
pub use roc_report::Loc;
pub use roc_syntax::comment::Comment;
pub use stmt::*;
pub use types::*;

use roc_report::Span;
use std::fmt;

/// A name as written, with any `$`, `_` or `!`, and in the standard library a leading `#`.
pub type Name<'a> = Loc<&'a str>;

/// One or more capitalised names with dots between them: `Geo.Pt`.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a>(pub &'a [Name<'a>]);

impl<'a> Path<'a> {
    pub fn last(self) -> Name<'a> {
        self.0[self.0.len() - 1]
    }

    /// All that comes before the last dot.
    pub fn qualifier(self) -> Option<Path<'a>> {
        (self.0.len() > 1).then(|| Path(&self.0[..self.0.len() - 1]))
    }

    pub fn span(self) -> Span {
        self.0[0].span.to(self.last().span)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0[0].value)?;
        self.0[1..].iter().try_for_each(|part| write!(f, ".{}", part.value))
    }
}

/// Items with commas between them, in brackets or between bars.
#[derive(Clone, Copy, Debug)]
pub struct Bracketed<'a, T> {
    /// With the brackets.
    pub span: Span,
    pub items: &'a [T],
    pub trailing_comma: bool,
}

/// The items of a list that may be left out.
pub fn items_of<'a, T>(list: Option<&Bracketed<'a, T>>) -> &'a [T] {
    list.map_or(&[], |list| list.items)
}
