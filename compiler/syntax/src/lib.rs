//! Source text to syntax tree.
//!
//! Parsing always gives a tree. Each mistake is reported once and leaves a `Malformed` node, and the statements after
//! it are still read. Byte order marks, CRLF and a `#!` line are dealt with here; decoding is `SourceMap::add_bytes`.

pub mod ast;

use ast::{Annotation, Module};
pub use bumpalo::Bump;
use roc_report::{Diagnostic, FileId};

/// How deeply expressions, patterns and types may nest.
pub const MAX_NESTING: u32 = 1_000;
/// How many operators, calls and field accesses may be applied one on top of another.
pub const MAX_CHAIN: u32 = 10_000;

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

/// A whole file.
pub fn parse_module<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parsed<Module<'a>> {
    unreachable!("{arena:?} {file:?} {source} {mode:?}")
}

/// A lone annotation, such as the type in a registry row.
pub fn parse_annotation<'a>(arena: &'a Bump, file: FileId, source: &'a str) -> Parsed<Annotation<'a>> {
    unreachable!("{arena:?} {file:?} {source}")
}

/// What is typed at a prompt or handed to an engine: statements with no header, where any may be an expression.
pub fn parse_repl<'a>(arena: &'a Bump, file: FileId, source: &'a str) -> Parsed<Module<'a>> {
    unreachable!("{arena:?} {file:?} {source}")
}

/// Whether REPL input stops in the middle of something (an open bracket, a final `=`, an `if` without its `else`, an
/// annotation without its definition), so that the prompt should ask for another line.
pub fn is_incomplete(source: &str) -> bool {
    unreachable!("{source}")
}
