//! Text that is no token in either dialect.

use crate::scan::Scanner;
use roc_report::{Diagnostic, Span};

const CONFLICT_MARKER: &str = "<<<<<<<";

impl Scanner<'_> {
    pub fn at_merge_conflict(&self) -> bool {
        self.at == self.line_start && self.rest().starts_with(CONFLICT_MARKER)
    }

    /// Takes the rest of the file.
    pub fn merge_conflict(&mut self) -> Diagnostic {
        let start = self.at;
        self.at += CONFLICT_MARKER.len();
        let problem = Diagnostic::error("This file has a merge conflict", self.span_from(start));
        self.give_up();
        problem.hint("Keep one of the two versions, and remove the lines that mark them.")
    }

    /// Takes the character. If it shows that the file was saved in the wrong form, it takes the rest as well.
    pub fn stray_character(&mut self) -> Diagnostic {
        let start = self.at;
        let stray = self.rest().chars().next().expect("the lexer is not at the end");
        self.at += stray.len_utf8();
        let problem = unexpected(stray, self.span_from(start));
        if matches!(stray, '\0' | '\r') {
            self.give_up();
        }
        problem
    }
}

fn unexpected(stray: char, span: Span) -> Diagnostic {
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
