//! Keeps fusion from adding a copy.
//!
//! A part lets go of its arguments when it is done, but the fused loop holds them to the end. So a part stays apart if
//! they could share a buffer with anything that is updated after it, unless they are kept anyway. A producer may also
//! hold on to the elements that it has made.

use super::find::{Finder, MAX_SPAN, Terms};
use roc_ir::{Buffers, Demand, Expr, FuncId, Operand, Place, Stmt, TypeId, Var};
use roc_registry::Role;

/// What is updated from a part on, up to and including its sink.
#[derive(Default)]
pub(super) struct Updates {
    all: Buffers,
    /// Those among them that are in the elements of the chain's lists.
    elements: Buffers,
}

impl Finder<'_> {
    /// Adds what a part's own function updates, and tells whether the part, which makes `list`, holds any of all that.
    pub(super) fn would_add_copy(&self, part: &Stmt, list: Operand, terms: &mut Terms) -> bool {
        let (types, updates) = (&self.optimiser.program.types, &mut terms.updates);
        let (mut held, mut made) = (Buffers::default(), Buffers::default());
        match &part.expr {
            Expr::Builtin(call) => {
                if let (Some(Role::Map { with_index }), Some(callback)) = (call.symbol.role(), &call.callback) {
                    self.add_updated_by(Some(callback.function), &[], call.args[0], with_index.into(), updates);
                }
            }
            _ => types.element(self.type_of(list)).into_iter().for_each(|element| made.add(types, element)),
        }
        if !updates.all.is_empty() {
            part.each_var(|var| self.add_unless(var, |var| self.outlives(var, terms.place), &mut held));
        }
        held.overlaps(&updates.all) || made.overlaps(&updates.elements)
    }

    pub(super) fn add_updated_in(&self, stmt: &Stmt, updates: &mut Updates) {
        self.optimiser.summaries.each_updated(&stmt.expr, |var| self.add_unless(var, |_| false, &mut updates.all));
    }

    /// Adds what a function may update, whose parameters end in `state`, an element of `list`, and `extra` more.
    pub(super) fn add_updated_by(
        &self,
        function: Option<FuncId>,
        state: &[Operand],
        list: Operand,
        extra: usize,
        updates: &mut Updates,
    ) {
        let types = &self.optimiser.program.types;
        let summary = function.and_then(|function| self.optimiser.summaries.get(function));
        let mut backwards = summary.map(|summary| summary.demands.iter().rev().skip(extra));
        let mut is_updated = || backwards.as_mut().is_none_or(|demands| demands.next() == Some(&Demand::Updated));
        let element: Vec<TypeId> = types.element(self.type_of(list)).into_iter().collect();
        for part in types.split(&element).into_iter().rev().filter(|_| is_updated()) {
            updates.all.add(types, part);
            updates.elements.add(types, part);
        }
        let updated = state.iter().rev().filter(|_| is_updated()).filter_map(|part| part.var());
        updated.for_each(|part| self.add_unless(part, |_| false, &mut updates.all));
    }

    /// Whether something holds a value until the sink is over, fused or not.
    fn outlives(&self, var: Var, (block, sink): Place) -> bool {
        let block = &self.body.blocks[block];
        let mut is_kept =
            self.captures.contains(&var) || block.exit.successors().any(|next| self.liveness.is_live(next, var));
        for stmt in block.stmts.iter().skip(sink + 1).take(MAX_SPAN) {
            stmt.each_var(|read| is_kept |= read == var);
        }
        block.exit.each_operand(|operand| is_kept |= operand.var() == Some(var));
        is_kept
    }

    /// Adds the buffers that a value may share with another.
    fn add_unless(&self, value: Var, is_ignored: impl Fn(Var) -> bool, buffers: &mut Buffers) {
        let types = &self.optimiser.program.types;
        let mut pending = vec![value];
        // Closures that hold closures can share them, so the walk is bounded.
        for _ in 0..MAX_SPAN {
            let Some(var) = pending.pop() else { break };
            let ty = self.body.vars[var].ty;
            match self.effects.closures.get(var.into()) {
                _ if is_ignored(var) => {}
                Some((_, captures)) => pending.extend(captures.iter().filter_map(|capture| capture.var())),
                None => buffers.add(types, types.element(ty).filter(|_| self.is_new(var.into())).unwrap_or(ty)),
            }
        }
        pending.into_iter().for_each(|var| buffers.add(types, self.body.vars[var].ty));
    }
}
