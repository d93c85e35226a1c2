//! Removes the statements and join parameters whose values are not needed and whose evaluation cannot be noticed.

use crate::effects::{Effect, Effects};
use crate::optimiser::Optimiser;
use roc_ir::{Exit, Function, IdVec, Var};

pub(crate) fn remove(optimiser: &Optimiser, body: &mut Function) {
    let effects = Effects::new(optimiser, body);
    let mut needed = IdVec::<Var, bool>::filled(false, body.vars.len());
    let mut kept = Vec::new();
    for block in body.blocks.values().rev() {
        match &block.exit {
            Exit::Jump(target, args) => {
                for (arg, &param) in args.iter().zip(&body.blocks[*target].params) {
                    arg.var().into_iter().for_each(|var| needed[var] |= needed[param]);
                }
            }
            exit => exit.each_operand(|operand| operand.var().into_iter().for_each(|var| needed[var] = true)),
        }
        for stmt in block.stmts.iter().rev() {
            let keep = stmt.outs.iter().any(|&out| needed[out]) || effects.of(stmt) > Effect::Allocates;
            kept.push(keep);
            if keep {
                stmt.each_var(|var| needed[var] = true);
            }
        }
    }
    for id in body.blocks.ids() {
        let mut exit = std::mem::take(&mut body.blocks[id].exit);
        if let Exit::Jump(target, args) = &mut exit {
            let mut params = body.blocks[*target].params.iter();
            args.retain(|_| params.next().is_some_and(|&param| needed[param]));
        }
        let block = &mut body.blocks[id];
        block.exit = exit;
        block.stmts.retain(|_| kept.pop() == Some(true));
        if id != Function::ENTRY {
            block.params.retain(|&param| needed[param]);
        }
    }
}

/// How often each variable is read.
pub(crate) fn read_counts(body: &Function) -> IdVec<Var, u32> {
    let mut reads = IdVec::filled(0, body.vars.len());
    for block in body.blocks.values() {
        block.stmts.iter().for_each(|stmt| stmt.each_var(|var| reads[var] += 1));
        block.exit.each_operand(|operand| operand.var().into_iter().for_each(|var| reads[var] += 1));
    }
    reads
}
