//! Does the checked arithmetic of both arms of a small branch beforehand, so that LLVM can choose without branching.
//!
//! If any of it overflows, the branch runs as it was written, and crashes only if that was in the arm that it takes.
//!
//! ```text
//! next = if even: x // 2 else: x + y        half = x // 2
//!                                           sum, overflowed = add with a flag(x, y)
//!                                           next = if overflowed: (as written) else: if even: half else: sum
//! ```

use crate::arithmetic::{Arithmetic, checked, int_kind, scalar};
use crate::effects::may_crash;
use crate::optimiser::Optimiser;
use crate::writer::Writer;
use roc_ir::{Block, BlockId, Exit, Expr, Function, Operand, Program, Stmt, Types, Var};
use roc_registry::Role;
use rustc_hash::FxHashMap;

/// The most statements in an arm. One that is seldom taken would cost them in every round.
const MAX_STMTS: usize = 2;
/// The most values that the arms choose.
const MAX_CHOICES: usize = 2;

pub(crate) fn unbranch(optimiser: &mut Optimiser, body: &mut Function) {
    let id = optimiser.current.expect("a pass works on a function");
    let is_loop = optimiser.summaries.get(id).is_some_and(|summary| summary.is_loop);
    if !optimiser.options.vectorise || !is_loop || optimiser.careful_loops.contains(&id) {
        return;
    }
    let found: Vec<BlockId> =
        body.blocks.ids().filter(|&head| is_small_choice(optimiser.program, body, head)).collect();
    if !found.is_empty() {
        let mut writer = Writer::over(optimiser, body);
        found.into_iter().for_each(|head| compute_first(&mut writer, body, head));
        *body = writer.finish();
    }
}

fn is_small_choice(program: &Program, body: &Function, head: BlockId) -> bool {
    let exit = &body.blocks[head].exit;
    let arms: Vec<&Block> = exit.successors().map(|arm| &body.blocks[arm]).collect();
    let (&Exit::Switch { on, .. }, [one, other]) = (exit, &arms[..]) else { return false };
    let (Exit::Jump(join, args), Exit::Jump(other_join, other_args)) = (&one.exit, &other.exit) else { return false };
    let chosen = || args.iter().zip(other_args).filter(|(arg, other)| arg != other);
    let stmts = || one.stmts.iter().chain(&other.stmts);
    join == other_join
        && program.type_of(body, on) == Types::BOOL
        && (1..=MAX_CHOICES).contains(&chosen().count())
        && chosen().all(|(&arg, _)| int_kind(program, body, arg).is_some())
        && arms.iter().all(|arm| arm.stmts.len() <= MAX_STMTS)
        && stmts().all(|stmt| may_run_early(program, body, stmt))
        && stmts().any(|stmt| checked(program, body, stmt).is_some())
}

/// A narrow number, or an unsigned difference, is too likely to overflow in the arm that is not taken.
fn may_run_early(program: &Program, body: &Function, stmt: &Stmt) -> bool {
    let Expr::Builtin(call) = &stmt.expr else { return false };
    let Some(int) = int_kind(program, body, stmt.outs[0].into()).filter(|int| matches!(int.bits, 32 | 64)) else {
        return false;
    };
    match call.symbol.role() {
        Some(Role::Divide) => {
            scalar(program, call.args[1]).is_some_and(u128::is_power_of_two) && !may_crash(program, call)
        }
        Some(Role::Checked { .. }) => int.signed || Arithmetic::of(call) != Some(Arithmetic::Sub),
        _ => Arithmetic::of(call).is_some(),
    }
}

fn compute_first(writer: &mut Writer, body: &Function, head: BlockId) {
    let branch = &body.blocks[head];
    let as_written = writer.builder.new_block();
    (writer.builder.current, writer.builder.at) = (as_written, branch.exit_at);
    writer.builder.exit(branch.exit.clone());
    writer.builder.current = head;
    let mut early = FxHashMap::<Var, Operand>::default();
    let value = |early: &FxHashMap<Var, Operand>, operand: Operand| {
        operand.var().and_then(|var| early.get(&var)).copied().unwrap_or(operand)
    };
    for stmt in branch.exit.successors().flat_map(|arm| &body.blocks[arm].stmts) {
        let Expr::Builtin(call) = &stmt.expr else { unreachable!("the arms only compute") };
        let args = [0, 1].map(|index| value(&early, call.args[index]));
        let result = match checked(writer.optimiser.program, body, stmt) {
            Some(kind) => writer.go_on_if_fits(kind.flagged(), args, as_written),
            None => writer.op(body.vars[stmt.outs[0]].ty, call.symbol, &args),
        };
        early.insert(stmt.outs[0], result);
    }
    let (computed, mut quick) = (writer.builder.current, branch.exit.clone());
    quick.each_successor_mut(|arm| {
        let mut jump = body.blocks[*arm].exit.clone();
        jump.each_operand_mut(|operand| *operand = value(&early, *operand));
        *arm = writer.builder.new_block();
        writer.builder.current = *arm;
        writer.builder.exit(jump);
    });
    writer.builder.current = computed;
    writer.builder.exit(quick);
}
