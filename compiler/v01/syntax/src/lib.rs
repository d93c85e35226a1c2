//! Roc 0.1 source text to syntax tree.
//!
//! Parsing always gives a tree. Each mistake is reported once and leaves a `Malformed` node, and the statements after
//! it are still read. Byte order marks, CRLF and a `#!` line are dealt with here; decoding is `SourceMap::add_bytes`.

pub mod ast;
mod dump;
mod lex;
mod parse;

pub use bumpalo::Bump;
pub use dump::dump;
pub use roc_syntax::{Mode, Parsed};

use ast::{Annotation, Header, Module, StmtKind};
use parse::Parser;
use roc_registry::{V01_OPERATORS, V01Meaning};
use roc_report::FileId;

pub type Operator = roc_registry::Operator<V01Meaning>;

fn operator(token: &str) -> Option<&'static Operator> {
    V01_OPERATORS.iter().find(|operator| operator.token == token)
}

/// A whole file.
pub fn parse_module<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parsed<Module<'a>> {
    Parser::new(arena, file, source, mode).module()
}

/// The header of a file, without a word about what is wrong with it.
pub fn parse_header<'a>(arena: &'a Bump, source: &'a str) -> Header<'a> {
    Parser::new(arena, FileId::default(), source, Mode::User).header().value
}

/// A lone annotation, such as the type in a registry row.
pub fn parse_annotation<'a>(arena: &'a Bump, file: FileId, source: &'a str) -> Parsed<Annotation<'a>> {
    Parser::new(arena, file, source, Mode::Stdlib).lone_annotation()
}

/// What is typed at a prompt or handed to an engine: statements with no header, where any may be an expression.
pub fn parse_repl<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parsed<Module<'a>> {
    Parser::new(arena, file, source, mode).repl().0
}

/// Whether REPL input stops in the middle of something (an open bracket, a final `=`, an annotation without its
/// definition), so that the prompt should ask for another line.
pub fn is_incomplete(source: &str) -> bool {
    let arena = Bump::new();
    let (parsed, ran_out) = Parser::new(&arena, FileId::default(), source, Mode::User).repl();
    ran_out || parsed.tree.stmts.last().is_some_and(|last| matches!(last.kind, StmtKind::Annotation(_)))
}
