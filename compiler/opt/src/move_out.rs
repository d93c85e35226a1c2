//! Moves an element out of its list when it is fetched, changed and stored back, so that it is not shared meanwhile.
//!
//! From the point where the element may first be updated, the list must be used for nothing but its length and a
//! store at the same index. At that point `List.#take` empties the slot, and its results stand for the list and the element afterwards.
//!
//! If the list is read or changed between the fetch and that point, `List.#vacate` only drops what the slot then
//! holds. The element is then unique when the program runs, though that is not proved.

use crate::optimiser::Optimiser;
use roc_ir::{BlockId, BuiltinCall, Dominators, Exit, Expr, Function, IdVec, Operand, Place, Position, Stmt, Var};
use roc_registry::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

/// Each attempt sweeps the function, so their number is bounded.
const MAX_ATTEMPTS: usize = 64;
const MAX_PLACES: usize = 8;

/// A counted element and the slot that it is read from.
#[derive(Clone, Copy)]
struct Fetch {
    element: Var,
    list: Var,
    index: Operand,
}

impl Fetch {
    fn call(self, symbol: Symbol, site: Operand) -> Expr {
        let args = vec![self.list.into(), self.index];
        Expr::Builtin(BuiltinCall { symbol, args, callback: None, site, proved_unique: false })
    }
}

struct Plan {
    place: Place,
    /// Of the `List.set`, which the copy of a shared list is still charged to.
    site: Operand,
    at: Position,
    /// The element reaches its update through this join point, so the emptied list has to go the same way.
    join: Option<BlockId>,
}

const FETCHES: &[Symbol] = &[Symbol::LIST_GET_UNSAFE];
const STORES: &[Symbol] = &[Symbol::LIST_SET, Symbol::LIST_PUT];

fn slot<'a>(stmt: &'a Stmt, rows: &[Symbol]) -> Option<(Var, Operand, &'a BuiltinCall)> {
    match &stmt.expr {
        Expr::Builtin(call) if rows.contains(&call.symbol) => Some((call.args[0].var()?, call.args[1], call)),
        _ => None,
    }
}

pub(crate) fn move_out(optimiser: &mut Optimiser, body: &mut Function) {
    let stored: FxHashSet<_> = stores(body).map(|(list, index)| (body.vars[list].ty, index)).collect();
    let is_candidate = |stmt: &Stmt| {
        let (list, index, _) = slot(stmt, FETCHES)?;
        let element = stmt.outs[0];
        (stored.contains(&(body.vars[list].ty, index)) && optimiser.program.types.is_counted(body.vars[element].ty))
            .then_some(element)
    };
    let elements: Vec<Var> = body.stmts().filter_map(is_candidate).take(MAX_ATTEMPTS).collect();
    // Inner lists first: taking from one is an update of the outer list's element.
    for element in elements.into_iter().rev() {
        let fetched = body.stmts().find(|stmt| stmt.outs.contains(&element));
        let Some((list, index, _)) = fetched.and_then(|stmt| slot(stmt, FETCHES)) else { continue };
        let (fetch, dominators) = (Fetch { element, list, index }, Dominators::of(body));
        if let Some(plan) = plan(optimiser, body, &dominators, fetch) {
            carry_out(optimiser, body, &dominators, fetch, &plan);
            continue;
        }
        let alike = stores(body).filter(|&(other, at)| at == index && body.vars[other].ty == body.vars[list].ty);
        let holders: Vec<Fetch> = alike.take(MAX_PLACES).map(|(list, _)| Fetch { list, ..fetch }).collect();
        let with_plan = |&held| Some((held, plan_to_vacate(optimiser, body, &dominators, held)?));
        if let Some((held, plan)) = holders.iter().find_map(with_plan) {
            vacate(body, &dominators, held, &plan);
        }
    }
}

/// The list and the index of each store.
fn stores(body: &Function) -> impl Iterator<Item = (Var, Operand)> {
    body.stmts().filter_map(|stmt| slot(stmt, STORES)).map(|(list, index, _)| (list, index))
}

/// The element and its fields at any depth, with the projections that give them.
fn parts(body: &Function, element: Var) -> (FxHashSet<Var>, Vec<(Place, Stmt)>) {
    let (mut parts, mut projections) = (FxHashSet::from_iter([element]), Vec::new());
    for (id, block) in body.blocks.iter() {
        for (index, stmt) in block.stmts.iter().enumerate() {
            if matches!(stmt.expr, Expr::Project { of: Operand::Var(of), .. } if parts.contains(&of)) {
                parts.insert(stmt.outs[0]);
                projections.push(((id, index), stmt.clone()));
            }
        }
    }
    (parts, projections)
}

fn plan(optimiser: &Optimiser, body: &Function, dominators: &Dominators, fetch: Fetch) -> Option<Plan> {
    let (mut parts, _) = parts(body, fetch.element);
    parts.retain(|&part| optimiser.program.types.is_counted(body.vars[part].ty));
    let mut updates: Vec<Place> = Vec::new();
    for (id, block) in body.blocks.iter() {
        for (index, stmt) in block.stmts.iter().enumerate() {
            let mut note = |var| updates.extend(parts.contains(&var).then_some((id, index)));
            match &stmt.expr {
                Expr::Construct { .. } => stmt.each_var(note),
                Expr::Builtin(call) if [Symbol::LIST_SLICE, Symbol::LIST_VACATE].contains(&call.symbol) => {
                    stmt.each_var(note)
                }
                expr => optimiser.summaries.each_updated(expr, &mut note),
            }
        }
        if matches!(&block.exit, Exit::Jump(_, args) if args.iter().any(|arg| arg.var().is_some_and(|var| parts.contains(&var))))
        {
            updates.push((id, block.stmts.len()));
        }
    }
    // First try one place for all the updates. Failing that, the list is needed elsewhere on some path between them.
    let block = updates.iter().map(|place| place.0).reduce(|a, b| dominators.common(a, b))?;
    let shared =
        updates.iter().copied().find(|place| place.0 == block).unwrap_or((block, body.blocks[block].stmts.len()));
    std::iter::once(shared)
        .chain(updates.iter().copied().take(MAX_PLACES))
        .find_map(|place| plan_at(body, dominators, fetch, place))
}

fn plan_to_vacate(optimiser: &Optimiser, body: &Function, dominators: &Dominators, fetch: Fetch) -> Option<Plan> {
    let (mut aliases, mut updates) = (FxHashSet::from_iter([fetch.element]), Vec::new());
    for (id, block) in body.blocks.iter() {
        for (index, stmt) in block.stmts.iter().enumerate() {
            optimiser
                .summaries
                .each_updated(&stmt.expr, |var| updates.extend(aliases.contains(&var).then_some((id, index))));
            let mut is_alias = false;
            stmt.each_var(|var| is_alias |= aliases.contains(&var));
            if is_alias && (stmt.lender().is_some() || matches!(stmt.expr, Expr::Construct { .. })) {
                aliases.extend(stmt.outs.iter().filter(|&&out| optimiser.program.types.is_counted(body.vars[out].ty)));
            }
        }
        if let Exit::Jump(target, args) = &block.exit {
            let passed = args.iter().zip(&body.blocks[*target].params);
            let params: Vec<Var> = passed
                .filter(|(arg, _)| arg.var().is_some_and(|var| aliases.contains(&var)))
                .map(|(_, &param)| param)
                .collect();
            aliases.extend(params);
        }
    }
    let mut plans = updates.into_iter().take(MAX_PLACES).filter_map(|place| plan_at(body, dominators, fetch, place));
    plans.find(|plan| plan.join.is_none())
}

fn vacate(body: &mut Function, dominators: &Dominators, fetch: Fetch, plan: &Plan) {
    let vacated = body.vars.push(body.vars[fetch.list].clone());
    rename_from(body, dominators, plan.place, &FxHashMap::from_iter([(fetch.list, vacated)]));
    let stmt = Stmt { outs: smallvec![vacated], expr: fetch.call(Symbol::LIST_VACATE, plan.site), at: plan.at };
    body.blocks[plan.place.0].stmts.insert(plan.place.1, stmt);
}

/// Checks that every later use of the list stores into the slot, and that the emptied list can get there.
fn plan_at(body: &Function, dominators: &Dominators, fetch: Fetch, place: Place) -> Option<Plan> {
    let mut reached = IdVec::filled(false, body.blocks.len());
    reached[place.0] = true;
    let (mut stores, mut is_clean) = (Vec::new(), true);
    for (id, block) in body.blocks.iter().filter(|(id, _)| *id >= place.0) {
        if !reached[id] {
            continue;
        }
        for stmt in &block.stmts[if id == place.0 { place.1 } else { 0 }..] {
            match slot(stmt, STORES).filter(|&(list, index, _)| (list, index) == (fetch.list, fetch.index)) {
                Some((_, _, call)) => stores.push((id, call.site, stmt.at)),
                None if matches!(&stmt.expr, Expr::Builtin(call) if call.symbol == Symbol::LIST_LEN) => {}
                None => stmt.each_var(|var| is_clean &= var != fetch.list),
            }
        }
        block.exit.each_operand(|operand| is_clean &= operand.var() != Some(fetch.list));
        block.exit.successors().for_each(|next| reached[next] = true);
    }
    let &(_, site, at) = stores.first().filter(|_| is_clean)?;
    let dominates_stores = |block| stores.iter().all(|store| dominators.dominates(block, store.0));
    let is_in_scope = |var: Var| {
        let mut blocks = body.blocks.iter().filter(|&(id, _)| dominators.dominates(id, place.0));
        blocks.any(|(id, block)| {
            let before = if id == place.0 { &block.stmts[..place.1] } else { &block.stmts };
            block.params.contains(&var) || before.iter().any(|stmt| stmt.outs.contains(&var))
        })
    };
    match body.blocks[place.0].exit {
        _ if ![site, fetch.list.into(), fetch.index].into_iter().filter_map(Operand::var).all(is_in_scope) => None,
        _ if dominates_stores(place.0) => Some(Plan { place, site, at, join: None }),
        Exit::Jump(join, _) if dominates_stores(join) => Some(Plan { place, site, at, join: Some(join) }),
        _ => None,
    }
}

fn carry_out(optimiser: &mut Optimiser, body: &mut Function, dominators: &Dominators, fetch: Fetch, plan: &Plan) {
    let types = &mut optimiser.program.types;
    let pair = types.tuple(&[body.vars[fetch.list].ty, body.vars[fetch.element].ty]);
    types.lay_out();
    let taken = body.new_var(pair, None);
    let mut stmts = vec![Stmt { outs: smallvec![taken], expr: fetch.call(Symbol::LIST_TAKE, plan.site), at: plan.at }];
    let halves = [fetch.list, fetch.element].into_iter().zip(0..).map(|(var, field)| Stmt {
        outs: smallvec![var],
        expr: Expr::Project { of: taken.into(), variant: 0, field },
        at: plan.at,
    });
    let (_, projections) = parts(body, fetch.element);
    let earlier =
        projections.into_iter().filter(|&(at, _)| at < plan.place && dominators.dominates(at.0, plan.place.0));
    let mut renamed = FxHashMap::default();
    for mut stmt in halves.chain(earlier.map(|(_, stmt)| stmt)) {
        stmt.expr.each_operand_mut(|operand| rename(&renamed, operand));
        let info = body.vars[stmt.outs[0]].clone();
        let copy = body.vars.push(info);
        renamed.insert(std::mem::replace(&mut stmt.outs[0], copy), copy);
        stmts.push(stmt);
    }
    rename_from(body, dominators, plan.place, &renamed);
    body.blocks[plan.place.0].stmts.splice(plan.place.1..plan.place.1, stmts);
    if let Some(join) = plan.join {
        let info = body.vars[fetch.list].clone();
        let param = body.vars.push(info);
        rename_from(body, dominators, (join, 0), &FxHashMap::from_iter([(fetch.list, param)]));
        body.blocks[join].params.push(param);
        for id in body.blocks.ids() {
            if let Exit::Jump(target, args) = &mut body.blocks[id].exit
                && *target == join
            {
                args.push(if id == plan.place.0 { renamed[&fetch.list] } else { fetch.list }.into());
            }
        }
    }
    crate::dead::remove(optimiser, body);
}

fn rename(renamed: &FxHashMap<Var, Var>, operand: &mut Operand) {
    if let Some(&new) = operand.var().and_then(|var| renamed.get(&var)) {
        *operand = new.into();
    }
}

/// Renames in all that the place dominates.
fn rename_from(body: &mut Function, dominators: &Dominators, place: Place, renamed: &FxHashMap<Var, Var>) {
    for id in body.blocks.ids().filter(|&id| dominators.dominates(place.0, id)) {
        let block = &mut body.blocks[id];
        for stmt in &mut block.stmts[if id == place.0 { place.1 } else { 0 }..] {
            stmt.expr.each_operand_mut(|operand| rename(renamed, operand));
        }
        block.exit.each_operand_mut(|operand| rename(renamed, operand));
    }
}
