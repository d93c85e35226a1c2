//! Text that is no token in either dialect.

use roc_report::{Diagnostic, Span};

pub const CONFLICT_MARKER: &str = "<<<<<<<";

pub fn merge_conflict(span: Span) -> Diagnostic {
    Diagnostic::error("This file has a merge conflict", span)
        .hint("Keep one of the two versions, and remove the lines that mark them.")
}

/// Whether it shows that the file was saved in a way that makes the rest not worth reading.
pub fn spoils_the_file(stray: char) -> bool {
    matches!(stray, '\0' | '\r')
}

pub fn unexpected(stray: char, span: Span) -> Diagnostic {
    let shown = stray.is_ascii_graphic() || stray.is_alphanumeric() || "‘’“”–—".contains(stray);
    let name = match stray {
        '`' => "\"`\"".to_owned(),
        _ if shown => format!("`{stray}`"),
        _ => format!("U+{:04X}", stray as u32),
    };
    let problem = Diagnostic::error(format!("Unexpected character {name}"), span);
    let hint = match stray {
        ';' => "Statements end with their line. Remove the semicolon.",
        '‘' | '’' | '“' | '”' | '`' => "Strings are written with plain double quotes: `\"text\"`.",
        '–' | '—' | '−' => "Write a minus with the plain hyphen `-`.",
        '\r' => "Lines must end in LF or CRLF. Save the file again with one of those.",
        '\0' => "This looks like UTF-16 or binary data. Save the file again with the encoding set to UTF-8.",
        _ if stray.is_whitespace() => "This only looks like a space. Replace it with a plain one.",
        _ if stray.is_alphabetic() => "A name must start with a lowercase or an uppercase letter.",
        _ => "Outside a string or a comment it has no meaning. Remove it.",
    };
    problem.hint(hint)
}
