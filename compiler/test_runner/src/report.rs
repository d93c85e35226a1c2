//! The wording of a failed test.

use super::Failure;
use super::diff::diff;
use super::running::Ending;
use roc_mono::{LEFT_SIDE, RIGHT_SIDE};
use roc_report::{Diagnostic, escape_strings};
use roc_runtime::FailedExpect;
use std::collections::HashSet;

/// A longer value is cut short; the diff shows the part that matters.
const LONGEST_VALUE: usize = 1000;

pub(super) fn describe(failure: &Failure) -> Diagnostic {
    let span = failure.test.span;
    let mut diagnostic = match &failure.ending {
        Ending::False => Diagnostic::error("This expectation failed", span),
        Ending::True => Diagnostic::error("An `expect` failed while this test ran", span),
        Ending::Crash(fault, calls) => {
            Diagnostic::error("This test crashed", span).note(indented(&format!("{fault}{calls}")))
        }
        Ending::Timeout(time) => Diagnostic::error(format!("This test was still running after {time:?}"), span),
        Ending::CtrlC => Diagnostic::error("This test was running when it was interrupted", span),
    };
    if matches!(failure.ending, Ending::False) {
        diagnostic.notes.extend(values(&failure.values));
    }
    // One in a loop fails many times, and the first is the one to look at.
    let mut sites = HashSet::new();
    diagnostic.notes.extend(failure.inline.iter().filter(|inline| sites.insert(&inline.site)).map(inline));
    diagnostic
}

fn values(values: &[(String, String)]) -> Vec<String> {
    let line = |(label, value): &(String, String)| indented(&format!("{label} = {}", shown(value)));
    let lines = |values: &[(String, String)]| values.iter().map(line).collect::<Vec<_>>().join("\n");
    let mut notes = Vec::new();
    let mut locals = values;
    if let [(first, left), (second, right), rest @ ..] = values
        && (first.as_str(), second.as_str()) == (LEFT_SIDE, RIGHT_SIDE)
    {
        notes.push(indented(&format!("left:  {}\nright: {}", shown(left), shown(right))));
        notes.extend(diff(left, right).map(|diff| format!("They differ here (- left, + right):\n\n{diff}")));
        if left == right && left.contains("<opaque>") {
            notes.push("An opaque type shows what it holds only if it has `implements [Inspect]`.".to_owned());
        }
        locals = rest;
    }
    if !locals.is_empty() {
        notes.push(format!("These were its names:\n\n{}", lines(locals)));
    }
    notes
}

fn inline(FailedExpect { site, details }: &FailedExpect) -> String {
    let details: Vec<String> = escape_strings(details).lines().map(shortened).collect();
    format!("The `expect` at {site} failed.\n\n{}", indented(&details.join("\n")))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

fn shown(value: &str) -> String {
    shortened(&escape_strings(value))
}

fn shortened(value: &str) -> String {
    match value.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}... ({} more bytes)", &value[..end], value.len() - end),
        None => value.to_owned(),
    }
}
