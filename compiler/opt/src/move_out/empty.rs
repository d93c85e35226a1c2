//! Empties a dead slot, and makes all later code use the emptied list and the element that came out of it.

use super::dead_slot::DeadSlot;
use roc_ir::{
    BlockId, BuiltinCall, Dominators, Exit, Expr, Function, IdVec, Liveness, Operand, Place, Position, Program, Stmt,
    Var,
};
use roc_registry::Symbol;
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use std::collections::BTreeMap;

/// The variable that stands for each old one.
type Renaming = BTreeMap<Var, Var>;

pub(super) struct Emptying {
    pub dead: DeadSlot,
    /// The fetched element, if the slot is known to hold it.
    pub taken: Option<Var>,
}

impl Emptying {
    pub fn carry_out(&self, program: &mut Program, body: &mut Function) {
        let DeadSlot { slot, place, at, site } = self.dead;
        let nowhere = program.constants.site(Position::NONE);
        let call = |symbol, site| {
            let args = vec![slot.list.into(), slot.index];
            Expr::Builtin(BuiltinCall { symbol, args, callback: None, site, proved_unique: false })
        };
        let stmt = |out: Var, expr| Stmt { outs: smallvec![out], expr, at };
        // Each assigns an old variable for now.
        let mut stmts = match self.taken {
            None => vec![stmt(slot.list, call(Symbol::LIST_VACATE, nowhere))],
            Some(element) => {
                let pair = program.types.tuple(&[body.vars[slot.list].ty, body.vars[element].ty]);
                program.types.lay_out();
                let pair = body.new_var(pair, None);
                let take =
                    site.map_or(call(Symbol::LIST_TAKE_IF_UNIQUE, nowhere), |site| call(Symbol::LIST_TAKE, site));
                let half = |out, field| stmt(out, Expr::Project { of: pair.into(), variant: 0, field });
                [vec![stmt(pair, take), half(slot.list, 0), half(element, 1)], fields_read(body, element, place)]
                    .concat()
            }
        };
        let mut renaming = Renaming::new();
        for stmt in &mut stmts {
            stmt.expr.each_operand_mut(|operand| rename(&renaming, operand));
            let new = duplicate(body, stmt.outs[0]);
            renaming.insert(std::mem::replace(&mut stmt.outs[0], new), new);
        }
        rename_after(body, place, renaming);
        body.blocks[place.0].stmts.splice(place.1..place.1, stmts);
    }
}

/// The statements that have read the element's fields, at any depth, on every path to the place.
fn fields_read(body: &Function, element: Var, place: Place) -> Vec<Stmt> {
    let (dominators, mut parts, mut reads) = (Dominators::of(body), vec![element], Vec::new());
    for (id, block) in body.blocks.iter().filter(|&(id, _)| dominators.dominates(id, place.0)) {
        for stmt in if id == place.0 { &block.stmts[..place.1] } else { &block.stmts } {
            if matches!(stmt.expr, Expr::Project { of: Operand::Var(of), .. } if parts.contains(&of)) {
                parts.push(stmt.outs[0]);
                reads.push(stmt.clone());
            }
        }
    }
    reads
}

fn duplicate(body: &mut Function, var: Var) -> Var {
    let info = body.vars[var].clone();
    body.vars.push(info)
}

fn rename(renaming: &Renaming, operand: &mut Operand) {
    if let Some(&new) = operand.var().and_then(|var| renaming.get(&var)) {
        *operand = new.into();
    }
}

/// Renames on all paths from the place. Where one of them meets another path, the join point gets a parameter.
fn rename_after(body: &mut Function, place: Place, renaming: Renaming) {
    let liveness = Liveness::of(body, |var| renaming.contains_key(&var));
    let mut sources = IdVec::<BlockId, Vec<BlockId>>::filled(Vec::new(), body.blocks.len());
    body.blocks.iter().for_each(|(id, block)| block.exit.successors().for_each(|next| sources[next].push(id)));
    let mut at_exit = FxHashMap::<BlockId, Renaming>::default();
    for id in body.blocks.ids().filter(|&id| id >= place.0) {
        let mut here = if id == place.0 { renaming.clone() } else { Renaming::new() };
        for &old in liveness.at_start(id).iter().filter(|_| id != place.0) {
            let version = |source| at_exit.get(source).and_then(|renaming| renaming.get(&old)).copied().unwrap_or(old);
            let versions: Vec<Var> = sources[id].iter().map(version).collect();
            let is_one = versions.iter().all(|&other| other == versions[0]);
            here.insert(old, if is_one { versions[0] } else { add_param(body, id, &sources[id], &versions) });
        }
        let block = &mut body.blocks[id];
        for stmt in &mut block.stmts[if id == place.0 { place.1 } else { 0 }..] {
            stmt.expr.each_operand_mut(|operand| rename(&here, operand));
        }
        block.exit.each_operand_mut(|operand| rename(&here, operand));
        at_exit.insert(id, here);
    }
}

fn add_param(body: &mut Function, join: BlockId, sources: &[BlockId], values: &[Var]) -> Var {
    for (&source, &value) in sources.iter().zip(values) {
        let Exit::Jump(_, args) = &mut body.blocks[source].exit else { panic!("only jumps lead to a join point") };
        args.push(value.into());
    }
    let param = duplicate(body, values[0]);
    body.blocks[join].params.push(param);
    param
}
