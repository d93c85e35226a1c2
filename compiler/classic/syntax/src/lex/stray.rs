//! Text that is no token at all.

use super::{Kind, Lexer};
use roc_report::Diagnostic;

pub(super) const CONFLICT_MARKER: &str = "<<<<<<<";

impl Lexer<'_> {
    pub(super) fn merge_conflict(&mut self) -> Kind {
        let start = self.at;
        self.at += CONFLICT_MARKER.len();
        let problem = Diagnostic::error("This file has a merge conflict", self.span_from(start));
        self.give_up();
        self.invalid(problem.hint("Keep one of the two versions, and remove the lines that mark them."))
    }

    fn give_up(&mut self) {
        self.at = self.source.len();
        self.out.is_cut_short = true;
    }

    pub(super) fn stray_character(&mut self) -> Kind {
        let start = self.at;
        let stray = self.rest().chars().next().expect("the lexer is not at the end");
        self.at += stray.len_utf8();
        let shown = stray.is_ascii_graphic() || stray.is_alphanumeric() || "‘’“”–—".contains(stray);
        let name = match stray {
            '`' => "\"`\"".to_owned(),
            _ if shown => format!("`{stray}`"),
            _ => format!("U+{:04X}", stray as u32),
        };
        let problem = Diagnostic::error(format!("Unexpected character {name}"), self.span_from(start));
        let hint = match stray {
            ';' => "Statements end with their line. Remove the semicolon.",
            '‘' | '’' | '“' | '”' | '`' => "Strings are written with plain double quotes: `\"text\"`.",
            '–' | '—' | '−' => "Write a minus with the plain hyphen `-`.",
            '@' => "`@` goes directly before the capitalised name of an opaque type, as in `@Age(1)`.",
            '\r' => "Lines must end in LF or CRLF. Save the file again with one of those.",
            '\0' => "This looks like UTF-16 or binary data. Save the file again with the encoding set to UTF-8.",
            _ if stray.is_whitespace() => "This only looks like a space. Replace it with a plain one.",
            _ if stray.is_alphabetic() => "A name must start with a lowercase or an uppercase letter.",
            _ => "Outside a string or a comment it has no meaning. Remove it.",
        };
        if matches!(stray, '\0' | '\r') {
            self.give_up();
        }
        self.invalid(problem.hint(hint))
    }
}
