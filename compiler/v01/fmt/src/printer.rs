//! What Roc 0.1 adds to the shared printer: its rule for lists of things.

use roc_report::{SourceFile, Span};
use roc_syntax::print::{Brackets, Page, Print, ROUND};
use roc_v01_syntax::ast::{Bracketed, Comment, Loc, Name, Path, Rest};

pub(crate) struct Printer<'a> {
    pub(crate) page: Page<'a>,
    /// Where in the source an earlier printing broke a line, in order.
    breaks: Vec<u32>,
}

impl<'a> Print<'a> for Printer<'a> {
    fn page(&self) -> &Page<'a> {
        &self.page
    }

    fn page_mut(&mut self) -> &mut Page<'a> {
        &mut self.page
    }
}

/// What stands in a list of things.
pub(crate) trait Item {
    /// Where it starts in the source.
    fn start(&self) -> u32;

    fn print(&self, printer: &mut Printer);

    /// Whether it is a list, a record or a tuple, whose brackets can stand against those of a call.
    fn is_collection(&self) -> bool {
        false
    }
}

impl Item for Name<'_> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.value);
    }
}

impl Item for Rest<'_> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text("..");
        printer.text(self.value.map_or("", |name| name.value));
    }
}

impl<'a> Printer<'a> {
    pub(crate) fn new(source: &'a SourceFile, comments: &'a [Comment<'a>], breaks: Vec<u32>) -> Printer<'a> {
        Printer { page: Page::new(source, comments, "\t", crate::spell_comment), breaks }
    }

    /// Whether a line is broken inside it, after its first character.
    pub(crate) fn spans_lines(&self, span: Span) -> bool {
        self.breaks.get(self.breaks.partition_point(|&at| at <= span.start)).is_some_and(|&at| at < span.end)
    }

    pub(crate) fn list<T: Item>(&mut self, brackets: Brackets, list: &Bracketed<T>) {
        self.list_between(brackets, None, list, None);
    }

    /// With one more item before or after the others, as `..rest` is.
    pub(crate) fn list_between<T: Item>(
        &mut self,
        brackets: Brackets,
        first: Option<&dyn Item>,
        list: &Bracketed<T>,
        last: Option<&dyn Item>,
    ) {
        let Bracketed { span, trailing_comma, items } = *list;
        let items: Vec<&dyn Item> = first.into_iter().chain(items.iter().map(|it| it as _)).chain(last).collect();
        let spread = trailing_comma || self.has_comment_between(span.start, span.end) || self.spans_lines(span);
        self.enclosed(
            brackets,
            spread.then_some(span.end - 1),
            &items,
            |it| it.start(),
            |printer, it| it.print(printer),
        );
    }

    pub(crate) fn arguments<T>(&mut self, list: &Bracketed<Loc<T>>)
    where
        Loc<T>: Item,
    {
        match list.items {
            [only]
                if only.is_collection()
                    && !list.trailing_comma
                    && !self.has_comment_between(list.span.start, only.span.start)
                    && !self.has_comment_between(only.span.end, list.span.end) =>
            {
                self.text("(");
                only.print(self);
                self.text(")");
            }
            _ => self.list(ROUND, list),
        }
    }

    /// A tag or a type, and what it is applied to.
    pub(crate) fn applied<T>(&mut self, path: Path, arguments: Option<&Bracketed<Loc<T>>>)
    where
        Loc<T>: Item,
    {
        self.path(path);
        if let Some(arguments) = arguments {
            self.arguments(arguments);
        }
    }

    pub(crate) fn path(&mut self, path: Path) {
        self.separated(path.0, ".", |printer, part| printer.text(part.value));
    }

    /// `.name`
    pub(crate) fn dotted(&mut self, name: &Name) {
        self.text(".");
        self.text(name.value);
    }

    pub(crate) fn renamed(&mut self, alias: Option<Name>) {
        if let Some(alias) = alias {
            self.text(" as ");
            self.text(alias.value);
        }
    }

    /// Parentheses that only group. They have lines of their own if the author gave the first one that.
    pub(crate) fn grouped<T>(&mut self, span: Span, inner: &Loc<T>)
    where
        Loc<T>: Item,
    {
        self.text("(");
        if self.starts_line(inner.span.start) || self.has_comment_between(inner.span.end, span.end) {
            self.below_if(true, inner.span.start, |printer| inner.print(printer));
            self.outdent_to(span.end - 1);
        } else {
            inner.print(self);
        }
        self.text(")");
    }

    /// Writes what starts at `start` after a space, or on an indented line if that is where the author put it.
    pub(crate) fn placed(&mut self, start: u32, inside: impl FnOnce(&mut Self)) {
        self.below_if(self.starts_line(start), start, inside);
    }
}
