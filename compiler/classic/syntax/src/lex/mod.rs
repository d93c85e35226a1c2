//! Text to tokens, in one pass.
//!
//! There are no indent tokens: each token knows its column and its line's indent, and the parser does the rest.
//! Brackets are paired here, so that the parser can look past them in one step and knows an unclosed one at its opener.

mod brackets;
mod number;
mod stray;
mod string;
mod token;

pub(crate) use token::{Bracket, Kind, Partner, Token};

use crate::Mode;
use crate::ast::{Comment, Number};
use brackets::OpenBrackets;
use bumpalo::Bump;
use roc_report::{Diagnostic, FileId, Span};

/// The columns that a tab stands for. It only matters where text precedes a `"""` or a first `when` branch.
pub const TAB_WIDTH: u32 = 4;

#[derive(Default)]
pub(crate) struct Lexed<'a> {
    /// The last one is `Kind::End`.
    pub tokens: Vec<Token>,
    pub numbers: Vec<&'a Number<'a>>,
    pub texts: Vec<&'a str>,
    pub comments: Vec<Comment<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The text ends inside a `"""` string.
    pub ran_out: bool,
    /// An error has kept the rest of the text from being read.
    pub is_cut_short: bool,
}

pub(crate) fn lex<'a>(arena: &'a Bump, file: FileId, source: &'a str, mode: Mode) -> Lexed<'a> {
    let start = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let mut lexer = Lexer {
        arena,
        file,
        source,
        mode,
        at: start,
        out: Lexed { tokens: Vec::with_capacity(source.len() / 5), ..Lexed::default() },
        brackets: OpenBrackets::default(),
        line: Line::starting_at(start),
        blank_line_above: false,
        after_gap: false,
        indentation: Indentation::Unknown,
        string_depth: 0,
    };
    lexer.run();
    lexer.out
}

struct Lexer<'a> {
    arena: &'a Bump,
    file: FileId,
    source: &'a str,
    mode: Mode,
    at: usize,
    out: Lexed<'a>,
    brackets: OpenBrackets,
    line: Line,
    blank_line_above: bool,
    after_gap: bool,
    indentation: Indentation,
    string_depth: u32,
}

struct Line {
    start: usize,
    /// The column of the first token, once there is one.
    indent: Option<u32>,
    has_comment: bool,
    has_error: bool,
    /// An offset and its column. Counting on from here keeps a long line linear.
    measured: (usize, u32),
}

impl Line {
    fn starting_at(start: usize) -> Line {
        Line { start, indent: None, has_comment: false, has_error: false, measured: (start, 0) }
    }
}

#[derive(Clone, Copy)]
enum Indentation {
    Unknown,
    /// The character, and the first line that is indented with it.
    With(u8, Span),
    Mixed,
}

impl<'a> Lexer<'a> {
    fn run(&mut self) {
        while let Some(byte) = self.byte(0) {
            match byte {
                b'\n' => self.newline(),
                b'\r' if self.byte(1) == Some(b'\n') => self.at += 1,
                _ => self.token(byte),
            }
        }
        self.newline();
        let end = self.out.tokens.last().map_or(self.source.len() as u32, |last| last.end);
        let (kind, starts_line, touches, after_gap) = (Kind::End, true, false, true);
        self.out.tokens.push(Token { kind, start: end, end, column: 0, indent: 0, starts_line, touches, after_gap });
    }

    fn byte(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.at + ahead).copied()
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn at_line_end(&self) -> bool {
        matches!((self.byte(0), self.byte(1)), (None | Some(b'\n'), _) | (Some(b'\r'), Some(b'\n')))
    }

    fn skip_to_line_end(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.file, start as u32, self.at as u32)
    }

    /// One a line is enough: the rest are usually the same mistake.
    fn report(&mut self, problem: Diagnostic) {
        if !std::mem::replace(&mut self.line.has_error, true) {
            self.out.diagnostics.push(problem);
        }
    }

    fn invalid(&mut self, problem: Diagnostic) -> Kind {
        self.report(problem);
        Kind::Invalid
    }

    fn newline(&mut self) {
        self.after_gap |= self.line.indent.is_none();
        self.blank_line_above = self.line.indent.is_none() && !self.line.has_comment;
        self.at += 1;
        self.line = Line::starting_at(self.at);
    }

    fn column_of(&mut self, offset: usize) -> u32 {
        let (from, mut column) = self.line.measured;
        for &byte in self.source.as_bytes().get(from..offset).unwrap_or_default() {
            let continues_character = byte & 0xC0 == 0x80;
            column += if byte == b'\t' { TAB_WIDTH } else { u32::from(!continues_character) };
        }
        self.line.measured = (offset.max(from), column);
        column
    }

    fn push(&mut self, kind: Kind, start: usize) {
        let column = self.column_of(start);
        let starts_line = self.line.indent.is_none();
        if starts_line {
            self.check_indentation(start);
        }
        let indent = *self.line.indent.get_or_insert(column);
        let (start, end) = (start as u32, self.at as u32);
        let touches = self.out.tokens.last().is_some_and(|last| last.end == start);
        let after_gap = std::mem::take(&mut self.after_gap);
        self.out.tokens.push(Token { kind, start, end, column, indent, starts_line, touches, after_gap });
    }

    fn check_indentation(&mut self, first_token: usize) {
        let span = Span::new(self.file, self.line.start as u32, first_token as u32);
        let blanks = &self.source.as_bytes()[span.range()];
        if let (Indentation::Unknown, Some(&first)) = (self.indentation, blanks.first()) {
            self.indentation = Indentation::With(first, span);
        }
        let Indentation::With(usual, first_use) = self.indentation else { return };
        if blanks.iter().any(|&blank| blank != usual) {
            let (this, that) = if usual == b' ' { ("a tab", "spaces") } else { ("spaces", "tabs") };
            let mut problem = Diagnostic::error("This file mixes tabs and spaces in its indentation", span)
                .label(format!("indented with {this}"))
                .note("Indentation decides where blocks end, and editors disagree about how wide a tab is.")
                .hint("Indent the whole file with spaces.");
            if first_use != span {
                problem = problem.also(first_use, format!("indented with {that}"));
            }
            self.report(problem);
            self.indentation = Indentation::Mixed;
        }
    }

    /// Reads a token, a comment or some blank space, within the line.
    fn token(&mut self, byte: u8) {
        let start = self.at;
        let kind = match byte {
            b' ' | b'\t' => return self.blanks(),
            b'#' if !self.at_hidden_name(0) => return self.comment(),
            b'"' => return self.string(),
            b'(' => return self.open(Bracket::Round),
            b'[' => return self.open(Bracket::Square),
            b'{' => return self.open(Bracket::Curly),
            b')' => return self.close(Bracket::Round),
            b']' => return self.close(Bracket::Square),
            b'}' => return self.close(Bracket::Curly),
            b'\'' => self.character(),
            b'0'..=b'9' => self.number(),
            b'a'..=b'z' | b'#' => self.word(),
            b'A'..=b'Z' => self.capitalised(),
            b',' => self.single(Kind::Comma),
            b'\\' => self.single(Kind::Backslash),
            b'.' => self.dot(),
            b'_' => self.lower_name(Kind::Underscore),
            b'@' if self.starts_with(1, char::is_uppercase) => {
                self.at += 1;
                self.skip_name();
                Kind::Opaque
            }
            b'<' if start == self.line.start && self.rest().starts_with(roc_syntax::stray::CONFLICT_MARKER) => {
                self.merge_conflict()
            }
            _ if roc_registry::OPERATOR_CHARS.contains(byte as char) => self.single(Kind::Symbol(byte)),
            _ if self.starts_with(0, char::is_lowercase) => self.word(),
            _ if self.starts_with(0, char::is_uppercase) => self.capitalised(),
            _ => self.stray_character(),
        };
        self.push(kind, start);
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.at += 1;
        kind
    }

    fn starts_with(&self, ahead: usize, test: fn(char) -> bool) -> bool {
        self.source[self.at + ahead..].starts_with(test)
    }

    fn at_hidden_name(&self, ahead: usize) -> bool {
        self.mode == Mode::Stdlib && self.byte(ahead) == Some(b'#') && self.starts_with(ahead + 1, char::is_lowercase)
    }

    fn blanks(&mut self) {
        let start = self.at;
        let mut has_tab = false;
        while let Some(blank @ (b' ' | b'\t')) = self.byte(0) {
            has_tab |= blank == b'\t';
            self.at += 1;
        }
        if has_tab && self.line.indent.is_some() && !self.at_line_end() && self.byte(0) != Some(b'#') {
            let problem = Diagnostic::error("There is a tab in the middle of this line", self.span_from(start));
            self.report(problem.hint("Use a space here."));
        }
    }

    fn comment(&mut self) {
        let start = self.at;
        self.skip_to_line_end();
        let text = self.source[start..self.at].trim_end();
        let span = Span::new(self.file, start as u32, (start + text.len()) as u32);
        let own_line = self.line.indent.is_none();
        self.line.has_comment = true;
        let comment = Comment { span, text, own_line, blank_line_above: own_line && self.blank_line_above };
        self.out.comments.push(comment);
        self.out.diagnostics.extend(comment.misspelt_promise());
    }

    fn skip_name(&mut self) {
        while let Some(byte) = self.byte(0) {
            self.at += match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 1,
                0..0x80 => break,
                _ => match self.rest().chars().next().filter(|letter| letter.is_alphanumeric()) {
                    Some(letter) => letter.len_utf8(),
                    None => break,
                },
            };
        }
    }

    fn lower_name(&mut self, kind: Kind) -> Kind {
        let start = self.at;
        self.at += usize::from(self.byte(0) == Some(b'#'));
        self.skip_name();
        self.at += usize::from(self.byte(0) == Some(b'!'));
        if self.source.as_bytes()[start..self.at].windows(2).any(|pair| pair == b"__") {
            let problem = Diagnostic::error("This name has two underscores in a row", self.span_from(start));
            self.report(problem.hint("Separate the words of a name with one underscore."));
        }
        kind
    }

    fn word(&mut self) -> Kind {
        let start = self.at;
        self.lower_name(Kind::Lower);
        Kind::keyword(&self.source[start..self.at]).unwrap_or(Kind::Lower)
    }

    fn capitalised(&mut self) -> Kind {
        loop {
            self.skip_name();
            if self.byte(0) != Some(b'.') {
                return Kind::Upper;
            } else if self.starts_with(1, char::is_lowercase) || self.at_hidden_name(1) {
                self.at += 1;
                return self.lower_name(Kind::QualifiedLower);
            } else if !self.starts_with(1, char::is_uppercase) {
                return Kind::Upper;
            }
            self.at += 1;
        }
    }

    fn dot(&mut self) -> Kind {
        let start = self.at;
        let follows_dot = self.source.as_bytes()[..start].ends_with(b".");
        self.at += 1;
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        if follows_dot {
            Kind::Symbol(b'.')
        } else if self.starts_with(0, char::is_lowercase) {
            self.lower_name(Kind::DotField);
            let name = &self.source[start + 1..self.at];
            if Kind::keyword(name).is_some() {
                let title = format!("`{name}` is a keyword, so it cannot be a name");
                return self.invalid(Diagnostic::error(title, self.span_from(start)).hint("Choose another name."));
            }
            Kind::DotField
        } else if digits > 0 {
            self.at += digits;
            match self.source[start + 1..self.at].parse::<u16>() {
                Ok(index) => Kind::DotIndex(index.into()),
                Err(_) => self.invalid(
                    Diagnostic::error("This tuple index is too large", self.span_from(start))
                        .note(format!("The largest is {}.", u16::MAX))
                        .hint("A fraction needs a digit before its point, as in `0.5`."),
                ),
            }
        } else {
            Kind::Symbol(b'.')
        }
    }
}
