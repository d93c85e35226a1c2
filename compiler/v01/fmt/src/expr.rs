//! Expressions, but for chains and those that branch or loop.

use crate::printer::{Item, Printer};
use roc_syntax::limits::with_stack;
use roc_syntax::print::{CURLY, Print, ROUND, SQUARE};
use roc_v01_syntax::ast::{Expr, Field, FieldValue, Loc, Record, UnaryOp};

pub(crate) type Node<'a> = Loc<Expr<'a>>;

impl Item for Node<'_> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.expr(self);
    }

    fn is_collection(&self) -> bool {
        matches!(self.value, Expr::List(_) | Expr::Tuple(_) | Expr::Record(_))
    }
}

impl Item for Field<'_> {
    fn start(&self) -> u32 {
        self.name.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.name.value);
        match self.value {
            FieldValue::Punned => {}
            FieldValue::Given(value) => printer.after(":", value),
            FieldValue::Unset(_) => printer.text(": _"),
        }
    }
}

/// The `..e` that a record update starts with, and where its dots are.
struct Base<'a>(u32, &'a Node<'a>);

impl Item for Base<'_> {
    fn start(&self) -> u32 {
        self.0
    }

    fn print(&self, printer: &mut Printer) {
        // Five dots would be read as `...` and then `..`.
        printer.text(if printer.source_from(self.1).starts_with('.') { ".. " } else { ".." });
        printer.expr(self.1);
    }
}

impl<'a> Printer<'a> {
    pub(crate) fn expr(&mut self, expr: &Node) {
        with_stack(|| self.expr_of_kind(expr));
    }

    fn expr_of_kind(&mut self, expr: &Node) {
        let span = expr.span;
        match expr.value {
            Expr::Number(..) | Expr::Char(..) | Expr::Var(_) => self.copy(span),
            Expr::Break | Expr::Unwritten | Expr::Malformed => self.copy(span),
            Expr::Str(literal, suffix) => {
                self.string(span, literal);
                suffix.into_iter().for_each(|suffix| self.dotted(suffix));
            }
            Expr::Item(path, name) => self.item(path, name),
            Expr::Tag(path, payload) => self.applied(path, payload),
            Expr::Nominal(path, backing) => {
                self.path(path);
                self.text(".");
                self.arguments(backing);
            }
            Expr::NominalRecord(path, record) => {
                self.path(path);
                self.text(".");
                self.record(record);
            }
            Expr::List(elements) => self.list(SQUARE, elements),
            Expr::Tuple(elements) => self.list(ROUND, elements),
            Expr::Record(record) => self.record(record),
            Expr::Builder(record, path) => {
                self.record(record);
                self.text(".");
                self.path(path);
            }
            Expr::Access(..) | Expr::Call(..) | Expr::MethodCall(..) | Expr::Pipe(_) | Expr::Try(_) => {
                self.postfix_chain(expr);
            }
            Expr::Unary(operator, operand) => {
                self.copy(operator.span);
                // Against a digit, a minus would become the number's sign.
                let is_before_digit = self.source_from(operand).starts_with(|first: char| first.is_ascii_digit());
                self.text(if operator.value == UnaryOp::Negate && is_before_digit { " " } else { "" });
                self.expr(operand);
            }
            Expr::Binary(_) => self.operators(expr),
            Expr::Lambda(params, body) => {
                self.list(("|", "|"), params);
                self.after("", body);
            }
            Expr::If(branches, otherwise) => self.if_expr(span, branches, otherwise),
            Expr::Match(subject, branches) => self.match_expr(span, subject, branches),
            Expr::For(each) => self.for_loop(each),
            Expr::While(condition, body) => {
                self.after("while", condition);
                self.keyword_body(body);
            }
            Expr::Block(stmts) => self.block(span, stmts),
            Expr::Return(value) => self.after("return", value),
            Expr::Crash(message) => self.called_or_after("crash", expr, message),
            Expr::Dbg(value) => self.called_or_after("dbg", expr, value),
            Expr::Parens(inner) => self.grouped(span, inner),
        }
    }

    fn source_from(&self, expr: &Node) -> &'a str {
        &self.source()[expr.span.range()]
    }

    fn record(&mut self, record: &Record) {
        let base = record.base.map(|base| Base(self.next_token(record.fields.span.start + 1), base));
        self.list_between(CURLY, base.as_ref().map(|base| base as _), &record.fields, None);
    }

    /// Writes a symbol or a keyword, and the expression that follows it.
    pub(crate) fn after(&mut self, before: &str, body: &Node) {
        self.text(before);
        self.below_if(self.goes_below(body), body.span.start, |printer| printer.expr(body));
    }

    pub(crate) fn goes_below(&self, body: &Node) -> bool {
        self.is_string_of_lines(body) || self.starts_line(body.span.start)
    }

    pub(crate) fn is_string_of_lines(&self, expr: &Node) -> bool {
        matches!(expr.value, Expr::Str(text, _) if text.is_multiline && self.is_multiline(expr.span))
    }

    /// `dbg(x)` stays as it is, like a call.
    fn called_or_after(&mut self, keyword: &str, whole: &Node, operand: &Node) {
        if self.source_from(whole)[keyword.len()..].starts_with('(') {
            self.text(keyword);
            self.expr(operand);
        } else {
            self.after(keyword, operand);
        }
    }
}
