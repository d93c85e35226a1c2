//! Diagnostics as text for a terminal. `annotate-snippets` draws the source; the prose follows it.

use crate::{Diagnostic, Label, Severity, SourceFile, SourceMap, escape};
use annotate_snippets::renderer::Style as Paint;
use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use std::collections::HashSet;

/// More problems than this are only counted.
const MOST_SHOWN: usize = 100;
/// Labels further apart than this many lines get an excerpt each.
const NEARBY_LINES: u32 = 500;
const PROSE_WIDTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Colour,
}

/// Errors before warnings, each in source order and only once.
pub fn in_order(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut seen = HashSet::new();
    let mut sorted: Vec<&Diagnostic> = diagnostics.iter().filter(|&diagnostic| seen.insert(diagnostic)).collect();
    sorted.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span().file, diagnostic.span().start));
    sorted
}

/// [`in_order`], with a blank line after each.
pub fn render_all(sources: &SourceMap, diagnostics: &[Diagnostic], style: Style) -> String {
    let sorted = in_order(diagnostics);
    let mut text: String = sorted.iter().take(MOST_SHOWN).map(|one| render(sources, one, style) + "\n").collect();
    if sorted.len() > MOST_SHOWN {
        text += &format!("... and {} more, not shown.\n\n", sorted.len() - MOST_SHOWN);
    }
    text
}

/// One diagnostic, ending in a newline.
pub fn render(sources: &SourceMap, diagnostic: &Diagnostic, style: Style) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let (renderer, bold) = match style {
        Style::Plain => (Renderer::plain(), Paint::new()),
        Style::Colour => (Renderer::styled(), Paint::new().bold()),
    };
    let line = |label: &Label| sources.file(label.span.file).line(label.span.start);
    let primary = &diagnostic.primary;
    let (near, far): (Vec<&Label>, Vec<&Label>) = (diagnostic.secondary.iter())
        .partition(|label| label.span.file == primary.span.file && line(label).abs_diff(line(primary)) < NEARBY_LINES);
    let mut labels = vec![(AnnotationKind::Primary, primary)];
    labels.extend(near.into_iter().map(|label| (AnnotationKind::Context, label)));
    let mut group = level.primary_title(&diagnostic.title).element(excerpt(sources.file(primary.span.file), &labels));
    for label in far {
        group = group.element(excerpt(sources.file(label.span.file), &[(AnnotationKind::Context, label)]));
    }

    let mut text = renderer.render(&[group]) + "\n";
    for note in &diagnostic.notes {
        text += &format!("\n{}\n", wrap(note, 0));
    }
    for hint in &diagnostic.hints {
        text += &format!("\n{bold}Hint:{bold:#} {}\n", wrap(hint, "Hint: ".len()));
    }
    text
}

/// Only the labelled lines are handed over, so that the cost does not grow with the file.
fn excerpt<'a>(file: &'a SourceFile, labels: &[(AnnotationKind, &'a Label)]) -> Snippet<'a, Annotation<'a>> {
    let first_line = labels.iter().map(|(_, label)| file.line(label.span.start)).min().unwrap_or(1);
    let last_line = labels.iter().map(|(_, label)| file.line(label.span.end)).max().unwrap_or(1);
    let start = file.line_range(first_line).start;
    let text = &file.text()[start..file.line_range(last_line).end.max(start)];
    let within = |offset: u32| {
        let offset = (offset as usize).saturating_sub(start).min(text.len());
        (0..=offset).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
    };
    let annotations = labels.iter().map(|(kind, label)| {
        let words = (!label.text.is_empty()).then_some(label.text.as_str());
        kind.span(within(label.span.start)..within(label.span.end.max(label.span.start))).label(words)
    });
    Snippet::source(text).path(file.name()).line_start(first_line as usize).annotations(annotations)
}

/// Breaks long lines of prose between words. Indented lines and quoted code are kept whole.
fn wrap(paragraph: &str, mut column: usize) -> String {
    let mut text = String::new();
    let mut in_code = false;
    for line in paragraph.trim_end().split_inclusive('\n') {
        for word in line.split_inclusive(' ') {
            let width = word.chars().count();
            if column > 0 && column + width > PROSE_WIDTH && !in_code && !line.starts_with(' ') {
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
                column = 0;
            }
            in_code ^= word.matches('`').count() % 2 == 1;
            // Messages quote the user's text, which must not be able to steer the terminal.
            text += &escape(word, |letter| letter.is_control() && letter != '\n');
            column += width;
        }
        column = 0;
    }
    text
}
