//! Wording for a token that does not fit. The token and its line often tell more about the mistake than what the
//! parser was expecting, so those are looked at first.

use super::stmt::Form;
use super::{Failed, LINE_LOOKOUT, Parser};
use crate::lex::{Bracket, Kind, Token};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

impl<'a> Parser<'a> {
    pub(super) fn unexpected(&mut self, expected: &str) -> Failed {
        let problem = self.recognised_mistake().unwrap_or_else(|| match self.habit_hint() {
            Some(hint) => self.plain_mismatch(expected).hint(hint),
            None => self.plain_mismatch(expected),
        });
        self.fail(problem)
    }

    pub(super) fn unexpected_with(&mut self, expected: &str, hint: &str) -> Failed {
        let problem = self.bracket_mistake().unwrap_or_else(|| self.plain_mismatch(expected).hint(hint));
        self.fail(problem)
    }

    /// The next line is not part of this construct, so the error belongs at the end of the present one.
    pub(super) fn missing(&mut self, expected: &str) -> Failed {
        let problem = self.nothing_after(expected);
        self.fail(match self.peek().indent > self.previous().indent {
            true => problem.hint("Indentation does not make a block. Put the statements below in braces."),
            false => problem,
        })
    }

    fn nothing_after(&self, expected: &str) -> Diagnostic {
        Diagnostic::error(format!("Expected {expected}"), self.span(self.previous())).label("after this")
    }

    pub(super) fn plain_mismatch(&self, expected: &str) -> Diagnostic {
        let token = self.peek();
        if token.kind == Kind::End || token.starts_line && token.indent == 0 && self.form_at(self.at) != Form::Expr {
            return self.nothing_after(expected);
        }
        let found = match self.text(token) {
            _ if token.kind == Kind::Open(Bracket::Quote) => "a string".to_string(),
            long if long.len() > 40 => "something else".to_string(),
            word if self.is_keyword(token) => format!("the keyword `{word}`"),
            word => format!("`{word}`"),
        };
        Diagnostic::error(format!("Expected {expected}, but found {found}"), self.span(token))
    }

    /// Text that the lexer has reported may have taken the closers of the brackets on its line with it.
    pub(super) fn lexer_has_explained(&self) -> bool {
        match self.kind() {
            Kind::Unclosed(_) => self.lexed.is_cut_short || self.rest_of_line().any(|it| it.kind == Kind::Invalid),
            _ if self.lexed.is_cut_short && self.rest_of_line().any(|it| it.kind == Kind::Invalid) => true,
            Kind::End => self.lexed.is_cut_short,
            kind => kind == Kind::Invalid,
        }
    }

    pub(super) fn is_keyword(&self, token: Token) -> bool {
        !matches!(token.kind, Kind::Text | Kind::Lower) && Kind::keyword(self.text(token)).is_some()
    }

    pub(super) fn is_keyword_used_as_name(&self, index: usize) -> bool {
        matches!(self.token_at(index + 1).kind, Kind::Equals | Kind::Colon) && self.is_keyword(self.token_at(index))
    }

    fn recognised_mistake(&self) -> Option<Diagnostic> {
        let (token, word) = (self.peek(), self.text(self.peek()));
        let error = |title: &str| Diagnostic::error(title, self.span(token));
        let stands_alone = matches!(self.ahead(1).kind, Kind::Comma | Kind::Close(_) | Kind::Bar | Kind::DotLower);
        if let Some(problem) = self.bracket_mistake().or_else(|| self.double_bar()).or_else(|| self.foreign_symbol()) {
            return Some(problem);
        }
        Some(match token.kind {
            _ if self.is_keyword_used_as_name(self.at) || stands_alone && token.kind == Kind::Reserved => {
                error(&format!("`{word}` is a keyword, so it cannot be a name")).hint("Choose another name.")
            }
            Kind::Reserved if token.starts_line && matches!(word, "app" | "package" | "platform" | "module") => {
                error("A header must come first in its file").hint("Only comments can be above it.")
            }
            Kind::Else => error("This `else` does not belong to any `if`")
                .hint("Between `if` and `else` come a condition and one expression. Put several statements in braces."),
            Kind::Equals => return self.touching_not_equals(),
            Kind::DotUpper if !token.touches => {
                error("A type after a value must touch it").hint("Remove the space before the dot.")
            }
            _ => return None,
        })
    }

    fn bracket_mistake(&self) -> Option<Diagnostic> {
        let (token, text) = (self.peek(), self.text(self.peek()));
        match token.kind {
            Kind::Unclosed(bracket) => Some(
                Diagnostic::error(format!("This `{text}` is never closed"), self.span(token))
                    .label("it is opened here")
                    .hint(format!("Add the matching `{}`.", bracket.closer())),
            ),
            Kind::Unopened => Some(
                Diagnostic::error(format!("This `{text}` closes nothing"), self.span(token))
                    .hint("Remove it, or add the opening bracket that it was meant for."),
            ),
            _ => None,
        }
    }

    /// The tokens of the next token's line that come before it, nearest first.
    pub(super) fn line_so_far(&self) -> impl Iterator<Item = Token> {
        let before = (0..self.at).rev().take(LINE_LOOKOUT);
        before.take_while(|&index| !self.token_at(index + 1).starts_line).map(|index| self.token_at(index))
    }

    /// The tokens of the next token's line that come after it.
    pub(super) fn rest_of_line(&self) -> impl Iterator<Item = Token> {
        (1..LINE_LOOKOUT).map(|distance| self.ahead(distance)).take_while(|token| !token.starts_line)
    }

    pub(super) fn missing_comma(&mut self, bracket: Bracket) -> Failed {
        let expected = format!("a comma or `{}`", bracket.closer());
        match self.kind() {
            kind if kind.starts_atom() && self.peek().starts_line => {
                self.unexpected_with(&expected, "Add a comma at the end of the line above.")
            }
            Kind::Equals if bracket == Bracket::Curly => {
                self.unexpected_with(&expected, "A field is written `name: value`.")
            }
            _ => self.unexpected(&expected),
        }
    }

    /// At the top level or among items, something starts that only a block could have.
    pub(super) fn not_a_definition(&mut self) -> Failed {
        if let Err(failed) = self.refuse_foreign_statement() {
            return failed;
        }
        let token = self.peek();
        let has = |kind: Kind| self.rest_of_line().any(|later| later.kind == kind);
        let declares = has(Kind::Colon) || has(Kind::ColonEquals) || has(Kind::ColonColon);
        let hint = match token.kind {
            _ if !token.starts_line => return self.unexpected("the end of the statement"),
            Kind::Upper if self.ahead(1).kind == Kind::Lower && declares => {
                "A type's parameters go in parentheses: `Pair(a, b) : (a, b)`."
            }
            Kind::Upper if self.text(self.ahead(1)) == "implements" => {
                "There are no abilities. Name a set of methods with `a.Name : where [a.method : a -> Str]`."
            }
            Kind::Lower if matches!(self.ahead(1).kind, Kind::ColonColon | Kind::ColonEquals) => {
                "A value is annotated with `name : Type`, and defined with `name = value`."
            }
            Kind::Lower if token.indent == 0 && has(Kind::Equals) => {
                "A function is a lambda with a name: `add = |a, b| a + b`."
            }
            _ if token.indent > 0
                && (token.kind.starts_atom() || self.is_keyword(token))
                && token.kind != Kind::Else =>
            {
                "Indentation does not make a block. If the definition above has several statements, put them in braces."
            }
            Kind::Lower | Kind::Upper | Kind::If | Kind::Match | Kind::For | Kind::While | Kind::Dbg => {
                "Code runs inside a function. A program starts in `main! = |args| { ... }`."
            }
            _ => return self.unexpected("a definition"),
        };
        self.unexpected_with("a definition", hint)
    }
}
