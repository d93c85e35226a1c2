//! What running a statement can do besides giving its results, which decides whether it may be dropped or moved.

use crate::closures::Closures;
use crate::optimiser::Optimiser;
use crate::summary::Summaries;
use roc_ir::{BuiltinCall, Callee, Constant, Expr, FuncId, Function, Operand, Program, Stmt, Type, Var};
use roc_registry::{Failure, Primitive, Role, UniqType};
use rustc_hash::FxHashSet;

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

/// Dividing by a positive constant cannot.
pub(crate) fn may_crash(program: &Program, call: &BuiltinCall) -> bool {
    let is_safe_divisor = |divisor: Operand| {
        divisor.constant().is_some_and(|id| {
            match (&program.constants[id], &program.types[program.constants.type_of(id)]) {
                (&Constant::Scalar(bits), Type::Int(int)) => bits > 0 && bits >> (int.bits - 1) == 0,
                _ => false,
            }
        })
    };
    let divides = call.symbol.role() == Some(Role::Divide);
    call.primitive().failure == Failure::Crashes && !(divides && is_safe_divisor(call.args[1]))
}

/// The parameters that are found to be called. Without this, calling a parameter is calling unknown code.
type Applied<'a> = Option<&'a mut FxHashSet<Var>>;

/// Tells the effects of one body's statements.
pub(crate) struct Effects<'a> {
    program: &'a Program,
    summaries: &'a Summaries,
    body: &'a Function,
    pub closures: Closures<'a>,
}

impl<'a> Effects<'a> {
    pub fn new(optimiser: &'a Optimiser, body: &'a Function) -> Self {
        let program = &*optimiser.program;
        Self { program, summaries: &optimiser.summaries, body, closures: Closures::of(program, body) }
    }

    pub fn of(&self, stmt: &Stmt) -> Effect {
        self.of_expr(&stmt.expr, &mut None)
    }

    /// The effect of all the statements of the function `id`, leaving out the calls of the parameters that it also gives.
    pub fn of_all(&self, id: FuncId) -> (Effect, FxHashSet<Var>) {
        let mut applied = FxHashSet::default();
        let effects = self.body.stmts().map(|stmt| match &stmt.expr {
            Expr::Call { callee, args } if *callee == Callee::Function(id) => self.of_own_call(args, &mut applied),
            expr => self.of_expr(expr, &mut Some(&mut applied)),
        });
        (effects.max().unwrap_or(Effect::Total), applied)
    }

    fn of_expr(&self, expr: &Expr, applied: &mut Applied) -> Effect {
        match expr {
            Expr::Call { callee: Callee::Function(id), args } => self.of_call(*id, args, applied, 0),
            Expr::Call { callee: Callee::Closure(closure), .. } => self.of_closure(*closure, applied, 0),
            Expr::Builtin(call) => {
                let own = match call.primitive() {
                    _ if may_crash(self.program, call) => Effect::MayFail,
                    Primitive { result: UniqType::List(..) | UniqType::Str(_), .. } => Effect::Allocates,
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
        match (self.closures.get(closure), closure.var(), &mut *applied) {
            _ if depth > MAX_CLOSURE_DEPTH => Effect::Visible,
            (Some((function, captures)), _, _) => self.of_call(function, &captures, applied, depth),
            (None, Some(param), Some(applied)) if self.body.params().contains(&param) => {
                applied.insert(param);
                Effect::Total
            }
            _ => Effect::Visible,
        }
    }
}
