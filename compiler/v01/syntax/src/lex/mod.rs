//! Text to tokens, in one pass. Brackets are paired afterwards, so that the parser can look past them in one step.

mod brackets;
mod number;
mod string;
mod token;

pub(crate) use token::{Bracket, Kind, Token};

use crate::Mode;
use crate::ast::{Comment, Number};
use bumpalo::Bump;
use roc_report::{Diagnostic, FileId, Span};
use roc_syntax::stray;

const TAB_WIDTH: u32 = 4;
const LONGEST_SYMBOL: usize = 3;

#[derive(Default)]
pub(crate) struct Lexed<'a> {
    /// The last one is `Kind::End`.
    pub tokens: Vec<Token>,
    pub numbers: Vec<&'a Number<'a>>,
    pub texts: Vec<&'a str>,
    pub comments: Vec<Comment<'a>>,
    pub diagnostics: Vec<Diagnostic>,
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
        line: Line { start, ..Line::default() },
        blank_line_above: false,
        string_depth: 0,
    };
    lexer.run();
    brackets::pair(&mut lexer.out.tokens);
    lexer.out
}

struct Lexer<'a> {
    arena: &'a Bump,
    file: FileId,
    source: &'a str,
    mode: Mode,
    at: usize,
    out: Lexed<'a>,
    line: Line,
    blank_line_above: bool,
    string_depth: u32,
}

#[derive(Default)]
struct Line {
    start: usize,
    indent: u32,
    has_token: bool,
    has_comment: bool,
    has_error: bool,
}

pub(crate) fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'.' | b':' | b'=' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'!' | b'?' | b'|')
}

impl<'a> Lexer<'a> {
    fn run(&mut self) {
        while let Some(byte) = self.byte(0) {
            self.step(byte);
        }
        let end = self.out.tokens.last().map_or(self.source.len() as u32, |last| last.end);
        let (kind, starts_line, touches) = (Kind::End, true, false);
        self.out.tokens.push(Token { kind, starts_line, touches, start: end, end, data: 0, indent: 0 });
        self.check_text_direction();
    }

    /// These characters can make an editor show code in another order than it is read in.
    fn check_text_direction(&mut self) {
        let is_control = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if !self.source.is_ascii()
            && let Some((at, control)) = self.source.char_indices().find(|&(_, letter)| is_control(letter))
        {
            let span = Span::new(self.file, at as u32, (at + control.len_utf8()) as u32);
            let code = control as u32;
            let problem = Diagnostic::error(format!("U+{code:04X} changes the direction of the text"), span)
                .note("It can make code look different from what it does.")
                .hint(format!("Remove it. In a string, write `\\u({code:04X})`."));
            self.out.diagnostics.insert(0, problem);
        }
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

    fn push(&mut self, kind: Kind, start: usize, data: u32) {
        let (start, end) = (start as u32, self.at as u32);
        let starts_line = !std::mem::replace(&mut self.line.has_token, true);
        let touches = self.out.tokens.last().is_some_and(|last| last.end == start);
        self.out.tokens.push(Token { kind, starts_line, touches, start, end, data, indent: self.line.indent });
    }

    /// Reads a token, a comment, a blank or the end of a line.
    fn step(&mut self, byte: u8) {
        let start = self.at;
        let kind = match byte {
            b' ' => return self.blank(1),
            b'\t' => return self.blank(TAB_WIDTH),
            b'\n' => return self.newline(),
            b'\r' if self.byte(1) == Some(b'\n') => return self.blank(0),
            b'#' if !self.at_lower_name(0) => return self.comment(),
            b'"' => return self.string(),
            b'\\' if self.byte(1) == Some(b'\\') => return self.string(),
            b'\'' => return self.character(),
            b'0'..=b'9' => return self.number(),
            b'(' => self.single(Kind::Unclosed(Bracket::Round)),
            b'[' => self.single(Kind::Unclosed(Bracket::Square)),
            b'{' => self.single(Kind::Unclosed(Bracket::Curly)),
            b')' => self.single(Kind::Close(Bracket::Round)),
            b']' => self.single(Kind::Close(Bracket::Square)),
            b'}' => self.single(Kind::Close(Bracket::Curly)),
            b',' => self.single(Kind::Comma),
            b'&' | b'^' | b'\\' | b'@' | b';' => self.single(Kind::Foreign),
            b'A'..=b'Z' => self.name(Kind::Upper),
            b'.' => self.dot(),
            b'<' if start == self.line.start && self.rest().starts_with(stray::CONFLICT_MARKER) => {
                self.at += stray::CONFLICT_MARKER.len();
                self.give_up(stray::merge_conflict(self.span_from(start)))
            }
            _ if is_symbol(byte) => self.symbol(),
            _ if self.at_lower_name(0) => self.word(),
            _ if self.rest().starts_with(char::is_uppercase) => self.name(Kind::Upper),
            _ if self.rest().starts_with(char::is_alphabetic) => self.word(),
            _ => self.stray_character(),
        };
        self.push(kind, start, 0);
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.at += 1;
        kind
    }

    fn blank(&mut self, width: u32) {
        self.at += 1;
        self.line.indent += if self.line.has_token { 0 } else { width };
    }

    fn newline(&mut self) {
        self.blank_line_above = !self.line.has_token && !self.line.has_comment;
        self.at += 1;
        self.line = Line { start: self.at, ..Line::default() };
    }

    fn comment(&mut self) {
        let start = self.at;
        self.skip_to_line_end();
        let text = self.source[start..self.at].trim_end();
        // Otherwise a file whose lines end in CR would be one long comment.
        if let Some(length) = text.find('\r') {
            self.at = start + length;
            self.stray_character();
            return;
        }
        let span = Span::new(self.file, start as u32, (start + text.len()) as u32);
        let own_line = !self.line.has_token;
        self.line.has_comment = true;
        let comment = Comment { span, text, own_line, blank_line_above: own_line && self.blank_line_above };
        self.out.comments.push(comment);
        self.out.diagnostics.extend(comment.misspelt_promise());
    }

    fn at_lower_name(&self, ahead: usize) -> bool {
        match (self.byte(ahead), self.byte(ahead + 1)) {
            (Some(b'a'..=b'z' | b'_'), _) | (Some(b'$'), Some(b'a'..=b'z' | b'_')) => true,
            (Some(b'#'), Some(b'a'..=b'z')) => self.mode == Mode::Stdlib,
            _ => false,
        }
    }

    /// A letter that names cannot have is reported and taken all the same, so that the name stays whole.
    fn name(&mut self, kind: Kind) -> Kind {
        let start = self.at;
        let is_lower = !matches!(kind, Kind::Upper | Kind::DotUpper);
        self.at += usize::from(matches!(self.byte(0), Some(b'#' | b'$')));
        let mut fault = None;
        while let Some(byte) = self.byte(0) {
            self.at += match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 1,
                b'!' if is_lower => 1,
                b'$' => {
                    fault = Some(("This name has a `$` inside it", "Only a `var` has one, at the start of its name."));
                    1
                }
                0..0x80 => break,
                _ => {
                    let Some(letter) = self.rest().chars().next().filter(|it| it.is_alphanumeric()) else { break };
                    fault = Some(("This name is not ASCII", "A name has the letters a to z, digits and underscores."));
                    letter.len_utf8()
                }
            };
        }
        if let Some((title, hint)) = fault {
            self.report(Diagnostic::error(title, self.span_from(start)).hint(hint));
        }
        kind
    }

    fn word(&mut self) -> Kind {
        let start = self.at;
        self.name(Kind::Lower);
        match &self.source[start..self.at] {
            "_" => Kind::Underscore,
            word => Kind::keyword(word).unwrap_or(Kind::Lower),
        }
    }

    fn dot(&mut self) -> Kind {
        let (kind, before_name) = match self.byte(1) {
            Some(b'A'..=b'Z') => (Kind::DotUpper, 1),
            Some(b'?') if self.at_lower_name(2) => (Kind::DotOptional, 2),
            Some(b'0'..=b'9') => {
                self.at += 1;
                self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
                return Kind::DotIndex;
            }
            _ if self.at_lower_name(1) => (Kind::DotLower, 1),
            _ => return self.symbol(),
        };
        self.at += before_name;
        self.name(kind)
    }

    /// The longest that there is.
    fn symbol(&mut self) -> Kind {
        let run = self.rest().bytes().take(LONGEST_SYMBOL).take_while(|&byte| is_symbol(byte)).count();
        let known = (1..=run).rev().find_map(|length| Some((Kind::symbol(&self.rest()[..length])?, length)));
        let (kind, length) = known.unwrap_or((Kind::Foreign, 1));
        self.at += length;
        kind
    }

    fn give_up(&mut self, problem: Diagnostic) -> Kind {
        self.at = self.source.len();
        self.out.is_cut_short = true;
        self.invalid(problem)
    }

    fn stray_character(&mut self) -> Kind {
        let start = self.at;
        let character = self.rest().chars().next().expect("the lexer is not at the end");
        self.at += character.len_utf8();
        let problem = stray::unexpected(character, self.span_from(start));
        if stray::spoils_the_file(character) { self.give_up(problem) } else { self.invalid(problem) }
    }
}
