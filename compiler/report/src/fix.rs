//! Hints that a tool can carry out.
//!
//! The stage that finds a problem seldom has the file's text. So it says what to change in terms of spans and lines,
//! and [`Edit::resolve`] supplies the indentation and the line endings.

use crate::{Loc, SourceFile, SourceMap, Span};

/// A paragraph that says how to fix a problem.
pub struct Hint {
    pub text: String,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    /// What a menu calls it.
    pub title: String,
    pub edit: Edit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Replace(Span, String),
    /// Replaces the last occurrence of a whole name in the span.
    Respell {
        within: Span,
        old: String,
        new: String,
    },
    /// Adds lines after the code in the span, indented as its first line is.
    LinesBelow(Span, String),
    /// Adds lines before the one on which the span starts, indented as that is.
    LinesAbove(Span, String),
    /// Removes the lines of the span.
    RemoveLines(Span),
}

impl<Text: Into<String>> From<Text> for Hint {
    fn from(text: Text) -> Hint {
        Hint { text: text.into(), fix: None }
    }
}

impl Hint {
    pub fn with_fix(text: impl Into<String>, title: impl Into<String>, edit: Edit) -> Hint {
        Hint { text: text.into(), fix: Some(Fix { title: title.into(), edit }) }
    }

    /// Its fix is to write `new` for the name `old`, which is somewhere in its span.
    pub fn respelling(text: impl Into<String>, old: Loc<&str>, new: &str) -> Hint {
        let edit = Edit::Respell { within: old.span, old: old.value.to_owned(), new: new.to_owned() };
        Hint::with_fix(text, format!("Change `{}` to `{new}`", old.value), edit)
    }

    /// "Did you mean `List.new`?", where the qualifier is `List.` or empty.
    pub fn meant(qualifier: &str, old: Loc<&str>, new: &str) -> Hint {
        Hint::respelling(format!("Did you mean `{qualifier}{new}`?"), old, new)
    }

    /// `place` is the last import, or else the header, which is empty in a file that has none.
    pub fn add_import(module: &str, place: Span) -> Hint {
        let line = format!("import {module}");
        let edit = match place.range().is_empty() {
            true => Edit::LinesAbove(Span::new(place.file, 0, 0), format!("{line}\n")),
            false => Edit::LinesBelow(place, line.clone()),
        };
        Hint::with_fix(format!("Add `{line}` to the imports."), format!("Add `{line}`"), edit)
    }
}

/// Whether a name may have this letter, apart from a `$` before it and a `!` after it.
pub fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Edit {
    /// The text to put in place of a span. `None` if the source does not have what the edit expects.
    pub fn resolve(&self, sources: &SourceMap) -> Option<Loc<String>> {
        let (Edit::Replace(span, _)
        | Edit::Respell { within: span, .. }
        | Edit::LinesBelow(span, _)
        | Edit::LinesAbove(span, _)
        | Edit::RemoveLines(span)) = *self;
        let (file, code) = (sources.file(span.file), sources.snippet(span));
        let (first, newline) = (file.line(span.start), if file.text().contains("\r\n") { "\r\n" } else { "\n" });
        let (range, text) = match self {
            Edit::Replace(_, text) => (span.range(), text.clone()),
            Edit::Respell { old, new, .. } => {
                let is_whole = |&at: &usize| {
                    !code[..at].ends_with(is_name_letter) && !code[at + old.len()..].starts_with(is_name_letter)
                };
                let start = span.range().start + code.rmatch_indices(old).map(|(at, _)| at).find(is_whole)?;
                (start..start + old.len(), new.clone())
            }
            Edit::LinesBelow(_, lines) => {
                let end = span.range().start + code.trim_end().len();
                let line_end = file.line_range(file.line(end as u32)).end;
                let has_comment = file.text().get(end..line_end)?.trim_start().starts_with('#');
                let at = if has_comment { line_end } else { end };
                (at..at, indented(file, first, lines).map(|line| format!("{newline}{line}")).collect())
            }
            Edit::LinesAbove(_, lines) => {
                let line = first + u32::from(first == 1 && file.line_text(1).starts_with("#!"));
                let at = file.line_range(line).start;
                (at..at, indented(file, line, lines).map(|line| line + newline).collect())
            }
            Edit::RemoveLines(_) => {
                (file.line_range(first).start..file.line_range(file.line(span.end) + 1).start, String::new())
            }
        };
        Some(Loc::new(Span::new(span.file, range.start as u32, range.end as u32), text))
    }
}

fn indented<'a>(file: &'a SourceFile, like: u32, lines: &'a str) -> impl Iterator<Item = String> {
    let model = file.line_text(like);
    let indentation = &model[..model.len() - model.trim_start().len()];
    lines.split('\n').map(move |line| if line.is_empty() { String::new() } else { format!("{indentation}{line}") })
}
