//! Making a half-typed line parse, so that the checker can say what belongs at the cursor.
//!
//! Comments, strings and brackets are alike in both dialects, and only the cursor's line is read.

use crate::analysis::{Analysis, View};
use crate::workspace::Query;
use roc_report::{Loc, Span};

/// What a line, or the start of one, leaves unfinished.
#[derive(Default)]
struct Unfinished {
    /// What would end each open bracket and string, outermost first. A string that only a newline ends has `\n`.
    closers: Vec<char>,
    /// Where its comment starts.
    comment: Option<usize>,
}

fn scan(line: &str) -> Unfinished {
    let (mut closers, mut letters) = (Vec::new(), line.char_indices().peekable());
    while let Some((at, letter)) = letters.next() {
        let innermost = closers.last().copied();
        let mut is_before = |next: char| letters.next_if(|&(_, it)| it == next).is_some();
        match (matches!(innermost, Some('"' | '\'' | '\n')), letter) {
            _ if innermost == Some(letter) => drop(closers.pop()),
            (true, '\\') => drop(letters.next()),
            (true, '$') if is_before('{') => closers.push('}'),
            (true, _) => {}
            (false, '#') => return Unfinished { closers, comment: Some(at) },
            (false, '\\') if is_before('\\') => closers.push('\n'),
            (false, '"' | '\'') => closers.push(letter),
            (false, '(') => closers.push(')'),
            (false, '[') => closers.push(']'),
            (false, '{') => closers.push('}'),
            (false, _) => {}
        }
    }
    Unfinished { closers, comment: None }
}

/// The line up to the offset.
pub(crate) fn line_before(view: View<'_>, offset: u32) -> &str {
    let source = view.source();
    source.text().get(source.line_range(source.line(offset)).start..offset as usize).unwrap_or_default()
}

pub(crate) fn is_in_comment(view: View, offset: u32) -> bool {
    scan(line_before(view, offset)).comment.is_some()
}

pub(crate) fn is_in_code(view: View, offset: u32) -> bool {
    let Unfinished { closers, comment } = scan(line_before(view, offset));
    comment.is_none() && !matches!(closers.last(), Some('"' | '\'' | '\n'))
}

/// The program with `text` in place of `span`, and with the brackets closed that its line opens and the file never closes.
pub(crate) fn repaired(query: &Query, span: Span, text: String) -> Option<Analysis> {
    let (view, source) = (query.view, query.view.source());
    let line = source.line_range(source.line(span.start));
    let Unfinished { mut closers, comment } = scan(&source.text()[line.clone()]);
    let lacks = |opener, closer| source.text().matches(opener).count() > source.text().matches(closer).count();
    closers.retain(|&closer| match closer {
        ')' => lacks('(', ')'),
        ']' => lacks('[', ']'),
        '}' => lacks('{', '}'),
        other => other == '"',
    });
    let end = (comment.map_or(line.end, |at| line.start + at) as u32).max(span.end);
    let edits = [Loc::new(span, text), Loc::new(Span::new(view.file, end, end), closers.iter().rev().collect())];
    query.analysis_with(view.edited(&edits))
}
