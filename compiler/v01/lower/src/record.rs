//! Records, their builders, and reading fields.

use roc_can::builtin_types::v01::TRY;
use roc_can::{Expr, ExprId, Field, Name, Pattern, WhenOrigin};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, FieldValue, Selector};

use crate::Lowerer;
use crate::expr::Written;

impl<'a> Lowerer<'a> {
    pub(crate) fn record(&mut self, written: &'a ast::Record<'a>) -> ExprId {
        let base = written.base.map(|base| self.expr(base));
        let kind = match (base, self.fields(written.fields.items)) {
            (Some(record), fields) if fields.is_empty() => return record,
            (Some(record), fields) => Expr::Update { record, fields },
            (None, fields) => Expr::Record(fields),
        };
        self.add_expr(kind, written.fields.span)
    }

    fn fields(&mut self, written: &'a [ast::Field<'a>]) -> Vec<Field> {
        let field = |field: &'a ast::Field<'a>| Field {
            name: Name::new(field.name.value),
            name_span: field.name.span,
            value: match field.value {
                FieldValue::Punned => self.variable(field.name),
                FieldValue::Given(value) => self.expr(value),
                FieldValue::Unset(span) => self.add_expr(Expr::Missing, span),
            },
        };
        let fields = written.iter().map(field).collect();
        self.distinct("field", written.iter().map(|field| field.name), fields)
    }

    /// `{ a: x, b: y }.T`, whose mapper is `T.map2`.
    pub(crate) fn record_builder(&mut self, written: &'a ast::Record<'a>, path: ast::Path, span: Span) -> ExprId {
        let is_unset = |field: &ast::Field| matches!(field.value, FieldValue::Unset(_));
        if written.base.is_some() || written.fields.items.len() < 2 || written.fields.items.iter().any(is_unset) {
            self.record(written);
            let problem = Diagnostic::error("A record builder needs two or more fields with values, and no `..`", span)
                .note(format!("It combines its fields with `{path}.map2`."));
            return self.fail(problem.hint(format!("To make a value of the type, write `{path}.{{ ... }}`.")));
        }
        let fields = self.fields(written.fields.items);
        let mapper = |this: &mut Self| this.item(path, Loc::new(path.last().span, "map2"));
        self.build_record(fields, mapper, |_, fields| Expr::Record(fields), span)
    }

    /// A run of accesses. With an optional one in it, the whole run gives one `Try`: `r.?a.b` is
    /// `match r.?a { Ok(a) => Ok(a.b), Err(_) => Err(MissingField) }`.
    pub(crate) fn accesses(&mut self, written: Written<'a>) -> ExprId {
        let (mut base, mut run) = (written, Vec::new());
        while let ast::Expr::Access(inner, selector) = base.value {
            if let Selector::Index(index) = selector.value {
                if run.is_empty() {
                    let tuple = self.expr(inner);
                    return self.add_expr(Expr::TupleAccess { tuple, index }, written.span);
                }
                break;
            }
            run.push((selector.value, base.span));
            base = inner;
        }
        let (mut value, mut is_try, mut waiting) = (self.expr(base), false, Vec::new());
        for (selector, span) in run.into_iter().rev() {
            if is_try {
                let (present, contents) = self.temporary("#present", span);
                waiting.push((std::mem::replace(&mut value, contents), present));
            }
            is_try = matches!(selector, Selector::Optional(_));
            let kind = match selector {
                Selector::Field(name) => Expr::Access { record: value, field: Name::new(name) },
                Selector::Optional(name) => Expr::OptionalAccess { record: value, field: Name::new(name) },
                Selector::Index(index) => Expr::TupleAccess { tuple: value, index },
            };
            value = self.add_expr(kind, span);
        }
        let span = written.span;
        if !waiting.is_empty() && !is_try {
            value = self.try_tag("Ok", value, span);
        }
        for (subject, present) in waiting.into_iter().rev() {
            let missing = self.add_expr(Expr::Tag { name: Name::new("MissingField"), payload: Vec::new() }, span);
            let absent = (self.add_pattern(Pattern::Wildcard, span), self.try_tag("Err", missing, span));
            value = self.when_ok(subject, [(present, value), absent], WhenOrigin::Default, span);
        }
        value
    }

    fn try_tag(&mut self, name: &str, payload: ExprId, span: Span) -> ExprId {
        let payload = self.add_expr(Expr::Tag { name: Name::new(name), payload: vec![payload] }, span);
        self.add_expr(Expr::Wrap { opaque: TRY, payload }, span)
    }
}
