//! What callers need to know of a finished function, and from that, of any statement.

use crate::fuse;
use crate::optimiser::{Optimiser, Phase};
use roc_ir::{
    BuiltinCall, Callee, Constant, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Program, Stmt, Type, Var,
};
use roc_registry::{Failure, Primitive, Shape, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

/// Closures that hold closures are followed this deep to learn what calling them does.
const MAX_CLOSURE_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Always returns. It may be dropped or moved.
    Total,
    /// The same, running out of memory aside, so it must not run where it would not have.
    Allocates,
    /// May crash, or never end.
    MayFail,
    /// May be seen from outside: a hosted call, `dbg`, `expect`, or a call of unknown code.
    Visible,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub size: usize,
    pub is_loop: bool,
    /// Leaves out the calls of the parameters in `applies`.
    pub effect: Effect,
    /// For each parameter: it is a closure that gets called.
    pub applies: Vec<bool>,
    /// For each parameter: it, or a part of it, may be updated in place.
    pub updates: Vec<bool>,
    /// Has a call that was held back for fusion.
    pub holds_fold: bool,
    /// Returns a list that its caller may be able to fuse away.
    pub starts_chain: bool,
}

#[derive(Default)]
pub(crate) struct Summaries(IdVec<FuncId, Option<Summary>>);

impl Summaries {
    pub fn get(&self, id: FuncId) -> Option<&Summary> {
        self.0.get(id)?.as_ref()
    }

    pub fn set(&mut self, id: FuncId, summary: Summary) {
        *self.0.reach(id) = Some(summary);
    }

    /// Whether a function calls the closure in this parameter. One that is not finished is assumed to.
    pub fn applies(&self, id: FuncId, param: usize) -> bool {
        self.get(id).is_none_or(|summary| summary.applies[param])
    }

    /// Visits the operands that a statement may update in place. Unknown code may update any of them.
    pub fn each_updated(&self, expr: &Expr, mut visit: impl FnMut(Var)) {
        match expr {
            Expr::Builtin(call) => call.updated().and_then(Operand::var).into_iter().for_each(visit),
            Expr::Call { callee, args } => {
                let known = match callee {
                    Callee::Function(id) => self.get(*id),
                    Callee::Closure(_) => None,
                };
                let is_updated =
                    |index: usize| known.is_none_or(|known| known.updates[index] || known.is_higher_order());
                args.iter().enumerate().filter(|&(index, _)| is_updated(index)).for_each(|(_, arg)| {
                    arg.var().into_iter().for_each(&mut visit);
                });
            }
            _ => {}
        }
    }
}

/// Dividing by a positive constant cannot.
fn may_crash(program: &Program, call: &BuiltinCall) -> bool {
    let is_safe_divisor = |divisor: Operand| {
        divisor.constant().is_some_and(|id| {
            match (&program.constants[id], &program.types[program.constants.type_of(id)]) {
                (&Constant::Scalar(bits), Type::Int(int)) => bits > 0 && bits >> (int.bits - 1) == 0,
                _ => false,
            }
        })
    };
    let divides = [Symbol::NUM_DIV_TRUNC, Symbol::NUM_REM].contains(&call.symbol);
    call.primitive().failure == Failure::Crashes && !(divides && is_safe_divisor(call.args[1]))
}

/// The cost of a statement, roughly in quarters of a machine instruction's worth of IR.
pub(crate) fn size_of(program: &Program, body: &Function, stmt: &Stmt) -> usize {
    match &stmt.expr {
        Expr::Project { .. } | Expr::VariantOf(_) => 1,
        Expr::Construct { .. } if !program.types.is_boxed(body.vars[stmt.outs[0]].ty) => 1,
        Expr::List(elements) => 8 + elements.len(),
        Expr::Builtin(call) if call.callback.is_some() => 40,
        Expr::Builtin(call) if call.updated().is_some() => 8,
        _ => 4,
    }
}

impl Summary {
    pub fn of(optimiser: &Optimiser, id: FuncId, body: &Function) -> Self {
        let program = &*optimiser.program;
        let effects = Effects::new(optimiser, body);
        let calls_itself = |stmt: &Stmt| stmt.expr.function() == Some(id) && !matches!(stmt.expr, Expr::Closure { .. });
        let is_loop = body.stmts().any(calls_itself);
        let mut applied = FxHashSet::default();
        let mut effect = Effect::Total;
        for stmt in body.stmts() {
            effect = effect.max(match &stmt.expr {
                Expr::Call { args, .. } if calls_itself(stmt) => effects.of_own_call(args, &mut applied),
                expr => effects.of_expr(expr, &mut Some(&mut applied)),
            });
        }
        // The library's loops are known to end, and the user's are not.
        let may_spin = is_loop && matches!(body.origin, Origin::User { .. } | Origin::Lambda);
        if may_spin || body.blocks.values().any(|block| matches!(block.exit, Exit::Crash { .. })) {
            effect = effect.max(Effect::MayFail);
        }
        let updated = updated_vars(&optimiser.summaries, id, body);
        let branches = body.blocks.values().map(|block| 1 + block.exit.successors().count());
        Self {
            size: body.stmts().map(|stmt| size_of(program, body, stmt)).chain(branches).sum(),
            is_loop,
            effect,
            applies: body.params().iter().map(|param| applied.contains(param)).collect(),
            updates: body.params().iter().map(|&param| updated[param]).collect(),
            starts_chain: optimiser.phase == Phase::HoldFolds && fuse::returns_fusable_list(program, body),
            holds_fold: optimiser.phase == Phase::HoldFolds
                && body.stmts().filter_map(|stmt| stmt.expr.function()).any(|callee| fuse::is_held(program, callee)),
        }
    }

    pub fn is_higher_order(&self) -> bool {
        self.applies.contains(&true)
    }
}

/// The variables whose value, or a part of it, flows to an update. Calls of the function itself are left out.
fn updated_vars(summaries: &Summaries, id: FuncId, body: &Function) -> IdVec<Var, bool> {
    let mut updated = IdVec::filled(false, body.vars.len());
    for block in body.blocks.values().rev() {
        if let Exit::Jump(target, args) = &block.exit {
            for (arg, &param) in args.iter().zip(&body.blocks[*target].params) {
                arg.var().into_iter().for_each(|var| updated[var] |= updated[param]);
            }
        }
        for stmt in block.stmts.iter().rev() {
            match &stmt.expr {
                _ if !stmt.outs.iter().any(|&out| updated[out]) => {}
                // The buffer or the element comes from the first argument.
                Expr::Builtin(call) => {
                    call.args.iter().take(1).filter_map(|arg| arg.var()).for_each(|var| updated[var] = true)
                }
                _ => stmt.each_var(|var| updated[var] = true),
            }
            if stmt.expr.function() != Some(id) {
                summaries.each_updated(&stmt.expr, |var| updated[var] = true);
            }
        }
    }
    updated
}

/// The parameters that are found to be called. Without this, calling a parameter is calling unknown code.
type Applied<'a> = Option<&'a mut FxHashSet<Var>>;

/// Tells the effects of one body's statements.
pub(crate) struct Effects<'a> {
    program: &'a Program,
    summaries: &'a Summaries,
    body: &'a Function,
    closures: FxHashMap<Var, (FuncId, &'a [Operand])>,
}

impl<'a> Effects<'a> {
    pub fn new(optimiser: &'a Optimiser, body: &'a Function) -> Self {
        let closures = body.stmts().filter_map(|stmt| match &stmt.expr {
            Expr::Closure { function, captures } => Some((stmt.outs[0], (*function, &captures[..]))),
            _ => None,
        });
        Self { program: optimiser.program, summaries: &optimiser.summaries, body, closures: closures.collect() }
    }

    pub fn of(&self, stmt: &Stmt) -> Effect {
        self.of_expr(&stmt.expr, &mut None)
    }

    /// The function behind a closure that this body builds, or that is a constant.
    pub fn function_of(&self, closure: Operand) -> Option<FuncId> {
        match closure {
            Operand::Var(var) => self.closures.get(&var).map(|&(function, _)| function),
            Operand::Const(id) => match self.program.constants[id] {
                Constant::Closure { function, .. } => Some(function),
                _ => None,
            },
        }
    }

    fn of_expr(&self, expr: &Expr, applied: &mut Applied) -> Effect {
        match expr {
            Expr::Call { callee: Callee::Function(id), args } => self.of_call(*id, args, applied, 0),
            Expr::Call { callee: Callee::Closure(closure), .. } => self.of_closure(*closure, applied, 0),
            Expr::Builtin(call) => {
                let own = match call.primitive() {
                    _ if may_crash(self.program, call) => Effect::MayFail,
                    Primitive { result: Shape::List(..) | Shape::Str(_), .. } => Effect::Allocates,
                    _ => Effect::Total,
                };
                let callback = call.callback.as_ref();
                callback
                    .map_or(own, |callback| own.max(self.of_call(callback.function, &callback.captures, applied, 0)))
            }
            Expr::Global(global) => self.of_call(self.program.globals[*global].init, &[], applied, 0),
            Expr::Hosted { .. } => Effect::Visible,
            _ => Effect::Total,
        }
    }

    /// A recursive call adds nothing, if each closure that it passes is the parameter in the same place.
    fn of_own_call(&self, args: &[Operand], applied: &mut FxHashSet<Var>) -> Effect {
        let changed = args.iter().zip(self.body.params()).filter(|&(arg, &param)| {
            matches!(self.program.types[self.body.vars[param].ty], Type::Function { .. }) && arg.var() != Some(param)
        });
        changed.map(|(&arg, _)| self.of_closure(arg, &mut Some(applied), 0)).max().unwrap_or(Effect::Total)
    }

    /// `args` are the first arguments. Nothing is known of the rest.
    fn of_call(&self, id: FuncId, args: &[Operand], applied: &mut Applied, depth: u32) -> Effect {
        let Some(summary) = self.summaries.get(id) else {
            // It is unknown, so it may call any closure that it is given.
            let closures = args.iter().filter(|&&arg| self.is_closure(arg));
            closures.for_each(|&closure| _ = self.of_closure(closure, applied, depth + 1));
            return Effect::Visible;
        };
        let called = summary.applies.iter().enumerate().filter(|&(_, &applies)| applies);
        called
            .map(|(index, _)| args.get(index).map_or(Effect::Visible, |&arg| self.of_closure(arg, applied, depth + 1)))
            .fold(summary.effect, Effect::max)
    }

    fn is_closure(&self, operand: Operand) -> bool {
        matches!(self.program.types[self.program.type_of(self.body, operand)], Type::Function { .. })
    }

    fn of_closure(&self, closure: Operand, applied: &mut Applied, depth: u32) -> Effect {
        match closure {
            _ if depth > MAX_CLOSURE_DEPTH => Effect::Visible,
            Operand::Const(id) => match &self.program.constants[id] {
                Constant::Closure { function, captures } => {
                    let captures: Vec<Operand> = captures.iter().map(|&capture| capture.into()).collect();
                    self.of_call(*function, &captures, applied, depth)
                }
                _ => Effect::Visible,
            },
            Operand::Var(var) => match (self.closures.get(&var), &mut *applied) {
                (Some(&(function, captures)), _) => self.of_call(function, captures, applied, depth),
                (None, Some(applied)) if self.body.params().contains(&var) => {
                    applied.insert(var);
                    Effect::Total
                }
                (None, _) => Effect::Visible,
            },
        }
    }
}
