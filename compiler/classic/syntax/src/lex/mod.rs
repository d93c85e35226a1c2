//! Text to tokens, in one pass.
//!
//! There are no indent tokens: each token knows its column and its line's indent, and the parser does the rest.
//! Brackets are paired here, so that the parser can look past them in one step and knows an unclosed one at its opener.

mod brackets;
mod number;
mod string;
mod token;

pub(crate) use token::{Bracket, Kind, Partner, Token};

use crate::Mode;
use crate::ast::{Comment, Number};
use brackets::OpenBrackets;
use bumpalo::Bump;
use roc_report::{Diagnostic, FileId, Span};
use roc_syntax::scan::Scanner;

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
    let mut lexer = Lexer {
        arena,
        mode,
        scan: Scanner::new(file, source),
        out: Lexed { tokens: Vec::with_capacity(source.len() / 5), ..Lexed::default() },
        brackets: OpenBrackets::default(),
        line: Line::default(),
        after_gap: false,
        indentation: Indentation::Unknown,
        string_depth: 0,
    };
    lexer.run();
    let Scanner { comments, diagnostics, is_cut_short, .. } = lexer.scan;
    Lexed { comments, diagnostics, is_cut_short, ..lexer.out }
}

struct Lexer<'a> {
    arena: &'a Bump,
    mode: Mode,
    scan: Scanner<'a>,
    out: Lexed<'a>,
    brackets: OpenBrackets,
    line: Line,
    after_gap: bool,
    indentation: Indentation,
    string_depth: u32,
}

#[derive(Default)]
struct Line {
    /// The column of the first token, once there is one.
    indent: Option<u32>,
    /// An offset and its column. Counting on from here keeps a long line linear.
    measured: (usize, u32),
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
        self.start_line();
        while let Some(byte) = self.scan.byte(0) {
            match byte {
                b'\n' => self.newline(),
                b'\r' if self.scan.byte(1) == Some(b'\n') => self.scan.at += 1,
                _ => self.token(byte),
            }
        }
        self.newline();
        let end = self.out.tokens.last().map_or(self.scan.source.len() as u32, |last| last.end);
        let (kind, starts_line, touches, after_gap) = (Kind::End, true, false, true);
        self.out.tokens.push(Token { kind, start: end, end, column: 0, indent: 0, starts_line, touches, after_gap });
    }

    fn newline(&mut self) {
        self.after_gap |= self.line.indent.is_none();
        self.scan.newline(self.line.indent.is_some());
        self.start_line();
    }

    fn start_line(&mut self) {
        self.line = Line { indent: None, measured: (self.scan.at, 0) };
    }

    fn column_of(&mut self, offset: usize) -> u32 {
        let (from, mut column) = self.line.measured;
        for &byte in self.scan.source.as_bytes().get(from..offset).unwrap_or_default() {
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
        let (start, end) = (start as u32, self.scan.at as u32);
        let touches = self.out.tokens.last().is_some_and(|last| last.end == start);
        let after_gap = std::mem::take(&mut self.after_gap);
        self.out.tokens.push(Token { kind, start, end, column, indent, starts_line, touches, after_gap });
    }

    fn check_indentation(&mut self, first_token: usize) {
        let span = Span::new(self.scan.file, self.scan.line_start as u32, first_token as u32);
        let blanks = &self.scan.source.as_bytes()[span.range()];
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
            self.scan.report(problem);
            self.indentation = Indentation::Mixed;
        }
    }

    /// Reads a token, a comment or some blank space, within the line.
    fn token(&mut self, byte: u8) {
        let start = self.scan.at;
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
            b',' => self.scan.single(Kind::Comma),
            b'\\' => self.scan.single(Kind::Backslash),
            b'.' => self.dot(),
            b'_' => self.lower_name(Kind::Underscore),
            b'@' if self.starts_with(1, char::is_uppercase) => {
                self.scan.at += 1;
                self.skip_name();
                Kind::Opaque
            }
            b'<' if self.scan.at_merge_conflict() => {
                let problem = self.scan.merge_conflict();
                self.scan.invalid(problem)
            }
            _ if roc_registry::OPERATOR_CHARS.contains(byte as char) => self.scan.single(Kind::Symbol(byte)),
            _ if self.starts_with(0, char::is_lowercase) => self.word(),
            _ if self.starts_with(0, char::is_uppercase) => self.capitalised(),
            _ => self.stray_character(),
        };
        self.push(kind, start);
    }

    fn starts_with(&self, ahead: usize, test: fn(char) -> bool) -> bool {
        self.scan.source[self.scan.at + ahead..].starts_with(test)
    }

    fn at_hidden_name(&self, ahead: usize) -> bool {
        self.mode == Mode::Stdlib
            && self.scan.byte(ahead) == Some(b'#')
            && self.starts_with(ahead + 1, char::is_lowercase)
    }

    fn blanks(&mut self) {
        let start = self.scan.at;
        let mut has_tab = false;
        while let Some(blank @ (b' ' | b'\t')) = self.scan.byte(0) {
            has_tab |= blank == b'\t';
            self.scan.at += 1;
        }
        if has_tab && self.line.indent.is_some() && !self.scan.at_line_end() && self.scan.byte(0) != Some(b'#') {
            let problem = Diagnostic::error("There is a tab in the middle of this line", self.scan.span_from(start));
            self.scan.report(problem.hint("Use a space here."));
        }
    }

    fn comment(&mut self) {
        let (start, text) = (self.scan.at, self.scan.rest_of_line());
        self.scan.add_comment(start, text, self.line.indent.is_none());
    }

    fn stray_character(&mut self) -> Kind {
        let is_at_sign = self.scan.byte(0) == Some(b'@');
        let mut problem = self.scan.stray_character();
        if is_at_sign {
            problem.hints =
                vec!["`@` goes directly before the capitalised name of an opaque type, as in `@Age(1)`.".into()];
        }
        self.scan.invalid(problem)
    }

    fn skip_name(&mut self) {
        while let Some(byte) = self.scan.byte(0) {
            self.scan.at += match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 1,
                0..0x80 => break,
                _ => match self.scan.rest().chars().next().filter(|letter| letter.is_alphanumeric()) {
                    Some(letter) => letter.len_utf8(),
                    None => break,
                },
            };
        }
    }

    fn lower_name(&mut self, kind: Kind) -> Kind {
        let start = self.scan.at;
        self.scan.at += usize::from(self.scan.byte(0) == Some(b'#'));
        self.skip_name();
        self.scan.at += usize::from(self.scan.byte(0) == Some(b'!'));
        if self.scan.source.as_bytes()[start..self.scan.at].windows(2).any(|pair| pair == b"__") {
            let problem = Diagnostic::error("This name has two underscores in a row", self.scan.span_from(start));
            self.scan.report(problem.hint("Separate the words of a name with one underscore."));
        }
        kind
    }

    fn word(&mut self) -> Kind {
        let start = self.scan.at;
        self.lower_name(Kind::Lower);
        Kind::keyword(&self.scan.source[start..self.scan.at]).unwrap_or(Kind::Lower)
    }

    fn capitalised(&mut self) -> Kind {
        loop {
            self.skip_name();
            if self.scan.byte(0) != Some(b'.') {
                return Kind::Upper;
            } else if self.starts_with(1, char::is_lowercase) || self.at_hidden_name(1) {
                self.scan.at += 1;
                return self.lower_name(Kind::QualifiedLower);
            } else if !self.starts_with(1, char::is_uppercase) {
                return Kind::Upper;
            }
            self.scan.at += 1;
        }
    }

    fn dot(&mut self) -> Kind {
        let start = self.scan.at;
        let follows_dot = self.scan.source.as_bytes()[..start].ends_with(b".");
        self.scan.at += 1;
        let digits = self.scan.rest().bytes().take_while(u8::is_ascii_digit).count();
        if follows_dot {
            Kind::Symbol(b'.')
        } else if self.starts_with(0, char::is_lowercase) {
            self.lower_name(Kind::DotField);
            let name = &self.scan.source[start + 1..self.scan.at];
            if Kind::keyword(name).is_some() {
                let title = format!("`{name}` is a keyword, so it cannot be a name");
                return self
                    .scan
                    .invalid(Diagnostic::error(title, self.scan.span_from(start)).hint("Choose another name."));
            }
            Kind::DotField
        } else if digits > 0 {
            self.scan.at += digits;
            match self.scan.source[start + 1..self.scan.at].parse::<u16>() {
                Ok(index) => Kind::DotIndex(index.into()),
                Err(_) => self.scan.invalid(
                    Diagnostic::error("This tuple index is too large", self.scan.span_from(start))
                        .note(format!("The largest is {}.", u16::MAX))
                        .hint("A fraction needs a digit before its point, as in `0.5`."),
                ),
            }
        } else {
            Kind::Symbol(b'.')
        }
    }
}
