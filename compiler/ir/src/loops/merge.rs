//! Makes one function of each cycle of direct tail calls, so that the cycle is a loop and needs no help from a calling
//! convention. Each member becomes an [entry](Function::entries) of that function:
//!
//! ```text
//! fn even(n)                         fn even(which)
//!     …                                  switch which: 0 -> b1, 1 -> b2
//!     tail call odd(m, "why")          b1(n):
//!                              =>        …
//! fn odd(n, text)                        tail call even(1, m, "why")
//!     …                                b2(n, text):
//!     tail call even(m)                  …
//!                                        tail call even(0, m)
//! ```
//!
//! Direct calls go straight to the new function. A member's own id is left as a stub that calls its entry, for the
//! closures, ops and roots that name it.

use crate::{
    Block, BlockId, Callee, Exit, Expr, FuncId, Function, Id, IdVec, Operand, Program, Reference, Stmt, TailCycles,
    Types, Var,
};
use rustc_hash::FxHashSet;

/// Where a member went: the merged function, and the constant that picks its entry.
type Moved = Option<(FuncId, Operand)>;

pub(super) fn merge_tail_cycles(program: &mut Program) {
    let cycles = TailCycles::direct(program);
    if cycles.mutual().next().is_none() {
        return;
    }
    let entered = entered_from_outside(program, &cycles);
    let mut moved = IdVec::<FuncId, Moved>::filled(None, program.functions.len());
    for mut members in cycles.mutual() {
        // The first lends its name, which should be one that is called from elsewhere.
        members.sort_by_key(|member| !entered.contains(member));
        let merged = merge(program, &members);
        let merged = program.functions.push(merged);
        for (index, member) in (0..).zip(members) {
            moved[member] = Some((merged, program.constants.u64(index)));
            reduce_to_stub(member, &mut program.functions[member]);
        }
    }
    for block in program.functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        redirect_calls(block, &moved);
    }
}

/// The functions that are named by something outside their own cycle.
fn entered_from_outside(program: &Program, cycles: &TailCycles) -> FxHashSet<FuncId> {
    let mut entered: FxHashSet<FuncId> = program.roots.iter().map(|root| root.function).collect();
    let mut constants = FxHashSet::default();
    for id in program.reachable() {
        program.each_reference(&program.functions[id], &mut constants, |reference: Reference| {
            entered.extend(Some(program.target(reference)).filter(|&target| !cycles.joins(id, target)));
        });
    }
    entered
}

fn merge(program: &Program, members: &[FuncId]) -> Function {
    let Function { name, origin, at, results, .. } = &program.functions[members[0]];
    let mut merged =
        Function { name: name.clone(), origin: *origin, at: *at, results: results.clone(), ..Function::default() };
    let which = merged.new_var(Types::U64, None);
    merged.blocks.push(Block { params: vec![which], ..Block::default() });
    let cases = (0..).zip(members).map(|(index, &member)| (index, append(&mut merged, &program.functions[member])));
    let exit = Exit::Switch { on: which.into(), cases: cases.collect(), default: None };
    merged.blocks[Function::ENTRY].exit = exit;
    merged
}

/// Copies a function's variables and blocks to the end of another's, and gives the copy of its first block.
fn append(merged: &mut Function, member: &Function) -> BlockId {
    let (first_var, first_block) = (merged.vars.len(), merged.blocks.len());
    member.vars.values().for_each(|info| _ = merged.vars.push(info.clone()));
    for mut block in member.blocks.values().cloned() {
        block.each_var_mut(|var| *var = Var::from_index(first_var + var.index()));
        block.exit.each_successor_mut(|target| *target = BlockId::from_index(first_block + target.index()));
        // What has no position of its own takes its function's, which is about to be another.
        block.stmts.iter_mut().for_each(|stmt| stmt.at = stmt.at.or(member.at));
        block.exit_at = block.exit_at.or(member.at);
        merged.blocks.push(block);
    }
    BlockId::from_index(first_block)
}

/// Leaves only a call of the function itself, which is then redirected like any other.
fn reduce_to_stub(id: FuncId, function: &mut Function) {
    let params = function.params().to_vec();
    let exit =
        Exit::TailCall { callee: Callee::Function(id), args: params.iter().map(|&param| param.into()).collect() };
    function.blocks = vec![Block { params, exit, ..Block::default() }].into();
}

fn redirect_calls(block: &mut Block, moved: &IdVec<FuncId, Moved>) {
    let redirect = |callee: &mut Callee, args: &mut Vec<Operand>| {
        if let Callee::Function(function) = callee
            && let Some((merged, entry)) = moved[*function]
        {
            *function = merged;
            args.insert(0, entry);
        }
    };
    for Stmt { expr, .. } in &mut block.stmts {
        if let Expr::Call { callee, args } = expr {
            redirect(callee, args);
        }
    }
    if let Exit::TailCall { callee, args } = &mut block.exit {
        redirect(callee, args);
    }
}
