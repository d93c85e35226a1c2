//! Comments, and what they say to tools.

use roc_report::{Diagnostic, Span, did_you_mean};

const IN_PLACE: &str = "in-place";

#[derive(Clone, Copy, Debug)]
pub struct Comment<'a> {
    pub span: Span,
    /// From the `#` on, without trailing white space.
    pub text: &'a str,
    /// No code comes before it on its line.
    pub own_line: bool,
    pub blank_line_above: bool,
}

impl<'a> Comment<'a> {
    /// The text of a `##` comment.
    pub fn doc_line(&self) -> Option<&'a str> {
        let line = self.text.strip_prefix("##").filter(|line| !line.starts_with('#'))?;
        Some(line.strip_prefix(' ').unwrap_or(line))
    }

    pub fn is_in_place_promise(&self) -> bool {
        self.directive() == Some(IN_PLACE)
    }

    /// A promise that is taken for a plain comment would go unchecked without anyone knowing.
    pub fn misspelt_promise(&self) -> Option<Diagnostic> {
        let word = self.directive()?;
        (did_you_mean(word, [IN_PLACE]).is_some() || word == IN_PLACE && !self.own_line).then(|| {
            Diagnostic::warning("This comment promises nothing", self.span)
                .hint(format!("Write exactly `# roc: {IN_PLACE}`, on a line of its own above the function."))
        })
    }

    /// What follows `# roc:`.
    fn directive(&self) -> Option<&'a str> {
        self.text[1..].trim_start().strip_prefix("roc:").map(str::trim_start)
    }
}

/// The `##` lines of the last paragraph of comments.
pub fn doc_text(comments: &[Comment]) -> Option<String> {
    let paragraph = comments.iter().rposition(|comment| comment.blank_line_above).unwrap_or(0);
    let lines: Vec<&str> = comments[paragraph..].iter().filter_map(Comment::doc_line).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Those of a file's comments that have lines of their own between two offsets with no code between them.
pub fn lines_between<'a>(comments: &'a [Comment<'a>], start: u32, end: u32) -> &'a [Comment<'a>] {
    let from = comments.partition_point(|comment| comment.span.start < start);
    let to = comments.partition_point(|comment| comment.span.start < end);
    match comments.get(from..to).unwrap_or_default() {
        [first, rest @ ..] if !first.own_line => rest,
        all => all,
    }
}
