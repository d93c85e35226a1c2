//! Patterns.

use crate::printer::Printer;
use roc_classic_syntax::ast::{CallStyle, FieldPattern, FieldPatternKind, Loc, Pattern, Rest};
use roc_classic_syntax::with_stack;
use roc_report::Span;
use roc_syntax::print::{CURLY, Print, ROUND, SQUARE};

type Node<'a> = Loc<Pattern<'a>>;

enum ListItem<'a> {
    Element(&'a Node<'a>),
    Rest(&'a Rest<'a>),
}

impl Printer<'_> {
    pub(crate) fn pattern(&mut self, pattern: &Node) {
        with_stack(|| self.pattern_of_kind(pattern));
    }

    fn pattern_of_kind(&mut self, pattern: &Node) {
        let span = pattern.span;
        match pattern.value {
            Pattern::Var(_) | Pattern::Ignore(_) | Pattern::Qualified(_) => self.copy(span),
            Pattern::Number(_) | Pattern::Char(_) | Pattern::Malformed => self.copy(span),
            Pattern::Str(_) => self.string(span, &[]),
            Pattern::Tag { name, args, style } | Pattern::Opaque { name, args, style } => {
                self.copy(name.span);
                if style == CallStyle::Parens {
                    return self.patterns(span, args);
                }
                for arg in args {
                    self.text(" ");
                    self.pattern(arg);
                }
            }
            Pattern::Tuple(items) => self.patterns(span, items),
            Pattern::Record(fields) => self.field_patterns(span, fields),
            Pattern::List { before, rest, after } => {
                let before = before.iter().map(ListItem::Element).chain(rest.map(ListItem::Rest));
                self.list_pattern(span, &before.chain(after.iter().map(ListItem::Element)).collect::<Vec<_>>());
            }
            Pattern::As(inner, name) => {
                self.pattern(inner);
                self.text(" as ");
                self.text(name.value);
            }
            Pattern::Parens(inner) => {
                self.text("(");
                self.pattern(inner);
                self.text(")");
            }
        }
    }

    fn patterns(&mut self, span: Span, items: &[Node]) {
        self.collection(ROUND, span, items, |item| item.span.start, Self::pattern);
    }

    fn list_pattern(&mut self, span: Span, items: &[ListItem]) {
        let start = |item: &ListItem| match item {
            ListItem::Element(element) => element.span.start,
            ListItem::Rest(rest) => rest.span.start,
        };
        self.collection(SQUARE, span, items, start, |printer, item| match item {
            ListItem::Element(element) => printer.pattern(element),
            ListItem::Rest(Rest { name: Some(name), .. }) => printer.text(&format!(".. as {}", name.value)),
            ListItem::Rest(Rest { name: None, .. }) => printer.text(".."),
        });
    }

    pub(crate) fn field_patterns(&mut self, span: Span, fields: &[FieldPattern]) {
        let field = |printer: &mut Self, field: &FieldPattern| {
            printer.text(field.name.value);
            match field.kind {
                FieldPatternKind::Bind => {}
                FieldPatternKind::Match(pattern) => {
                    printer.text(": ");
                    printer.pattern(pattern);
                }
                FieldPatternKind::Default(default) => {
                    printer.text(" ??");
                    printer.body(default);
                }
            }
        };
        self.collection(CURLY, span, fields, |field| field.name.span.start, field);
    }
}
