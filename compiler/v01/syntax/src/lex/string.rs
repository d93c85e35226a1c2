//! String and character literals. A string becomes an opener, its texts and interpolations, and a closer.

use super::{Bracket, Kind, Lexer};
use roc_report::{Diagnostic, Span};
use roc_syntax::limits::{self, MAX_NESTING};
use roc_syntax::quoted;

/// What starts each line of a multi-line string. The second is an older spelling.
const LINE_MARKERS: [&str; 2] = [r"\\", r#"""""#];

type Reading = Result<(), Box<Diagnostic>>;

fn line_marker(text: &str) -> Option<usize> {
    LINE_MARKERS.iter().find(|marker| text.starts_with(**marker)).map(|marker| marker.len())
}

impl Lexer<'_> {
    pub(super) fn string(&mut self) {
        let (start, first_token) = (self.scan.at, self.out.tokens.len());
        let marker = line_marker(self.scan.rest());
        self.scan.at += marker.unwrap_or(1);
        self.push(Kind::Unclosed(Bracket::Quote), start, 0);
        let opener = self.scan.span_from(start);

        self.string_depth += 1;
        let outcome = limits::with_stack(|| if marker.is_some() { self.lines() } else { self.plain_string(opener) });
        self.string_depth -= 1;
        if let Err(problem) = outcome {
            self.out.tokens.truncate(first_token + 1);
            self.out.tokens[first_token].kind = Kind::Invalid;
            // Inside an interpolation, it is more likely the interpolation that was left open.
            if self.string_depth == 0 {
                self.scan.report(*problem);
                self.skip_rest_of_broken_string();
            }
        }
    }

    fn plain_string(&mut self, opener: Span) -> Reading {
        self.contents(Some(b'"'))?;
        if self.scan.at_line_end() {
            let hint = r#"Add a `"` before the end of the line. For text of several lines, start each with `\\`."#;
            let problem = Diagnostic::error("This string is never closed", opener).label("it starts here");
            return Err(Box::new(problem.hint(hint)));
        }
        self.scan.at += 1;
        self.push(Kind::Close(Bracket::Quote), self.scan.at - 1, 0);
        Ok(())
    }

    fn lines(&mut self) -> Reading {
        self.contents(None)?;
        while let Some((start, length)) = self.next_line_marker() {
            while self.scan.at < start {
                self.step(self.scan.source.as_bytes()[self.scan.at]);
            }
            if self.scan.is_cut_short {
                break;
            }
            self.scan.at += length;
            self.push(Kind::LineBreak, start, 0);
            self.contents(None)?;
        }
        self.push(Kind::Close(Bracket::Quote), self.scan.at, 0);
        Ok(())
    }

    /// Where it is and its length, if only blank space and comments come before it.
    fn next_line_marker(&self) -> Option<(usize, usize)> {
        let mut rest = self.scan.rest();
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\r', '\n']);
            let start = self.scan.source.len() - rest.len();
            if !rest.starts_with('#') || self.at_lower_name(start - self.scan.at) {
                return Some((start, line_marker(rest)?));
            }
            rest = &rest[rest.find('\n')?..];
        }
    }

    /// Texts and interpolations, up to the closer or the end of the line.
    fn contents(&mut self, closer: Option<u8>) -> Reading {
        loop {
            self.text(closer);
            if !self.scan.rest().starts_with("${") {
                return Ok(());
            }
            self.interpolation()?;
        }
    }

    fn text(&mut self, closer: Option<u8>) {
        let start = self.scan.at;
        // The text before `plain`, once it has had an escape.
        let (mut unescaped, mut plain) = (String::new(), start);
        while let Some(byte) = self.scan.byte(0) {
            match byte {
                b'\n' | b'\r' if self.scan.at_line_end() => break,
                b'$' if self.scan.byte(1) == Some(b'{') => break,
                b'\\' => {
                    unescaped.push_str(&self.scan.source[plain..self.scan.at]);
                    unescaped.extend(self.scan.quoted(quoted::escape).0);
                    plain = self.scan.at;
                }
                _ if Some(byte) == closer => break,
                _ => self.scan.at += 1,
            }
        }
        if self.scan.at > start {
            let last = &self.scan.source[plain..self.scan.at];
            self.out.texts.push(if plain == start { last } else { self.arena.alloc_str(&(unescaped + last)) });
            self.push(Kind::Text, start, self.out.texts.len() as u32 - 1);
        }
    }

    fn interpolation(&mut self) -> Reading {
        let (start, indent) = (self.scan.at, self.line.indent);
        self.scan.at += "${".len();
        let opener = self.scan.span_from(start);
        if self.string_depth >= MAX_NESTING {
            self.scan.report(limits::too_deep(opener));
            self.scan.skip_to_line_end();
        }
        self.push(Kind::Unclosed(Bracket::Interpolation), start, 0);
        let mut open_braces = 0;
        while let Some(byte) = self.scan.byte(0) {
            match byte {
                b'\n' if self.scan.line_has_error || self.ends_in_broken_string() || !self.continues_below(indent) => {
                    break;
                }
                b'{' => open_braces += 1,
                b'}' if open_braces > 0 => open_braces -= 1,
                b'}' => {
                    self.scan.at += 1;
                    self.push(Kind::Close(Bracket::Interpolation), self.scan.at - 1, 0);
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
        let next = &self.scan.rest()[1..];
        let code = next.trim_start_matches([' ', '\t']);
        let width = |blank| if blank == b'\t' { super::TAB_WIDTH } else { 1 };
        let next_indent: u32 = next[..next.len() - code.len()].bytes().map(width).sum();
        let is_empty = code.starts_with(['\r', '\n']);
        is_empty || next_indent > indent || next_indent == indent && code.starts_with([')', ']', '}'])
    }

    /// A next line with an odd number of quotes is the other half of a string that was broken over two lines.
    fn skip_rest_of_broken_string(&mut self) {
        let rest = self.scan.rest().trim_start();
        let line = rest.lines().next().unwrap_or_default();
        let quotes = line.matches('"').count() - line.matches("\\\"").count();
        if quotes % 2 == 1 && line_marker(line).is_none() && !line.starts_with('#') {
            self.scan.at = self.scan.source.len() - rest.len() + line.len();
        }
    }

    pub(super) fn character(&mut self) {
        let start = self.scan.at;
        match self.scan.quoted(quoted::character).0 {
            Some(character) => self.push(Kind::Char, start, character.into()),
            None => self.push(Kind::Invalid, start, 0),
        }
    }
}
