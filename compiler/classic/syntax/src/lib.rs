//! Source text to syntax tree.
//!
//! Parsing always gives a tree. Each mistake is reported once and leaves a `Malformed` node, and the statements after
//! it are still read. Byte order marks, CRLF and a `#!` line are dealt with here; decoding is `SourceMap::add_bytes`.

pub mod ast;
mod dump;
mod lex;
mod parse;

pub use bumpalo::Bump;
pub use dump::dump;
pub use lex::TAB_WIDTH;
pub use roc_syntax::limits::{MAX_CHAIN, MAX_NESTING, with_stack};
pub use roc_syntax::{Mode, Parsed};

use ast::{Annotation, Module, StmtKind};
use parse::Parser;
use roc_registry::{OPERATORS, Operator};
use roc_report::FileId;

/// A whole file.
pub fn parse_module<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parsed<Module<'a>> {
    Parser::new(arena, file, source, mode).module()
}

/// A lone annotation, such as the type in a registry row.
pub fn parse_annotation<'a>(arena: &'a Bump, file: FileId, source: &'a str) -> Parsed<Annotation<'a>> {
    Parser::new(arena, file, source, Mode::User).lone_annotation()
}

/// What is typed at a prompt or handed to an engine: statements with no header, where any may be an expression.
pub fn parse_repl<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Parsed<Module<'a>> {
    Parser::new(arena, file, source, mode).repl().0
}

/// Whether REPL input stops in the middle of something (an open bracket, a final `=`, an `if` without its `else`, an
/// annotation without its definition), so that the prompt should ask for another line.
pub fn is_incomplete(source: &str) -> bool {
    let arena = Bump::new();
    let (parsed, ran_out) = Parser::new(&arena, FileId::default(), source, Mode::User).repl();
    ran_out || parsed.tree.stmts.last().is_some_and(|last| matches!(last.kind, StmtKind::Annotation(_)))
}

/// Where several rows spell one operator, the word wins: `and` for `&&`.
pub fn conventional_spelling(operator: &Operator) -> &'static str {
    let meaning = |row: &Operator| (row.meaning, row.precedence, row.associativity);
    let is_word = |row: &Operator| row.token.starts_with(char::is_alphabetic);
    OPERATORS.iter().find(|row| is_word(row) && meaning(row) == meaning(operator)).unwrap_or(operator).token
}
