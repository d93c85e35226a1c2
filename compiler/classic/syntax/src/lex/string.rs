//! String and character literals. A string becomes an opener, its texts and interpolations, and a closer.

use super::{Bracket, Kind, Lexer, TAB_WIDTH};
use roc_report::{Diagnostic, Span};
use roc_syntax::limits::{self, MAX_NESTING};
use roc_syntax::quoted::{self, Quoted};

const BLOCK_QUOTES: &str = r#"""""#;

/// The state of one string that is being read.
struct Reading {
    opener: Span,
    /// For a `"""` string, the column of the opening quotes.
    margin: Option<u32>,
    /// Text that is not yet a token, and where it began.
    text: String,
    text_start: usize,
    /// The blank space of the first line that starts left of the margin.
    outdented: Option<Span>,
}

impl<'a> Lexer<'a> {
    pub(super) fn string(&mut self) {
        let (start, first_token) = (self.scan.at, self.out.tokens.len());
        let is_block = self.scan.rest().starts_with(BLOCK_QUOTES);
        self.scan.at += if is_block { BLOCK_QUOTES.len() } else { 1 };
        self.push_opener(Bracket::Quote, start);
        let margin = is_block.then_some(self.out.tokens[first_token].column);
        let opener = self.scan.span_from(start);
        let mut reading = Reading { opener, margin, text: String::new(), text_start: self.scan.at, outdented: None };

        self.string_depth += 1;
        let outcome = limits::with_stack(|| self.string_contents(&mut reading));
        self.string_depth -= 1;
        if let Err(problem) = outcome {
            self.brackets.abandon_from(first_token as u32);
            self.out.tokens.truncate(first_token + 1);
            self.out.tokens[first_token].kind = Kind::Invalid;
            // Inside an interpolation, it is more likely the interpolation that was left open.
            if self.string_depth == 0 {
                self.excuse_brackets_on_line();
                self.scan.report(*problem);
                self.skip_rest_of_broken_string();
            }
        } else if let Some(blanks) = reading.outdented {
            self.scan.report(
                Diagnostic::error("This line starts left of its string's opening quotes", blanks)
                    .also(opener, "every line of the string must start at this column or further right")
                    .hint("Put the opening `\"\"\"` on a line of its own, and line the text up with it."),
            );
        }
    }

    fn string_contents(&mut self, reading: &mut Reading) -> Result<(), Box<Diagnostic>> {
        let closer = if reading.margin.is_some() { BLOCK_QUOTES } else { "\"" };
        loop {
            let plain = self.scan.rest().bytes().take_while(|byte| !b"\"\\$\r\n".contains(byte)).count();
            reading.text.push_str(&self.scan.rest()[..plain]);
            self.scan.at += plain;
            if self.scan.rest().starts_with(closer) {
                self.flush_text(reading);
                self.scan.at += closer.len();
                self.push_closer(Bracket::Quote, self.scan.at - closer.len());
                return Ok(());
            }
            match (self.scan.byte(0), self.scan.byte(1), reading.margin) {
                (Some(_), _, Some(margin)) if self.scan.at_line_end() => self.next_string_line(reading, margin),
                (None, ..) => return Err(self.unterminated(reading)),
                _ if self.scan.at_line_end() => return Err(self.unterminated(reading)),
                (Some(b'\\'), ..) => reading.text.extend(self.quoted(quoted::escape)),
                (Some(b'$'), Some(b'{'), _) => self.interpolation(reading, Bracket::Curly)?,
                (Some(b'$'), Some(b'('), _) => self.interpolation(reading, Bracket::Round)?,
                (Some(byte), ..) => {
                    reading.text.push(byte as char);
                    self.scan.at += 1;
                }
            }
        }
    }

    fn flush_text(&mut self, reading: &mut Reading) {
        if !reading.text.is_empty() {
            self.out.texts.push(self.arena.alloc_str(&reading.text));
            self.push(Kind::Text(self.out.texts.len() as u32 - 1), reading.text_start);
            reading.text.clear();
        }
    }

    /// For layout the whole string is part of the line where it began.
    fn next_string_line(&mut self, reading: &mut Reading, margin: u32) {
        let after_opener = self.scan.at == reading.opener.end as usize;
        self.scan.skip_to_line_end();
        self.scan.newline(true);
        self.line.measured = (self.scan.at, 0);
        let mut column = 0;
        while let Some(blank @ (b' ' | b'\t')) = self.scan.byte(0).filter(|_| column < margin) {
            column += if blank == b'\t' { TAB_WIDTH } else { 1 };
            self.scan.at += 1;
        }
        if column < margin && !self.scan.at_line_end() {
            reading.outdented.get_or_insert(self.scan.span_from(self.scan.line_start));
        }
        if !after_opener && !self.scan.rest().starts_with(BLOCK_QUOTES) {
            reading.text.push('\n');
        }
    }

    fn unterminated(&mut self, reading: &Reading) -> Box<Diagnostic> {
        let problem = Diagnostic::error("This string is never closed", reading.opener).label("it starts here");
        if reading.margin.is_none() {
            let hint = "Add a `\"` before the end of the line. For text of several lines, use `\"\"\"`.";
            return Box::new(problem.hint(hint));
        }
        (self.out.ran_out, self.scan.is_cut_short) = (true, true);
        Box::new(problem.hint("Add a `\"\"\"` where the text ends."))
    }

    /// A next line with an odd number of quotes is the other half of a string that was broken over two lines.
    fn skip_rest_of_broken_string(&mut self) {
        let rest = self.scan.rest().trim_start();
        let line = rest.lines().next().unwrap_or_default();
        let quotes = line.matches('"').count() - line.matches("\\\"").count();
        if quotes % 2 == 1 && !line.contains(BLOCK_QUOTES) && !line.starts_with('#') {
            self.scan.at = self.scan.source.len() - rest.len() + line.len();
        }
    }

    fn interpolation(&mut self, reading: &mut Reading, bracket: Bracket) -> Result<(), Box<Diagnostic>> {
        self.flush_text(reading);
        let start = self.scan.at;
        self.scan.at += 2;
        let opener = self.scan.span_from(start);
        if self.string_depth >= MAX_NESTING {
            self.scan.report(limits::too_deep(opener));
            self.scan.skip_to_line_end();
        }
        self.push_opener(Bracket::Interpolation, start);
        while let Some(byte) = self.scan.byte(0).filter(|_| !self.scan.at_line_end()) {
            if byte as char == bracket.closer() && !self.brackets.awaits(bracket) {
                self.scan.at += 1;
                self.push_closer(Bracket::Interpolation, self.scan.at - 1);
                reading.text_start = self.scan.at;
                return Ok(());
            }
            self.token(byte);
        }
        let hint = format!("Add a `{}` on the same line. For a plain dollar sign, write `\\$`.", bracket.closer());
        Err(Box::new(
            Diagnostic::error("This interpolation is never closed", opener).label("it starts here").hint(hint),
        ))
    }

    fn quoted(&mut self, read: fn(&str, Span) -> Quoted) -> Option<char> {
        let (value, is_closed) = self.scan.quoted(read);
        if !is_closed {
            self.excuse_brackets_on_line();
        }
        value
    }

    pub(super) fn character(&mut self) -> Kind {
        self.quoted(quoted::character).map_or(Kind::Invalid, Kind::Char)
    }
}
