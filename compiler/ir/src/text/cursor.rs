//! The words, strings and positions of one line of text.

use crate::{Name, Position};
use std::fmt;

/// Why a text is not a program.
#[derive(Debug, PartialEq, Eq)]
pub struct ReadError {
    /// From 1.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ReadError {}

pub(super) type Read<T> = Result<T, ReadError>;

fn is_word_char(character: char) -> bool {
    character.is_alphanumeric() || "_.!$#-+".contains(character)
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A name as [`Cursor::name`] reads it.
pub(super) fn spelled(name: &str) -> String {
    let is_word = name.starts_with(|first| first != '#') && name.chars().all(is_word_char);
    if is_word { name.to_owned() } else { quoted(name) }
}

pub(super) fn position_text(Position { file, line, column, .. }: Position) -> String {
    if file == 0 { format!("@{line}:{column}") } else { format!("@{line}:{column}/{file}") }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// Never starts with a space or a comment.
    rest: &'a str,
    pub line: u32,
}

impl<'a> Cursor<'a> {
    /// The lines that hold more than a comment.
    pub fn lines(text: &'a str) -> Vec<Self> {
        let start = |(rest, line)| {
            let mut cursor = Cursor { rest, line };
            cursor.take(0);
            cursor
        };
        text.lines().zip(1..).map(start).filter(|line| !line.is_done()).collect()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = if rest.trim_start().starts_with('#') { "" } else { rest.trim_start() };
        taken
    }

    fn take_while(&mut self, is_part: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !is_part(character)).unwrap_or(self.rest.len()))
    }

    pub fn fail<T>(&self, message: impl Into<String>) -> Read<T> {
        Err(ReadError { line: self.line, message: message.into() })
    }

    pub fn expected<T>(&self, what: &str) -> Read<T> {
        match self.rest {
            "" => self.fail(format!("expected {what} at the end")),
            rest => self.fail(format!("expected {what} before `{rest}`")),
        }
    }

    /// Unwraps the result of looking a name up.
    pub fn known<T>(&self, found: Option<T>, kind: &str, name: &str) -> Read<T> {
        found.map_or_else(|| self.fail(format!("there is no {kind} `{name}`")), Ok)
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn finish(&self) -> Read<()> {
        if self.is_done() { Ok(()) } else { self.expected("the end of the line") }
    }

    pub fn sees(&self, sign: &str) -> bool {
        self.rest.starts_with(sign)
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        self.sees(sign) && !self.take(sign.len()).is_empty()
    }

    pub fn expect(&mut self, sign: &str) -> Read<()> {
        if self.eat(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    /// Takes this whole word, unless it is the name of a variable.
    pub fn keyword(&mut self, word: &str) -> bool {
        self.next_word() == word && !self.sees_variable() && self.eat(word)
    }

    pub fn next_word(&self) -> &'a str {
        { *self }.take_while(is_word_char)
    }

    pub fn word(&mut self) -> Read<&'a str> {
        if self.next_word().is_empty() { self.expected("a word") } else { Ok(self.take_while(is_word_char)) }
    }

    /// A word or a string.
    pub fn name(&mut self) -> Read<Name> {
        if !self.sees("\"") {
            return Ok(self.word()?.into());
        }
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let Some(Ok(text)) = strings.next() else { return self.expected("a string as JSON writes it") };
        self.take(strings.byte_offset());
        Ok(text.into())
    }

    pub fn number(&mut self) -> Read<u32> {
        let before = *self;
        self.take_while(|digit| digit.is_ascii_digit()).parse().or_else(|_| before.expected("a number"))
    }

    pub fn sees_variable(&self) -> bool {
        self.rest[self.next_word().len()..].starts_with('%')
    }

    /// A variable's whole spelling, and what the user calls it.
    pub fn variable(&mut self) -> Read<(&'a str, Option<Name>)> {
        if !self.sees_variable() {
            return self.expected("a variable");
        }
        let before = self.next_word();
        let rest = &self.rest[before.len() + 1..];
        let after = &rest[..rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len())];
        let name = [before, after].into_iter().find(|name| name.starts_with(|first: char| !first.is_ascii_digit()));
        Ok((self.take(before.len() + 1 + after.len()), name.map(Name::from)))
    }

    pub fn position(&mut self) -> Read<Option<Position>> {
        if !self.eat("@") {
            return Ok(None);
        }
        let line = self.number()?;
        self.expect(":")?;
        let column = self.number()?;
        let file = if self.eat("/") { self.number()? } else { 0 };
        Ok(Some(Position { file, line, column, ..Position::NONE }))
    }

    /// One item or more, with commas between.
    pub fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items between two brackets, such as `"()"`.
    pub fn list<T>(&mut self, brackets: &str, item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let (open, close) = brackets.split_at(1);
        self.expect(open)?;
        let items = if self.sees(close) { Vec::new() } else { self.several(item)? };
        self.expect(close)?;
        Ok(items)
    }
}
