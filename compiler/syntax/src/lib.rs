//! What the lexers, parsers and formatters of both dialects have in common.

pub mod comment;
pub mod cursor;
pub mod dump;
pub mod limits;
pub mod print;
pub mod quoted;
pub mod scan;
mod stray;

use roc_report::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    User,
    /// A `#` directly before a lowercase letter starts a hidden name, not a comment.
    Stdlib,
}

#[derive(Debug)]
pub struct Parsed<T> {
    pub tree: T,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Parsed<T> {
    /// Keeps the first error of each line, since a second is nearly always the first one's doing.
    pub fn new(tree: T, mut diagnostics: Vec<Diagnostic>, source: &str) -> Parsed<T> {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
        diagnostics.dedup_by(|later, earlier| {
            let between = &source.as_bytes()[earlier.span().start as usize..later.span().start as usize];
            earlier.is_error() && later.is_error() && !between.contains(&b'\n')
        });
        Parsed { tree, diagnostics }
    }
}

/// A syntax error that has been reported.
pub struct Failed;

pub type Parse<T> = Result<T, Failed>;

/// Whether a problem points into one of these stretches, which are in order and apart.
pub fn points_into(problem: &Diagnostic, stretches: &[Span]) -> bool {
    problem.secondary.iter().chain([&problem.primary]).any(|label| {
        let span = label.span;
        let next = stretches.partition_point(|stretch| stretch.end < span.start);
        stretches.get(next).is_some_and(|stretch| stretch.file == span.file && stretch.start <= span.start)
    })
}
