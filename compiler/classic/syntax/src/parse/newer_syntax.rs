//! Recognising the syntax of Roc 0.1 in a classic file. One error that says so helps more than
//! the many that it causes. Only a file that has failed to parse is looked at.

use super::{LINE_LOOKOUT, Parser};
use crate::lex::{Bracket, Kind, Partner};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;

const CLASSIC_SAMPLE: &str = r#"    describe = |n|
        when n is
            0 -> "none"
            _ -> if n > 9 then "many" else "some""#;

impl Parser<'_> {
    pub(super) fn newer_syntax(&self) -> Option<Diagnostic> {
        let (index, label) = (0..self.lexed.tokens.len()).find_map(|index| Some((index, self.newer_at(index)?)))?;
        Some(
            Diagnostic::error(
                "This looks like Roc 0.1, but the program is classic Roc",
                self.span(self.token_at(index)),
            )
            .label(label)
            .note("The header of the file that a build starts from decides the dialect. Classic Roc looks like this:")
            .note(CLASSIC_SAMPLE)
            .hint(
                "Rewrite the file in that style. Or, for Roc 0.1, remove the `module` header or the classic platform.",
            ),
        )
    }

    fn newer_at(&self, index: usize) -> Option<&'static str> {
        let (token, next) = (self.token_at(index), self.token_at(index + 1));
        let before = self.token_at(index.saturating_sub(1));
        match token.kind {
            Kind::Open(Bracket::Curly, _) if before.kind == Kind::Symbol(b'.') && token.touches && next.starts_line => {
                (!self.has_older_header).then_some("the methods of a type")
            }
            Kind::Open(Bracket::Curly, Partner::At(closer)) => {
                let closer = closer as usize;
                let is_block = match self.head_of(index) {
                    Some("if") => self.token_at(closer + 1).kind == Kind::Else,
                    Some("match") => self.outermost_between(index, closer).any(|inside| self.run_at(inside) == "=>"),
                    Some("for" | "while") => self.holds_statements(index, closer),
                    _ => {
                        matches!(before.kind, Kind::Symbol(b'|') | Kind::Else | Kind::Expect)
                            && self.holds_statements(index, closer)
                    }
                };
                is_block.then_some("a block in braces")
            }
            Kind::Lower if token.starts_line && self.text(token) == "var" && !next.starts_line => {
                let name = if next.kind == Kind::Invalid { index + 2 } else { index + 1 };
                (self.run_at(name + 1) == "=").then_some("a variable that can change")
            }
            _ => None,
        }
    }

    /// Whether the braces hold something that does not begin like a record, even a mistyped one.
    fn holds_statements(&self, opener: usize, closer: usize) -> bool {
        let is_name = matches!(self.token_at(opener + 1).kind, Kind::Lower | Kind::QualifiedLower);
        let has_comma = || self.outermost_between(opener, closer).any(|index| self.token_at(index).kind == Kind::Comma);
        match self.run_at(opener + 2) {
            _ if closer <= opener + 2 && is_name || closer == opener + 1 => false,
            "=" => self.token_at(opener + 1).starts_line && !has_comma(),
            ":" | "&" | "<-" | "?" | "??" if is_name => false,
            _ => {
                self.token_at(opener + 1).starts_line && (!is_name || self.token_at(opener + 2).touches && !has_comma())
            }
        }
    }

    fn outermost_between(&self, opener: usize, closer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(opener + 1), |&index| Some(self.skip(index)))
            .take_while(move |&index| index < closer)
    }

    /// The nearest word before the brace, on its line, that decides what the brace belongs to.
    fn head_of(&self, brace: usize) -> Option<&str> {
        let before = (brace.saturating_sub(LINE_LOOKOUT)..brace).rev();
        let on_line = before.take_while(|&index| !self.token_at(index + 1).starts_line);
        let mut words = on_line.map(|index| self.text(self.token_at(index)));
        words.find(|word| matches!(*word, "if" | "then" | "match" | "for" | "while"))
    }
}
