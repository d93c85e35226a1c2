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
use roc_syntax::scan::Scanner;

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
    let mut lexer = Lexer {
        arena,
        mode,
        scan: Scanner::new(file, source),
        out: Lexed { tokens: Vec::with_capacity(source.len() / 5), ..Lexed::default() },
        line: Line::default(),
        string_depth: 0,
    };
    lexer.run();
    brackets::pair(&mut lexer.out.tokens);
    let Scanner { comments, diagnostics, is_cut_short, .. } = lexer.scan;
    Lexed { comments, diagnostics, is_cut_short, ..lexer.out }
}

struct Lexer<'a> {
    arena: &'a Bump,
    mode: Mode,
    scan: Scanner<'a>,
    out: Lexed<'a>,
    line: Line,
    string_depth: u32,
}

#[derive(Default)]
struct Line {
    indent: u32,
    has_token: bool,
}

pub(crate) fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'.' | b':' | b'=' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'!' | b'?' | b'|')
}

impl<'a> Lexer<'a> {
    fn run(&mut self) {
        while let Some(byte) = self.scan.byte(0) {
            self.step(byte);
        }
        let end = self.out.tokens.last().map_or(self.scan.source.len() as u32, |last| last.end);
        let (kind, starts_line, touches) = (Kind::End, true, false);
        self.out.tokens.push(Token { kind, starts_line, touches, start: end, end, data: 0, indent: 0 });
        self.check_text_direction();
    }

    /// These characters can make an editor show code in another order than it is read in.
    fn check_text_direction(&mut self) {
        let is_control = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if !self.scan.source.is_ascii()
            && let Some((at, control)) = self.scan.source.char_indices().find(|&(_, letter)| is_control(letter))
        {
            let span = Span::new(self.scan.file, at as u32, (at + control.len_utf8()) as u32);
            let code = control as u32;
            let problem = Diagnostic::error(format!("U+{code:04X} changes the direction of the text"), span)
                .note("It can make code look different from what it does.")
                .hint(format!("Remove it. In a string, write `\\u({code:04X})`."));
            self.scan.diagnostics.insert(0, problem);
        }
    }

    fn push(&mut self, kind: Kind, start: usize, data: u32) {
        let (start, end) = (start as u32, self.scan.at as u32);
        let starts_line = !std::mem::replace(&mut self.line.has_token, true);
        let touches = self.out.tokens.last().is_some_and(|last| last.end == start);
        self.out.tokens.push(Token { kind, starts_line, touches, start, end, data, indent: self.line.indent });
    }

    /// Reads a token, a comment, a blank or the end of a line.
    fn step(&mut self, byte: u8) {
        let start = self.scan.at;
        let kind = match byte {
            b' ' => return self.blank(1),
            b'\t' => return self.blank(TAB_WIDTH),
            b'\n' => return self.newline(),
            b'\r' if self.scan.byte(1) == Some(b'\n') => return self.blank(0),
            b'#' if !self.at_lower_name(0) => return self.comment(),
            b'"' => return self.string(),
            b'\\' if self.scan.byte(1) == Some(b'\\') => return self.string(),
            b'\'' => return self.character(),
            b'0'..=b'9' => return self.number(),
            b'(' => self.scan.single(Kind::Unclosed(Bracket::Round)),
            b'[' => self.scan.single(Kind::Unclosed(Bracket::Square)),
            b'{' => self.scan.single(Kind::Unclosed(Bracket::Curly)),
            b')' => self.scan.single(Kind::Close(Bracket::Round)),
            b']' => self.scan.single(Kind::Close(Bracket::Square)),
            b'}' => self.scan.single(Kind::Close(Bracket::Curly)),
            b',' => self.scan.single(Kind::Comma),
            b'&' | b'^' | b'\\' | b'@' | b';' => self.scan.single(Kind::Foreign),
            b'A'..=b'Z' => self.name(Kind::Upper),
            b'.' => self.dot(),
            b'<' if self.scan.at_merge_conflict() => {
                let problem = self.scan.merge_conflict();
                self.scan.invalid(problem)
            }
            _ if is_symbol(byte) => self.symbol(),
            _ if self.at_lower_name(0) => self.word(),
            _ if self.scan.rest().starts_with(char::is_uppercase) => self.name(Kind::Upper),
            _ if self.scan.rest().starts_with(char::is_alphabetic) => self.word(),
            _ => self.stray_character(),
        };
        self.push(kind, start, 0);
    }

    fn blank(&mut self, width: u32) {
        self.scan.at += 1;
        self.line.indent += if self.line.has_token { 0 } else { width };
    }

    fn newline(&mut self) {
        self.scan.newline(self.line.has_token);
        self.line = Line::default();
    }

    fn comment(&mut self) {
        let (start, text) = (self.scan.at, self.scan.rest_of_line());
        match text.find('\r') {
            None => self.scan.add_comment(start, text, !self.line.has_token),
            // Otherwise a file whose lines end in CR would be one long comment.
            Some(length) => {
                self.scan.at = start + length;
                self.stray_character();
            }
        }
    }

    fn at_lower_name(&self, ahead: usize) -> bool {
        match (self.scan.byte(ahead), self.scan.byte(ahead + 1)) {
            (Some(b'a'..=b'z' | b'_'), _) | (Some(b'$'), Some(b'a'..=b'z' | b'_')) => true,
            (Some(b'#'), Some(b'a'..=b'z')) => self.mode == Mode::Stdlib,
            _ => false,
        }
    }

    /// A letter that names cannot have is reported and taken all the same, so that the name stays whole.
    fn name(&mut self, kind: Kind) -> Kind {
        let start = self.scan.at;
        let is_lower = !matches!(kind, Kind::Upper | Kind::DotUpper);
        self.scan.at += usize::from(matches!(self.scan.byte(0), Some(b'#' | b'$')));
        let mut fault = None;
        while let Some(byte) = self.scan.byte(0) {
            self.scan.at += match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 1,
                b'!' if is_lower => 1,
                b'$' => {
                    fault = Some(("This name has a `$` inside it", "Only a `var` has one, at the start of its name."));
                    1
                }
                0..0x80 => break,
                _ => {
                    let Some(letter) = self.scan.rest().chars().next().filter(|it| it.is_alphanumeric()) else { break };
                    fault = Some(("This name is not ASCII", "A name has the letters a to z, digits and underscores."));
                    letter.len_utf8()
                }
            };
        }
        if let Some((title, hint)) = fault {
            self.scan.report(Diagnostic::error(title, self.scan.span_from(start)).hint(hint));
        }
        kind
    }

    fn word(&mut self) -> Kind {
        let start = self.scan.at;
        self.name(Kind::Lower);
        match &self.scan.source[start..self.scan.at] {
            "_" => Kind::Underscore,
            word => Kind::keyword(word).unwrap_or(Kind::Lower),
        }
    }

    fn dot(&mut self) -> Kind {
        let (kind, before_name) = match self.scan.byte(1) {
            Some(b'A'..=b'Z') => (Kind::DotUpper, 1),
            Some(b'?') if self.at_lower_name(2) => (Kind::DotOptional, 2),
            Some(b'0'..=b'9') => {
                self.scan.at += 1;
                self.scan.at += self.scan.rest().bytes().take_while(u8::is_ascii_digit).count();
                return Kind::DotIndex;
            }
            _ if self.at_lower_name(1) => (Kind::DotLower, 1),
            _ => return self.symbol(),
        };
        self.scan.at += before_name;
        self.name(kind)
    }

    /// The longest that there is.
    fn symbol(&mut self) -> Kind {
        let run = self.scan.rest().bytes().take(LONGEST_SYMBOL).take_while(|&byte| is_symbol(byte)).count();
        let known = (1..=run).rev().find_map(|length| Some((Kind::symbol(&self.scan.rest()[..length])?, length)));
        let (kind, length) = known.unwrap_or((Kind::Foreign, 1));
        self.scan.at += length;
        kind
    }

    fn stray_character(&mut self) -> Kind {
        let problem = self.scan.stray_character();
        self.scan.invalid(problem)
    }
}
