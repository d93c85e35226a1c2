//! The difference between two values as `Inspect` prints them, for when they are too long to compare by eye.

use similar::{Algorithm, DiffTag};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Values up to this long, on one line, need no diff.
const SHORT: usize = 60;
/// The unchanged parts shown on each side of a change.
const CONTEXT: usize = 2;
const MOST_LINES: usize = 60;
const WIDEST_LINE: usize = 200;
/// After this the diff is coarser than it could be, but still true.
const PATIENCE: Duration = Duration::from_millis(500);

/// Indented lines that start with `-` for the left, `+` for the right, or a space for both.
pub(super) fn diff(left: &str, right: &str) -> Option<String> {
    let is_plain = |text: &str| !text.contains(is_unseen);
    if left == right || (left.len().min(right.len()) <= SHORT && is_plain(left) && is_plain(right)) {
        return None;
    }
    let (left, right) = (parts(left), parts(right));
    let changes =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &left, &right, Some(Instant::now() + PATIENCE));
    let mut lines = Vec::new();
    let mut shown_to = 0;
    for change in similar::group_diff_ops(changes, CONTEXT).into_iter().flatten() {
        let (tag, old, new) = change.as_tag_tuple();
        lines.extend(gap(shown_to..old.start));
        shown_to = old.end;
        let mark = if tag == DiffTag::Equal { ' ' } else { '-' };
        lines.extend(left[old].iter().map(|part| line(mark, part)));
        if tag != DiffTag::Equal {
            lines.extend(right[new].iter().map(|part| line('+', part)));
        }
    }
    lines.extend(gap(shown_to..left.len()));
    if lines.len() > MOST_LINES {
        let rest = lines.len() - MOST_LINES;
        lines.truncate(MOST_LINES);
        lines.push(format!("      ... and {rest} more lines"));
    }
    Some(lines.join("\n"))
}

fn gap(skipped: Range<usize>) -> Option<String> {
    (!skipped.is_empty()).then(|| format!("      ... {} the same", skipped.len()))
}

/// Whether it looks like a space, or like nothing.
fn is_unseen(letter: char) -> bool {
    letter != ' ' && (letter.is_whitespace() || letter.is_control())
}

/// With its newline written out, a line of text shows the spaces at its end.
fn line(mark: char, part: &str) -> String {
    format!("    {mark} {}", roc_report::escape(part, is_unseen).trim_end())
}

/// Splits after each element and each line of text, and wherever a part would get too wide.
fn parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, letter) in text.char_indices() {
        let end = at + letter.len_utf8();
        if letter == '\n' || text[start..end].ends_with(", ") || end - start >= WIDEST_LINE || end == text.len() {
            parts.push(&text[start..end]);
            start = end;
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::diff;

    #[test]
    fn short_values_get_a_diff_only_if_the_eye_would_miss_the_difference() {
        assert_eq!(diff("[1, 2]", "[1, 3]"), None);
        assert_eq!(diff("\"a b\"", "\"a\u{a0}b\"").unwrap(), "    - \"a b\"\n    + \"a\\u(a0)b\"");
        assert_eq!(diff("a \nb", "a\nb").unwrap(), "    - a \\n\n    + a\\n\n      b");
    }
}
