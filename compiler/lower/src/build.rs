//! Adding nodes to a module, and the forms that stand for something longer.

use roc_can::{
    Branch, CallOrigin, Def, DefBody, DefId, DefOrigin, Expr, ExprId, Field, Local, LocalDef, LocalId, Module, Name,
    Node, Pattern, PatternId, Stmt, Type, TypeId, WhenOrigin,
};
use roc_report::{Loc, Span};

/// A statement that names a value at one type.
pub fn define(local: LocalId, body: ExprId) -> Stmt {
    Stmt::Define(LocalDef { local, annotation: None, body, generalized: false, in_place: false })
}

fn part_name(index: usize) -> Name {
    Name::new(&format!("part{index}"))
}

/// A lowering, as the maker of a module.
pub trait Build: Sized {
    fn so_far(&self) -> &Module;

    fn built(&mut self) -> &mut Module;

    fn add_expr(&mut self, kind: Expr, span: Span) -> ExprId {
        self.built().exprs.push(Node { kind, span })
    }

    fn add_pattern(&mut self, kind: Pattern, span: Span) -> PatternId {
        self.built().patterns.push(Node { kind, span })
    }

    fn add_type(&mut self, kind: Type, span: Span) -> TypeId {
        self.built().types.push(Node { kind, span })
    }

    /// A local that is in no scope yet.
    fn add_local(&mut self, name: &str, span: Span) -> LocalId {
        self.built().locals.push(Local { name: Name::new(name), span, mutable: false })
    }

    /// Its body is a placeholder until it is defined.
    fn add_def(&mut self, name: Name, span: Span, origin: DefOrigin) -> DefId {
        let (annotation, body, doc) = (None, DefBody::Missing, None);
        let (generalized, exposed, in_place) = (false, false, false);
        self.built().defs.push(Def { name, span, annotation, body, generalized, origin, exposed, in_place, doc })
    }

    fn add_generated_def(&mut self, name: &str, span: Span) -> DefId {
        self.add_def(Name::new(name), span, DefOrigin::Generated)
    }

    fn span_of(&self, expr: ExprId) -> Span {
        self.so_far().exprs[expr].span
    }

    /// A pattern that binds a fresh local, and an expression that reads it.
    fn temporary(&mut self, name: &str, span: Span) -> (PatternId, ExprId) {
        let local = self.add_local(name, span);
        (self.add_pattern(Pattern::Bind(local), span), self.add_expr(Expr::Local(local), span))
    }

    /// Adds a statement that names the value, and gives the expression that reads it.
    fn name_step(&mut self, value: ExprId, statements: &mut Vec<Stmt>) -> ExprId {
        let span = self.span_of(value);
        let local = self.add_local("#step", span);
        statements.push(define(local, value));
        self.add_expr(Expr::Local(local), span)
    }

    fn crash_with(&mut self, message: &str, span: Span) -> ExprId {
        let message = self.add_expr(Expr::Str(message.into()), span);
        self.add_expr(Expr::Crash(message), span)
    }

    /// A match of `Ok` and `Err`. Each of the two is the pattern for the payload, and the result.
    fn when_ok(
        &mut self,
        subject: ExprId,
        [ok, error]: [(PatternId, ExprId); 2],
        origin: WhenOrigin,
        span: Span,
    ) -> ExprId {
        let subject_span = self.span_of(subject);
        let branches = [("Ok", ok), ("Err", error)].map(|(tag, (payload, body))| {
            let pattern = self.add_pattern(Pattern::Tag { name: Name::new(tag), payload: vec![payload] }, subject_span);
            Branch { patterns: vec![pattern], guard: None, body }
        });
        self.add_expr(Expr::When { subject, branches: branches.into(), origin }, span)
    }

    /// The payload of an `Ok`, or else the result that goes with `error`.
    fn ok_or_else(&mut self, subject: ExprId, error: (PatternId, ExprId), origin: WhenOrigin, span: Span) -> ExprId {
        let subject_span = self.span_of(subject);
        let ok = self.temporary("#value", subject_span);
        self.when_ok(subject, [ok, error], origin, span)
    }

    /// `result ?? default`
    fn with_default(&mut self, result: ExprId, default: ExprId, span: Span) -> ExprId {
        let error = self.add_pattern(Pattern::Wildcard, span);
        self.ok_or_else(result, (error, default), WhenOrigin::Default, span)
    }

    /// A record builder with the fields `x, y, z` and the mapper `m` is `m(x, m(y, z, |p, q| (p, q)), |a, (b, c)| record)`.
    /// The inner calls are statements of a block, so the tree's depth does not grow with the number of fields.
    /// `record` is given `a, b, c`.
    fn build_record(
        &mut self,
        fields: Vec<Field>,
        mapper: impl Fn(&mut Self) -> ExprId,
        record: impl FnOnce(&mut Self, Vec<Field>) -> Expr,
        span: Span,
    ) -> ExprId {
        let mut statements = Vec::new();
        let operands: Vec<ExprId> = fields.iter().map(|field| self.name_step(field.value, &mut statements)).collect();
        let outer_mapper = mapper(self);
        let is_known = !matches!(self.built().exprs[outer_mapper].kind, Expr::Error);
        let ([first, middle @ .., last], true) = (operands.as_slice(), is_known) else {
            return self.add_expr(Expr::Error, span);
        };
        let mut rest = *last;
        for &operand in middle.iter().rev() {
            let ((left_param, left), (right_param, right)) =
                (self.temporary("#left", span), self.temporary("#right", span));
            let body = self.add_expr(Expr::Tuple(vec![left, right]), span);
            let pair = self.add_expr(Expr::Lambda { params: vec![left_param, right_param], body }, span);
            let callee = mapper(self);
            let step = Expr::Call { callee, args: vec![operand, rest, pair], origin: CallOrigin::RecordBuilder };
            let step = self.add_expr(step, span);
            rest = self.name_step(step, &mut statements);
        }

        let as_parameter = |field: Field| {
            let (param, value) = self.temporary("#field", field.name_span);
            (param, Field { value, ..field })
        };
        let (mut params, fields): (Vec<_>, Vec<_>) = fields.into_iter().map(as_parameter).unzip();
        while params.len() > 2 {
            let pair = params.split_off(params.len() - 2);
            params.push(self.add_pattern(Pattern::Tuple(pair), span));
        }
        let record = record(self, fields);
        let body = self.add_expr(record, span);
        let args = vec![*first, rest, self.add_expr(Expr::Lambda { params, body }, span)];
        let result = self.add_expr(Expr::Call { callee: outer_mapper, args, origin: CallOrigin::RecordBuilder }, span);
        self.add_expr(Expr::Block { statements, result }, span)
    }

    /// At the top level, `{ a, b } = body` is `#parts = ({ a, b } = body; { a, b })`, `a = #parts.a` and `b = #parts.b`.
    /// This is the body of `#parts`.
    fn parts(&mut self, destructure: Stmt, locals: &[LocalId], span: Span) -> ExprId {
        let field = |(index, &local)| Field {
            name: part_name(index),
            name_span: span,
            value: self.add_expr(Expr::Local(local), span),
        };
        let record = Expr::Record(locals.iter().enumerate().map(field).collect());
        let result = self.add_expr(record, span);
        self.add_expr(Expr::Block { statements: vec![destructure], result }, span)
    }

    /// What [`Build::parts`] holds for the local at `index`.
    fn part(&mut self, parts: Loc<ExprId>, index: usize) -> ExprId {
        self.add_expr(Expr::Access { record: parts.value, field: part_name(index) }, parts.span)
    }

    /// Moves the two operands of an `expect`'s comparison into locals, so that a failure can show them.
    fn name_operands(&mut self, comparison: ExprId, statements: &mut Vec<Stmt>) -> Option<(LocalId, LocalId)> {
        let Expr::Call { callee, ref args, origin } = self.built().exprs[comparison].kind else { return None };
        let operands = <[ExprId; 2]>::try_from(args.as_slice()).ok()?;
        let mut args = Vec::new();
        let [left, right] = operands.map(|operand| {
            let span = self.span_of(operand);
            let local = self.add_local("#operand", span);
            statements.push(define(local, operand));
            args.push(self.add_expr(Expr::Local(local), span));
            local
        });
        self.built().exprs[comparison].kind = Expr::Call { callee, args, origin };
        Some((left, right))
    }
}
