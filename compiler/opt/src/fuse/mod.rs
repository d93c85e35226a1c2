//! Fuses a fold with the `List.map`s and `List.keep_if`s that feed it, and with the `List.#unfold` that feeds them
//! (`List.range` and `List.map2` end in one), into one loop with no list in between.
//!
//! The whole chain must lie in one block. Its parts have no effect, and only the order of their calls changes. If the
//! fold can stop early, or it or anything after a part has an effect, that part must also be unable to fail, so that
//! nobody can tell when it ran, or whether.

mod chain_loop;

use crate::optimiser::Optimiser;
use crate::summary::{Effect, Effects};
use chain_loop::build_loop;
use roc_ir::{
    Block, BlockId, Callback, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Program, Stmt, Type,
    TypeId, Var,
};
use roc_registry::Symbol;

/// The most statements from the start of a chain to its fold.
const MAX_SPAN: usize = 200;

fn row_of(program: &Program, function: FuncId) -> Option<Symbol> {
    match program.functions[function].origin {
        Origin::Builtin(symbol) => Some(symbol),
        _ => None,
    }
}

/// What a fold's step gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    State,
    /// `Continue` or `Break`, with the state.
    Until,
    /// `Ok` with the state, or the `Err` that the fold ends in.
    Try,
}

fn step_of(row: Symbol) -> Option<Step> {
    match row {
        Symbol::LIST_WALK | Symbol::LIST_WALK_BACKWARDS | Symbol::LIST_WALK_FX => Some(Step::State),
        Symbol::LIST_WALK_UNTIL => Some(Step::Until),
        Symbol::LIST_WALK_TRY | Symbol::LIST_WALK_TRY_FX => Some(Step::Try),
        _ => None,
    }
}

/// Whether calls of this function wait for fusion before they are inlined or specialised.
pub(crate) fn is_held(program: &Program, function: FuncId) -> bool {
    row_of(program, function).is_some_and(|row| row == Symbol::LIST_UNFOLD || step_of(row).is_some())
}

/// Whether a function ends by making a list of new elements, and perhaps passing that through some stages.
pub(crate) fn returns_fusable_list(program: &Program, body: &Function) -> bool {
    let mut returns = body.blocks.values().filter(|block| matches!(block.exit, Exit::Return(_)));
    let (Some(Block { stmts, exit: Exit::Return(results), .. }), None) = (returns.next(), returns.next()) else {
        return false;
    };
    let mut wanted = results.clone();
    for stmt in stmts.iter().rev() {
        match &stmt.expr {
            _ if !stmt.outs.iter().map(|&out| Operand::Var(out)).eq(wanted.iter().copied()) => {}
            Expr::Builtin(call) if call.callback.is_some() => wanted = vec![call.args[0]],
            _ => return held_call(program, stmt).is_some_and(|call| call.row == Symbol::LIST_UNFOLD),
        }
    }
    false
}

/// The split arguments of a held call, all of which have this form: `first, state…, step, site`.
struct Held {
    row: Symbol,
    first: Operand,
    state: Vec<Operand>,
    step: Operand,
}

fn held_call(program: &Program, stmt: &Stmt) -> Option<Held> {
    let Expr::Call { callee: Callee::Function(function), args } = &stmt.expr else { return None };
    let [first, state @ .., step, _site] = &args[..] else { return None };
    let row = row_of(program, *function).filter(|_| is_held(program, *function))?;
    Some(Held { row, first: *first, state: state.to_vec(), step: *step })
}

fn result_of(program: &Program, body: &Function, closure: Operand) -> TypeId {
    match program.types[program.type_of(body, closure)] {
        Type::Function { result, .. } => result,
        _ => panic!("the step of a fold or an unfold is a function"),
    }
}

enum Stage {
    Map(Callback, TypeId),
    /// No stage before it drops an element, so the index is that of the source.
    MapWithIndex(Callback, TypeId),
    KeepIf(Callback),
}

enum Source {
    List(Operand),
    Unfold(Held),
}

struct Chain {
    source: Source,
    stages: Vec<Stage>,
    fold: Held,
    step: Step,
    /// The types of the fold's results.
    results: Vec<TypeId>,
    /// The statements that it replaces, the fold aside.
    producers: Vec<usize>,
}

pub(crate) fn fuse(optimiser: &mut Optimiser, body: &mut Function) {
    let mut uses = IdVec::filled(0u32, body.vars.len());
    for block in body.blocks.values() {
        block.stmts.iter().for_each(|stmt| stmt.each_var(|var| uses[var] += 1));
        block.exit.each_operand(|operand| operand.var().into_iter().for_each(|var| uses[var] += 1));
    }
    let finder = Finder { optimiser, body, effects: Effects::new(optimiser, body), uses };
    let places = body.blocks.iter().flat_map(|(id, block)| (0..block.stmts.len()).map(move |index| (id, index)));
    let chains: Vec<_> = places.filter_map(|(id, index)| Some((id, index, finder.chain(id, index)?))).collect();
    let mut removed = Vec::new();
    for (block, index, chain) in chains {
        let (function, args) = build_loop(optimiser.program, body, &chain);
        body.blocks[block].stmts[index].expr = Expr::Call { callee: Callee::Function(function), args };
        removed.extend(chain.producers.iter().map(|&producer| (block, producer)));
    }
    removed.sort();
    removed.into_iter().rev().for_each(|(block, index)| drop(body.blocks[block].stmts.remove(index)));
}

/// Whether a function may update its last parameter, which is an element.
fn updates_element(optimiser: &Optimiser, function: FuncId, element: TypeId) -> bool {
    let types = &optimiser.program.types;
    let parts = types.split(&[element]).len();
    let summary = optimiser.summaries.get(function);
    types.is_counted(element) && summary.is_none_or(|summary| summary.updates.iter().rev().take(parts).any(|&it| it))
}

struct Finder<'a> {
    optimiser: &'a Optimiser<'a>,
    body: &'a Function,
    effects: Effects<'a>,
    uses: IdVec<Var, u32>,
}

impl Finder<'_> {
    fn chain(&self, block: BlockId, end: usize) -> Option<Chain> {
        let (program, stmts) = (&*self.optimiser.program, &self.body.blocks[block].stmts);
        let fold = held_call(program, &stmts[end])?;
        let (step, results) = (step_of(fold.row)?, stmts[end].outs.iter().map(|&out| self.body.vars[out].ty).collect());
        let mut chain =
            Chain { source: Source::List(fold.first), stages: Vec::new(), fold, step, results, producers: Vec::new() };
        if step == Step::Try && chain.results != [result_of(program, self.body, chain.fold.step)] {
            return None;
        }
        // What is updated on the way. A producer that reads one of these must stay before the update.
        let mut updated: Vec<Var> = chain.fold.state.iter().filter_map(|part| part.var()).collect();
        let mut allowed = if step == Step::State { Effect::MayFail } else { Effect::Allocates };
        for (index, stmt) in stmts[..=end].iter().enumerate().rev().take(MAX_SPAN) {
            let Source::List(Operand::Var(list)) = chain.source else { break };
            let effect = self.effects.of(stmt);
            if !stmt.outs.contains(&list) {
                allowed = if effect == Effect::Visible { Effect::Allocates } else { allowed };
                if index < end {
                    self.optimiser.summaries.each_updated(&stmt.expr, |var| updated.push(var));
                }
                continue;
            }
            let mut is_disturbed = false;
            stmt.each_var(|var| is_disturbed |= self.is_counted(var.into()) && updated.contains(&var));
            if effect > allowed || is_disturbed || self.uses[list] > 1 || !self.extend(&mut chain, stmt) {
                break;
            }
            chain.producers.push(index);
        }
        chain.stages.reverse();
        (!chain.producers.is_empty()).then_some(chain)
    }

    fn is_counted(&self, operand: Operand) -> bool {
        self.optimiser.program.types.is_counted(self.optimiser.program.type_of(self.body, operand))
    }

    /// Adds the statement that makes the chain's list to its front, if that can be fused.
    fn extend(&self, chain: &mut Chain, stmt: &Stmt) -> bool {
        let program = &*self.optimiser.program;
        if let Some(unfold) = held_call(program, stmt) {
            let fits = unfold.row == Symbol::LIST_UNFOLD && chain.fold.row != Symbol::LIST_WALK_BACKWARDS;
            if fits {
                chain.source = Source::Unfold(unfold);
            }
            return fits;
        }
        let Expr::Builtin(call) = &stmt.expr else { return false };
        let (Some(callback), Some(element)) = (&call.callback, program.types.element(self.body.vars[stmt.outs[0]].ty))
        else {
            return false;
        };
        // The loop borrows the elements of its source, whereas `List.map` moves them to a callback that updates them.
        let summary = self.optimiser.summaries.get(callback.function);
        let updates_element = summary.is_none_or(|summary| summary.updates[callback.captures.len()..].contains(&true));
        let input = program.types.element(program.type_of(self.body, call.args[0]));
        let step = self.effects.function_of(chain.fold.step).filter(|_| chain.stages.is_empty());
        let feeds_update = step.is_some_and(|step| self::updates_element(self.optimiser, step, element));
        let needs_index = chain.stages.iter().any(|stage| matches!(stage, Stage::MapWithIndex(..)));
        chain.stages.push(match call.symbol {
            _ if updates_element && input.is_some_and(|input| program.types.is_counted(input)) => return false,
            Symbol::LIST_MAP => Stage::Map(callback.clone(), element),
            Symbol::LIST_MAP_WITH_INDEX if chain.fold.row != Symbol::LIST_WALK_BACKWARDS => {
                Stage::MapWithIndex(callback.clone(), element)
            }
            Symbol::LIST_KEEP_IF if !needs_index && !feeds_update => Stage::KeepIf(callback.clone()),
            _ => return false,
        });
        chain.source = Source::List(call.args[0]);
        true
    }
}
