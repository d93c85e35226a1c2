//! What a stage says about a problem.

use crate::{Fix, Hint, Loc, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// A marked stretch of source, with a few lowercase words beside it (possibly none).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// One problem. It is shown as: the title, the source with its labels, the notes, the hints.
///
/// ```text
/// Diagnostic::error("Unknown name `subtotl`", span)
///     .label("not defined anywhere")
///     .also(other_span, "a similar name is defined here")
///     .note("Whole sentences. Lines are kept as written, so a type can be set off by indenting it.")
///     .hint("Did you mean `subtotal`?")
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    /// One line that starts with a capital and has no full stop.
    pub title: String,
    /// Its start is the problem's `FILE:LINE:COLUMN`.
    pub primary: Label,
    /// Related places, in any file.
    pub secondary: Vec<Label>,
    /// Paragraphs that explain what is wrong.
    pub notes: Vec<String>,
    /// Paragraphs that say how to fix it.
    pub hints: Vec<String>,
    /// What some of the hints say, for a tool to carry out.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn new(severity: Severity, title: impl Into<String>, span: Span) -> Diagnostic {
        let primary = Label { span, text: String::new() };
        let (secondary, notes, hints, fixes) = Default::default();
        Diagnostic { severity, title: title.into(), primary, secondary, notes, hints, fixes }
    }

    pub fn error(title: impl Into<String>, span: Span) -> Diagnostic {
        Diagnostic::new(Severity::Error, title, span)
    }

    pub fn warning(title: impl Into<String>, span: Span) -> Diagnostic {
        Diagnostic::new(Severity::Warning, title, span)
    }

    /// Sets the words beside the primary span.
    pub fn label(mut self, text: impl Into<String>) -> Diagnostic {
        self.primary.text = text.into();
        self
    }

    /// Marks a related place.
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.secondary.push(Label { span, text: text.into() });
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.notes.push(text.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<Hint>) -> Diagnostic {
        let Hint { text, fix } = hint.into();
        self.hints.push(text);
        self.fixes.extend(fix);
        self
    }

    /// Adds "Did you mean `x`?" if one of the candidates is close to `name`.
    pub fn suggest<S: AsRef<str>>(self, name: &str, candidates: impl IntoIterator<Item = S>) -> Diagnostic {
        match crate::did_you_mean(name, candidates) {
            Some(close) => self.meant("", name, close.as_ref()),
            None => self,
        }
    }

    /// Adds [`Hint::meant`], for a name in the primary span.
    pub fn meant(self, qualifier: &str, old: &str, new: &str) -> Diagnostic {
        let old = Loc::new(self.span(), old);
        self.hint(Hint::meant(qualifier, old, new))
    }

    pub fn span(&self) -> Span {
        self.primary.span
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
