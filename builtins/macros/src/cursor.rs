//! Reading tokens, and reporting a mistake among them.

use std::fmt::Display;

use proc_macro2::{Delimiter, Span, TokenTree};
pub use syn::{Error, Result};

pub fn fail<T>(span: Span, message: impl Display) -> Result<T> {
    Err(Error::new(span, message))
}

/// Says which row a mistake is in.
pub fn in_row(row: impl Display) -> impl FnOnce(Error) -> Error {
    move |error| Error::new(error.span(), format!("row `{row}`: {error}"))
}

/// `file:line`.
pub fn location(span: Span) -> String {
    format!("{}:{}", span.unwrap().file(), span.unwrap().line())
}

/// Whether the second begins where the first ends, with no space between.
fn touch(first: Span, second: Span) -> bool {
    let (end, start) = (first.unwrap().end(), second.unwrap());
    (end.line(), end.column()) == (start.line(), start.column())
}

#[derive(Clone)]
pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// Where to report a mistake when there is no token to point at.
    around: Span,
}

impl Cursor {
    pub fn new(tokens: impl IntoIterator<Item = TokenTree>, around: Span) -> Cursor {
        Cursor { tokens: tokens.into_iter().collect(), position: 0, around }
    }

    pub fn is_done(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.position + ahead)
    }

    pub fn span(&self) -> Span {
        self.peek(0).or(self.tokens.last()).map_or(self.around, TokenTree::span)
    }

    pub fn is_punct(&self, ahead: usize, wanted: char) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
    }

    /// Takes the punctuation `text` if it comes next.
    pub fn eat_punct(&mut self, text: &str) -> bool {
        let found = text.chars().enumerate().all(|(ahead, wanted)| self.is_punct(ahead, wanted));
        self.position += if found { text.len() } else { 0 };
        found
    }

    pub fn eat_word(&mut self, wanted: &str) -> bool {
        let found = matches!(self.peek(0), Some(TokenTree::Ident(word)) if word == wanted);
        self.position += usize::from(found);
        found
    }

    /// Takes the brackets that come next, and gives what is between them.
    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Cursor> {
        let Some(TokenTree::Group(group)) = self.peek(0) else { return None };
        let inside = (group.delimiter() == delimiter).then(|| Cursor::new(group.stream(), group.span()))?;
        self.position += 1;
        Some(inside)
    }

    pub fn punct(&mut self, text: &str) -> Result<()> {
        if self.eat_punct(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub fn word(&mut self, what: &str) -> Result<String> {
        let Some(TokenTree::Ident(word)) = self.peek(0) else { return self.expected(what) };
        let word = word.to_string();
        self.position += 1;
        Ok(word)
    }

    /// Takes whichever of the words comes next, and gives what it stands for.
    pub fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(word, _)| self.eat_word(word)).map(|&(_, meaning)| meaning)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.eat_one_of(choices).map_or_else(
            || {
                let words: Vec<String> = choices.iter().map(|(word, _)| format!("`{word}`")).collect();
                self.expected(&format!("one of {}", words.join(", ")))
            },
            Ok,
        )
    }

    fn literal(&mut self, what: &str) -> Result<syn::Lit> {
        let Some(TokenTree::Literal(literal)) = self.peek(0) else { return self.expected(what) };
        let literal = syn::Lit::new(literal.clone());
        self.position += 1;
        Ok(literal)
    }

    pub fn string(&mut self, what: &str) -> Result<String> {
        match self.literal(what)? {
            syn::Lit::Str(text) => Ok(text.value()),
            other => fail(other.span(), format!("expected {what} here")),
        }
    }

    pub fn number(&mut self, what: &str) -> Result<u8> {
        match self.literal(what)? {
            syn::Lit::Int(number) => number.base10_parse(),
            other => fail(other.span(), format!("expected {what} here")),
        }
    }

    /// Takes `title: ...;` if it comes next, and gives what follows the colon.
    pub fn column(&mut self, title: &str) -> Result<Option<Cursor>> {
        if !self.eat_word(title) {
            return Ok(None);
        }
        self.punct(":")?;
        self.until(';').map(Some)
    }

    pub fn string_column(&mut self, title: &str) -> Result<Option<String>> {
        self.column(title)?.map(|column| column.whole(|column| column.string("a string"))).transpose()
    }

    /// What `read` gives, which must take all the tokens.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Cursor) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        self.end().map(|()| value)
    }

    /// Whether the next token follows the last one with no space between.
    pub fn is_touching(&self) -> bool {
        self.position > 0 && self.peek(0).is_some_and(|next| touch(self.tokens[self.position - 1].span(), next.span()))
    }

    /// Takes everything up to and including the next `end`, and gives what was before it.
    pub fn until(&mut self, end: char) -> Result<Cursor> {
        let Some(length) = (0..self.tokens.len() - self.position).find(|&ahead| self.is_punct(ahead, end)) else {
            return fail(self.span(), format!("this needs a `{end}` after it"));
        };
        let part = Cursor::new(self.tokens[self.position..][..length].to_vec(), self.span());
        self.position += length + 1;
        Ok(part)
    }

    /// How many parameters the Roc type in these tokens has.
    pub fn arity(&self) -> usize {
        let arrow = (0..self.tokens.len()).find(|&ahead| self.is_punct(ahead, '>'));
        arrow.map_or(0, |arrow| 1 + (0..arrow).filter(|&ahead| self.is_punct(ahead, ',')).count())
    }

    pub fn end(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { self.expected("nothing more") }
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        fail(self.span(), format!("expected {what} here"))
    }

    /// The remaining tokens on one line, spaced as they were written: `[A]e` and `[A] e` differ in Roc.
    pub fn text(&self) -> String {
        let mut pieces = Vec::new();
        self.tokens[self.position..].iter().for_each(|token| flatten(token, &mut pieces));
        let mut text = String::new();
        let mut previous = None;
        for (piece, span) in pieces {
            if previous.replace(span).is_some_and(|previous| !touch(previous, span)) {
                text.push(' ');
            }
            text.push_str(&piece);
        }
        text
    }
}

fn flatten(token: &TokenTree, pieces: &mut Vec<(String, Span)>) {
    let TokenTree::Group(group) = token else { return pieces.push((token.to_string(), token.span())) };
    let (open, close) = match group.delimiter() {
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::Brace => ("{", "}"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::None => ("", ""),
    };
    pieces.push((open.to_owned(), group.span_open()));
    group.stream().into_iter().for_each(|inner| flatten(&inner, pieces));
    pieces.push((close.to_owned(), group.span_close()));
}
