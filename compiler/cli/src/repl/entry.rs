//! Decides where one entry ends and the next begins, a line at a time.
//!
//! An entry goes on while the parser wants more, and also after any indented line, since a block or a `when` can
//! always take another. Then an empty line, or one that is not indented, ends it. Two empty lines end anything.

#[derive(Default)]
pub struct Entry {
    text: String,
    /// The text cannot end here.
    is_unfinished: bool,
}

impl Entry {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The entries that this line finishes. It may be several lines, if they were pasted.
    pub fn push(&mut self, line: &str) -> Vec<String> {
        let mut finished = Vec::new();
        let is_blank = line.trim().is_empty();
        let is_indented = |line: &str| line.starts_with([' ', '\t']);
        let gives_up = is_blank && self.text.ends_with("\n\n") && self.text.matches("\"\"\"").count().is_multiple_of(2);
        if gives_up || (!self.is_unfinished && (is_blank || !is_indented(line))) {
            finished.extend(self.take());
        }
        if is_blank && self.is_empty() {
            return finished;
        }
        let is_first = self.is_empty();
        self.text += if is_blank { "" } else { line };
        self.text.push('\n');
        self.is_unfinished = roc_syntax::is_incomplete(without_command(&self.text));
        if !self.is_unfinished && (is_first || !is_indented(line)) {
            finished.extend(self.take());
        }
        finished
    }

    pub fn take(&mut self) -> Option<String> {
        let text = std::mem::take(self).text;
        (!text.is_empty()).then(|| text.trim_end().to_owned())
    }
}

fn without_command(text: &str) -> &str {
    text.trim_start().strip_prefix(':').map_or(text, |rest| rest.trim_start_matches(char::is_alphabetic)).trim_start()
}
