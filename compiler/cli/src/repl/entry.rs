//! Decides where one entry ends and the next begins, a line at a time.
//!
//! An entry goes on while the parser wants more, and over each line that is indented further than its first or
//! starts with `else`. When no more input is waiting, a whole entry is answered at once, unless it ends in an indented line: a block or a `when`
//! can always take another, so that takes an empty line. Two empty lines end anything.

use roc_driver::Dialect;

pub struct Entry {
    dialect: Dialect,
    text: String,
    /// The text cannot end here.
    is_unfinished: bool,
    ends_in_block: bool,
}

impl Entry {
    pub fn new(dialect: Dialect) -> Entry {
        Entry { dialect, text: String::new(), is_unfinished: false, ends_in_block: false }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Gives the entry before this line, if the line is no part of it. A paste is one line, however many it holds.
    pub fn push(&mut self, line: &str) -> Option<String> {
        if line.trim().is_empty() {
            let gives_up = self.text.ends_with("\n\n") && self.text.matches("\"\"\"").count().is_multiple_of(2);
            if gives_up || self.is_empty() {
                return self.take();
            }
            self.text.push('\n');
            self.ends_in_block = false;
            return None;
        }
        let is_indented = !self.is_empty() && indent(line) > indent(&self.text);
        let is_else = line.trim_start().split([' ', '{']).next() == Some("else");
        let finished = if self.is_unfinished || is_indented || is_else { None } else { self.take() };
        self.text += line;
        self.text.push('\n');
        self.is_unfinished = match self.dialect {
            Dialect::Classic => roc_classic_syntax::is_incomplete(without_command(&self.text)),
            Dialect::V01 => roc_v01_syntax::is_incomplete(without_command(&self.text)),
        };
        self.ends_in_block = is_indented;
        finished
    }

    /// Gives the entry if it can be answered without waiting for another line.
    pub fn pause(&mut self) -> Option<String> {
        if self.is_unfinished || self.ends_in_block { None } else { self.take() }
    }

    pub fn take(&mut self) -> Option<String> {
        let text = std::mem::replace(self, Entry::new(self.dialect)).text;
        (!text.is_empty()).then(|| text.trim_end().to_owned())
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn without_command(text: &str) -> &str {
    text.trim_start().strip_prefix(':').map_or(text, |rest| rest.trim_start_matches(char::is_alphabetic)).trim_start()
}
