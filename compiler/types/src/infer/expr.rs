//! Expressions.
//!
//! An expected type is a hint first and a requirement second: a form takes from it what it can for its parts, builds
//! its own type from theirs, and that is then required to be the expected one.

use roc_can::builtin_types::LIST;
use roc_can::{Branch, DeclRef, Expr, ExprId, IfOrigin, Name, ReturnOrigin, WhenOrigin};

use super::exhaustive::Match;
use super::{Checker, Context, Expected};
use crate::store::{Content, Label, Sort, Unknown, Var, Vars, deeper};
use crate::{Kind, RowKind, explain};

impl Checker<'_> {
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
            self.require_or_widen(ty, expected, self.world.span(id));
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
            Expr::Numeral(numeral) => self.numeral(numeral, expected.map(|it| it.ty), node.span),
            Expr::Quote(_) => self.quote(expected.map(|it| it.ty), node.span),
            Expr::Template { holes, .. } => self.template_literal(holes, expected.map(|it| it.ty), node.span),
            Expr::Typed { value, ty } => {
                let ty = self.written_type(*ty);
                self.check(*value, Expected::new(ty, Context::Suffix));
                ty
            }
            Expr::Method { name, on } => {
                let receiver = self.written_type(on.expect("a method with no type of its own is called"));
                let ty = self.method(id, receiver, *name, None);
                self.loosen_purity(ty)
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
            Expr::OptionalAccess { record, field } => self.optional_access(*record, *field, node.span),
            Expr::Missing => self.anything(expected),
            Expr::TupleAccess { tuple, index } => self.access(*tuple, Label::Index(*index), node.span),
            Expr::Tag { name, payload } => self.tag(*name, payload, expected),
            Expr::Wrap { opaque, payload } => self.wrap(id, *opaque, *payload, expected),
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
            Expr::Loop(body) => {
                self.check(*body, Expected::new(common.unit, Context::Statement));
                common.unit
            }
            Expr::For { pattern, iterator, body, effectful } => {
                self.for_loop(*pattern, *iterator, *body, *effectful);
                common.unit
            }
            Expr::Break => self.anything(expected),
            Expr::Crash(message) => {
                self.check(*message, Expected::new(common.str, Context::CrashMessage));
                self.frame.acts();
                self.anything(expected)
            }
            Expr::Error => {
                self.holes.extend(expected.map(|expected| (id, expected.ty)));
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
            Some(expected @ Expected { context: Context::Forwarded { .. }, widens: true, .. }) => expected,
            _ => Expected::new(self.anything(expected), among_themselves),
        }
    }

    pub(super) fn must_have_abilities(&mut self, ty: Var) -> bool {
        matches!(self.store.head(ty), Content::Unknown(unknown) if self.store.has_abilities(unknown))
    }

    fn list(&mut self, id: ExprId, elements: &[ExprId], expected: Option<Expected>) -> Var {
        let hint = expected.and_then(|expected| Some(expected.part(self.store.argument_of(expected.ty, LIST)?)));
        let element = self.joint(hint, Context::Element(id));
        elements.iter().for_each(|&item| self.check(item, element));
        hint.and(expected).map_or_else(|| self.store.list(element.ty), |expected| expected.ty)
    }

    fn wrap(&mut self, id: ExprId, decl: DeclRef, payload: ExprId, expected: Option<Expected>) -> Var {
        let span = self.world.span(id);
        let has_lifting = self.template(decl).lifting != crate::Lifting::Nowhere;
        let (ty, inner) = match expected.map(|expected| (expected.ty, self.store.head(expected.ty))) {
            Some((ty, Content::Named { decl: wanted, args })) if wanted == decl && has_lifting => {
                (ty, self.instantiate_template(decl, &self.store.vars(args), span))
            }
            _ => self.instantiate_opaque(decl, span),
        };
        // Only the nominal type itself knows its defaults.
        let is_record = matches!(self.world.module.exprs[payload].kind, Expr::Record(_) | Expr::Update { .. });
        let wanted = if is_record && self.store.backing(ty).is_some() { ty } else { inner };
        self.check(payload, Expected::new(wanted, Context::Payload(decl)));
        ty
    }

    fn tag(&mut self, name: Name, payload: &[ExprId], expected: Option<Expected>) -> Var {
        let label = Label::Name(name);
        if let Some(expected) = expected
            && (matches!(self.store.head(expected.ty), Content::Row(_) | Content::Named { .. }) || !payload.is_empty())
            && !self.is_blank(expected.ty)
            && let Some(parts) = self.store.demand_entry(expected.ty, RowKind::Union, label, payload.len())
        {
            for (&item, part) in payload.iter().zip(parts) {
                self.check(item, Expected { widens: expected.widens, ..expected.part(part) });
            }
            return expected.ty;
        }
        if payload.is_empty() && self.store.rules.tags_are_functions {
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
        let result = match origin {
            IfOrigin::Source => self.joint(expected, Context::Branch(id)),
            IfOrigin::And | IfOrigin::Or => condition,
            IfOrigin::NoElse => Expected::new(self.store.common.unit, Context::Branch(id)),
            IfOrigin::While => Expected::new(self.store.common.unit, Context::Statement),
        };
        for &(test, then) in branches {
            self.check(test, condition);
            self.check(then, result);
        }
        self.check(otherwise, result);
        let lacks_else = origin == IfOrigin::NoElse && self.blamed.contains(&self.world.span(id));
        if lacks_else { self.store.common.error } else { result.ty }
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
        let expected = expected.filter(|it| match origin {
            WhenOrigin::Default => it.widens && self.store.as_structural_row(it.ty, RowKind::Union).is_some(),
            other => other == WhenOrigin::Source,
        });
        let result = self.joint(expected, Context::Branch(id));
        self.frame.tries_a_name = matches!(self.world.module.exprs[subject].kind, Expr::Local(_));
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
        let result = self.any_result();
        if self.store.is_error(ty) {
            return ty;
        }
        if self.store.unify(ty, result).is_err() {
            self.explain(|this| explain::not_a_result(this, ty, origin, operand));
            return self.store.common.error;
        }
        result
    }

    /// Exactly `Ok` and `Err`, with any payloads.
    fn any_result(&mut self) -> Var {
        let payloads = self.store.fresh_many(2);
        if let Some(nominal) = self.store.rules.try_type {
            return self.nominal(nominal, &payloads);
        }
        let tags = ["Ok", "Err"].into_iter().zip(payloads);
        let entries = tags.map(|(tag, payload)| self.store.entry(Label::Name(Name::new(tag)), &[payload])).collect();
        self.store.row(RowKind::Union, entries, None)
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
        if self.store.rules.try_type.is_some() {
            let nominal = self.any_result();
            drop(self.store.unify(nominal, result.ty));
        }
        let parts = self.store.demand_entry(result.ty, RowKind::Union, Label::Name(*name), payload.len());
        if parts.is_none() && self.blamed.insert(self.culprit(result.context).unwrap_or(self.world.span(value))) {
            self.explain(|this| explain::try_outside_result(this, result, this.world.span(value)));
        }
        self.exprs[value] = result.ty;
        for (position, &error) in payload.iter().enumerate() {
            let wanted = parts.as_ref().map_or(self.store.common.error, |parts| parts[position]);
            let widens = self.store.rules.closed_unions_widen;
            self.forward_error(error, Expected { widens, ..Expected::new(wanted, Context::Forwarded { annotation }) });
        }
    }
}
