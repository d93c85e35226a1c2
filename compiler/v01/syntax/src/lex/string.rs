//! String and character literals. A string becomes an opener, its texts and interpolations, and a closer.

use super::{Bracket, Kind, Lexer};
use roc_report::{Diagnostic, Span};
use roc_syntax::limits::{self, MAX_NESTING};
use roc_syntax::quoted::{self, Quoted};

/// What starts each line of a multi-line string. The second is an older spelling.
const LINE_MARKERS: [&str; 2] = [r"\\", r#"""""#];

type Reading = Result<(), Box<Diagnostic>>;

fn line_marker(text: &str) -> Option<usize> {
    LINE_MARKERS.iter().find(|marker| text.starts_with(**marker)).map(|marker| marker.len())
}

impl Lexer<'_> {
    pub(super) fn string(&mut self) {
        let (start, first_token) = (self.at, self.out.tokens.len());
        let marker = line_marker(self.rest());
        self.at += marker.unwrap_or(1);
        self.push(Kind::Unclosed(Bracket::Quote), start, 0);
        let opener = self.span_from(start);

        self.string_depth += 1;
        let outcome = limits::with_stack(|| if marker.is_some() { self.lines() } else { self.plain_string(opener) });
        self.string_depth -= 1;
        if let Err(problem) = outcome {
            self.out.tokens.truncate(first_token + 1);
            self.out.tokens[first_token].kind = Kind::Invalid;
            // Inside an interpolation, it is more likely the interpolation that was left open.
            if self.string_depth == 0 {
                self.report(*problem);
                self.skip_rest_of_broken_string();
            }
        }
    }

    fn plain_string(&mut self, opener: Span) -> Reading {
        self.contents(Some(b'"'))?;
        if self.at_line_end() {
            let hint = r#"Add a `"` before the end of the line. For text of several lines, start each with `\\`."#;
            let problem = Diagnostic::error("This string is never closed", opener).label("it starts here");
            return Err(Box::new(problem.hint(hint)));
        }
        self.at += 1;
        self.push(Kind::Close(Bracket::Quote), self.at - 1, 0);
        Ok(())
    }

    fn lines(&mut self) -> Reading {
        self.contents(None)?;
        while let Some((start, length)) = self.next_line_marker() {
            while self.at < start {
                self.step(self.source.as_bytes()[self.at]);
            }
            if self.out.is_cut_short {
                break;
            }
            self.at += length;
            self.push(Kind::LineBreak, start, 0);
            self.contents(None)?;
        }
        self.push(Kind::Close(Bracket::Quote), self.at, 0);
        Ok(())
    }

    /// Where it is and its length, if only blank space and comments come before it.
    fn next_line_marker(&self) -> Option<(usize, usize)> {
        let mut rest = self.rest();
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\r', '\n']);
            let start = self.source.len() - rest.len();
            if !rest.starts_with('#') || self.at_lower_name(start - self.at) {
                return Some((start, line_marker(rest)?));
            }
            rest = &rest[rest.find('\n')?..];
        }
    }

    /// Texts and interpolations, up to the closer or the end of the line.
    fn contents(&mut self, closer: Option<u8>) -> Reading {
        loop {
            self.text(closer);
            if !self.rest().starts_with("${") {
                return Ok(());
            }
            self.interpolation()?;
        }
    }

    fn text(&mut self, closer: Option<u8>) {
        let start = self.at;
        // The text before `plain`, once it has had an escape.
        let (mut unescaped, mut plain) = (String::new(), start);
        while let Some(byte) = self.byte(0) {
            match byte {
                b'\n' | b'\r' if self.at_line_end() => break,
                b'$' if self.byte(1) == Some(b'{') => break,
                b'\\' => {
                    unescaped.push_str(&self.source[plain..self.at]);
                    unescaped.extend(self.quoted(quoted::escape));
                    plain = self.at;
                }
                _ if Some(byte) == closer => break,
                _ => self.at += 1,
            }
        }
        if self.at > start {
            let last = &self.source[plain..self.at];
            self.out.texts.push(if plain == start { last } else { self.arena.alloc_str(&(unescaped + last)) });
            self.push(Kind::Text, start, self.out.texts.len() as u32 - 1);
        }
    }

    fn interpolation(&mut self) -> Reading {
        let (start, indent) = (self.at, self.line.indent);
        self.at += "${".len();
        let opener = self.span_from(start);
        if self.string_depth >= MAX_NESTING {
            self.report(limits::too_deep(opener));
            self.skip_to_line_end();
        }
        self.push(Kind::Unclosed(Bracket::Interpolation), start, 0);
        let mut open_braces = 0;
        while let Some(byte) = self.byte(0) {
            match byte {
                b'\n' if self.line.has_error || self.ends_in_broken_string() || !self.continues_below(indent) => break,
                b'{' => open_braces += 1,
                b'}' if open_braces > 0 => open_braces -= 1,
                b'}' => {
                    self.at += 1;
                    self.push(Kind::Close(Bracket::Interpolation), self.at - 1, 0);
                    return Ok(());
                }
                _ => {}
            }
            self.step(byte);
        }
        let problem = Diagnostic::error("This interpolation is never closed", opener).label("it starts here");
        Err(Box::new(problem.hint(r"Add a `}`. For a plain dollar sign, write `\$`.")))
    }

    fn ends_in_broken_string(&self) -> bool {
        self.out.tokens.last().is_some_and(|last| last.kind == Kind::Invalid)
    }

    /// An interpolation may span lines. One that is left open would take the rest of the file, so it is given up at a
    /// line that is neither indented further than the string's nor starts with a closing bracket.
    fn continues_below(&self, indent: u32) -> bool {
        let next = &self.rest()[1..];
        let code = next.trim_start_matches([' ', '\t']);
        let width = |blank| if blank == b'\t' { super::TAB_WIDTH } else { 1 };
        let next_indent: u32 = next[..next.len() - code.len()].bytes().map(width).sum();
        let is_empty = code.starts_with(['\r', '\n']);
        is_empty || next_indent > indent || next_indent == indent && code.starts_with([')', ']', '}'])
    }

    /// A next line with an odd number of quotes is the other half of a string that was broken over two lines.
    fn skip_rest_of_broken_string(&mut self) {
        let rest = self.rest().trim_start();
        let line = rest.lines().next().unwrap_or_default();
        let quotes = line.matches('"').count() - line.matches("\\\"").count();
        if quotes % 2 == 1 && line_marker(line).is_none() && !line.starts_with('#') {
            self.at = self.source.len() - rest.len() + line.len();
        }
    }

    fn quoted(&mut self, read: fn(&str, Span) -> Quoted) -> Option<char> {
        let Quoted { length, value, .. } = read(self.rest(), self.span_from(self.at));
        self.at += length;
        value.map_err(|problem| self.report(*problem)).ok()
    }

    pub(super) fn character(&mut self) {
        let start = self.at;
        match self.quoted(quoted::character) {
            Some(character) => self.push(Kind::Char, start, character.into()),
            None => self.push(Kind::Invalid, start, 0),
        }
    }
}
