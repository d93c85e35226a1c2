//! Forms that stand for something longer: `?`, `??`, accessor functions and record builders.

use roc_classic_syntax::ast::{self, Selector};
use roc_report::{Loc, Span};

use crate::block::define;
use crate::{Lowerer, expr};
use roc_can::{Branch, CallOrigin, Expr, ExprId, Field, Name, Pattern, PatternId, ReturnOrigin, Stmt, WhenOrigin};

impl Lowerer<'_> {
    /// `result?` is `when result is Ok(value) -> value; Err(error) -> return Err(error)`, and with `result ? handler`
    /// the error goes through the handler first.
    pub(crate) fn try_(&mut self, result: ExprId, handler: Option<&Loc<ast::Expr>>, span: Span) -> ExprId {
        let (error_pattern, mut error) = self.temporary("#error", self.span_of(result));
        if let Some(handler) = handler {
            error = self.apply(handler, vec![error], CallOrigin::ErrorHandler, handler.span);
        }
        let failure = self.add_expr(Expr::Tag { name: Name::new("Err"), payload: vec![error] }, span);
        let on_error = self.return_(failure, ReturnOrigin::Try, span);
        self.when_result(result, error_pattern, on_error, WhenOrigin::Try, span)
    }

    /// `result ?? default` is `when result is Ok(value) -> value; Err(_) -> default`.
    pub(crate) fn with_default(&mut self, result: ExprId, default: ExprId, span: Span) -> ExprId {
        let error = self.add_pattern(Pattern::Wildcard, span);
        self.when_result(result, error, default, WhenOrigin::Default, span)
    }

    fn when_result(
        &mut self,
        subject: ExprId,
        error: PatternId,
        on_error: ExprId,
        origin: WhenOrigin,
        span: Span,
    ) -> ExprId {
        let subject_span = self.span_of(subject);
        let (value, on_ok) = self.temporary("#value", subject_span);
        let branches = [("Ok", value, on_ok), ("Err", error, on_error)].map(|(tag, payload, body)| {
            let pattern = self.add_pattern(Pattern::Tag { name: Name::new(tag), payload: vec![payload] }, subject_span);
            Branch { patterns: vec![pattern], guard: None, body }
        });
        self.add_expr(Expr::When { subject, branches: branches.into(), origin }, span)
    }

    /// `.field` is `|record| record.field`.
    pub(crate) fn accessor_function(&mut self, selector: Selector, span: Span) -> Expr {
        let (param, subject) = self.temporary("#record", span);
        Expr::Lambda { params: vec![param], body: self.add_expr(expr::access(subject, selector), span) }
    }

    /// `&field` is `|record, value| { record & field: value }`.
    pub(crate) fn updater_function(&mut self, field: &str, span: Span) -> Expr {
        let (record_param, record) = self.temporary("#record", span);
        let (value_param, value) = self.temporary("#value", span);
        let fields = vec![Field { name: Name::new(field), name_span: span, value }];
        let body = self.add_expr(Expr::Update { record, fields }, span);
        Expr::Lambda { params: vec![record_param, value_param], body }
    }

    /// `@Name` is `|payload| @Name(payload)`.
    pub(crate) fn wrapper_function(&mut self, name: ast::Name) -> Expr {
        let Some(opaque) = self.own_opaque(name) else { return Expr::Error };
        let (param, payload) = self.temporary("#payload", name.span);
        Expr::Lambda { params: vec![param], body: self.add_expr(Expr::Wrap { opaque, payload }, name.span) }
    }

    /// `{ m <- a: x, b: y, c: z }` is `m(x, m(y, z, |p, q| (p, q)), |a, (b, c)| { a, b, c })`. The inner calls are
    /// statements of a block, so the tree's depth does not grow with the number of fields.
    pub(crate) fn record_builder(&mut self, mapper: &Loc<ast::Expr>, fields: &[ast::Field], span: Span) -> ExprId {
        let mut statements = Vec::new();
        let mut operands = Vec::new();
        for field in fields {
            let value = self.field_value(field);
            operands.push(self.name_step(value, &mut statements));
        }
        let outer_mapper = self.expr(mapper);
        let is_known = !matches!(self.module.exprs[outer_mapper].kind, Expr::Error);
        let ([first, middle @ .., last], true) = (operands.as_slice(), is_known) else {
            return self.add_expr(Expr::Error, span);
        };
        let mut rest = *last;
        for &operand in middle.iter().rev() {
            let ((left_param, left), (right_param, right)) =
                (self.temporary("#left", span), self.temporary("#right", span));
            let body = self.add_expr(Expr::Tuple(vec![left, right]), span);
            let pair = self.add_expr(Expr::Lambda { params: vec![left_param, right_param], body }, span);
            let callee = self.expr(mapper);
            let step = Expr::Call { callee, args: vec![operand, rest, pair], origin: CallOrigin::RecordBuilder };
            let step = self.add_expr(step, span);
            rest = self.name_step(step, &mut statements);
        }
        let args = vec![*first, rest, self.builder_finish(fields, span)];
        let result = self.add_expr(Expr::Call { callee: outer_mapper, args, origin: CallOrigin::RecordBuilder }, span);
        self.add_expr(Expr::Block { statements, result }, span)
    }

    /// Adds a statement that names the value, and gives the expression that reads it.
    pub(crate) fn name_step(&mut self, value: ExprId, statements: &mut Vec<Stmt>) -> ExprId {
        let span = self.span_of(value);
        let local = self.add_local("#step", span);
        statements.push(define(local, value));
        self.add_expr(Expr::Local(local), span)
    }

    /// `|a, (b, c)| { a, b, c }`
    fn builder_finish(&mut self, fields: &[ast::Field], span: Span) -> ExprId {
        let mut params = Vec::new();
        let mut kept = Vec::new();
        for field in fields {
            let (param, value) = self.temporary("#field", field.name.span);
            params.push(param);
            if !field.name.value.starts_with('_') {
                kept.push(Field { name: Name::new(field.name.value), name_span: field.name.span, value });
            }
        }
        while params.len() > 2 {
            let pair = params.split_off(params.len() - 2);
            params.push(self.add_pattern(Pattern::Tuple(pair), span));
        }
        let record = Expr::Record(self.last_of_each_name(kept));
        let body = self.add_expr(record, span);
        self.add_expr(Expr::Lambda { params, body }, span)
    }
}
