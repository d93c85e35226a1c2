//! Turns the calls that must not grow the stack into tail calls.
//!
//! Those are the calls in tail position that lie on a cycle of such calls, where calling a closure may lead to any
//! function that is made into one. Other calls in tail position stay plain, which lets their callees borrow.

use crate::graph::components;
use roc_ir::{Block, Callee, Exit, Expr, FuncId, Operand, Ownership, Program, Reference};
use rustc_hash::FxHashSet;

fn call_in_tail_position(block: &Block) -> Option<Callee> {
    let (stmt, Exit::Return(values)) = (block.stmts.last()?, &block.exit) else { return None };
    let Expr::Call { callee, .. } = stmt.expr else { return None };
    values.iter().copied().eq(stmt.outs.iter().map(|&out| Operand::Var(out))).then_some(callee)
}

/// Also marks every parameter as borrowed, for inference to start from, except where a closure's entry must be a tail
/// call too: it owns all that it is given, and has no later moment to release any of it.
pub(crate) fn mark_tail_calls(program: &mut Program, functions: &[FuncId]) {
    let any_closure = program.functions.len();
    let node = |callee: Callee| match callee {
        Callee::Function(id) => id.index(),
        Callee::Closure(_) => any_closure,
    };
    let (mut edges, mut closures, mut constants) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for &id in functions {
        let body = &program.functions[id];
        edges.extend(body.blocks.values().filter_map(call_in_tail_position).map(|callee| (id.index(), node(callee))));
        program.each_reference(body, &mut constants, |reference| {
            if let Reference::Closure(function) = reference {
                closures.insert(function);
            }
        });
    }
    edges.extend(closures.iter().map(|function| (any_closure, function.index())));
    let mut cycle = vec![0; any_closure + 1];
    for (index, members) in components(any_closure + 1, edges).into_iter().enumerate() {
        members.into_iter().for_each(|member| cycle[member] = index);
    }
    for &id in functions {
        let body = &mut program.functions[id];
        for block in body.blocks.values_mut() {
            if call_in_tail_position(block).is_some_and(|callee| cycle[node(callee)] == cycle[id.index()])
                && let Some(roc_ir::Stmt { expr: Expr::Call { callee, args }, at, .. }) = block.stmts.pop()
            {
                (block.exit, block.exit_at) = (Exit::TailCall { callee, args }, at);
            }
        }
        let must_own = closures.contains(&id) && cycle[id.index()] == cycle[any_closure];
        for param in body.params().to_vec() {
            let may_borrow = !must_own && program.types.is_counted(body.vars[param].ty);
            body.vars[param].ownership = if may_borrow { Ownership::Borrowed } else { Ownership::Owned };
        }
    }
}
