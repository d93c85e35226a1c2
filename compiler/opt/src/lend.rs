//! Lets a loop borrow the elements that it does not update.
//!
//! The library's loops take each element out of their list, in case their callback updates it. Once the callback is
//! known not to, a plain read will do, and then the list too can be borrowed:
//!
//! ```text
//! pair = List.#takeIfUnique(words, i)          word = List.#getUnsafe(words, i)
//! rest = pair.0                                size = Str.count_utf8_bytes(word)
//! word = pair.1                                call loop(words, ...)
//! size = Str.count_utf8_bytes(word)
//! call loop(rest, ...)
//! ```
//!
//! `List.update` and its kin take an element whatever it is for, which copies a shared list. If the list is read again, as
//! by a callback that looks at a neighbour, that take too becomes a read. Then only the store at the end is an update.
//!
//! It relies on the split form, in which nothing but the projections of its two halves reads such a pair.

use crate::dead;
use crate::optimiser::Optimiser;
use roc_ir::{BuiltinCall, Demand, Exit, Expr, Function, IdVec, Liveness, Operand, Stmt, Var};
use roc_registry::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) fn lend_elements(optimiser: &mut Optimiser, body: &mut Function) {
    let mut takes = takes_for_reading(optimiser, body);
    takes.extend(takes_from_lists_read_later(body));
    if takes.is_empty() {
        return;
    }
    let mut same = FxHashMap::default();
    for stmt in body.blocks.values_mut().flat_map(|block| &mut block.stmts) {
        let Expr::Project { of: Operand::Var(pair), field, .. } = stmt.expr else { continue };
        match takes.get(&pair) {
            Some(call) if field == 0 => _ = same.insert(stmt.outs[0], call.args[0]),
            Some(call) => stmt.expr = Expr::Builtin(BuiltinCall { symbol: Symbol::LIST_GET_UNSAFE, ..call.clone() }),
            None => {}
        }
    }
    substitute(body, same);
    dead::remove(optimiser, body);
}

/// The pair that a call of this symbol gives, and the call.
fn take(symbol: Symbol, stmt: &Stmt) -> Option<(Var, BuiltinCall)> {
    match &stmt.expr {
        Expr::Builtin(call) if call.symbol == symbol => Some((stmt.outs[0], call.clone())),
        _ => None,
    }
}

fn takes_for_reading(optimiser: &Optimiser, body: &Function) -> FxHashMap<Var, BuiltinCall> {
    let mut takes: FxHashMap<_, _> = body.stmts().filter_map(|stmt| take(Symbol::LIST_TAKE_IF_UNIQUE, stmt)).collect();
    if !takes.is_empty() {
        let demands = optimiser.program.demands(body, &optimiser.summaries);
        for stmt in body.stmts().filter(|stmt| stmt.outs.iter().any(|&out| demands[out] == Demand::Updated)) {
            if let Expr::Project { of: Operand::Var(pair), field: 1, .. } = stmt.expr {
                takes.remove(&pair);
            }
        }
    }
    takes
}

fn takes_from_lists_read_later(body: &Function) -> Vec<(Var, BuiltinCall)> {
    let lists: FxHashSet<Var> =
        body.stmts().filter_map(|stmt| take(Symbol::LIST_TAKE, stmt)?.1.args[0].var()).collect();
    if lists.is_empty() {
        return Vec::new();
    }
    let (liveness, mut found) = (Liveness::of(body, |var| lists.contains(&var)), Vec::new());
    for block in body.blocks.values() {
        let mut live: FxHashSet<Var> =
            block.exit.successors().flat_map(|next| liveness.at_start(next)).copied().collect();
        block.exit.each_operand(|operand| live.extend(operand.var()));
        for stmt in block.stmts.iter().rev() {
            let is_read_later =
                |(_, call): &(Var, BuiltinCall)| call.args[0].var().is_some_and(|list| live.contains(&list));
            found.extend(take(Symbol::LIST_TAKE, stmt).filter(is_read_later));
            stmt.each_var(|var| _ = live.insert(var));
        }
    }
    found
}

/// Replaces each variable with the value that it is the same as, and so each join parameter that is then passed only one.
fn substitute(body: &mut Function, mut same: FxHashMap<Var, Operand>) {
    let mut passed = IdVec::filled(Vec::<Vec<Operand>>::new(), body.blocks.len());
    for id in body.blocks.ids() {
        let (block, rows) = (&mut body.blocks[id], std::mem::take(&mut passed[id]));
        for (index, &param) in block.params.iter().enumerate() {
            let first = rows.first().map(|row| row[index]);
            same.extend(first.filter(|&first| rows.iter().all(|row| row[index] == first)).map(|value| (param, value)));
        }
        let replace = |operand: &mut Operand| {
            while let Some(&value) = operand.var().and_then(|var| same.get(&var)) {
                *operand = value;
            }
        };
        block.stmts.iter_mut().for_each(|stmt| stmt.expr.each_operand_mut(replace));
        block.exit.each_operand_mut(replace);
        if let Exit::Jump(target, args) = &block.exit {
            passed[*target].push(args.clone());
        }
    }
}
