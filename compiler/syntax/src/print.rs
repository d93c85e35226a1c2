//! What a formatter of either dialect writes with: the output, with its indentation and comments, and the questions
//! that layout asks of the source.
//!
//! Comments are written only where a line is ended: each break names the source position that comes next, and first
//! writes the comments before it. One in a place that gets no break moves on to the next. Comment lines never count in
//! Roc's layout, so none of this can change the meaning.

use crate::comment::Comment;
use crate::limits::with_stack;
use roc_report::{SourceFile, Span};

/// What comes between a new line and the code above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    None,
    /// One blank line if the source has any.
    AsWritten,
    Blank,
}

/// An opener and a closer, with the padding that they have on one line.
pub type Brackets<'a> = (&'a str, &'a str);
pub const ROUND: Brackets = ("(", ")");
pub const SQUARE: Brackets = ("[", "]");
pub const CURLY: Brackets = ("{ ", " }");

pub struct Page<'a> {
    source: &'a SourceFile,
    comments: &'a [Comment<'a>],
    /// How many of the comments have been written.
    comments_done: usize,
    /// How a comment is written.
    respell: fn(&Comment<'a>) -> String,
    out: String,
    one_indent: &'static str,
    /// How many times the line being written is indented.
    depth: usize,
    /// The line ends in something that would take in whatever came next.
    is_line_full: bool,
    /// The source position that each line was started for.
    line_starts: Vec<u32>,
}

impl<'a> Page<'a> {
    pub fn new(
        source: &'a SourceFile,
        comments: &'a [Comment<'a>],
        one_indent: &'static str,
        respell: fn(&Comment<'a>) -> String,
    ) -> Page<'a> {
        let (out, line_starts) = (String::new(), Vec::new());
        Page {
            source,
            comments,
            comments_done: 0,
            respell,
            out,
            one_indent,
            depth: 0,
            is_line_full: false,
            line_starts,
        }
    }

    pub fn source(&self) -> &'a SourceFile {
        self.source
    }

    /// What has been written of the present line.
    pub fn last_line(&self) -> &str {
        self.out.rsplit('\n').next().unwrap_or_default()
    }

    /// Whatever is written next goes on a new line.
    pub fn fill_line(&mut self, with: Span) {
        self.is_line_full = true;
        self.line_starts.push(with.start);
    }

    /// The positions in the source at which the output has broken a line so far, in order.
    pub fn into_breaks(mut self) -> Vec<u32> {
        self.line_starts.sort_unstable();
        self.line_starts
    }

    /// Takes the comments before `offset` as written.
    pub fn skip_comments(&mut self, offset: u32) {
        self.comments_done = self.comments.partition_point(|comment| comment.span.start < offset);
    }

    /// The comments that start from one offset up to another.
    pub fn comments_between(&self, from: u32, to: u32) -> &'a [Comment<'a>] {
        let later = &self.comments[self.comments.partition_point(|comment| comment.span.start < from)..];
        &later[..later.partition_point(|comment| comment.span.start < to)]
    }

    pub fn finish(mut self) -> String {
        self.comments_before(u32::MAX, Gap::AsWritten);
        if self.out.is_empty() { self.out } else { self.out + "\n" }
    }

    fn text(&mut self, mut text: &str) {
        if self.is_line_full && !text.is_empty() {
            self.new_line(false);
            text = text.trim_start();
        }
        self.out.push_str(text);
    }

    fn new_line(&mut self, blank: bool) {
        self.is_line_full = false;
        if !self.out.is_empty() {
            self.out.push_str(if blank { "\n\n" } else { "\n" });
            self.out.extend(std::iter::repeat_n(self.one_indent, self.depth));
        }
    }

    /// Returns the gap that is left for what follows them.
    fn comments_before(&mut self, next: u32, mut gap: Gap) -> Gap {
        while let Some(comment) = self.comments.get(self.comments_done).filter(|it| it.span.start < next) {
            if comment.own_line || self.is_line_full {
                self.new_line(self.is_blank(gap, comment.span.start));
                gap = Gap::AsWritten;
            } else {
                self.out.push(' ');
            }
            self.out.push_str(&(self.respell)(comment));
            self.comments_done += 1;
            self.is_line_full = true;
        }
        gap
    }

    fn is_blank(&self, gap: Gap, next: u32) -> bool {
        gap == Gap::Blank || gap == Gap::AsWritten && self.breaks_before(next) > 1
    }

    /// The line endings in the blank space just before `offset`.
    fn breaks_before(&self, offset: u32) -> usize {
        let before = &self.source.text().as_bytes()[..offset as usize];
        before.iter().rev().take_while(|it| it.is_ascii_whitespace()).filter(|&&blank| blank == b'\n').count()
    }
}

/// A dialect's printer.
pub trait Print<'a>: Sized {
    fn page(&self) -> &Page<'a>;

    fn page_mut(&mut self) -> &mut Page<'a>;

    fn source(&self) -> &'a str {
        self.page().source.text()
    }

    fn text(&mut self, text: &str) {
        self.page_mut().text(text);
    }

    /// Writes the source as it is.
    fn copy(&mut self, span: Span) {
        self.text(&self.source()[span.range()]);
    }

    /// Starts a line for what is at `next` in the source.
    fn line(&mut self, next: u32, gap: Gap) {
        let page = self.page_mut();
        let gap = page.comments_before(next, gap);
        page.new_line(page.is_blank(gap, next));
        page.line_starts.push(next);
    }

    /// Ends an indented part with the comments inside it, and starts a line for the closer or keyword at `next`.
    fn outdent_to(&mut self, next: u32) {
        self.outdent_over(Gap::None, next);
    }

    /// The same, with this gap after the comments.
    fn outdent_over(&mut self, gap: Gap, next: u32) {
        self.indented(|printer| _ = printer.page_mut().comments_before(next, Gap::AsWritten));
        self.line(next, gap);
    }

    fn indented(&mut self, inside: impl FnOnce(&mut Self)) {
        self.indented_if(true, inside);
    }

    fn indented_if(&mut self, indents: bool, inside: impl FnOnce(&mut Self)) {
        self.page_mut().depth += usize::from(indents);
        with_stack(|| inside(self));
        self.page_mut().depth -= usize::from(indents);
    }

    /// Writes something that starts at `start` on an indented line of its own, or else after a space.
    fn below_if(&mut self, below: bool, start: u32, inside: impl FnOnce(&mut Self)) {
        self.indented_if(below, |printer| {
            printer.space_or_line(below, start);
            inside(printer);
        });
    }

    fn space_or_line(&mut self, broken: bool, next: u32) {
        if broken { self.line(next, Gap::None) } else { self.text(" ") }
    }

    /// Writes what has no line break in the source. If that would take several lines, it is copied instead.
    fn on_one_line(&mut self, span: Span, inside: impl FnOnce(&mut Self)) {
        let (length, lines) = (self.page().out.len(), self.page().line_starts.len());
        let comments_done = self.page().comments_done;
        inside(self);
        let page = self.page_mut();
        if page.line_starts.len() > lines {
            page.out.truncate(length);
            page.line_starts.truncate(lines);
            page.comments_done = comments_done;
            self.copy(span);
        }
    }

    fn separated<T>(&mut self, items: &[T], separator: &str, mut item: impl FnMut(&mut Self, &T)) {
        for (index, next) in items.iter().enumerate() {
            self.text(if index > 0 { separator } else { "" });
            item(self, next);
        }
    }

    /// Items between brackets. If they are spread, each has a line and a comma, and the closer is at `end`.
    fn enclosed<T>(
        &mut self,
        (opener, closer): Brackets,
        spread_to: Option<u32>,
        items: &[T],
        start_of: impl Fn(&T) -> u32,
        mut item: impl FnMut(&mut Self, &T),
    ) {
        let Some(end) = spread_to else {
            let is_bare = items.is_empty() && opener.trim_end().len() == 1;
            self.text(if items.is_empty() { opener.trim_end() } else { opener });
            self.separated(items, ", ", item);
            return self.text(if is_bare { closer.trim_start() } else { closer });
        };
        self.text(opener.trim_end());
        self.indented(|printer| {
            for (index, next) in items.iter().enumerate() {
                printer.line(start_of(next), if index == 0 { Gap::None } else { Gap::AsWritten });
                item(printer, next);
                printer.text(",");
            }
        });
        self.outdent_to(end);
        self.text(closer.trim_start());
    }

    fn is_multiline(&self, span: Span) -> bool {
        self.breaks_between(span.start, span.end)
    }

    fn breaks_between(&self, from: u32, to: u32) -> bool {
        self.page().source.line(from) != self.page().source.line(to)
    }

    fn starts_line(&self, offset: u32) -> bool {
        self.page().breaks_before(offset) > 0
    }

    fn has_comment_between(&self, from: u32, to: u32) -> bool {
        !self.page().comments_between(from, to).is_empty()
    }

    /// The first character from `offset` on that is neither blank nor in a comment.
    fn next_token(&self, offset: u32) -> u32 {
        let mut rest = self.source()[offset as usize..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, after)| after).trim_start();
        }
        (self.source().len() - rest.len()) as u32
    }
}

/// The first operand of a chain, and each operator with the operand after it, in source order. `split` gives the parts
/// of a binary operation.
pub fn flatten<'a, Node, Operator>(
    chain: &'a Node,
    split: impl Fn(&'a Node) -> Option<(&'a Node, Operator, &'a Node)>,
) -> (&'a Node, Vec<(Operator, &'a Node)>) {
    let mut waiting = Vec::new();
    let leftmost = |mut node: &'a Node, waiting: &mut Vec<(Operator, &'a Node)>| {
        while let Some((left, operator, right)) = split(node) {
            waiting.push((operator, right));
            node = left;
        }
        node
    };
    let first = leftmost(chain, &mut waiting);
    let mut links = Vec::new();
    while let Some((operator, right)) = waiting.pop() {
        links.push((operator, leftmost(right, &mut waiting)));
    }
    (first, links)
}
