//! Finds the lists to which every round of a loop appends as many elements, so that room can be made for them all at once.

use crate::counters::Loop;
use crate::roles;
use roc_ir::{Exit, Expr, Function, Operand, Stmt, Var};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashMap;

/// A parameter's appends in one round.
pub(super) struct Appends {
    pub param: usize,
    pub results: Vec<Var>,
    /// The first one's, to which a copy is charged.
    pub site: Operand,
}

/// A loop with another way out has none: it may never need the room.
pub(super) fn appends(found: &Loop) -> Vec<Appends> {
    let is_append = |stmt: &Stmt| roles::call_with(Role::Append, stmt).is_some();
    if !found.ends_only_by_its_counter() || !found.stmts().any(is_append) {
        return Vec::new();
    }
    (0..found.body.params().len()).filter_map(|param| appends_to(found, param)).collect()
}

/// Nothing may share the list, or read it once it has been appended to: a copy would not have the room.
fn appends_to(found: &Loop, param: usize) -> Option<Appends> {
    let body = found.body;
    // How many elements have been appended to each version of the list.
    let mut versions = FxHashMap::from_iter([(body.params()[param], 0)]);
    let version = |versions: &FxHashMap<Var, usize>, list: Operand| versions.get(&list.var()?).copied();
    let (mut results, mut site, mut passed) = (Vec::new(), None, FxHashMap::<Var, Option<usize>>::default());
    for &id in [Function::ENTRY].iter().chain(&found.blocks) {
        let block = &body.blocks[id];
        versions.extend(block.params.iter().filter_map(|joined| Some((*joined, (*passed.get(joined)?)?))));
        for stmt in &block.stmts {
            let mut reads = 0;
            stmt.expr.each_operand(|&operand| reads += usize::from(version(&versions, operand).is_some()));
            match &stmt.expr {
                _ if reads == 0 => {}
                // The only call in a round is the one that starts the next.
                Expr::Call { .. } if reads == 1 && id != Function::ENTRY => {}
                Expr::Builtin(call) if reads == 1 && version(&versions, call.args[0]) == Some(results.len()) => {
                    if call.symbol == Symbol::LIST_APPEND && id != Function::ENTRY {
                        results.push(stmt.outs[0]);
                        versions.insert(stmt.outs[0], results.len());
                        site = site.or(Some(call.site));
                    } else if !matches!(call.symbol.role(), Some(Role::Length | Role::Fetch)) {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        if let Exit::Jump(target, args) = &block.exit {
            for (&arg, &joined) in args.iter().zip(&body.blocks[*target].params) {
                let given = version(&versions, arg);
                (*passed.entry(joined).or_insert(given) == given).then_some(())?;
            }
        }
    }
    let comes_round = found.rounds.iter().all(|args| version(&versions, args[param]) == Some(results.len()));
    let site = site.filter(|&site| comes_round && found.is_passed_on(site))?;
    Some(Appends { param, results, site })
}
