//! Forms that stand for something longer: `?`, `??`, accessor functions and record builders.

use roc_classic_syntax::ast::{self, Selector};
use roc_lower::Build;
use roc_report::{Loc, Span};

use crate::{Lowerer, expr};
use roc_can::{CallOrigin, Expr, ExprId, Field, Name, ReturnOrigin, WhenOrigin};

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
        self.ok_or_else(result, (error_pattern, on_error), WhenOrigin::Try, span)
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

    /// `{ mapper <- a: x, _b: y }`. A field whose name starts with `_` is left out of the record.
    pub(crate) fn record_builder(&mut self, mapper: &Loc<ast::Expr>, fields: &[ast::Field], span: Span) -> ExprId {
        let field = |field: &ast::Field| Field {
            name: Name::new(field.name.value),
            name_span: field.name.span,
            value: self.field_value(field),
        };
        let fields = fields.iter().map(field).collect();
        let record = |this: &mut Self, mut fields: Vec<Field>| {
            fields.retain(|field| !field.name.starts_with('_'));
            Expr::Record(this.last_of_each_name(fields))
        };
        self.build_record(fields, |this| this.expr(mapper), record, span)
    }
}
