//! Builds values as late as possible. Data that is built early holds its fields on paths that never use it, and an
//! update that is made early has to copy for reads of the old value that could have come first. Here
//! the read cannot move up, since it may crash, so the update moves down:
//!
//! ```text
//! ys = List.append(xs, 0)          total = call sum(xs)
//! total = call sum(xs)             ys = List.append(xs, 0)
//! return ys, total                 return ys, total
//! ```

use crate::effects::{Effect, Effects};
use crate::optimiser::Optimiser;
use crate::roles;
use roc_ir::{BlockId, Buffers, Dominators, Expr, Function, IdVec, Lender, Operand, Place, Program, Stmt, Var};
use roc_registry::{Mode, Param, Role, UniqType};
use rustc_hash::FxHashMap;

/// The most statements that an update which reads other buffers is moved past.
const MAX_PASSED: usize = 200;

/// Builds inline data anew before each use. That costs nothing, and until then its fields have one owner each.
pub(crate) fn rebuild_at_uses(program: &Program, body: &mut Function) {
    let mut deferred = FxHashMap::default();
    for id in body.blocks.ids() {
        let mut stmts = Vec::new();
        for mut stmt in std::mem::take(&mut body.blocks[id].stmts) {
            if matches!(stmt.expr, Expr::Construct { .. }) && !program.types.is_boxed(body.vars[stmt.outs[0]].ty) {
                deferred.insert(stmt.outs[0], stmt);
            } else {
                stmt.expr.each_operand_mut(|operand| rebuild(body, &deferred, operand, &mut stmts));
                stmts.push(stmt);
            }
        }
        let mut exit = std::mem::take(&mut body.blocks[id].exit);
        exit.each_operand_mut(|operand| rebuild(body, &deferred, operand, &mut stmts));
        (body.blocks[id].stmts, body.blocks[id].exit) = (stmts, exit);
    }
}

fn rebuild(body: &mut Function, deferred: &FxHashMap<Var, Stmt>, operand: &mut Operand, stmts: &mut Vec<Stmt>) {
    if let Some(mut stmt) = operand.var().and_then(|var| deferred.get(&var)).cloned() {
        stmt.expr.each_operand_mut(|field| rebuild(body, deferred, field, stmts));
        let info = body.vars[stmt.outs[0]].clone();
        stmt.outs[0] = body.vars.push(info);
        *operand = stmt.outs[0].into();
        stmts.push(stmt);
    }
}

/// Moves allocations, and slices and total updates of values that are read later, to the last place that precedes all their uses.
pub(crate) fn sink(optimiser: &Optimiser, body: &mut Function) {
    let movable = movable(optimiser, body);
    if !movable.values().any(|&moves| moves) {
        return;
    }
    let dominators = Dominators::of(body);
    let mut needed_at = IdVec::<Var, Option<Place>>::filled(None, body.vars.len());
    let earlier = |a: Option<Place>, b: Place| match a {
        None => b,
        Some(a) => match dominators.common(a.0, b.0) {
            block if block == a.0 || block == b.0 => a.min(b),
            block => (block, usize::MAX),
        },
    };
    // Walking backwards, a statement is placed before those that use it, and so is listed after them.
    let mut placed = IdVec::<BlockId, Vec<(usize, Stmt)>>::filled(Vec::new(), body.blocks.len());
    for id in body.blocks.ids().rev() {
        let block = &mut body.blocks[id];
        let mut read = Vec::new();
        block.exit.each_operand(|operand| read.extend(operand.var()));
        read.into_iter().for_each(|var| needed_at[var] = Some(earlier(needed_at[var], (id, usize::MAX))));
        for (index, stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate().rev() {
            let uses = stmt.outs.iter().filter(|&&out| movable[out]).filter_map(|&out| needed_at[out]);
            let place = match uses.fold(None, |a, b| Some(earlier(a, b))) {
                // A slice lets go of the elements outside it, which must happen before they are updated.
                Some((block, _)) if is_slice(&stmt) => (block, if block == id { index } else { 0 }),
                place => place.unwrap_or((id, index)),
            };
            stmt.each_var(|var| needed_at[var] = Some(earlier(needed_at[var], place)));
            placed[place.0].push((place.1, stmt));
        }
    }
    for (block, mut stmts) in body.blocks.values_mut().zip(placed.into_values()) {
        stmts.reverse();
        stmts.sort_by_key(|&(index, _)| index);
        block.stmts = stmts.into_iter().map(|(_, stmt)| stmt).collect();
    }
}

fn is_slice(stmt: &Stmt) -> bool {
    roles::call_with(Role::Slice, stmt).is_some()
}

/// Marks the results of the statements that should move.
fn movable(optimiser: &Optimiser, body: &Function) -> IdVec<Var, bool> {
    let mut last_read = IdVec::filled(0, body.vars.len());
    let mut step = 0;
    for block in body.blocks.values() {
        for stmt in &block.stmts {
            step += 1;
            stmt.each_var(|var| last_read[var] = step);
        }
        block.exit.each_operand(|operand| operand.var().into_iter().for_each(|var| last_read[var] = step + 1));
    }
    let effects = Effects::new(optimiser, body);
    let mut movable = IdVec::filled(false, body.vars.len());
    let mut postponed = IdVec::filled(false, body.vars.len());
    let mut held_until = IdVec::filled(0, body.vars.len());
    let stmts: Vec<&Stmt> = body.stmts().collect();
    for (step, &stmt) in (1..).zip(&stmts) {
        // An element is shared for as long as its list holds it.
        if let Some(lender) = stmt.lender()
            && let Some(holder) = lender.operand().and_then(Operand::var)
        {
            let by_holder = if matches!(lender, Lender::Content(_)) { last_read[holder] } else { 0 };
            held_until[stmt.outs[0]] = held_until[holder].max(by_holder);
        }
        let mut postpone = false;
        if optimiser.options.in_place {
            optimiser.summaries.each_updated(&stmt.expr, |var| {
                let is_counted = optimiser.program.types.is_counted(body.vars[var].ty);
                postpone |= is_counted && (last_read[var].max(held_until[var]) > step || postponed[var]);
            });
        }
        postpone = postpone
            && effects.of(stmt) <= Effect::Allocates
            && !would_make_another_copy(optimiser, body, stmt, &stmts[step..]);
        for &out in &stmt.outs {
            postponed[out] = postpone;
            movable[out] = match &stmt.expr {
                Expr::Construct { .. } | Expr::Closure { .. } | Expr::List(_) => true,
                Expr::Builtin(call) if is_slice(stmt) => call.args[0].var().is_some_and(|list| last_read[list] > step),
                _ => postpone,
            };
        }
    }
    movable
}

/// Whether something else that an update reads may itself be updated before the result is needed.
fn would_make_another_copy(optimiser: &Optimiser, body: &Function, update: &Stmt, later: &[&Stmt]) -> bool {
    let (program, mut read) = (&*optimiser.program, Buffers::default());
    let mut updated = Vec::new();
    optimiser.summaries.each_updated(&update.expr, |var| updated.push(var));
    let mut note = |var: Var| read.add(&program.types, body.vars[var].ty);
    match &update.expr {
        // The result holds an element that the builtin is given, wherever it is made.
        Expr::Builtin(call) => {
            let is_let_go = |param: &Param| param.mode != Mode::Update && !matches!(param.ty, UniqType::Var(_));
            let lent = call.params().filter(|(_, param)| is_let_go(param)).map(|(arg, _)| arg);
            let captures = call.callback.iter().flat_map(|callback| callback.captures.iter().copied());
            lent.chain(captures).filter_map(Operand::var).for_each(note);
        }
        _ => update.each_var(|var| (!updated.contains(&var)).then_some(var).into_iter().for_each(&mut note)),
    }
    if read.is_empty() {
        return false;
    }
    let mut changed = Buffers::default();
    for stmt in later.iter().take(MAX_PASSED) {
        let mut needs_result = false;
        stmt.each_var(|var| needs_result |= update.outs.contains(&var));
        if needs_result {
            return read.overlaps(&changed);
        }
        optimiser.summaries.each_updated(&stmt.expr, |var| changed.add(&program.types, body.vars[var].ty));
    }
    later.len() > MAX_PASSED || read.overlaps(&changed)
}
