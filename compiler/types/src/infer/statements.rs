//! Statements and loops.

use roc_can::builtin_types::v01::{ITER, STREAM};
use roc_can::{Expect, Expr, ExprId, Pattern, PatternId, Stmt};

use super::{Binding, Checker, Context, Expected};
use crate::explain;
use crate::store::Var;

impl<'a> Checker<'a> {
    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Define(def) => self.local_definitions(std::slice::from_ref(def), false),
            Stmt::Recursive(defs) => self.local_definitions(defs, true),
            Stmt::Destructure { pattern, annotation, value } => {
                self.destructure(*pattern, annotation.as_deref(), *value)
            }
            Stmt::Declare { local, annotation } => {
                let name = Some(self.world.module.locals[*local].name);
                let written = annotation.as_ref().map(|annotation| self.monomorphic_signature(annotation, name).ty);
                self.locals[*local] = Some(Binding::plain(written.unwrap_or_else(|| self.store.fresh())));
            }
            Stmt::Assign { local, value } => {
                let ty = self.locals[*local].map_or(self.store.common.error, |binding| binding.ty);
                self.check(*value, Expected::new(ty, Context::Assignment(*local)));
            }
            Stmt::Effect(value) => self.effect(*value),
            Stmt::Dbg { shown, .. } => {
                self.check(*shown, Expected::new(self.store.common.str, Context::Interpolation));
                self.frame.acts();
            }
            Stmt::Expect(expect) => self.expectation(expect),
        }
    }

    fn effect(&mut self, value: ExprId) {
        let (before, span) = ((self.frame.activity, self.errors), self.world.span(value));
        let ty = self.infer(value);
        if self.store.unify(ty, self.store.common.unit).is_ok() || self.errors > before.1 {
            self.meet_methods();
            if self.store.rules.warns_of_idle_code && before == (self.frame.activity, self.errors) {
                self.report(explain::useless_statement(span));
            }
        } else if let Some(variable) = self.updated_variable(value, ty) {
            self.report(explain::dropped_update(variable, span));
        } else {
            self.explain(|this| explain::ignored_result(this, ty, span));
        }
    }

    /// The `$xs` of `$xs.append(x)`, if the result could have been assigned to it.
    fn updated_variable(&mut self, call: ExprId, result: Var) -> Option<roc_can::Name> {
        let module = self.world.module;
        let Expr::Call { callee, args, .. } = &module.exprs[call].kind else { return None };
        let (Expr::Method { on: None, .. }, &Expr::Local(local)) =
            (&module.exprs[*callee].kind, &module.exprs[*args.first()?].kind)
        else {
            return None;
        };
        let is_update = module.locals[local].mutable && self.store.unify(result, self.exprs[args[0]]).is_ok();
        is_update.then_some(module.locals[local].name)
    }

    pub(super) fn for_loop(&mut self, pattern: PatternId, iterator: ExprId, body: ExprId, effectful: bool) {
        let (item, span) = (self.store.fresh(), self.world.span(iterator));
        let wanted = self.nominal(if effectful { STREAM } else { ITER }, &[item]);
        let found = self.infer(iterator);
        let is_sound =
            self.require(found, Expected::new(wanted, Context::Iteration), span) && !self.store.is_error(found);
        if effectful {
            self.note_call(self.store.common.effectful, iterator, span);
        }
        self.irrefutable(pattern, if is_sound { item } else { self.store.common.error });
        self.check(body, Expected::new(self.store.common.unit, Context::Statement));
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
        if self.store.rules.warns_of_idle_code
            && matches!(node.kind, Pattern::Wildcard)
            && before == (self.frame.activity, self.errors)
        {
            self.report(explain::useless_statement(node.span.to(self.world.span(value))));
        }
    }

    pub(super) fn expectation(&mut self, expect: &'a Expect) {
        expect.statements.iter().for_each(|statement| self.statement(statement));
        self.check(expect.condition, Expected::new(self.store.common.bool, Context::Expectation));
        self.frame.acts();
    }
}
