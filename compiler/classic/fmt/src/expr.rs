//! Expressions, but for `if` and `when`.

use crate::printer::Printer;
use roc_classic_syntax::ast::{CallStyle, Expr, Field, Loc, Pattern, UnaryOp};
use roc_classic_syntax::{conventional_spelling, with_stack};
use roc_registry::Meaning;
use roc_report::Span;
use roc_syntax::print::{Brackets, CURLY, Gap, Print, ROUND, SQUARE, flatten};

pub(crate) type Node<'a> = Loc<Expr<'a>>;

impl Printer<'_> {
    pub(crate) fn expr(&mut self, expr: &Node) {
        with_stack(|| self.expr_of_kind(expr));
    }

    fn expr_of_kind(&mut self, expr: &Node) {
        let span = expr.span;
        match expr.value {
            Expr::Number(_) | Expr::Char(_) | Expr::Var(_) | Expr::Tag(_) | Expr::Opaque(_) => self.copy(span),
            Expr::Accessor(_) | Expr::Updater(_) | Expr::Keyword(_) | Expr::Malformed => self.copy(span),
            Expr::Str(literal) => self.string(span, literal.parts),
            Expr::Access(target, selector) => {
                self.expr(target);
                self.text(".");
                self.copy(selector.span);
            }
            Expr::List(items) => self.exprs(SQUARE, span, items),
            Expr::Tuple(items) => self.exprs(ROUND, span, items),
            Expr::Record(fields) => self.fields(CURLY.0, span, fields),
            Expr::RecordUpdate { record, fields } => self.fields_after(record, "&", span, fields),
            Expr::RecordBuilder { mapper, fields } => self.fields_after(mapper, "<-", span, fields),
            Expr::Lambda { params, body } => self.lambda(params, body),
            Expr::Call { callee, args, style: CallStyle::Spaces } => self.spaced_call(callee, args),
            Expr::Call { callee, args, style: CallStyle::Parens } => {
                self.expr(callee);
                self.exprs(ROUND, Span { start: callee.span.end, ..span }, args);
            }
            Expr::Try(operand) => {
                self.expr(operand);
                self.text("?");
            }
            Expr::Unary(operator, operand) => {
                self.text(if operator.value == UnaryOp::Negate { "-" } else { "!" });
                self.expr(operand);
            }
            Expr::Binary(_) => self.operators(expr),
            Expr::If { branches, otherwise } => self.if_expr(span, branches, otherwise),
            Expr::When { subject, branches } => self.when_expr(subject, branches),
            Expr::Block { stmts, result } => {
                self.stmts(stmts);
                self.line(result.span.start, Gap::AsWritten);
                self.expr(result);
            }
            Expr::Return(value) => {
                self.text("return");
                self.body(value);
            }
            Expr::Parens(inner) => self.parenthesised(span, inner),
        }
    }

    fn exprs(&mut self, brackets: Brackets, span: Span, items: &[Node]) {
        self.collection(brackets, span, items, |item| item.span.start, Self::expr);
    }

    pub(crate) fn fields(&mut self, opener: &str, span: Span, fields: &[Field]) {
        let field = |printer: &mut Self, field: &Field| {
            printer.text(field.name.value);
            if let Some(value) = field.value {
                printer.text(":");
                printer.body(value);
            }
        };
        self.collection((opener, CURLY.1), span, fields, |field| field.name.span.start, field);
    }

    fn fields_after(&mut self, head: &Node, symbol: &str, span: Span, fields: &[Field]) {
        self.fields(&format!("{{ {} {symbol} ", &self.source()[head.span.range()]), span, fields);
    }

    /// What follows `=`, `:`, a lambda's parameters or a keyword.
    pub(crate) fn body(&mut self, body: &Node) {
        self.body_below_if(self.starts_line(body.span.start) || !self.can_hang(body), body);
    }

    pub(crate) fn body_below_if(&mut self, below: bool, body: &Node) {
        if below {
            self.indented(|printer| {
                printer.line(body.span.start, Gap::AsWritten);
                printer.expr(body);
            });
        } else {
            self.text(" ");
            self.expr(body);
        }
    }

    /// Whether it can start at the end of a line that began with something else.
    pub(crate) fn can_hang(&self, expr: &Node) -> bool {
        match expr.value {
            Expr::Block { .. } | Expr::Return(_) => false,
            Expr::When { .. } => self.in_interpolation,
            Expr::Binary(_) | Expr::If { .. } | Expr::Str(_) => !self.is_multiline(expr.span),
            _ => true,
        }
    }

    fn lambda(&mut self, params: &[Loc<Pattern>], body: &Node) {
        self.text("|");
        self.separated(params, ", ", Self::pattern);
        self.text("|");
        let is_call = matches!(body.value, Expr::Call { .. }) && self.is_multiline(body.span);
        if is_call { self.body_below_if(true, body) } else { self.body(body) }
    }

    fn spaced_call(&mut self, callee: &Node, args: &[Node]) {
        let is_block_string = |arg: &Node| matches!(arg.value, Expr::Str(_)) && self.is_multiline(arg.span);
        let spread = args.iter().any(|arg| self.starts_line(arg.span.start) || is_block_string(arg));
        self.expr(callee);
        for arg in args {
            match self.follows_two_tries(arg.span) && !spread {
                true => self.expr(arg),
                false => self.below_if(spread, arg.span.start, |printer| printer.expr(arg)),
            }
        }
    }

    /// In `r??-1` they unwrap twice, but with a space after them they would be an operator.
    fn follows_two_tries(&self, next: Span) -> bool {
        self.source()[..next.start as usize].ends_with("??")
    }

    fn parenthesised(&mut self, span: Span, inner: &Node) {
        self.text("(");
        let is_open_ended = matches!(inner.value, Expr::Lambda { .. } | Expr::Call { style: CallStyle::Spaces, .. });
        if self.is_multiline(span) && (self.starts_line(inner.span.start) || is_open_ended || !self.can_hang(inner)) {
            self.below_if(true, inner.span.start, |printer| printer.expr(inner));
            self.outdent_to(span.end);
        } else {
            self.expr(inner);
        }
        self.text(")");
    }

    /// A break stays where it was, with the operator leading its line. If a pipeline has one, each `|>` gets one.
    fn operators(&mut self, chain: &Node) {
        let (first, links) = flatten(chain, |node| match node.value {
            Expr::Binary(binary) => Some((&binary.left, binary.operator, &binary.right)),
            _ => None,
        });
        let mut left = first;
        self.expr(first);
        for (operator, operand) in links {
            let is_pipe = operator.value.meaning == Meaning::Pipe;
            // The last line of such a call is indented, and an operand's further lines would have to be indented more.
            let follows_spread_call = matches!(left.value, Expr::Call { style: CallStyle::Spaces, .. })
                && self.is_multiline(left.span)
                && self.is_multiline(operand.span);
            if self.breaks_between(left.span.end, operand.span.start)
                || is_pipe && self.is_multiline(chain.span)
                || follows_spread_call
            {
                self.line(operator.span.start, Gap::None);
                self.text(conventional_spelling(operator.value));
            } else if self.follows_two_tries(operator.span) {
                self.copy(operator.span);
            } else {
                self.text(" ");
                self.text(conventional_spelling(operator.value));
            }
            let stands_alone = self.starts_line(operator.span.start) && self.starts_line(operand.span.start);
            self.space_or_line(stands_alone || !self.can_hang(operand), operand.span.start);
            self.expr(operand);
            left = operand;
        }
    }
}
