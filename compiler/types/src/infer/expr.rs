//! Expressions and statements.
//!
//! An expected type is a hint first and a requirement second: a form takes from it what it can for its parts, builds
//! its own type from theirs, and that is then required to be the expected one.

use roc_can::builtin_types::LIST;
use roc_can::{Branch, Expect, Expr, ExprId, Field, IfOrigin, Name, Number, NumberValue, Pattern, PatternId, Stmt};
use roc_can::{ReturnOrigin, WhenOrigin};
use roc_report::Span;

use super::exhaustive::Match;
use super::{Checker, Context, Expected};
use crate::store::{Content, Label, Sort, Unknown, Var, Vars, deeper};
use crate::{Kind, NumberSet, RowKind, explain};

impl<'a> Checker<'a> {
    pub(super) fn infer(&mut self, id: ExprId) -> Var {
        self.expr(id, None)
    }

    pub(super) fn check(&mut self, id: ExprId, expected: Expected) {
        self.expr(id, Some(expected));
    }

    pub(super) fn expr(&mut self, id: ExprId, expected: Option<Expected>) -> Var {
        let ty = deeper(|| self.form(id, expected));
        self.exprs[id] = ty;
        if let Some(expected) = expected {
            self.require(ty, expected, self.world.span(id));
        }
        ty
    }

    fn form(&mut self, id: ExprId, expected: Option<Expected>) -> Var {
        let node = &self.world.module.exprs[id];
        let common = self.store.common;
        match &node.kind {
            Expr::Number(number) => self.number(*number, expected.map(|it| it.ty), node.span),
            Expr::Bool(_) => common.bool,
            Expr::Str(_) => common.str,
            Expr::Bytes(_) => self.store.list(common.number(roc_can::NumberType::U8)),
            Expr::Interpolation(parts) => {
                parts.iter().for_each(|&part| self.check(part, Expected::new(common.str, Context::Interpolation)));
                common.str
            }
            Expr::Local(_) | Expr::Global(_) => {
                let ty = self.use_name(id, None);
                self.loosen_purity(ty)
            }
            Expr::List(elements) => self.list(id, elements, expected),
            Expr::Tuple(elements) => self.tuple(elements, expected),
            Expr::Record(fields) => self.record(fields, expected),
            Expr::Update { record, fields } => self.update(*record, fields),
            Expr::Access { record, field } => self.access(*record, Label::Name(*field), node.span),
            Expr::TupleAccess { tuple, index } => self.access(*tuple, Label::Index(*index), node.span),
            Expr::Tag { name, payload } => self.tag(*name, payload, expected),
            Expr::Wrap { opaque, payload } => {
                let (ty, inner) = self.instantiate_opaque(*opaque, node.span);
                self.check(*payload, Expected::new(inner, Context::Payload(*opaque)));
                ty
            }
            Expr::Lambda { params, body } => self.lambda(id, params, *body, expected),
            Expr::Call { callee, args, .. } => self.call(id, *callee, args, expected),
            Expr::If { branches, otherwise, origin } => self.conditional(id, branches, *otherwise, *origin, expected),
            Expr::When { subject, branches, origin } => self.when(id, *subject, branches, *origin, expected),
            Expr::Block { statements, result } => {
                statements.iter().for_each(|statement| self.statement(statement));
                let ty = self.expr(*result, expected);
                expected.map_or(ty, |expected| expected.ty)
            }
            Expr::Return { value, origin } => {
                self.early_return(*value, *origin == ReturnOrigin::Try);
                self.anything(expected)
            }
            Expr::Crash(message) => {
                self.check(*message, Expected::new(common.str, Context::CrashMessage));
                self.frame.acts();
                self.anything(expected)
            }
            Expr::Error => {
                self.frame.acts();
                self.errors += 1;
                common.error
            }
        }
    }

    fn anything(&mut self, expected: Option<Expected>) -> Var {
        expected.map_or_else(|| self.store.fresh(), |expected| expected.ty)
    }

    /// Whether nothing at all is known of the type, so that expecting it says nothing.
    pub(super) fn is_blank(&mut self, ty: Var) -> bool {
        matches!(self.store.head(ty), Content::Unknown(Unknown { sort: Sort::Type(Kind::Any), name: None, .. }))
    }

    /// What to expect of each of several expressions that must agree. With nothing expected, the first one decides.
    pub(super) fn joint(&mut self, expected: Option<Expected>, among_themselves: Context) -> Expected {
        match expected {
            Some(expected) if !self.is_blank(expected.ty) || self.must_have_abilities(expected.ty) => expected,
            _ => Expected::new(self.anything(expected), among_themselves),
        }
    }

    pub(super) fn must_have_abilities(&mut self, ty: Var) -> bool {
        matches!(self.store.head(ty), Content::Unknown(unknown) if self.store.has_abilities(unknown))
    }

    /// The type of a literal, in an expression or a pattern.
    pub(super) fn number(&mut self, number: Number, hint: Option<Var>, span: Span) -> Var {
        if let Some(suffix) = number.suffix {
            return self.store.common.number(suffix);
        }
        let (class, fitting) = match number.value {
            NumberValue::Whole { negative, magnitude, integer_only } => {
                let class = if integer_only { NumberSet::INTEGERS } else { NumberSet::ALL };
                (class, NumberSet::matching(|ty| class.contains(ty) && ty.holds(negative, magnitude)))
            }
            NumberValue::Fraction { .. } => (NumberSet::FRACTIONS, NumberSet::FRACTIONS),
        };
        if let Some((hint, known)) = hint.and_then(|hint| Some((hint, self.store.as_number(hint)?)))
            && class.contains(known)
        {
            if !fitting.contains(known) {
                self.report(explain::out_of_range(known, span));
            }
            return hint;
        }
        if class == NumberSet::ALL {
            let range = self.store.fresh_of(Kind::Range(fitting));
            self.store.named(roc_can::builtin_types::NUM, &[range])
        } else {
            let precision = self.store.fresh_of(Kind::Precision(fitting));
            self.store.number_of_precision(class == NumberSet::INTEGERS, precision)
        }
    }

    fn list(&mut self, id: ExprId, elements: &[ExprId], expected: Option<Expected>) -> Var {
        let hint = expected.and_then(|expected| Some(expected.part(self.store.argument_of(expected.ty, LIST)?)));
        let element = self.joint(hint, Context::Element(id));
        elements.iter().for_each(|&item| self.check(item, element));
        hint.and(expected).map_or_else(|| self.store.list(element.ty), |expected| expected.ty)
    }

    /// Checks one element of a tuple or field of a record, against the expected type's if that has it.
    fn member(&mut self, id: ExprId, kind: RowKind, label: Label, expected: Option<Expected>) -> Var {
        let hint = expected.and_then(|expected| {
            let parts = self.store.as_row(expected.ty, kind)?.get(label)?;
            Some(expected.part(self.store.at(parts, 0)))
        });
        let ty = self.expr(id, hint);
        hint.map_or(ty, |hint| hint.ty)
    }

    fn tuple(&mut self, elements: &[ExprId], expected: Option<Expected>) -> Var {
        let types =
            (0..).zip(elements).map(|(index, &it)| self.member(it, RowKind::Tuple, Label::Index(index), expected));
        let types: Vars = types.collect();
        let entries = self.store.tuple_entries(&types);
        self.store.row(RowKind::Tuple, entries, None)
    }

    fn record(&mut self, fields: &[Field], expected: Option<Expected>) -> Var {
        let entries = fields.iter().map(|field| {
            let label = Label::Name(field.name);
            let ty = self.member(field.value, RowKind::Record, label, expected);
            self.store.entry(label, &[ty, self.store.common.present])
        });
        let entries = entries.collect();
        self.store.row(RowKind::Record, entries, None)
    }

    fn update(&mut self, record: ExprId, fields: &[Field]) -> Var {
        let ty = self.infer(record);
        let mut usable = ty;
        for field in fields {
            let old = self.demand_member(usable, Label::Name(field.name), field.name_span);
            if old.is_none() && self.store.as_row(ty, RowKind::Record).is_none() {
                usable = self.store.common.error;
            }
            let old = old.unwrap_or(self.store.common.error);
            self.check(field.value, Expected::new(old, Context::UpdatedField(field.name)));
        }
        usable
    }

    fn access(&mut self, whole: ExprId, label: Label, span: Span) -> Var {
        let ty = self.infer(whole);
        self.demand_member(ty, label, span).unwrap_or(self.store.common.error)
    }

    /// The type of a field or an element that must be there. `None` after reporting that it is not.
    pub(super) fn demand_member(&mut self, ty: Var, label: Label, span: Span) -> Option<Var> {
        let parts = match label {
            Label::Name(_) => self.store.demand_entry(ty, RowKind::Record, label, 2),
            Label::Index(_) => self.store.demand_entry(ty, RowKind::Tuple, label, 1),
        };
        let present = self.store.common.present;
        match parts.as_deref() {
            Some(&[_, presence]) if self.store.unify(presence, present).is_err() => {
                let absent = matches!(self.store.head(presence), Content::Presence(false));
                self.explain(|this| explain::missing_member(this, ty, label, !absent, span));
            }
            Some(&[member, ..]) => match self.discharge(span, false) {
                Ok(()) => return Some(member),
                Err(lack) => self.explain(|this| explain::lack(this, &lack, None, span)),
            },
            _ => self.explain(|this| explain::missing_member(this, ty, label, false, span)),
        }
        None
    }

    fn tag(&mut self, name: Name, payload: &[ExprId], expected: Option<Expected>) -> Var {
        let label = Label::Name(name);
        if let Some(expected) = expected
            && (matches!(self.store.head(expected.ty), Content::Row(_)) || !payload.is_empty())
            && !self.is_blank(expected.ty)
            && let Some(parts) = self.store.demand_entry(expected.ty, RowKind::Union, label, payload.len())
        {
            for (&item, part) in payload.iter().zip(parts) {
                self.check(item, expected.part(part));
            }
            return expected.ty;
        }
        if payload.is_empty() {
            return self.store.bare_tag(name);
        }
        let parts: Vars = payload.iter().map(|&item| self.infer(item)).collect();
        let entry = self.store.entry(label, &parts);
        self.store.open_row(RowKind::Union, vec![entry])
    }

    fn conditional(
        &mut self,
        id: ExprId,
        branches: &[(ExprId, ExprId)],
        otherwise: ExprId,
        origin: IfOrigin,
        expected: Option<Expected>,
    ) -> Var {
        let condition = Expected::new(self.store.common.bool, Context::Condition(id));
        let result = if origin == IfOrigin::Source { self.joint(expected, Context::Branch(id)) } else { condition };
        for &(test, then) in branches {
            self.check(test, condition);
            self.check(then, result);
        }
        self.check(otherwise, result);
        result.ty
    }

    fn when(
        &mut self,
        id: ExprId,
        subject: ExprId,
        branches: &[Branch],
        origin: WhenOrigin,
        expected: Option<Expected>,
    ) -> Var {
        let mut ty = self.infer(subject);
        if origin != WhenOrigin::Source {
            ty = self.demand_result(ty, subject, origin);
        }
        let errors = self.errors;
        let unguarded = branches.iter().filter(|branch| branch.guard.is_none());
        for &pattern in branches.iter().flat_map(|branch| &branch.patterns) {
            // Patterns that miss the whole type all miss it for one reason.
            let unrelated = self.errors > errors && self.store.as_row(ty, RowKind::Union).is_none();
            self.pattern(pattern, if unrelated { self.store.common.error } else { ty });
        }
        if origin == WhenOrigin::Source && self.errors == errors && !self.store.is_error(ty) {
            self.close_unions(unguarded.flat_map(|branch| branch.patterns.iter().copied()).collect());
            self.matches.push(Match::When(id));
        }
        // The value of `e?` is to be judged where the whole is, not at the variable that stands for it inside.
        let result = self.joint(expected.filter(|_| origin == WhenOrigin::Source), Context::Branch(id));
        for branch in branches {
            if let Some(guard) = branch.guard {
                self.check(guard, Expected::new(self.store.common.bool, Context::Guard));
            }
            self.check(branch.body, result);
        }
        result.ty
    }

    /// The operand of `?` or `??`, as exactly `Ok` and `Err`.
    fn demand_result(&mut self, ty: Var, operand: ExprId, origin: WhenOrigin) -> Var {
        let entries = ["Ok", "Err"].map(|tag| {
            let payload = self.store.fresh();
            self.store.entry(Label::Name(Name::new(tag)), &[payload])
        });
        let result = self.store.row(RowKind::Union, entries.to_vec(), None);
        if self.store.is_error(ty) {
            return ty;
        }
        if self.store.unify(ty, result).is_err() {
            self.explain(|this| explain::not_a_result(this, ty, origin, operand));
            return self.store.common.error;
        }
        result
    }

    fn early_return(&mut self, value: ExprId, from_try: bool) {
        self.frame.acts();
        let result = self.frame.result;
        let (true, Some(result), Expr::Tag { name, payload }) =
            (from_try, result, &self.world.module.exprs[value].kind)
        else {
            self.expr(value, result);
            return;
        };
        let annotation = if let Context::Annotation { span, .. } = result.context { Some(span) } else { None };
        let parts = self.store.demand_entry(result.ty, RowKind::Union, Label::Name(*name), payload.len());
        if parts.is_none() && self.blamed.insert(self.culprit(result.context).unwrap_or(self.world.span(value))) {
            self.explain(|this| explain::try_outside_result(this, result, this.world.span(value)));
        }
        self.exprs[value] = result.ty;
        for (position, &error) in payload.iter().enumerate() {
            let wanted = parts.as_ref().map_or(self.store.common.error, |parts| parts[position]);
            self.check(error, Expected::new(wanted, Context::Forwarded { annotation }));
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Define(def) => self.local_definitions(std::slice::from_ref(def), false),
            Stmt::Recursive(defs) => self.local_definitions(defs, true),
            Stmt::Destructure { pattern, annotation, value } => {
                self.destructure(*pattern, annotation.as_deref(), *value)
            }
            Stmt::Effect(value) => {
                let (before, span) = ((self.frame.activity, self.errors), self.world.span(*value));
                let ty = self.infer(*value);
                if self.store.unify(ty, self.store.common.unit).is_err() && self.errors == before.1 {
                    self.explain(|this| explain::ignored_result(this, ty, span));
                } else if before == (self.frame.activity, self.errors) {
                    self.report(explain::useless_statement(span));
                }
            }
            Stmt::Dbg { shown, .. } => {
                self.check(*shown, Expected::new(self.store.common.str, Context::Interpolation));
                self.frame.acts();
            }
            Stmt::Expect(expect) => self.expectation(expect),
        }
    }

    fn destructure(&mut self, pattern: PatternId, annotation: Option<&roc_can::Annotation>, value: ExprId) {
        let before = (self.frame.activity, self.errors);
        let expected = annotation.map(|annotation| {
            let context = Context::Annotation { name: None, span: self.world.module.types[annotation.ty].span };
            Expected::new(self.monomorphic_signature(annotation, None).ty, context)
        });
        let inferred = self.expr(value, expected);
        self.irrefutable(pattern, expected.map_or(inferred, |expected| expected.ty));
        let node = &self.world.module.patterns[pattern];
        if matches!(node.kind, Pattern::Wildcard) && before == (self.frame.activity, self.errors) {
            self.report(explain::useless_statement(node.span.to(self.world.span(value))));
        }
    }

    pub(super) fn expectation(&mut self, expect: &'a Expect) {
        expect.statements.iter().for_each(|statement| self.statement(statement));
        self.check(expect.condition, Expected::new(self.store.common.bool, Context::Expectation));
        self.frame.acts();
    }
}
