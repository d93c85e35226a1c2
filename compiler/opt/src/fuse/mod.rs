//! Lets a fold take in the code that makes its list, so that the list is never built.
//!
//! Each way of making a list has a rule, which holds of any fold:
//!
//! ```text
//! fold([], s, step)              =  s
//! fold(append(xs, x), s, step)   =  step(fold(xs, s, step), x)
//! fold(concat(xs, ys), s, step)  =  fold(ys, fold(xs, s, step), step)
//! fold(map(xs, f), s, step)      =  fold(xs, s, |s, x| step(s, f(x)))            and so for a filter
//! fold(g(args), s, step)         =  g'(step, args, s)                            where g' is g under these rules
//! ```
//!
//! This is Gill's foldr/build, with the builder found and not declared, as in Launchbury and Sheard's "warm fusion". So
//! `List.range`, `List.join_map`, a collected iterator and a user's own loop are all the same case. The rules leave
//! closures, and `specialise` then makes one nest of loops of those, as it does of the closures of an iterator.
//!
//! `find` says when the rules may be used, `producer` which functions they apply to, and `feed` and `rewrite` apply them.

mod copies;
mod feed;
mod find;
mod producer;
mod rewrite;
mod steps;

use crate::optimiser::{Optimiser, Phase};
use crate::{roles, simplify};
use feed::{Fused, Shape};
use find::Finder;
use producer::Producer;
use roc_ir::{Block, Callback, Callee, Exit, Expr, FuncId, Function, Operand, Origin, Place, Stmt, TypeId};
use roc_registry::{Fold, Role};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// How many folds in a row, each over the list that the last one built, can become one.
const MAX_ROUNDS: usize = 6;

/// One result of a function, by its index.
type Output = (FuncId, usize);

#[derive(Default)]
pub(crate) struct Fusion {
    producers: RefCell<FxHashMap<Output, Option<Rc<Producer>>>>,
    /// The copy of each producer for each shape of fold.
    copies: FxHashMap<(Output, Shape), FuncId>,
    /// The functions in hand that have a fold which waits for the next round.
    waiting: Vec<FuncId>,
}

/// How a list is made.
#[derive(Clone)]
struct Chain {
    source: Source,
    /// From the source on.
    stages: Vec<Stage>,
    /// The type of the list.
    ty: TypeId,
    /// The statements that it stands for.
    parts: Vec<Place>,
}

#[derive(Clone)]
enum Source {
    Empty,
    /// One that exists.
    List(Operand),
    /// The result of a producer that starts from nothing.
    Call(Output, Vec<Operand>),
}

/// A map or a filter.
#[derive(Clone)]
struct Stage {
    role: Role,
    callback: Callback,
    /// The type of its elements.
    input: TypeId,
    site: Operand,
}

/// A statement that goes through a list once.
enum Sink {
    Fold(FoldCall),
    /// Counts the elements.
    Length,
    /// A filter, which is the last stage of its own chain. Only the elements that pass it are ever stored.
    Collect,
}

/// The split arguments of a fold: `list, state…, step, site`.
struct FoldCall {
    kind: Fold,
    list: Operand,
    state: Vec<Operand>,
    step: Operand,
}

fn fold_kind(optimiser: &Optimiser, function: FuncId) -> Option<Fold> {
    match roles::of_function(optimiser.program, function) {
        Some(Role::Fold(kind)) if optimiser.specialisations.parent_of(function).is_none() => Some(kind),
        _ => None,
    }
}

fn fold_call(optimiser: &Optimiser, stmt: &Stmt) -> Option<FoldCall> {
    let Expr::Call { callee: Callee::Function(function), args } = &stmt.expr else { return None };
    let [list, state @ .., step, _site] = &args[..] else { return None };
    Some(FoldCall { kind: fold_kind(optimiser, *function)?, list: *list, state: state.to_vec(), step: *step })
}

/// Whether calls of this function, in the one in hand, wait for fusion before they are inlined or specialised.
pub(crate) fn is_held(optimiser: &Optimiser, function: FuncId) -> bool {
    let is_waiting = optimiser.current.is_some_and(|id| optimiser.fusion.waiting.contains(&id));
    (optimiser.phase == Phase::HoldFolds || is_waiting) && fold_kind(optimiser, function).is_some()
}

/// Whether the pass may find work in a body.
pub(crate) fn has_sink(optimiser: &Optimiser, body: &Function) -> bool {
    body.stmts().any(|stmt| fold_call(optimiser, stmt).is_some() || roles::call_with(Role::Filter, stmt).is_some())
}

/// Whether a function ends by making a list that its caller may not need on the heap: a literal, or one that a loop of
/// the library's fills from empty, perhaps passed through some stages.
pub(crate) fn returns_fusable_list(optimiser: &Optimiser, body: &Function) -> bool {
    let mut returns = body.blocks.values().filter(|block| matches!(block.exit, Exit::Return(_)));
    let (Some(Block { stmts, exit: Exit::Return(results), .. }), None) = (returns.next(), returns.next()) else {
        return false;
    };
    let mut wanted = results.clone();
    for stmt in stmts.iter().rev() {
        match &stmt.expr {
            _ if !stmt.outs.iter().map(|&out| Operand::Var(out)).eq(wanted.iter().copied()) => {}
            Expr::Builtin(call) if call.callback.is_some() => wanted = vec![call.args[0]],
            Expr::Call { callee: Callee::Function(callee), args }
                if optimiser.program.functions[*callee].origin == Origin::Library =>
            {
                wanted = args.iter().take(1).copied().collect();
            }
            expr => return matches!(expr, Expr::List(_)) || roles::call_with(Role::Empty, stmt).is_some(),
        }
    }
    false
}

/// A fold that builds a list is a producer only once it is a plain loop. So a fold over that list waits for a round.
pub(crate) fn fuse(optimiser: &mut Optimiser, body: &mut Function) {
    let id = optimiser.current.expect("a pass works on a function");
    for round in 1..=MAX_ROUNDS {
        optimiser.improve_callees(body);
        let (ready, awaited) = Finder::new(optimiser, id, body).sinks(round < MAX_ROUNDS);
        for &place in awaited.iter().filter(|&place| !ready.contains_key(place)) {
            release(optimiser, &mut body.blocks[place.0].stmts[place.1]);
        }
        feed::replace_sinks(optimiser, body, ready);
        if awaited.is_empty() {
            break;
        }
        optimiser.fusion.waiting.push(id);
        simplify::until_stable(optimiser, body);
        optimiser.fusion.waiting.pop();
    }
}

/// Has a fold call a copy of its function, which has no role and so is not held.
fn release(optimiser: &mut Optimiser, fold: &mut Stmt) {
    let function = fold.expr.function_mut().expect("a fold is a call");
    if let Some(body) = optimiser.improve(*function) {
        *function = optimiser.add_helper(Function { origin: Origin::Library, ..Function::clone(&body) });
    }
}

/// The sinks of a body that have something to take in.
type Ready = FxHashMap<Place, Fused>;
