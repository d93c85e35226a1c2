//! The conventional style of Roc 0.1.
//!
//! There is no line width. A list of things is joined on one line, unless it has a trailing comma, a comment, or an
//! item that spans lines. The author's breaks are kept in chains, in an `if`, and before a body.
//!
//! Whether an item spans lines is known only once it is printed. So a first printing notes where in the source it
//! breaks lines, and the second spreads each list that holds such a place.

mod chain;
mod control;
mod expr;
mod header;
mod pattern;
mod printer;
mod stmt;
mod string;
mod types;

use printer::Printer;
use roc_report::SourceFile;
use roc_v01_syntax::ast::{Comment, Module};

/// The module has no syntax errors.
pub fn print(source: &SourceFile, module: &Module) -> String {
    let printed = |breaks| {
        let mut printer = Printer::new(source, module.comments, breaks);
        printer.module(module);
        printer.page
    };
    printed(printed(Vec::new()).into_breaks()).finish()
}

/// With a space after its `#`. `##` and `#!` are marks of their own.
pub fn spell_comment(comment: &Comment) -> String {
    let after = &comment.text[1..];
    let is_spaced = after.chars().next().is_none_or(|next| next.is_whitespace() || matches!(next, '#' | '!'));
    if is_spaced { comment.text.to_owned() } else { format!("# {after}") }
}
