//! The conventional style of classic Roc.
//!
//! There is no line width. A construct that was written on one line stays on one line, and one that was not is spread
//! out in full. The printer decides that from the source's own line breaks, and a break that it adds can change the
//! decision for what is around it, so its output may need printing again. `roc_fmt` sees to that.

mod control;
mod expr;
mod module;
mod pattern;
mod printer;
mod string;
mod types;

use printer::Printer;
use roc_classic_syntax::ast::{Comment, Module};
use roc_report::SourceFile;

/// The module has no syntax errors.
pub fn print(source: &SourceFile, module: &Module) -> String {
    let mut printer = Printer::new(source, module.comments);
    printer.module(module);
    printer.page.finish()
}

pub fn spell_comment(comment: &Comment) -> String {
    comment.text.to_owned()
}
