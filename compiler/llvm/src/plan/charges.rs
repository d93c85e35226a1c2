//! Finds the line of the user's that a profiler should charge with a library function that was not inlined.
//!
//! A function has one if every way to it, through any other library code, starts on that line.

use super::merge::Merged;
use roc_ir::{Callee, Exit, FuncId, IdVec, Position, Program};

/// By the function that stands for each. It is none for the user's own functions, and where several lines lead to one.
pub fn charges(program: &Program, reachable: &[FuncId], merged: &Merged) -> IdVec<FuncId, Position> {
    let mut onward: IdVec<FuncId, Vec<FuncId>> = program.functions.ids().map(|_| Vec::new()).collect();
    let mut pending = Vec::new();
    for &id in reachable {
        let function = &program.functions[id];
        let calls = function.stmts().filter_map(|stmt| Some((stmt.expr.function()?, stmt.at)));
        let tail_calls = function.blocks.values().filter_map(|block| match block.exit {
            Exit::TailCall { callee: Callee::Function(callee), .. } => Some((callee, block.exit_at)),
            _ => None,
        });
        for (callee, at) in calls.chain(tail_calls).filter(|&(callee, _)| program.functions[callee].at.is_none()) {
            match at.or(function.at) {
                Position::NONE => onward[merged.functions[id]].push(merged.functions[callee]),
                at => pending
                    .push((merged.functions[callee], Position { file: at.file, line: at.line, ..Position::NONE })),
            }
        }
    }
    let mut charges: IdVec<FuncId, Option<Position>> = IdVec::filled(None, program.functions.len());
    while let Some((id, line)) = pending.pop() {
        let joined = if charges[id].is_none_or(|known| known == line) { line } else { Position::NONE };
        if charges[id].replace(joined) != Some(joined) {
            pending.extend(onward[id].iter().map(|&callee| (callee, joined)));
        }
    }
    charges.values().map(|charge| charge.unwrap_or_default()).collect()
}
