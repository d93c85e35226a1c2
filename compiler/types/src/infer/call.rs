//! Lambdas and calls.

use roc_can::builtin_types::{BOOL, ELEM_WALKER, KEY_VAL_WALKER, NUM, STR, v01::TRY};
use roc_can::{CallOrigin, Expr, ExprId, PatternId};

use roc_registry::Implementation;

use super::purity::Frame;
use super::{Checker, Context, Expected};
use crate::store::{Content, Function, Purity, Var, Vars};
use crate::{RowKind, explain};

impl Checker<'_> {
    pub(super) fn lambda(&mut self, id: ExprId, params: &[PatternId], body: ExprId, expected: Option<Expected>) -> Var {
        let hint = expected.and_then(|expected| Some((expected, self.store.as_function(expected.ty)?)));
        let hint = hint.filter(|(_, function)| function.params.len() == params.len());
        let types = match (hint, expected) {
            (Some((_, function)), _) => self.store.vars(function.params),
            (None, Some(expected)) if self.store.is_error(expected.ty) => Vars::from_elem(expected.ty, params.len()),
            (None, _) => self.store.fresh_many(params.len()),
        };
        let result = self.joint(hint.map(|(expected, function)| expected.part(function.result)), Context::Returned(id));
        let widens = self.store.rules.closed_unions_widen && !matches!(result.context, Context::Returned(_));
        let result = Expected { widens, ..result };
        let outer = std::mem::replace(&mut self.frame, Frame::returning(result));
        params.iter().zip(&types).for_each(|(&param, &ty)| self.irrefutable(param, ty));
        self.check(body, result);
        self.join_forwarded_errors();
        let frame = std::mem::replace(&mut self.frame, outer);
        let annotated = hint.filter(|(expected, _)| matches!(expected.context, Context::Annotation { .. }));
        let effect = self.effect_of(frame, annotated.map(|(_, function)| function.effect));
        self.store.function(&types, result.ty, effect)
    }

    pub(super) fn call(&mut self, id: ExprId, callee: ExprId, args: &[ExprId], expected: Option<Expected>) -> Var {
        if let Expr::Call { origin: CallOrigin::MethodOperator(_, ty), .. } = self.world.module.exprs[id].kind {
            return self.operator(id, callee, args, ty, expected);
        }
        let Some(&walker) = self.walker_position(callee).and_then(|position| args.get(position)) else {
            return self.apply_function(id, callee, args, expected);
        };
        // The formatter chooses the walker's state, so that has to be as free as a generalised variable.
        self.store.level += 1;
        let (errors, result) = (self.errors, self.apply_function(id, callee, args, expected));
        self.store.level -= 1;
        self.store.lower(result, self.store.level);
        let given = self.store.as_function(self.exprs[walker]).filter(|_| self.errors == errors);
        if given.is_some_and(|walker| !self.is_blank(walker.result) || self.is_constrained(walker.result)) {
            self.report(explain::fixed_walker(self.world.span(walker)));
        }
        result
    }

    /// Which argument is a walker, if the callee is a member of a formatter that takes one.
    fn walker_position(&mut self, callee: ExprId) -> Option<usize> {
        let Expr::Global(global) = self.world.module.exprs[callee].kind else { return None };
        global.symbol().filter(|symbol| matches!(symbol.row().implementation, Implementation::Member(_)))?;
        let member = self.finished_binding(global)?.ty;
        Some(self.walker_of(member)?.0)
    }

    /// The parameter of a function that is an `ElemWalker` or a `KeyValWalker`, and that walker's state.
    pub(super) fn walker_of(&mut self, function: Var) -> Option<(usize, Var)> {
        let params = self.store.as_function(function)?.params;
        self.store.vars(params).into_iter().enumerate().find_map(|(position, param)| match self.store.content(param) {
            Content::Alias { decl: ELEM_WALKER | KEY_VAL_WALKER, args, .. } => Some((position, self.store.at(args, 0))),
            _ => None,
        })
    }

    fn is_constrained(&mut self, variable: Var) -> bool {
        self.must_have_abilities(variable) || self.store.level_of(variable) <= self.store.level
    }

    fn apply_function(&mut self, id: ExprId, callee: ExprId, args: &[ExprId], expected: Option<Expected>) -> Var {
        let mut receiver = None;
        let ty = match self.world.module.exprs[callee].kind {
            Expr::Local(_) | Expr::Global(_) => self.use_name(callee, expected.map(|expected| expected.ty)),
            Expr::Method { name, on } => {
                let owner = match on {
                    Some(on) => self.written_type(on),
                    None => *receiver.insert(self.infer(args[0])),
                };
                self.method(callee, owner, name, Some(args.len()))
            }
            _ => self.infer(callee),
        };
        if let (Some(expected), true) = (expected, self.store.rules.fields_have_kinds) {
            self.anticipate_result(ty, expected.ty);
        }
        self.pass_arguments(id, callee, ty, args, receiver)
    }

    /// Lets the type that is expected of a call reach its arguments: a record among them may leave fields out only if
    /// its type is known. A mismatch is left to be found at the call. Unions are left too, as they may yet be widened.
    fn anticipate_result(&mut self, callee: Var, expected: Var) {
        let Some(function) = self.store.as_function(callee) else { return };
        let fits = match (self.store.head(function.result), self.store.head(expected)) {
            (_, Content::Named { decl: TRY | NUM | STR | BOOL, .. }) => false,
            (Content::Named { decl, .. }, Content::Named { decl: wanted, .. }) => decl == wanted,
            (Content::Unknown(_), _) => self.store.as_row(expected, RowKind::Record).is_some(),
            _ => false,
        };
        if fits {
            drop(self.store.unify(function.result, expected));
        }
    }

    /// Checks a call of a callee of type `ty`. `first` is the type of the first argument, if that has been checked.
    pub(super) fn pass_arguments(
        &mut self,
        id: ExprId,
        callee: ExprId,
        ty: Var,
        args: &[ExprId],
        first: Option<Var>,
    ) -> Var {
        self.exprs[callee] = ty;
        let error = self.store.common.error;
        let function = self.callable(id, ty, args.len());
        let (mut fits, mut has_broken_argument) = (function.is_some(), false);
        let is_function_sound = !self.store.is_error(ty);
        let is_operator = matches!(
            self.world.module.exprs[id].kind,
            Expr::Call { origin: CallOrigin::Operator(_) | CallOrigin::MethodOperator(..), .. }
        );
        for (position, &arg) in args.iter().enumerate() {
            let param = function.filter(|_| fits).map_or(error, |function| self.store.at(function.params, position));
            let errors = self.errors;
            let expected = Expected::new(param, Context::Argument { call: id, position });
            match first.filter(|_| position == 0) {
                Some(first) => drop(self.require(first, expected, self.world.span(arg))),
                None => self.check(arg, expected),
            }
            fits &= self.errors == errors || !self.blamed.contains(&self.world.span(id));
            // In `a + b + c`, what is wrong with the first `+` is wrong with the second.
            let is_broken = self.store.is_error(self.exprs[arg]);
            fits &= !(is_operator && is_broken);
            has_broken_argument |= is_broken && self.errors > errors;
        }
        // A broken argument, such as two that lack the comma between them, may be why the call does not fit.
        if function.is_none() && is_function_sound && !has_broken_argument {
            self.explain(|this| explain::uncallable(this, id, ty));
        }
        self.note_call(function.map_or(error, |function| function.effect), callee, self.world.span(id));
        function.filter(|_| fits).map_or(error, |function| function.result)
    }

    /// The callee as a function of this many arguments. `None` if it is not one.
    fn callable(&mut self, call: ExprId, ty: Var, arity: usize) -> Option<Function> {
        if self.store.is_flexible(ty) {
            let (params, result) = (self.store.fresh_many(arity), self.store.fresh());
            let effect = self.store.fresh_effect(Purity::Unseen);
            let function = self.store.function(&params, result, effect);
            let span = self.world.span(call);
            if self.store.unify(ty, function).is_ok()
                && let Err(lack) = self.discharge(span, false)
            {
                self.explain(|this| explain::lack(this, &lack, None, span));
            }
        }
        self.store.as_function(ty).filter(|function| function.params.len() == arity)
    }
}
