//! Reading tokens, and reporting a mistake among them.

use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

use crate::generate::code_at;

/// A mistake in the table.
pub struct Error {
    span: Span,
    message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

pub fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Error { span, message: message.into() })
}

impl Error {
    /// Says which row the mistake is in.
    pub fn in_row(self, row: &str) -> Error {
        Error { span: self.span, message: format!("row `{row}`: {}", self.message) }
    }

    pub fn into_compile_error(self) -> TokenStream {
        code_at(&format!("::core::compile_error!({:?});", self.message), self.span)
    }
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
        let found = matches!(self.peek(0), Some(TokenTree::Ident(word)) if word.to_string() == wanted);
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

    /// A literal, as Rust source.
    pub fn literal(&mut self, what: &str) -> Result<String> {
        let Some(TokenTree::Literal(literal)) = self.peek(0) else { return self.expected(what) };
        let literal = literal.to_string();
        self.position += 1;
        Ok(literal)
    }

    /// Takes everything up to and including the next `;`, and gives what was before it.
    pub fn until_semicolon(&mut self) -> Result<Cursor> {
        let Some(length) = (0..self.tokens.len() - self.position).find(|&ahead| self.is_punct(ahead, ';')) else {
            return fail(self.span(), "this needs a `;` after it");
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
        let place = |span: Span| (span.line(), span.column());
        let mut text = String::new();
        let mut previous_end = None;
        for (piece, span) in pieces {
            if previous_end.is_some_and(|end| end != place(span)) {
                text.push(' ');
            }
            text.push_str(&piece);
            previous_end = Some(place(span.end()));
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
