//! Recognising Roc's newer syntax with braces. It is a different language, and one error that says so helps more than
//! the many that it causes. Only a file that has failed to parse is looked at.

use super::Parser;
use crate::lex::{Bracket, Kind, Partner};
use roc_report::Diagnostic;

impl Parser<'_> {
    pub(super) fn blame_newer_syntax(&mut self) {
        let Some((index, label)) = (0..self.lexed.tokens.len()).find_map(|index| Some((index, self.newer_at(index)?)))
        else {
            return;
        };
        self.lexed.diagnostics = vec![
            Diagnostic::error("This looks like Roc's newer syntax, with braces", self.span(self.token_at(index)))
                .label(label)
                .note("That is a different language. This compiler reads classic Roc (alpha4), where indentation makes a block:")
                .note("    describe = |n|\n        when n is\n            0 -> \"none\"\n            _ -> if n > 9 then \"many\" else \"some\"")
                .hint("Rewrite the file in that style, or use a compiler for the newer language."),
        ];
    }

    fn newer_at(&self, index: usize) -> Option<&'static str> {
        let (token, next) = (self.token_at(index), self.token_at(index + 1));
        let before = self.token_at(index.saturating_sub(1));
        match token.kind {
            Kind::Open(Bracket::Curly, Partner::At(closer)) if self.holds_statements(index, closer as usize) => {
                let is_body = before.kind == Kind::Symbol(b'|') || before.kind == Kind::Else;
                let has_else = self.token_at(closer as usize + 1).kind == Kind::Else && before.kind != Kind::Then;
                (is_body || has_else || self.ends_head_of_block(index)).then_some("a block in braces")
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

    /// Whether this brace ends a line like `match x {`, `for x in xs {` or `while going {`.
    fn ends_head_of_block(&self, brace: usize) -> bool {
        let line = self.lexed.tokens[..=brace].iter().rposition(|token| token.starts_line).unwrap_or(0);
        self.lexed.tokens[line..brace].iter().any(|&token| matches!(self.text(token), "match" | "for" | "while"))
    }
}
