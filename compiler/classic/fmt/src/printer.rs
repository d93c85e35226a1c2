//! What classic Roc adds to the shared printer: columns, since they have meaning, and its rule for collections.

use roc_classic_syntax::TAB_WIDTH;
use roc_classic_syntax::ast::Comment;
use roc_report::{SourceFile, Span};
use roc_syntax::print::{Brackets, Page, Print};

pub(crate) struct Printer<'a> {
    pub(crate) page: Page<'a>,
    /// No line may be ended in an interpolation.
    pub(crate) in_interpolation: bool,
}

impl<'a> Print<'a> for Printer<'a> {
    fn page(&self) -> &Page<'a> {
        &self.page
    }

    fn page_mut(&mut self) -> &mut Page<'a> {
        &mut self.page
    }
}

impl<'a> Printer<'a> {
    pub(crate) fn new(source: &'a SourceFile, comments: &'a [Comment<'a>]) -> Printer<'a> {
        Printer { page: Page::new(source, comments, "    ", crate::spell_comment), in_interpolation: false }
    }

    /// Writes whole lines of the source as they are, comments included, but for line endings and tabs.
    pub(crate) fn copy_lines(&mut self, span: Span) {
        self.page.skip_comments(span.end);
        for (index, line) in self.source()[span.range()].lines().enumerate() {
            if index > 0 {
                self.raw_line(indent_of(line), line.trim().is_empty());
            }
            self.text(line.trim());
        }
    }

    pub(crate) fn output_column(&self) -> usize {
        width(self.page.last_line())
    }

    /// Starts a line that layout does not see. An empty one is not indented.
    pub(crate) fn raw_line(&mut self, column: usize, is_empty: bool) {
        self.text("\n");
        self.text(&" ".repeat(if is_empty { 0 } else { column }));
    }

    pub(crate) fn has_comment_on_line_after(&self, offset: u32) -> bool {
        let source = self.page.source();
        let first = self.page.comments_between(offset, u32::MAX).iter().find(|comment| comment.own_line);
        first.is_some_and(|comment| source.line(comment.span.start) == source.line(offset) + 1)
    }

    /// Items between brackets that end where `span` does. Any line break in it spreads them.
    pub(crate) fn collection<T>(
        &mut self,
        brackets: Brackets,
        span: Span,
        items: &[T],
        start_of: impl Fn(&T) -> u32,
        item: impl FnMut(&mut Self, &T),
    ) {
        let spread = self.is_multiline(span) && (!items.is_empty() || self.has_comment_between(span.start, span.end));
        self.enclosed(brackets, spread.then_some(span.end), items, start_of, item);
    }

    pub(crate) fn source_column(&self, offset: u32) -> usize {
        let source = self.page.source();
        width(&source.text()[source.line_range(source.line(offset)).start..offset as usize])
    }

    /// The indentation of the source line that holds `offset`.
    pub(crate) fn source_indent(&self, offset: u32) -> usize {
        let source = self.page.source();
        indent_of(source.line_text(source.line(offset)))
    }
}

fn indent_of(line: &str) -> usize {
    width(&line[..line.len() - line.trim_start().len()])
}

/// In columns, as the lexer counts them.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter == '\t' { TAB_WIDTH as usize } else { 1 }).sum()
}
