//! Turns a `List.walk` whose step updates the elements into `List.#drain`, which moves them out of a unique list.

use super::{Held, held_call, result_of};
use crate::optimiser::Optimiser;
use crate::summary::Effects;
use roc_ir::{Block, BlockId, Builder, Exit, FuncId, Function, Liveness, Operand, Program, TypeId, Var};
use roc_registry::Symbol;

pub(super) fn drain_updated_lists(optimiser: &mut Optimiser, body: &mut Function) {
    let effects = Effects::new(optimiser, body);
    let liveness = Liveness::of(body, |var| optimiser.program.types.element(body.vars[var].ty).is_some());
    let wants_elements = |block: &Block, index: usize| {
        let stmt = &block.stmts[index];
        let walk = held_call(optimiser.program, stmt).filter(|walk| walk.row == Symbol::LIST_WALK)?;
        let list = walk.first.var()?;
        let element = optimiser.program.types.element(body.vars[list].ty)?;
        let is_wanted = updates_element(optimiser, effects.function_of(walk.step)?, element);
        (is_wanted && !is_read_after(block, index, list, &liveness)).then_some(walk)
    };
    let places = body.blocks.iter().flat_map(|(id, block)| {
        (0..block.stmts.len()).filter_map(move |index| Some((id, index, wants_elements(block, index)?)))
    });
    for (block, index, walk) in places.collect::<Vec<_>>().into_iter().rev() {
        replace(optimiser.program, body, block, index, &walk);
    }
    body.sort_blocks();
}

fn is_read_after(block: &Block, index: usize, list: Var, liveness: &Liveness) -> bool {
    let mut is_read = block.exit.successors().any(|next| liveness.is_live(next, list));
    block.stmts[index + 1..].iter().for_each(|stmt| stmt.each_var(|var| is_read |= var == list));
    block.exit.each_operand(|operand| is_read |= operand.var() == Some(list));
    is_read
}

/// Whether a function may update its last parameter, which is an element.
pub(super) fn updates_element(optimiser: &Optimiser, function: FuncId, element: TypeId) -> bool {
    let types = &optimiser.program.types;
    let parts = types.split(&[element]).len();
    let summary = optimiser.summaries.get(function);
    types.is_counted(element) && summary.is_none_or(|summary| summary.updates.iter().rev().take(parts).any(|&it| it))
}

fn replace(program: &mut Program, body: &mut Function, block: BlockId, index: usize, walk: &Held) {
    let state = result_of(program, body, walk.step);
    let later = body.blocks[block].stmts.split_off(index + 1);
    let call = body.blocks[block].stmts.pop().expect("the fold is a statement");
    let mut builder = Builder { function: std::mem::take(body), current: block, at: call.at };
    let initial = builder.assemble(&program.types, state, &mut walk.state.iter().copied());
    let last = builder.builtin(state, Symbol::LIST_DRAIN, vec![walk.first, initial, walk.step], walk.site);
    let parts: Vec<Operand> = builder.take_apart(&program.types, last, state);
    // A join point gives the parts the names of the call's results.
    let rest = builder.new_block();
    let blocks = &mut builder.function.blocks;
    blocks[rest] = Block { params: call.outs.to_vec(), stmts: later, ..blocks[block].clone() };
    builder.exit(Exit::Jump(rest, parts));
    *body = builder.function;
}
