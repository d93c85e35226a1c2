//! Patterns.

use crate::printer::{Item, Printer};
use roc_syntax::limits::with_stack;
use roc_syntax::print::{CURLY, Print, ROUND, SQUARE};
use roc_v01_syntax::ast::{FieldPattern, Loc, Pattern, RecordPattern};

type Node<'a> = Loc<Pattern<'a>>;

impl Item for Node<'_> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.pattern(self);
    }

    fn is_collection(&self) -> bool {
        matches!(self.value, Pattern::List(_) | Pattern::Tuple(_) | Pattern::Record(_))
    }
}

impl Item for FieldPattern<'_> {
    fn start(&self) -> u32 {
        self.name.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.name.value);
        if let Some(pattern) = self.pattern {
            printer.text(": ");
            printer.pattern(pattern);
        }
    }
}

impl Printer<'_> {
    pub(crate) fn pattern(&mut self, pattern: &Node) {
        with_stack(|| self.pattern_of_kind(pattern));
    }

    fn pattern_of_kind(&mut self, pattern: &Node) {
        let span = pattern.span;
        match pattern.value {
            Pattern::Wildcard | Pattern::Name(_) | Pattern::Number(..) | Pattern::Char(..) => self.copy(span),
            Pattern::Var(name) => {
                self.text("var ");
                self.text(name.value);
            }
            Pattern::Str(literal) => self.string(span, literal),
            Pattern::Tag(path, payload) => self.applied(path, payload),
            Pattern::Nominal(path, backing) => {
                self.path(path);
                self.text(".");
                self.arguments(backing);
            }
            Pattern::NominalRecord(path, record) => {
                self.path(path);
                self.text(".");
                self.record_pattern(record);
            }
            Pattern::Tuple(elements) => self.list(ROUND, elements),
            Pattern::Record(record) => self.record_pattern(record),
            Pattern::List(elements) => self.list(SQUARE, elements),
            Pattern::Rest(name) => {
                self.text("..");
                self.renamed(name);
            }
            Pattern::As(inner, name) => {
                self.pattern(inner);
                self.renamed(Some(*name));
            }
            Pattern::Parens(inner) => self.grouped(span, inner),
        }
    }

    fn record_pattern(&mut self, record: &RecordPattern) {
        self.list_between(CURLY, None, &record.fields, record.rest.as_ref().map(|rest| rest as _));
    }
}
