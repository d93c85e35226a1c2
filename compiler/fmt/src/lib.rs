//! `roc format`: a file in its dialect's conventional style.
//!
//! A printer reads the source's own line breaks, and one that it adds can change what it would decide around it. So it
//! runs until its output stops changing, which makes formatting idempotent. Every result is parsed again, and is
//! refused unless it has the same tree and the same comments.

use roc_can::Dialect;
use roc_classic_syntax::Bump;
use roc_report::{Diagnostic, FileId, MAX_FILE_BYTES, SourceFile, SourceMap, Span};
use roc_syntax::{Mode, Parsed, limits};

/// Formatted text takes one pass, most other text two, and a classic `when` on one line three.
const MOST_PASSES: usize = 8;

#[derive(Debug)]
pub enum FormatError {
    /// The file's syntax errors, or that it is too large.
    Syntax(Vec<Diagnostic>),
    /// The formatter's own result failed its checks, in the way described.
    Bug(&'static str),
}

pub fn format(dialect: Dialect, sources: &SourceMap, file: FileId) -> Result<String, FormatError> {
    let original = sources.file(file);
    let first = pass(dialect, file, original).map_err(FormatError::Syntax)?;
    let mut text = first.printed;
    if text == original.text() {
        return Ok(text);
    }
    for _ in 1..MOST_PASSES {
        if text.len() > MAX_FILE_BYTES {
            let problem = limits::too_large(Span::new(file, 0, 0)).label("it would be, once formatted");
            return Err(FormatError::Syntax(vec![problem]));
        }
        let formatted = SourceFile::new(original.name(), text);
        let next = pass(dialect, file, &formatted).map_err(|_| FormatError::Bug("its result does not parse"))?;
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

fn pass(dialect: Dialect, file: FileId, source: &SourceFile) -> Result<Pass, Vec<Diagnostic>> {
    let arena = Bump::new();
    Ok(match dialect {
        Dialect::Classic => {
            let module = faultless(roc_classic_syntax::parse_module(&arena, file, source.text(), Mode::User))?;
            let comments = module.comments.iter().map(roc_classic_fmt::spell_comment).collect();
            Pass { tree: roc_classic_syntax::dump(&module), comments, printed: roc_classic_fmt::print(source, &module) }
        }
        Dialect::V01 => {
            let module = faultless(roc_v01_syntax::parse_module(&arena, file, source.text(), Mode::User))?;
            let comments = module.comments.iter().map(roc_v01_fmt::spell_comment).collect();
            Pass { tree: roc_v01_syntax::dump(&module), comments, printed: roc_v01_fmt::print(source, &module) }
        }
    })
}

fn faultless<T>(Parsed { tree, mut diagnostics }: Parsed<T>) -> Result<T, Vec<Diagnostic>> {
    diagnostics.retain(Diagnostic::is_error);
    if diagnostics.is_empty() { Ok(tree) } else { Err(diagnostics) }
}
