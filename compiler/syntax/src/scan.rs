//! A lexer's place in the text, and what it finds there besides tokens.

use crate::comment::Comment;
use crate::quoted::Quoted;
use roc_report::{Diagnostic, FileId, Span};

pub struct Scanner<'a> {
    pub file: FileId,
    pub source: &'a str,
    pub at: usize,
    pub line_start: usize,
    pub line_has_error: bool,
    line_has_comment: bool,
    blank_line_above: bool,
    pub comments: Vec<Comment<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    /// An error has kept the rest of the text from being read.
    pub is_cut_short: bool,
}

impl<'a> Scanner<'a> {
    /// It starts after any byte order mark.
    pub fn new(file: FileId, source: &'a str) -> Scanner<'a> {
        let at = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Scanner {
            file,
            source,
            at,
            line_start: at,
            line_has_error: false,
            line_has_comment: false,
            blank_line_above: false,
            comments: Vec::new(),
            diagnostics: Vec::new(),
            is_cut_short: false,
        }
    }

    #[inline]
    pub fn byte(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.at + ahead).copied()
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    #[inline]
    pub fn at_line_end(&self) -> bool {
        matches!((self.byte(0), self.byte(1)), (None | Some(b'\n'), _) | (Some(b'\r'), Some(b'\n')))
    }

    pub fn skip_to_line_end(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    #[inline]
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(self.file, start as u32, self.at as u32)
    }

    /// Takes a token of one byte.
    pub fn single<Kind>(&mut self, kind: Kind) -> Kind {
        self.at += 1;
        kind
    }

    /// Takes the `\n` that ends a line.
    #[inline]
    pub fn newline(&mut self, line_has_token: bool) {
        self.blank_line_above = !line_has_token && !self.line_has_comment;
        self.at += 1;
        (self.line_start, self.line_has_error, self.line_has_comment) = (self.at, false, false);
    }

    /// Takes the rest of the line, and gives it without its trailing white space.
    pub fn rest_of_line(&mut self) -> &'a str {
        let start = self.at;
        self.skip_to_line_end();
        self.source[start..self.at].trim_end()
    }

    pub fn add_comment(&mut self, start: usize, text: &'a str, own_line: bool) {
        let span = Span::new(self.file, start as u32, (start + text.len()) as u32);
        let comment = Comment { span, text, own_line, blank_line_above: own_line && self.blank_line_above };
        self.line_has_comment = true;
        self.comments.push(comment);
        self.diagnostics.extend(comment.misspelt_promise());
    }

    /// Takes an escape or a character literal. Also says whether it was closed.
    pub fn quoted(&mut self, read: fn(&str, Span) -> Quoted) -> (Option<char>, bool) {
        let Quoted { length, value, is_closed } = read(self.rest(), self.span_from(self.at));
        self.at += length;
        (value.map_err(|problem| self.report(*problem)).ok(), is_closed)
    }

    /// One a line is enough: the rest are usually the same mistake.
    pub fn report(&mut self, problem: Diagnostic) {
        if !std::mem::replace(&mut self.line_has_error, true) {
            self.diagnostics.push(problem);
        }
    }

    /// Reports the problem, and gives the kind of token that stands for it.
    pub fn invalid<Kind: TokenKind>(&mut self, problem: Diagnostic) -> Kind {
        self.report(problem);
        Kind::INVALID
    }

    /// Leaves the rest of the text unread.
    pub(crate) fn give_up(&mut self) {
        self.at = self.source.len();
        self.is_cut_short = true;
    }
}

pub trait TokenKind: Copy + PartialEq {
    /// Something that the lexer has reported.
    const INVALID: Self;
}
