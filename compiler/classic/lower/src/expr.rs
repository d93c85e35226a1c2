//! Expressions, apart from calls (`call`), blocks (`block`) and what desugars to something bigger (`sugar`).

use roc_classic_syntax::ast::{self, Selector, StrPart};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};

use crate::{Generalized, Lowerer, literal, repeats, with_stack, without_repeats};
use roc_can::{Branch, Expr, ExprId, Field, IfOrigin, Name, ReturnOrigin, WhenOrigin};

/// Whether, and why, a definition with this body may have type variables.
pub(crate) fn generalization(mut body: &ast::Expr) -> Option<Generalized> {
    use ast::Expr::*;
    loop {
        match body.without_parens() {
            Lambda { .. } | Accessor(_) | Updater(_) | Opaque(_) | Malformed => return Some(Generalized::Function),
            Number(_) => return Some(Generalized::Number),
            Call { callee: Loc { value: Opaque(_), .. }, args: [payload], .. } => body = &payload.value,
            _ => return None,
        }
    }
}

impl Lowerer<'_> {
    pub(crate) fn expr(&mut self, expr: &Loc<ast::Expr>) -> ExprId {
        with_stack(|| self.expr_on_this_stack(expr))
    }

    pub(crate) fn exprs(&mut self, exprs: &[Loc<ast::Expr>]) -> Vec<ExprId> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr_on_this_stack(&mut self, expr: &Loc<ast::Expr>) -> ExprId {
        let span = expr.span;
        let kind = match expr.value {
            ast::Expr::Number(number) => self.number(number, span).map_or(Expr::Error, Expr::Number),
            ast::Expr::Char(character) => Expr::Number(literal::character(character)),
            ast::Expr::Str(text) => self.string(text.parts, span),
            ast::Expr::Var(name) => return self.variable(name, span),
            ast::Expr::Tag(name) if self.is_broken_name(name) => Expr::Error,
            ast::Expr::Tag(name) => Expr::Tag { name: Name::new(name), payload: Vec::new() },
            ast::Expr::Opaque(name) => self.wrapper_function(Loc::new(span, name)),
            ast::Expr::Accessor(selector) => self.accessor_function(selector, span),
            ast::Expr::Updater(field) => self.updater_function(field, span),
            ast::Expr::Access(subject, selector) => access(self.expr(subject), selector.value),
            ast::Expr::List(elements) => Expr::List(self.exprs(elements)),
            ast::Expr::Tuple(elements) => Expr::Tuple(self.exprs(elements)),
            ast::Expr::Record(fields) => Expr::Record(self.fields(fields)),
            ast::Expr::RecordUpdate { record, fields } => {
                Expr::Update { record: self.expr(record), fields: self.fields(fields) }
            }
            ast::Expr::RecordBuilder { mapper, fields } => return self.record_builder(mapper, fields, span),
            ast::Expr::Lambda { params, body } => self.lambda(params, body),
            ast::Expr::Call { callee, args, style } => return self.call(callee, None, args, style, span),
            ast::Expr::Keyword(_) => return self.call(expr, None, &[], ast::CallStyle::Spaces, span),
            ast::Expr::Try(result) => {
                let result = self.expr(result);
                return self.try_(result, None, span);
            }
            ast::Expr::Unary(operator, operand) => self.unary(operator, operand),
            ast::Expr::Binary(binary) => {
                let left = self.expr(&binary.left);
                return self.binary(left, binary, span);
            }
            ast::Expr::If { branches, otherwise } => Expr::If {
                branches: branches.iter().map(|it| (self.expr(&it.condition), self.expr(&it.body))).collect(),
                otherwise: self.expr(otherwise),
                origin: IfOrigin::Source,
            },
            ast::Expr::When { subject, branches } => Expr::When {
                subject: self.expr(subject),
                branches: branches.iter().map(|branch| self.branch(branch)).collect(),
                origin: WhenOrigin::Source,
            },
            ast::Expr::Block { stmts, result } => {
                let (statements, result) = self.block(stmts, result.span, |this| this.expr(result));
                Expr::Block { statements, result }
            }
            ast::Expr::Return(value) => {
                let value = self.expr(value);
                return self.return_(value, ReturnOrigin::Source, span);
            }
            ast::Expr::Parens(inner) => return self.expr(inner),
            ast::Expr::Malformed => Expr::Error,
        };
        self.add_expr(kind, span)
    }

    fn string(&mut self, parts: &[StrPart], span: Span) -> Expr {
        let lower = |part: &StrPart| match *part {
            StrPart::Text(text) => self.add_expr(Expr::Str(text.into()), span),
            StrPart::Interpolation(expr) => self.expr(expr),
        };
        match *parts {
            [] => Expr::Str("".into()),
            [StrPart::Text(text)] => Expr::Str(text.into()),
            _ => Expr::Interpolation(parts.iter().map(lower).collect()),
        }
    }

    pub(crate) fn field_value(&mut self, field: &ast::Field) -> ExprId {
        match field.value {
            Some(value) => self.expr(value),
            None => self.variable(ast::Qualified { module: None, name: field.name.value }, field.name.span),
        }
    }

    pub(crate) fn fields(&mut self, fields: &[ast::Field]) -> Vec<Field> {
        let lower = |field: &ast::Field| Field {
            name: Name::new(field.name.value),
            name_span: field.name.span,
            value: self.field_value(field),
        };
        let lowered = fields.iter().map(lower).collect();
        self.last_of_each_name(lowered)
    }

    pub(crate) fn last_of_each_name(&mut self, fields: Vec<Field>) -> Vec<Field> {
        let repeated = repeats(fields.iter().map(|field| Loc::new(field.name_span, field.name.as_str())));
        for &(earlier, later) in &repeated {
            let Field { name, name_span, .. } = fields[earlier];
            let problem = Diagnostic::warning(format!("This record has the field `{name}` twice"), later)
                .label("this value is used")
                .also(name_span, "this one is ignored");
            self.report(problem);
        }
        without_repeats(fields, &repeated)
    }

    fn lambda(&mut self, params: &[Loc<ast::Pattern>], body: &Loc<ast::Expr>) -> Expr {
        let last = if let ast::Expr::Block { result, .. } = body.value { result } else { body };
        if let ast::Expr::Return(_) = last.value {
            let problem = Diagnostic::warning("This `return` is not needed", last.span)
                .note("A function's last expression is its result.")
                .hint("Remove the word `return`.");
            self.report(problem);
        }
        let was_inside = std::mem::replace(&mut self.inside_function, true);
        let lambda = self.scoped(|this| Expr::Lambda {
            params: params.iter().map(|param| this.parameter(param)).collect(),
            body: this.expr(body),
        });
        self.inside_function = was_inside;
        lambda
    }

    fn branch(&mut self, branch: &ast::WhenBranch) -> Branch {
        self.scoped(|this| Branch {
            patterns: this.alternatives(branch.patterns),
            guard: branch.guard.map(|guard| this.expr(guard)),
            body: this.expr(&branch.body),
        })
    }

    /// Outside a function there is nowhere to return to, so getting there is a crash.
    pub(crate) fn return_(&mut self, value: ExprId, origin: ReturnOrigin, span: Span) -> ExprId {
        if self.inside_function {
            return self.add_expr(Expr::Return { value, origin }, span);
        }
        let (title, hint, message) = match origin {
            ReturnOrigin::Source => {
                ("This `return` is outside any function", "Use `if` and `else` to choose the value.", "`return`")
            }
            ReturnOrigin::Try => {
                ("This `?` is outside any function", "Handle the error with `when` or `??`.", "an `Err` reached a `?`")
            }
        };
        let note = "There is no function to return from, so the program crashes if it gets that far.";
        self.report(Diagnostic::warning(title, span).note(note).hint(hint));
        let kept = self.add_local("#returned", span);
        let statements = vec![roc_lower::define(kept, value)];
        let result = self.crash_with(&format!("{message} outside any function"), span);
        self.add_expr(Expr::Block { statements, result }, span)
    }
}

pub(crate) fn access(subject: ExprId, selector: Selector) -> Expr {
    match selector {
        Selector::Field(field) => Expr::Access { record: subject, field: Name::new(field) },
        Selector::Index(index) => Expr::TupleAccess { tuple: subject, index },
    }
}
