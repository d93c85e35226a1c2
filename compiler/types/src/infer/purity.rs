//! Which functions are effectful, and the warnings about their names.
//!
//! A lambda is effectful if its body calls an effectful function. Inside a recursive group that may not be known yet:
//! such calls are kept as edges, along which effects spread when the outermost group is done.

use roc_can::{DefBody, DefOrigin, Dialect, Expr, ExprId, Name, Stmt};
use roc_report::{Diagnostic, Severity, Span};
use rustc_hash::FxHashMap;

use super::{Checker, Expected};
use crate::explain;
use crate::store::{Content, Function, Purity, Sort, Unknown, Var};

/// What is known of the body that is being checked.
#[derive(Default)]
pub struct Frame {
    /// What a `return` must give.
    pub result: Option<Expected>,
    /// Counts what makes a statement worth having: effects, early exits, `dbg` and `expect`.
    pub activity: usize,
    /// The operand of the `?` in hand has a name, so that the rest of the body may use its error too.
    pub tries_a_name: bool,
    /// The errors that wait for the end of the body to join the function's.
    pub forwarded: Vec<(Var, Expected, Span)>,
    first_effect: Option<Span>,
    pending_calls: Vec<(Var, Span)>,
    /// The effects of the parameters that it calls, where those are for its callers to decide.
    open_calls: Vec<(Var, Span)>,
}

impl Frame {
    pub fn returning(result: Expected) -> Frame {
        Frame { result: Some(result), ..Frame::default() }
    }

    pub fn acts(&mut self) {
        self.activity += 1;
    }
}

#[derive(Default)]
pub struct Pending {
    /// The level of the outermost recursive group.
    level: Option<u32>,
    effects: Vec<Var>,
    calls: Vec<Call>,
}

struct Call {
    callee: Var,
    caller: Var,
    span: Span,
    /// The caller's purity is declared by an annotation, against which an effect is only a warning.
    declared: bool,
}

impl Pending {
    /// Starts a recursive group, and tells whether it is the outermost.
    pub fn enter(&mut self, level: u32) -> bool {
        let outermost = self.level.is_none();
        self.level.get_or_insert(level);
        outermost
    }
}

impl Checker<'_> {
    /// Checks a top-level value or test, which has nobody to pass its effects on to.
    pub(super) fn outside_functions(&mut self, what: &str, check: impl FnOnce(&mut Self)) {
        self.frame = Frame::default();
        check(self);
        if let Some(span) = self.frame.first_effect.filter(|_| !self.world.module.is_input) {
            self.report_effect(explain::effect_outside_function(what, span));
        }
    }

    fn report_effect(&mut self, mut diagnostic: Diagnostic) {
        if self.store.rules.strict_purity {
            diagnostic.severity = Severity::Error;
        }
        self.report(diagnostic);
    }

    pub(super) fn pending_effect(&mut self) -> Var {
        let effect = self.store.fresh_effect(Purity::Pending);
        self.store.lower(effect, self.pending_effects.level.unwrap_or(self.store.level));
        self.pending_effects.effects.push(effect);
        effect
    }

    pub(super) fn note_call(&mut self, effect: Var, callee: ExprId, span: Span) {
        if let Content::Unknown(unknown @ Unknown { sort: Sort::Effect(purity), .. }) = self.store.head(effect) {
            if purity == Purity::Pending {
                self.frame.pending_calls.push((effect, span));
                self.frame.acts();
            } else if self.store.is_flexible(effect) {
                let common = self.store.common;
                let effectful = purity == Purity::Unseen && self.name_of(callee).is_some_and(Name::is_effectful);
                if !effectful && purity != Purity::Pure && self.store.rules.purity_follows_arguments {
                    self.store.set(effect, Content::Unknown(unknown.of_sort(Sort::Effect(Purity::Open))));
                    self.frame.open_calls.push((effect, span));
                } else {
                    self.store.link(effect, if effectful { common.effectful } else { common.pure });
                }
            }
        }
        match self.store.head(effect) {
            Content::Effect(true) => {
                self.frame.first_effect.get_or_insert(span);
                self.frame.acts();
            }
            Content::Error => self.frame.acts(),
            _ => {}
        }
    }

    /// What the user calls the expression, if it is a name or ends in one.
    pub fn name_of(&self, id: ExprId) -> Option<Name> {
        let module = self.world.module;
        let name = match module.exprs[id].kind {
            Expr::Local(local) => module.locals[local].name,
            Expr::Global(global)
                if global.module == module.id || global.module.is_stdlib() || module.dialect == Dialect::V01 =>
            {
                self.world.def_name(global)
            }
            Expr::Global(global) => match self.world.def_name(global) {
                hidden if hidden.starts_with('#') => hidden,
                name => Name::new(&format!("{}.{name}", (self.world.imports)(global.module).name)),
            },
            Expr::Access { field: name, .. } | Expr::Method { name, .. } => name,
            _ => return None,
        };
        (!name.starts_with('#')).then_some(name)
    }

    /// The effect of a lambda whose body has been checked. `declared` is what an annotation says of it.
    pub(super) fn effect_of(&mut self, mut frame: Frame, declared: Option<Var>) -> Var {
        let declared = declared.filter(|&effect| matches!(self.store.head(effect), Content::Effect(_)));
        let open = self.join_open_calls(&mut frame, declared);
        let effect = match (declared, frame.first_effect) {
            (Some(declared), Some(span)) => {
                if !self.is_effectful(declared) {
                    self.report_effect(explain::effect_in_pure_function(span, true));
                }
                return declared;
            }
            (None, Some(_)) => return self.store.common.effectful,
            (Some(declared), None) => declared,
            (None, None) if frame.pending_calls.is_empty() => {
                open.unwrap_or_else(|| self.store.fresh_effect(Purity::Pure))
            }
            (None, None) => self.pending_effect(),
        };
        let declared = declared.is_some();
        let calls =
            frame.pending_calls.into_iter().map(|(callee, span)| Call { callee, caller: effect, span, declared });
        self.pending_effects.calls.extend(calls);
        effect
    }

    /// One effect for all the parameters that the function calls, if its own is to follow theirs.
    fn join_open_calls(&mut self, frame: &mut Frame, declared: Option<Var>) -> Option<Var> {
        if frame.first_effect.is_some() || declared.is_some_and(|effect| self.is_effectful(effect)) {
            return None;
        }
        let mut joined = (declared.is_some() || !frame.pending_calls.is_empty()).then_some(self.store.common.pure);
        for (effect, span) in std::mem::take(&mut frame.open_calls) {
            if self.is_effectful(effect) {
                frame.first_effect.get_or_insert(span);
            } else if self.store.is_flexible(effect) {
                self.store.link(effect, *joined.get_or_insert(effect));
            }
        }
        joined
    }

    fn is_effectful(&mut self, effect: Var) -> bool {
        matches!(self.store.head(effect), Content::Effect(true))
    }

    pub(super) fn settle_pending_effects(&mut self) {
        let Pending { effects, calls, .. } = std::mem::take(&mut self.pending_effects);
        let (mut spreading, mut waiting) = (Vec::new(), FxHashMap::<Var, Vec<Call>>::default());
        for call in calls {
            match self.store.resolve(call.callee) {
                (_, Content::Effect(true)) => spreading.push(call),
                (callee, _) => waiting.entry(callee).or_default().push(call),
            }
        }
        while let Some(call) = spreading.pop() {
            match self.store.resolve(call.caller) {
                (_, Content::Effect(false)) => {
                    self.report_effect(explain::effect_in_pure_function(call.span, call.declared))
                }
                (caller, Content::Unknown(_)) => {
                    spreading.extend(waiting.remove(&caller).unwrap_or_default());
                    self.store.link(caller, self.store.common.effectful);
                }
                _ => {}
            }
        }
        for effect in effects {
            if let Content::Unknown(unknown) = self.store.head(effect) {
                self.store.set(effect, Content::Unknown(unknown.of_sort(Sort::Effect(Purity::Pure))));
            }
        }
    }

    /// Lets a pure function that is passed around share a type with effectful ones, without becoming one itself.
    pub(super) fn loosen_purity(&mut self, ty: Var) -> Var {
        let Content::Function(function) = self.store.content(ty) else { return ty };
        if !self.is_known_pure(function.effect) {
            return ty;
        }
        let effect = self.store.fresh_effect(Purity::Pure);
        self.store.add(Content::Function(Function { effect, ..function }))
    }

    fn is_known_pure(&mut self, effect: Var) -> bool {
        let content = self.store.head(effect);
        matches!(content, Content::Effect(false) | Content::Unknown(Unknown { sort: Sort::Effect(Purity::Pure), .. }))
    }

    /// Warns of names whose `!`, or lack of one, belies their types.
    pub(super) fn check_effect_names(&mut self) {
        if self.errors > 0 {
            return;
        }
        let module = self.world.module;
        for (id, def) in module.defs.iter() {
            if let (Some(binding), DefOrigin::Source) = (self.defs[id], def.origin) {
                let private = !def.exposed && matches!(def.body, DefBody::Expr(_));
                self.check_effect_name(def.name, def.span, binding.ty, private);
            }
        }
        // Where purity follows the arguments, a parameter or a field says nothing by its name.
        let follows_arguments = self.store.rules.purity_follows_arguments;
        let mut defined = vec![false; module.locals.len()];
        for node in module.exprs.values() {
            match &node.kind {
                Expr::Record(fields) | Expr::Update { fields, .. } if !follows_arguments => {
                    for field in fields {
                        self.check_effect_name(field.name, field.name_span, self.exprs[field.value], false);
                    }
                }
                Expr::Block { statements, .. } => {
                    let defs = statements.iter().flat_map(|statement| match statement {
                        Stmt::Define(def) => std::slice::from_ref(def),
                        Stmt::Recursive(defs) => defs,
                        _ => &[],
                    });
                    defs.for_each(|def| defined[def.local.index()] = true);
                }
                _ => {}
            }
        }
        for (id, local) in module.locals.iter() {
            if let Some(binding) = self.locals[id].filter(|_| defined[id.index()] || !follows_arguments) {
                self.check_effect_name(local.name, local.span, binding.ty, defined[id.index()]);
            }
        }
    }

    fn check_effect_name(&mut self, name: Name, span: Span, ty: Var, private: bool) {
        let Some(function) = self.store.as_function(ty).filter(|_| !name.starts_with('#')) else { return };
        if !name.is_effectful() && self.is_effectful(function.effect) {
            self.report(explain::missing_bang(name, span));
        } else if private
            && self.store.rules.warns_of_idle_code
            && name.is_effectful()
            && self.is_known_pure(function.effect)
        {
            self.report(explain::needless_bang(name, span));
        }
    }
}
