//! Finds where the specialiser converts a list or a recursive union to a type with more tags, which no name in the source shows.

use roc_ir::{Callee, Expr, FuncId, Position, Program, Type};
use roc_mono::WIDENING;
use roc_registry::Role;
use std::collections::{BTreeMap, BTreeSet};

/// What a conversion does to the heap. Each costs more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Widening {
    /// It maps a list to elements of the same size, which is an update like any other.
    Updates,
    Rebuilds,
}

pub(crate) fn widenings(program: &Program) -> BTreeMap<Position, Widening> {
    let (mut found, mut costs) = (BTreeMap::new(), BTreeMap::new());
    for stmt in program.reachable().into_iter().flat_map(|id| program.functions[id].stmts()) {
        if let Expr::Call { callee: Callee::Function(helper), args } = &stmt.expr
            && &*program.functions[*helper].name == WIDENING
            && let Some(at) = args.last().and_then(|&site| program.constants.position(site))
            && let Some(cost) = *costs.entry(*helper).or_insert_with(|| cost(program, *helper))
        {
            found.entry(at).and_modify(|worst: &mut Widening| *worst = cost.max(*worst)).or_insert(cost);
        }
    }
    found
}

/// That of a helper, and of those that it uses for the value's parts.
fn cost(program: &Program, helper: FuncId) -> Option<Widening> {
    let size = |list| program.types.element(list).map(|element| program.types.layout(element).size);
    let (mut pending, mut seen, mut worst) = (vec![helper], BTreeSet::from([helper]), None);
    while let Some(id) = pending.pop() {
        let body = &program.functions[id];
        if body
            .results
            .iter()
            .any(|&ty| matches!(program.types[ty], Type::Data(_)) && program.types.layout(ty).recursive)
        {
            return Some(Widening::Rebuilds);
        }
        for stmt in body.stmts() {
            if let Expr::Builtin(call) = &stmt.expr
                && matches!(call.symbol.role(), Some(Role::Map { .. }))
            {
                let fits = size(program.type_of(body, call.args[0])) == size(body.vars[stmt.outs[0]].ty);
                worst = worst.max(Some(if fits { Widening::Updates } else { Widening::Rebuilds }));
            }
            pending.extend(stmt.expr.function().filter(|&callee| seen.insert(callee)));
        }
    }
    worst
}
