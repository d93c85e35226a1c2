//! Fuses a fold with the maps and filters that feed it, and with the generator that feeds them (`List.range` and
//! `List.map2` end in one), into one loop with no list in between.
//!
//! ```text
//! squares = List.map(xs) with square()            total = call loop(0, add, 0, xs)
//! small = List.keep_if(squares) with is_small()
//! total = call List.walk(small, 0, add)           fn loop(total, step, index, xs)
//!                                                     if index == len(xs): return total
//!                                                     x = square(xs[index])
//!                                                     loop(if is_small(x) then step(total, x) else total, ...)
//! ```
//!
//! `find` says when that may be done, and `chain_loop` writes the loop.

mod chain_loop;
mod find;

use crate::optimiser::Optimiser;
use crate::roles;
use chain_loop::build_loop;
use roc_ir::{Block, Callback, Callee, Exit, Expr, FuncId, Function, Operand, Program, Stmt, Type, TypeId};
use roc_registry::{Fold, Role};

/// Whether calls of this function wait for fusion before they are inlined or specialised.
pub(crate) fn is_held(program: &Program, function: FuncId) -> bool {
    matches!(roles::of_function(program, function), Some(Role::Fold(_) | Role::Generate))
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
            _ => return held_call(program, stmt).is_some_and(|call| call.role == Role::Generate),
        }
    }
    false
}

/// The split arguments of a held call, all of which have this form: `first, state…, step, site`.
struct Held {
    function: FuncId,
    role: Role,
    first: Operand,
    state: Vec<Operand>,
    step: Operand,
}

fn held_call(program: &Program, stmt: &Stmt) -> Option<Held> {
    let Expr::Call { callee: Callee::Function(function), args } = &stmt.expr else { return None };
    let [first, state @ .., step, _site] = &args[..] else { return None };
    let role = roles::of_function(program, *function).filter(|_| is_held(program, *function))?;
    Some(Held { function: *function, role, first: *first, state: state.to_vec(), step: *step })
}

fn result_of(program: &Program, body: &Function, closure: Operand) -> TypeId {
    match program.types[program.type_of(body, closure)] {
        Type::Function { result, .. } => result,
        _ => panic!("the step of a fold or a generator is a function"),
    }
}

enum Stage {
    Map(Callback, TypeId),
    /// No stage before it drops an element, so the index is that of the source.
    MapWithIndex(Callback, TypeId),
    Filter(Callback),
}

enum Source {
    List(Operand),
    Generator(Held),
}

struct Chain {
    source: Source,
    stages: Vec<Stage>,
    fold: Held,
    kind: Fold,
    /// The types of the fold's results.
    results: Vec<TypeId>,
    /// The statements that it replaces, the fold aside.
    producers: Vec<usize>,
}

pub(crate) fn fuse(optimiser: &mut Optimiser, body: &mut Function) {
    let mut removed = Vec::new();
    for ((block, index), chain) in find::chains(optimiser, body) {
        let (function, args) = build_loop(optimiser.program, body, &chain);
        body.blocks[block].stmts[index].expr = Expr::Call { callee: Callee::Function(function), args };
        removed.extend(chain.producers.iter().map(|&producer| (block, producer)));
    }
    removed.sort();
    for (block, index) in removed.into_iter().rev() {
        if let Expr::Builtin(call) = body.blocks[block].stmts.remove(index).expr {
            optimiser.outcome.fused_sites.extend(optimiser.program.constants.position(call.site));
        }
    }
}
