//! Keeps long functions from LLVM's optimising passes, whose time grows with the square of a function's length.
//!
//! A hot one is cut into [`pieces`], which are all optimised. A cold one is going to be compiled as at the dev level, so
//! its loops move out of it. This comes last, and the new functions say nothing true of ownership.

mod pieces;

use crate::heat::{cold_functions, has_loop, weight};
use crate::{Level, Options};
use roc_ir::{
    Block, BlockId, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Position, Program, Stmt, TailCycles, TypeId,
    Var,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// A cold function of this weight is compiled in a unit of its own, without any optimisation.
pub const LONG_AND_COLD: usize = 500;

/// A hot function of this weight is cut.
const LONG_AND_HOT: usize = 3000;

pub fn shortened<'p>(program: &'p Program, options: &Options) -> Cow<'p, Program> {
    let mut result = Cow::Borrowed(program);
    let is_long = |function: &Function| weight(function) >= LONG_AND_COLD;
    if options.level == Level::Dev || !program.functions.values().any(is_long) {
        return result;
    }
    let (cold, cycles) = (cold_functions(program), TailCycles::of(program));
    for id in program.reachable() {
        let function = &program.functions[id];
        if cold[id] && is_long(function) && function.stmts().any(has_loop) {
            rewrite(result.to_mut(), id, move_loops_out);
        } else if !cold[id] && weight(function) >= LONG_AND_HOT && !is_loop(id, function) {
            rewrite(result.to_mut(), id, |function, functions| pieces::cut(function, functions, cycles.is_mutual(id)));
        }
    }
    result
}

type Functions = IdVec<FuncId, Function>;

fn rewrite(program: &mut Program, id: FuncId, change: impl FnOnce(&mut Function, &mut Functions)) {
    let mut function = std::mem::take(&mut program.functions[id]);
    change(&mut function, &mut program.functions);
    program.functions[id] = function;
}

/// A call in each round would slow down a loop such as an interpreter's.
fn is_loop(id: FuncId, function: &Function) -> bool {
    let repeats = |block: &Block| matches!(block.exit, Exit::TailCall { callee, .. } if callee == Callee::Function(id));
    !function.entries().is_empty() || function.blocks.values().any(repeats)
}

fn move_loops_out(function: &mut Function, functions: &mut Functions) {
    let mut blocks = std::mem::take(&mut function.blocks);
    for stmt in blocks.values_mut().flat_map(|block| &mut block.stmts).filter(|stmt| has_loop(stmt)) {
        let exit = Exit::Return(stmt.outs.iter().map(|&out| out.into()).collect());
        let block = Block { stmts: vec![stmt.clone()], exit, ..Block::default() };
        let results = stmt.outs.iter().map(|&out| function.vars[out].ty).collect();
        let (part, args) = part_of(function, vec![block].into(), results);
        *stmt = call(functions.push(part), args, &stmt.outs);
    }
    function.blocks = blocks;
}

/// A function of some blocks that use the variables of `whole`, and the arguments that it needs. The parameters of the
/// first block are among those.
fn part_of(whole: &Function, mut blocks: IdVec<BlockId, Block>, results: Vec<TypeId>) -> (Function, Vec<Operand>) {
    blocks[Function::ENTRY].params.clear();
    let mut part =
        Function { name: whole.name.clone(), origin: whole.origin, at: whole.at, results, ..Function::default() };
    let defined: FxHashSet<Var> = blocks.values().flat_map(Block::defined).collect();
    let (mut renamed, mut params, mut args) = (FxHashMap::default(), Vec::new(), Vec::new());
    for block in blocks.values_mut() {
        block.each_var_mut(|var| {
            *var = *renamed.entry(*var).or_insert_with(|| {
                let new = part.vars.push(whole.vars[*var].clone());
                if !defined.contains(var) {
                    params.push(new);
                    args.push(Operand::Var(*var));
                }
                new
            });
        });
    }
    blocks[Function::ENTRY].params = params;
    (Function { blocks, ..part }, args)
}

fn call(callee: FuncId, args: Vec<Operand>, outs: &[Var]) -> Stmt {
    Stmt { outs: outs.into(), expr: Expr::Call { callee: Callee::Function(callee), args }, at: Position::NONE }
}
