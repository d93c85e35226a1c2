//! `roc format`: Roc's conventional style.
//!
//! There is no line width. A construct that was written on one line stays on one line, and one that was not is spread
//! out in full. The printer decides that from the source's own line breaks, and a break that it adds can change the
//! decision for what is around it; so it runs until its output stops changing, which makes it idempotent.
//! Every result is parsed again, and is refused unless it has the same tree and the same comments.

mod control;
mod expr;
mod module;
mod pattern;
mod printer;
mod string;
mod types;

use printer::Printer;
use roc_classic_syntax::{Bump, Mode, dump, parse_module};
use roc_report::{Diagnostic, FileId, SourceFile, SourceMap};

/// Formatted text takes one pass, most other text two, and a `when` on one line three.
const MOST_PASSES: usize = 8;

#[derive(Debug)]
pub enum FormatError {
    /// The file's syntax errors.
    Syntax(Vec<Diagnostic>),
    /// The formatter's own result failed its checks, in the way described.
    Bug(&'static str),
}

pub fn format(sources: &SourceMap, file: FileId) -> Result<String, FormatError> {
    let original = sources.file(file);
    let first = pass(file, original).map_err(FormatError::Syntax)?;
    let mut text = first.printed;
    if text == original.text() {
        return Ok(text);
    }
    for _ in 1..MOST_PASSES {
        let formatted = SourceFile::new(original.name(), text);
        let next = pass(file, &formatted).map_err(|_| FormatError::Bug("its result does not parse"))?;
        if next.tree != first.tree {
            return Err(FormatError::Bug("its result means something else"));
        } else if next.comments != first.comments {
            return Err(FormatError::Bug("its result has different comments"));
        } else if next.printed == formatted.text() {
            return Ok(next.printed);
        }
        text = next.printed;
    }
    Err(FormatError::Bug("its result keeps changing"))
}

/// What a text holds, and how it is printed.
struct Pass {
    tree: String,
    comments: Vec<String>,
    printed: String,
}

fn pass(file: FileId, source: &SourceFile) -> Result<Pass, Vec<Diagnostic>> {
    let arena = Bump::new();
    let mut parsed = parse_module(&arena, file, source.text(), Mode::User);
    parsed.diagnostics.retain(Diagnostic::is_error);
    if !parsed.diagnostics.is_empty() {
        return Err(parsed.diagnostics);
    }
    let module = parsed.tree;
    let comments = module.comments.iter().map(|comment| comment.text.to_string()).collect();
    Ok(Pass { tree: dump(&module), comments, printed: Printer::new(source, module.comments).module(&module) })
}
