//! The syntax tree: what was written, in an arena, with nothing desugared.
//!
//! Every node is `Copy` and has a span. Parentheses and the style of each call are kept. Comments are listed in
//! [`Module::comments`], and each statement also has those above it. Blank lines are read from the source.
//!
//! A `Malformed` node stands where a syntax error **has already been reported**: later stages stay silent about it.
//! The tree's depth is bounded by [`crate::MAX_NESTING`] and [`crate::MAX_CHAIN`].

mod expr;
mod literal;
mod module;
mod pattern;
mod types;

pub use expr::*;
pub use literal::*;
pub use module::*;
pub use pattern::*;
pub use roc_report::Loc;
pub use types::*;

use std::fmt;

/// A name as written. It includes a final `!`, and in the standard library a leading `#`.
pub type Name<'a> = Loc<&'a str>;

/// `name`, `Mod.name` or `Dir.Mod.Type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Qualified<'a> {
    /// All that comes before the last dot.
    pub module: Option<&'a str>,
    pub name: &'a str,
}

impl fmt::Display for Qualified<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.module {
            Some(module) => write!(f, "{module}.{}", self.name),
            None => f.write_str(self.name),
        }
    }
}

/// Items between brackets. The span includes the brackets.
pub type Bracketed<'a, T> = Loc<&'a [T]>;
