//! Lets a function that fails hand its argument back, so that a caller who falls back on the old value need not keep it.
//!
//! ```text
//! result = call place(board)               result, same = call place#2(board)
//! if result is Ok(next): next              if result is Ok(next): next
//! else: board                              else: same
//! ```
//!
//! The copy returns the parameter along with those variants, and an empty constant with the others. So it holds the old
//! value only while it may yet fail, and an update after its last test is in place.

use crate::optimiser::Optimiser;
use crate::steady::{Known, Values};
use crate::unused_args::blank;
use roc_ir::{
    Block, BlockId, Builder, Callee, Dominators, Exit, Expr, FuncId, Function, Liveness, Operand, Place, TypeId, Var,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Of one function.
const MAX_COPIES: usize = 4;
const MAX_BLOCKS_SEARCHED: usize = 128;

/// What a caller wants back.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Request {
    params: Vec<usize>,
    /// The index of the result that tells when.
    result: usize,
    variants: BTreeSet<u32>,
}

/// The copies of each function, by what they hand back.
pub(crate) type HandingBack = FxHashMap<FuncId, Vec<(Request, FuncId)>>;

/// A call whose updated arguments are read again only where it has failed.
struct Fallback {
    call: Place,
    request: Request,
    /// For each of those arguments, the blocks that need it.
    needed_in: Vec<Vec<BlockId>>,
}

pub(crate) fn hand_back(optimiser: &mut Optimiser, body: &mut Function) {
    // A later call may be in the fallback of an earlier one.
    for Fallback { call: (block, index), request, needed_in } in fallbacks(optimiser, body).into_iter().rev() {
        let Expr::Call { callee: Callee::Function(callee), args } = body.blocks[block].stmts[index].expr.clone() else {
            unreachable!("a fallback is that of a direct call")
        };
        let Some(copy) = copy_for(optimiser, callee, &request) else { continue };
        optimiser.improve(copy);
        for (&param, blocks) in request.params.iter().zip(needed_in) {
            let old = args[param].var().expect("a constant is not updated");
            let same = body.vars.push(body.vars[old].clone());
            body.blocks[block].stmts[index].outs.push(same);
            for id in blocks {
                body.blocks[id].each_var_mut(|var| *var = if *var == old { same } else { *var });
            }
        }
        body.blocks[block].stmts[index].expr = Expr::Call { callee: Callee::Function(copy), args };
    }
}

fn fallbacks(optimiser: &Optimiser, body: &Function) -> Vec<Fallback> {
    let types = &optimiser.program.types;
    let mut matches = FxHashMap::<Var, BlockId>::default();
    for (id, block) in body.blocks.iter().rev() {
        if let Exit::Switch { on: Operand::Var(on), .. } = block.exit {
            matches.extend(types.data(body.vars[on].ty).map(|_| (on, id)));
        }
    }
    let mut calls = Vec::new();
    for (id, block) in body.blocks.iter() {
        for (index, stmt) in block.stmts.iter().enumerate() {
            let Expr::Call { callee: Callee::Function(_), args } = &stmt.expr else { continue };
            let Some(result) = stmt.outs.iter().position(|out| matches.contains_key(out)) else { continue };
            let mut updated = BTreeSet::new();
            optimiser.summaries.each_updated(&stmt.expr, |var| _ = updated.insert(var));
            calls.extend((!updated.is_empty()).then(|| ((id, index), args, result, stmt.outs[result], updated)));
        }
    }
    if calls.is_empty() {
        return Vec::new();
    }
    let tracked: FxHashSet<Var> = calls.iter().flat_map(|(.., updated)| updated).copied().collect();
    let paths =
        Paths { body, liveness: Liveness::of(body, |var| tracked.contains(&var)), dominators: Dominators::of(body) };
    let mut found = Vec::new();
    for (call, args, result, out, updated) in calls {
        let count = types.data(body.vars[out].ty).expect("it is matched").variants.len();
        let (mut request, mut needed_in) =
            (Request { params: Vec::new(), result, variants: BTreeSet::new() }, Vec::new());
        for var in updated {
            let Some(blocks) = paths.needing(var, call, matches[&out]) else { continue };
            let variants = variants_leading_to(&body.blocks[matches[&out]].exit, count, &blocks);
            if !variants.is_empty() && request.variants.union(&variants).count() < count {
                request.params.extend(args.iter().position(|&arg| arg == var.into()));
                request.variants.extend(variants);
                needed_in.push(blocks);
            }
        }
        found.extend((!needed_in.is_empty()).then_some(Fallback { call, request, needed_in }));
    }
    found
}

struct Paths<'a> {
    body: &'a Function,
    liveness: Liveness,
    dominators: Dominators,
}

impl Paths<'_> {
    /// The blocks that need a variable after a call, if each of them belongs to one arm of the match that ends `matching`.
    fn needing(&self, var: Var, call: Place, matching: BlockId) -> Option<Vec<BlockId>> {
        let mut blocks = Vec::new();
        for (searched, (id, start)) in self.liveness.stretches_after(self.body, call, var).enumerate() {
            let block = &self.body.blocks[id];
            let mut is_read = false;
            block.stmts[start..].iter().for_each(|stmt| stmt.each_var(|read| is_read |= read == var));
            block.exit.each_operand(|&operand| is_read |= operand == var.into());
            let is_in_arm = self.body.blocks[matching].exit.successors().any(|arm| self.dominators.dominates(arm, id));
            if searched == MAX_BLOCKS_SEARCHED || (is_read && !is_in_arm) {
                return None;
            }
            blocks.extend(is_in_arm.then_some(id));
        }
        Some(blocks)
    }
}

fn variants_leading_to(switch: &Exit, count: usize, blocks: &[BlockId]) -> BTreeSet<u32> {
    let Exit::Switch { cases, default, .. } = switch else { unreachable!("a match ends its block") };
    let arms: FxHashMap<u128, BlockId> = cases.iter().copied().collect();
    let arm_of = |variant: u32| arms.get(&variant.into()).or(default.as_ref());
    (0..count as u32).filter(|&variant| arm_of(variant).is_some_and(|arm| blocks.contains(arm))).collect()
}

/// The copy is not finished yet.
fn copy_for(optimiser: &mut Optimiser, id: FuncId, request: &Request) -> Option<FuncId> {
    let earlier = optimiser.handing_back.get(&id).map_or(&[][..], Vec::as_slice);
    if let Some(&(_, copy)) = earlier.iter().find(|(other, _)| other == request) {
        return Some(copy);
    }
    let body = optimiser.final_body(id).filter(|body| earlier.len() < MAX_COPIES && body.handed_back == 0)?;
    let kept: Vec<Var> = request.params.iter().map(|&index| body.params()[index]).collect();
    let types: Vec<TypeId> = kept.iter().map(|&param| body.vars[param].ty).collect();
    let blanks =
        types.iter().map(|&ty| blank(optimiser.program, ty).map(Operand::Const)).collect::<Option<Vec<_>>>()?;
    let kept: Vec<Operand> = kept.into_iter().map(Operand::Var).collect();

    let copy = optimiser.program.functions.push(Function::default());
    optimiser.specialisations.note_copy(copy, id);
    optimiser.handing_back.entry(id).or_default().push((request.clone(), copy));

    let mut builder = Builder { function: Function::clone(&body), current: Function::ENTRY, at: body.at };
    builder.function.results.extend(&types);
    builder.function.handed_back = types.len();
    let built = Values::of(&body);
    for (block_id, block) in body.blocks.iter() {
        let Exit::Return(values) = &block.exit else { continue };
        (builder.current, builder.at) = (block_id, block.exit_at);
        let give = |builder: &mut Builder, extra: &[Operand]| builder.exit(Exit::Return([values, extra].concat()));
        if let Some((Known::Variant(variant), _)) = built.known(optimiser.program, values[request.result]) {
            give(&mut builder, if request.variants.contains(&variant) { &kept } else { &blanks });
        } else if let Some((callee, args)) = tail_call_of_copy(optimiser, block, request, &kept) {
            let call = builder.function.blocks[block_id].stmts.pop().expect("the block ends in a call");
            let results = builder.function.results.clone();
            builder.at = call.at;
            let results = builder.call(&results, Callee::Function(callee), args);
            builder.exit(Exit::Return(results));
        } else {
            let mut arm = |extra: &[Operand]| {
                builder.current = builder.new_block();
                give(&mut builder, extra);
                builder.current
            };
            let cases = request.variants.iter().map(|&variant| (variant.into(), arm(&kept))).collect();
            let default = Some(arm(&blanks));
            builder.current = block_id;
            builder.exit(Exit::Switch { on: values[request.result], cases, default });
        }
    }
    optimiser.program.functions[copy] = builder.function;
    Some(copy)
}

/// A tail call that passes on all of `kept` stays one, to the callee's own copy, so a loop stays a loop. Any other leaves
/// the copies for good, or for ones that keep less, so it takes a frame only once.
fn tail_call_of_copy(
    optimiser: &mut Optimiser,
    block: &Block,
    request: &Request,
    kept: &[Operand],
) -> Option<(FuncId, Vec<Operand>)> {
    let Callee::Function(callee) = block.tail_callee()? else { return None };
    let Expr::Call { args, .. } = &block.stmts.last()?.expr else { return None };
    let params = kept.iter().map(|param| args.iter().position(|arg| arg == param)).collect::<Option<_>>()?;
    Some((copy_for(optimiser, callee, &Request { params, ..request.clone() })?, args.clone()))
}
