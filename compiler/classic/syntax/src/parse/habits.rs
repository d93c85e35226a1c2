//! Recognising what another language would have written. It is asked only once parsing has failed.

use super::Parser;
use super::stmt::Form;
use crate::lex::{Bracket, Kind, Token};
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;

impl Parser<'_> {
    /// How Roc says what the next token was probably meant to.
    pub(super) fn habit_hint(&self) -> Option<&'static str> {
        let line = self.start_of_line()?;
        let in_type = matches!(self.form_at(line), Form::Annotation | Form::Opaque);
        let before = || (line..self.at).map(|index| self.token_at(index));
        let count = |kind: Kind| before().filter(|token| token.kind == kind).count();
        let is_brace = |token: Token| matches!(token.kind, Kind::Open(Bracket::Curly, _));
        Some(match (self.run(), in_type) {
            ("<", true) => "A type's arguments follow it after spaces, as in `List U8` or `Dict Str (List U8)`.",
            ("|", true) => "The tags of a union go in square brackets, with commas: `[Red, Green]`.",
            ("=", true) if self.token_at(line).kind == Kind::Lower && self.previous().kind != Kind::Lower => {
                "An annotation has a line of its own, above the line with `name = ...`."
            }
            ("&", false) if count(Kind::Symbol(b'&')) == 0 && !before().any(is_brace) => {
                "Join conditions with `and`. For bits, use `Num.bitwise_and`."
            }
            _ if self.kind() == Kind::Then && count(Kind::Else) > count(Kind::If) => {
                "A further condition is written `else if ... then`."
            }
            ("=>", false) => "A function is written `|a, b| ...`.",
            ("..", false) if matches!(self.previous().kind, Kind::Number(_) | Kind::Lower) => {
                "A range of numbers is `List.range({ start: At(1), end: Before(10) })`."
            }
            (":", false) if count(Kind::Symbol(b'|')) == 1 && count(Kind::Symbol(b'>')) == 0 => {
                "The types of parameters go in an annotation above the definition, as in `double : U8 -> U8`."
            }
            (":", false) if count(Kind::If) + count(Kind::Symbol(b'?')) > 0 => {
                "A choice is written `if condition then a else b`."
            }
            _ if self.at_opener(Bracket::Quote) && self.run_at(self.skip(self.at)) == ":" => {
                "A field's name has no quotes. For keys that are data, use `Dict.from_list([(\"key\", value)])`."
            }
            _ => return None,
        })
    }

    /// A statement that starts with another language's keyword, as in `let x = 1`.
    pub(super) fn foreign_keyword(&self) -> Option<Diagnostic> {
        let (word, next) = (self.text(self.peek()), self.ahead(1));
        let hint = match word {
            _ if next.starts_line || !matches!(next.kind, Kind::Lower | Kind::Upper | Kind::Open(..)) => return None,
            "let" | "const" | "val" => "Write `name = value` alone.",
            "type" | "data" | "enum" | "struct" => "A type is named with a colon: `Color : [Red, Green]`.",
            "def" | "fn" | "fun" | "function" => "A function is a lambda with a name: `add = |a, b| a + b`.",
            _ => return None,
        };
        Some(Diagnostic::error(format!("A definition needs no `{word}`"), self.span(self.peek())).hint(hint))
    }
}
