//! The limits that keep the tree shallow enough for every later stage to walk it by recursion.

use roc_report::{Diagnostic, MAX_FILE_BYTES, Span};

/// How deeply expressions, patterns and types may nest.
pub const MAX_NESTING: u32 = 1_000;
/// How many operators, calls and field accesses may be applied one on top of another.
pub const MAX_CHAIN: u32 = 10_000;

/// Runs one level of a recursion over the tree, on a new stack segment if the present one is nearly used up.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error("This is nested too deeply", span)
        .note(format!("The limit is {MAX_NESTING} levels."))
        .hint("Give some of the inner parts definitions of their own.")
}

pub(crate) fn too_long(span: Span) -> Diagnostic {
    Diagnostic::error("This chain of operations is too long", span)
        .note(format!("The limit is {MAX_CHAIN} operators, calls and field accesses, one on top of another."))
        .hint("Split it into several definitions, or put the operands in a list.")
}

pub(crate) fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error("This file is too large", span)
        .note(format!("The limit is {} MiB.", MAX_FILE_BYTES >> 20))
        .hint("Split it into modules. Data can be embedded with `import \"file\" as name : List U8`.")
}
