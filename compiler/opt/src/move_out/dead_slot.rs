//! Tells whether anything can still read a slot of a list after some place.
//!
//! Nothing can if the list is used only for its length, to fill or vacate that slot, and in branches where the index is
//! out of bounds, so that there is no such slot. The last is how `grid.set(y, row) ?? grid` falls back on the old list.

use super::Slot;
use crate::roles;
use roc_ir::{BlockId, Dominators, Exit, Expr, Function, IdVec, Operand, Place, Position, Stmt, Var};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashMap;

fn vacates(stmt: &Stmt, slot: Slot) -> bool {
    matches!(&stmt.expr, Expr::Builtin(call) if call.symbol == Symbol::LIST_VACATE && call.args == [slot.list.into(), slot.index])
}

/// A slot that is not read after a place.
pub(super) struct DeadSlot {
    pub slot: Slot,
    pub place: Place,
    /// Of the first store.
    pub at: Position,
    /// That store's site, if every path stores. Only then may a shared list be copied early, and it is charged there.
    pub site: Option<Operand>,
}

/// How far the paths from the place have got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    NotReached,
    Stored,
    NotStored,
}

pub(super) struct DeadSlots<'a> {
    body: &'a Function,
    dominators: &'a Dominators,
    /// The block of each variable, and one more than the index of its statement.
    homes: IdVec<Var, Place>,
    /// The slot that is out of bounds when each of these conditions is false.
    bounds_tests: FxHashMap<Var, Slot>,
}

impl<'a> DeadSlots<'a> {
    pub fn new(body: &'a Function, dominators: &'a Dominators) -> Self {
        let mut homes = IdVec::filled((Function::ENTRY, 0), body.vars.len());
        for (id, block) in body.blocks.iter() {
            block.params.iter().for_each(|&param| homes[param] = (id, 0));
            (1..).zip(&block.stmts).for_each(|(end, stmt)| stmt.outs.iter().for_each(|&out| homes[out] = (id, end)));
        }
        let length = |stmt: &Stmt| roles::call_with(Role::Length, stmt)?.args[0].var().map(|list| (stmt.outs[0], list));
        let lengths: FxHashMap<Var, Var> = body.stmts().filter_map(length).collect();
        let bounds_test = |stmt: &Stmt| {
            let call = roles::call_with(Role::LessThan, stmt)?;
            Some((stmt.outs[0], Slot { list: *lengths.get(&call.args[1].var()?)?, index: call.args[0] }))
        };
        Self { body, dominators, homes, bounds_tests: body.stmts().filter_map(bounds_test).collect() }
    }

    fn is_in_scope(&self, value: Operand, place: Place) -> bool {
        value.var().is_none_or(|var| self.homes[var] <= place && self.dominators.dominates(self.homes[var].0, place.0))
    }

    /// The block that an exit goes to if the slot is out of bounds.
    fn out_of_bounds_branch(&self, exit: &Exit, slot: Slot) -> Option<BlockId> {
        let Exit::Switch { on, cases, default } = exit else { return None };
        let if_false = cases.iter().find(|&&(case, _)| case == 0).map(|&(_, target)| target).or(*default);
        if_false.filter(|_| on.var().and_then(|test| self.bounds_tests.get(&test)) == Some(&slot))
    }

    pub fn after(&self, place: Place, slot: Slot) -> Option<DeadSlot> {
        if !self.is_in_scope(slot.list.into(), place) || !self.is_in_scope(slot.index, place) {
            return None;
        }
        let mut reached = IdVec::filled(Progress::NotReached, self.body.blocks.len());
        reached[place.0] = Progress::NotStored;
        let (mut first_store, mut always_stores) = (None, true);
        for (id, block) in self.body.blocks.iter() {
            let mut progress = reached[id];
            if progress == Progress::NotReached {
                continue;
            }
            let mut is_read = false;
            for stmt in &block.stmts[if id == place.0 { place.1 } else { 0 }..] {
                if Slot::of(Role::Store, stmt) == Some(slot) {
                    progress = Progress::Stored;
                    first_store = first_store.or(roles::call_with(Role::Store, stmt).map(|call| (call.site, stmt.at)));
                } else if roles::call_with(Role::Length, stmt).is_none() && !vacates(stmt, slot) {
                    stmt.each_var(|var| is_read |= var == slot.list);
                }
            }
            block.exit.each_operand(|operand| is_read |= operand.var() == Some(slot.list));
            if is_read {
                return None;
            }
            always_stores &= progress == Progress::Stored || !matches!(block.exit, Exit::Return(_));
            let out_of_bounds = self.out_of_bounds_branch(&block.exit, slot);
            for next in block.exit.successors().filter(|&next| Some(next) != out_of_bounds) {
                reached[next] = reached[next].max(progress);
            }
        }
        let (site, at) = first_store?;
        Some(DeadSlot {
            slot,
            place,
            at,
            site: Some(site).filter(|&site| always_stores && self.is_in_scope(site, place)),
        })
    }
}
