//! The output, with its indentation and comments, and the questions that layout asks of the source.
//!
//! Comments are written only where a line is ended: each break names the source position that comes next, and first
//! writes the comments before it. One in a place that gets no break moves on to the next. Comment lines never count in
//! Roc's layout, so none of this can change the meaning.

use roc_classic_syntax::ast::Comment;
use roc_classic_syntax::{TAB_WIDTH, with_stack};
use roc_report::{SourceFile, Span};

const INDENT: usize = 4;

/// What comes between a new line and the code above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    None,
    /// One blank line if the source has any.
    AsWritten,
    Blank,
}

/// An opener and a closer, with the padding that they have on one line.
pub(crate) type Brackets = (&'static str, &'static str);
pub(crate) const ROUND: Brackets = ("(", ")");
pub(crate) const SQUARE: Brackets = ("[", "]");
pub(crate) const CURLY: Brackets = ("{ ", " }");

pub(crate) struct Printer<'a> {
    source: &'a SourceFile,
    /// Those not yet written.
    comments: &'a [Comment<'a>],
    out: String,
    /// The indentation of the line being written.
    indent: usize,
    /// No line may be ended in an interpolation.
    pub(crate) in_interpolation: bool,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(source: &'a SourceFile, comments: &'a [Comment<'a>]) -> Printer<'a> {
        Printer { source, comments, out: String::new(), indent: 0, in_interpolation: false }
    }

    pub(crate) fn finish(mut self) -> String {
        self.comments_before(u32::MAX, Gap::AsWritten);
        self.out + "\n"
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub(crate) fn source(&self) -> &'a str {
        self.source.text()
    }

    /// Writes the source as it is.
    pub(crate) fn copy(&mut self, span: Span) {
        self.text(&self.source()[span.range()]);
    }

    /// Writes whole lines of the source as they are, comments included, but for line endings and tabs.
    pub(crate) fn copy_lines(&mut self, span: Span) {
        self.comments = &self.comments[self.comments.partition_point(|comment| comment.span.start < span.end)..];
        for (index, line) in self.source()[span.range()].lines().enumerate() {
            if index > 0 {
                self.raw_line(width(&line[..line.len() - line.trim_start().len()]), line.trim().is_empty());
            }
            self.text(line.trim());
        }
    }

    pub(crate) fn output_column(&self) -> usize {
        width(self.out.rsplit('\n').next().unwrap_or_default())
    }

    /// Starts a line that layout does not see. An empty one is not indented.
    pub(crate) fn raw_line(&mut self, column: usize, is_empty: bool) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(' ', if is_empty { 0 } else { column }));
    }

    fn new_line(&mut self, blank: bool) {
        if !self.out.is_empty() {
            self.text(if blank { "\n" } else { "" });
            self.raw_line(self.indent, false);
        }
    }

    /// Starts a line for what is at `next` in the source.
    pub(crate) fn line(&mut self, next: u32, gap: Gap) {
        let gap = self.comments_before(next, gap);
        self.new_line(self.is_blank(gap, next));
    }

    /// Returns the gap that is left for what follows them.
    pub(crate) fn comments_before(&mut self, next: u32, mut gap: Gap) -> Gap {
        let mut line_has_comment = false;
        while let Some((comment, rest)) = self.comments.split_first().filter(|(first, _)| first.span.start < next) {
            if comment.own_line || line_has_comment {
                self.new_line(self.is_blank(gap, comment.span.start));
                gap = Gap::AsWritten;
            } else {
                self.text(" ");
            }
            self.text(comment.text);
            self.comments = rest;
            line_has_comment = true;
        }
        gap
    }

    pub(crate) fn has_comment_on_line_after(&self, offset: u32) -> bool {
        let first = self.comments.iter().find(|comment| comment.own_line && comment.span.start >= offset);
        first.is_some_and(|comment| self.source.line(comment.span.start) == self.source.line(offset) + 1)
    }

    fn is_blank(&self, gap: Gap, next: u32) -> bool {
        gap == Gap::Blank || gap == Gap::AsWritten && self.breaks_before(next) > 1
    }

    /// Ends an indented part with the comments inside it, and starts a line for the closer or keyword at `next`.
    pub(crate) fn outdent_to(&mut self, next: u32) {
        self.indented(|printer| _ = printer.comments_before(next, Gap::AsWritten));
        self.new_line(false);
    }

    pub(crate) fn indented(&mut self, inside: impl FnOnce(&mut Self)) {
        self.indent += INDENT;
        with_stack(|| inside(self));
        self.indent -= INDENT;
    }

    /// Writes something that starts at `start` on an indented line of its own, or else after a space.
    pub(crate) fn below_if(&mut self, below: bool, start: u32, inside: impl FnOnce(&mut Self)) {
        if below {
            self.indented(|printer| {
                printer.line(start, Gap::None);
                inside(printer);
            });
        } else {
            self.text(" ");
            inside(self);
        }
    }

    pub(crate) fn space_or_line(&mut self, broken: bool, next: u32) {
        if broken { self.line(next, Gap::None) } else { self.text(" ") }
    }

    pub(crate) fn separated<T>(&mut self, items: &[T], separator: &str, mut item: impl FnMut(&mut Self, &T)) {
        for (index, next) in items.iter().enumerate() {
            self.text(if index > 0 { separator } else { "" });
            item(self, next);
        }
    }

    /// Items between brackets that end where `span` does: all on one line, or one a line with a comma after each.
    pub(crate) fn collection<T>(
        &mut self,
        (opener, closer): (&str, &str),
        span: Span,
        items: &[T],
        start_of: impl Fn(&T) -> u32,
        mut item: impl FnMut(&mut Self, &T),
    ) {
        let has_comment = self.comments.first().is_some_and(|comment| span.touches(comment.span.start + 1));
        if items.is_empty() && !(has_comment && self.is_multiline(span)) {
            self.text(opener.trim_end());
            return self.text(if opener.len() > CURLY.0.len() { closer } else { closer.trim_start() });
        } else if !self.is_multiline(span) {
            self.text(opener);
            self.separated(items, ", ", item);
            return self.text(closer);
        }
        self.text(opener.trim_end());
        self.indented(|printer| {
            for (index, next) in items.iter().enumerate() {
                printer.line(start_of(next), if index == 0 { Gap::None } else { Gap::AsWritten });
                item(printer, next);
                printer.text(",");
            }
        });
        self.outdent_to(span.end);
        self.text(closer.trim_start());
    }

    pub(crate) fn is_multiline(&self, span: Span) -> bool {
        self.breaks_between(span.start, span.end)
    }

    pub(crate) fn breaks_between(&self, from: u32, to: u32) -> bool {
        self.source.line(from) != self.source.line(to)
    }

    pub(crate) fn starts_line(&self, offset: u32) -> bool {
        self.breaks_before(offset) > 0
    }

    /// The line endings in the blank space just before `offset`.
    fn breaks_before(&self, offset: u32) -> usize {
        let blanks = self.source().as_bytes()[..offset as usize].iter().rev().take_while(|it| it.is_ascii_whitespace());
        blanks.filter(|&&blank| blank == b'\n').count()
    }

    pub(crate) fn source_column(&self, offset: u32) -> usize {
        width(&self.source()[self.source.line_range(self.source.line(offset)).start..offset as usize])
    }

    /// The indentation of the source line that holds `offset`.
    pub(crate) fn source_indent(&self, offset: u32) -> usize {
        let line = self.source.line_text(self.source.line(offset));
        width(&line[..line.len() - line.trim_start().len()])
    }

    /// The first character from `offset` on that is neither blank nor in a comment.
    pub(crate) fn next_token(&self, offset: u32) -> u32 {
        let mut rest = self.source()[offset as usize..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, after)| after).trim_start();
        }
        (self.source().len() - rest.len()) as u32
    }
}

/// In columns, as the lexer counts them.
pub(crate) fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter == '\t' { TAB_WIDTH as usize } else { 1 }).sum()
}
