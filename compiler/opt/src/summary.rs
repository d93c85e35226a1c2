//! What callers need to know of a finished function.

use crate::closures::{holds_cursor, is_cursor};
use crate::effects::{Effect, Effects};
use crate::fuse;
use crate::optimiser::{Optimiser, Phase};
use crate::unused_args::ignored_params;
use roc_ir::{Callee, Demand, DemandRules, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Program, Stmt, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub size: usize,
    pub is_loop: bool,
    /// Leaves out the calls of the parameters in `applies`.
    pub effect: Effect,
    /// For each parameter: it is a closure that gets called.
    pub applies: Vec<bool>,
    /// For each parameter: nothing reads it.
    pub ignores: Vec<bool>,
    /// What becomes of each parameter.
    pub demands: Vec<Demand>,
    /// Has a parameter that is a cursor, or is a copy of a function that has.
    pub takes_cursor: bool,
    /// Has a fold or a filter, which fusion has yet to see.
    pub holds_fold: bool,
    /// Returns a list that its caller may be able to fuse away, or a cursor that it may not need to build.
    pub starts_chain: bool,
}

#[derive(Default)]
pub(crate) struct Summaries {
    finished: IdVec<FuncId, Option<Summary>>,
    /// In the order in which they were finished, which puts callees first.
    order: Vec<FuncId>,
}

impl Summaries {
    pub fn get(&self, id: FuncId) -> Option<&Summary> {
        self.finished.get(id)?.as_ref()
    }

    pub fn set(&mut self, id: FuncId, summary: Summary) {
        *self.finished.reach(id) = Some(summary);
        self.order.push(id);
    }

    /// Whether a function calls the closure in this parameter. One that is not finished is assumed to.
    pub fn applies(&self, id: FuncId, param: usize) -> bool {
        self.get(id).is_none_or(|summary| summary.applies[param])
    }

    /// Visits the operands that a statement may update in place.
    pub fn each_updated(&self, expr: &Expr, mut visit: impl FnMut(Var)) {
        expr.updated().and_then(Operand::var).into_iter().for_each(&mut visit);
        if let Expr::Call { callee, args } = expr {
            let updated = args.iter().enumerate().filter(|&(at, _)| self.of_argument(*callee, at) == Demand::Updated);
            updated.filter_map(|(_, arg)| arg.var()).for_each(visit);
        }
    }

    /// Makes the demands exact. Until all functions are finished, a recursive call can only be guessed at.
    pub fn settle_demands(&mut self, program: &Program, functions: &[FuncId]) {
        let ranks: FxHashMap<FuncId, usize> = self.order.iter().copied().zip(0..).collect();
        let mut callers = FxHashMap::<FuncId, Vec<FuncId>>::default();
        for &id in functions {
            self.demands_mut(id).fill(Demand::Read);
            let callees = program.functions[id].stmts().filter_map(|stmt| stmt.expr.function());
            callees.for_each(|callee| callers.entry(callee).or_default().push(id));
        }
        let mut pending: BTreeSet<usize> = functions.iter().map(|id| ranks[id]).collect();
        while let Some(id) = pending.pop_first().map(|rank| self.order[rank]) {
            let demands = demands_on_params(program, &program.functions[id], self);
            if std::mem::replace(self.demands_mut(id), demands.clone()) != demands {
                pending.extend(callers.get(&id).into_iter().flatten().map(|caller| ranks[caller]));
            }
        }
    }

    fn demands_mut(&mut self, id: FuncId) -> &mut Vec<Demand> {
        &mut self.finished[id].as_mut().expect("every function that is reached has been finished").demands
    }
}

/// Unknown code may update any argument.
impl DemandRules for Summaries {
    fn of_argument(&self, callee: Callee, index: usize) -> Demand {
        match callee {
            Callee::Function(id) => self.get(id).map_or(Demand::Updated, |summary| summary.demands[index]),
            Callee::Closure(_) => Demand::Updated,
        }
    }
}

/// The rules inside a function that is being summarised, whose calls of itself add no update.
struct Inside<'a>(FuncId, &'a Summaries);

impl DemandRules for Inside<'_> {
    fn of_argument(&self, callee: Callee, index: usize) -> Demand {
        if callee == Callee::Function(self.0) { Demand::Consumed } else { self.1.of_argument(callee, index) }
    }
}

fn demands_on_params(program: &Program, body: &Function, rules: &impl DemandRules) -> Vec<Demand> {
    let demands = program.demands(body, rules);
    body.params().iter().map(|&param| demands[param]).collect()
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
        let calls_itself = |stmt: &Stmt| stmt.expr.function() == Some(id) && !matches!(stmt.expr, Expr::Closure { .. });
        let is_loop = body.stmts().any(calls_itself);
        let (mut effect, applied) = Effects::new(optimiser, body).of_all(id);
        let parent = optimiser.specialisations.parent_of(id).and_then(|parent| optimiser.summaries.get(parent));
        let takes_cursor = parent.is_some_and(|parent| parent.takes_cursor)
            || body.params().iter().any(|&param| is_cursor(&program.types, body.vars[param].ty));
        // The library's loops are known to end, unless it is a cursor that says when. The user's are not, and a recursion
        // of the user's that passes through a callback can end up inside a copy of a library function.
        let mut lineage = std::iter::successors(Some(id), |&copy| optimiser.specialisations.parent_of(copy));
        let may_spin = is_loop
            && (takes_cursor
                || matches!(body.origin, Origin::User { .. } | Origin::Lambda)
                || lineage.any(|function| optimiser.took_in_unknown.contains(&function)));
        if may_spin || body.blocks.values().any(|block| matches!(block.exit, Exit::Crash { .. })) {
            effect = effect.max(Effect::MayFail);
        }
        let branches = body.blocks.values().map(|block| 1 + block.exit.successors().count());
        Self {
            size: body.stmts().map(|stmt| size_of(program, body, stmt)).chain(branches).sum(),
            is_loop,
            effect,
            applies: body.params().iter().map(|param| applied.contains(param)).collect(),
            ignores: ignored_params(id, body),
            demands: demands_on_params(program, body, &Inside(id, &optimiser.summaries)),
            takes_cursor,
            starts_chain: (optimiser.phase == Phase::HoldFolds && fuse::returns_fusable_list(optimiser, body))
                || body.results.iter().any(|&ty| holds_cursor(&program.types, ty)),
            holds_fold: optimiser.phase == Phase::HoldFolds && fuse::has_sink(optimiser, body),
        }
    }

    pub fn is_higher_order(&self) -> bool {
        self.applies.contains(&true)
    }
}
