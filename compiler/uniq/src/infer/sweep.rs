//! Runs one function abstractly, block by block.

use super::blame::Blamer;
use super::loans::Loan;
use super::values::read_part;
use super::{Signature, Update};
use crate::fact::{Fact, SHARED, leaf_bit};
use crate::leaves::{LeafTable, Leaves};
use roc_ir::{
    BlockId, Exit, Expr, FuncId, Function, IdVec, Liveness, Operand, Ownership, Place, Program, Stmt, TypeId, Unpack,
    Var,
};
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// The facts of the variables that own a reference, and of the borrowed parameters. It forks at each branch.
pub(super) type State = im_rc::HashMap<Var, Vec<Fact>, FxBuildHasher>;

pub(super) struct Sweep<'a> {
    pub program: &'a Program,
    pub signatures: &'a IdVec<FuncId, Signature>,
    pub table: &'a mut LeafTable,
    pub body: &'a Function,
    pub loans: IdVec<Var, Option<Loan>>,
    pub state: State,
    /// The variables that were retained since the last other statement, and the state before the first of them.
    pub retained: Option<(Vec<Var>, State)>,
    pub place: Place,
    pub found: Signature,
    pub blamer: Blamer<'a>,
}

pub(super) fn sweep(
    program: &Program,
    signatures: &IdVec<FuncId, Signature>,
    table: &mut LeafTable,
    id: FuncId,
) -> Signature {
    let body = &program.functions[id];
    let liveness = Liveness::of(body, |var| program.types.is_counted(body.vars[var].ty));
    let mut sweep = Sweep {
        program,
        signatures,
        table,
        body,
        loans: IdVec::filled(None, body.vars.len()),
        state: State::default(),
        retained: None,
        place: (Function::ENTRY, 0),
        found: Signature { results: vec![Fact::default(); signatures[id].results.len()], ..Signature::default() },
        blamer: Blamer::new(program, body, &liveness),
    };
    let mut entries = IdVec::<BlockId, Option<State>>::filled(None, body.blocks.len());
    entries[Function::ENTRY] = Some(sweep.entry_state());
    for (id, block) in body.blocks.iter() {
        sweep.state = entries[id].take().expect("a block comes after its predecessors");
        for (index, stmt) in block.stmts.iter().enumerate() {
            sweep.place = (id, index);
            sweep.stmt(stmt);
        }
        sweep.place = (id, block.stmts.len());
        sweep.exit(&block.exit, &liveness, &mut entries);
        sweep.retained = None;
    }
    sweep.found
}

impl Sweep<'_> {
    pub fn leaves(&mut self, ty: TypeId) -> Rc<Leaves> {
        self.table.of(&self.program.types, ty)
    }

    pub fn leaves_of(&mut self, operand: Operand) -> Rc<Leaves> {
        self.leaves(self.program.type_of(self.body, operand))
    }

    /// Each parameter with the index of its first leaf, and the number of its leaves.
    fn param_leaves(&mut self) -> Vec<(Var, usize, usize)> {
        let mut next = 0;
        let leaves = self.body.params().iter().map(|&param| {
            let count = self.leaves_of(param.into()).len();
            next += count;
            (param, next - count, count)
        });
        leaves.filter(|&(_, _, count)| count > 0).collect()
    }

    fn entry_state(&mut self) -> State {
        let facts = |(param, first, count)| {
            (param, (first..first + count).map(|leaf| Fact::needing(leaf_bit(leaf))).collect::<Vec<_>>())
        };
        self.param_leaves().into_iter().map(facts).collect()
    }

    /// The facts of an operand. What is only borrowed is held by its lender too, so nothing is promised of it.
    pub fn facts(&mut self, operand: Operand) -> Vec<Fact> {
        let count = self.leaves_of(operand).len();
        match operand {
            _ if count == 0 => Vec::new(),
            Operand::Const(id) => self.constant(id),
            Operand::Var(var) => {
                let mut facts = self.state.get(&var).cloned().unwrap_or_else(|| vec![Fact::needing(SHARED); count]);
                if self.blamer.is_still_stored(var, self.place) {
                    facts.iter_mut().for_each(|fact| fact.set_certain(true));
                }
                facts
            }
        }
    }

    fn define(&mut self, var: Var, facts: Vec<Fact>) {
        if !facts.is_empty() {
            self.state.insert(var, facts.into_iter().map(Fact::later).collect());
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match (&stmt.expr, stmt.lender()) {
            (&Expr::Retain(var), _) => return self.retain(var),
            (Expr::Unpack(unpack), _) => self.unpack(unpack),
            (Expr::Release(_) | Expr::VariantOf(_), _) => {}
            (_, Some(lender)) => self.borrow(stmt, lender),
            (Expr::Call { callee, args }, None) => {
                let types: Vec<TypeId> = stmt.outs.iter().map(|&out| self.body.vars[out].ty).collect();
                let mut results = self.call(*callee, args, &types).into_iter();
                for &out in &stmt.outs {
                    let count = self.leaves_of(out.into()).len();
                    self.define(out, results.by_ref().take(count).collect());
                }
            }
            (_, None) => {
                self.blamer.note_stores(stmt, self.retained.as_ref().map_or(&[], |(vars, _)| vars));
                let facts = self.new_value(stmt);
                self.define(stmt.outs[0], facts);
            }
        }
        self.end_retains();
    }

    fn unpack(&mut self, unpack: &Unpack) {
        let (leaves, whole) = (self.leaves_of(unpack.of.into()), self.facts(unpack.of.into()));
        if leaves.is_pointer {
            self.found.updates.push(Update { place: self.place, fact: whole[0].clone(), site: None });
        }
        for &(field, var) in &unpack.kept {
            let count = self.leaves_of(var.into()).len();
            let mut facts = read_part(&whole, &leaves.field(unpack.variant, field), count);
            facts.iter_mut().filter(|_| leaves.is_pointer).for_each(|fact| fact.meet(&whole[0]));
            self.define(var, facts);
        }
    }

    fn exit(&mut self, exit: &Exit, liveness: &Liveness, entries: &mut IdVec<BlockId, Option<State>>) {
        let results = match exit {
            Exit::Return(values) => values.iter().flat_map(|&value| self.facts(value)).collect(),
            Exit::TailCall { callee, args } => self.call(*callee, args, &self.body.results),
            Exit::Jump(target, args) => return self.jump(*target, args, liveness, &mut entries[*target]),
            _ => return exit.successors().for_each(|next| entries[next] = Some(self.state.clone())),
        };
        self.found.results.iter_mut().zip(results).for_each(|(all, result)| all.meet(&result.later()));
        for (param, first, _) in self.param_leaves() {
            if self.body.vars[param].ownership == Ownership::Borrowed {
                let changed = (first..).zip(&self.state[&param]).filter(|&(leaf, fact)| fact.needs != leaf_bit(leaf));
                self.found.retains |= changed.fold(0, |all, (leaf, _)| all | leaf_bit(leaf));
            }
        }
    }

    fn jump(&mut self, target: BlockId, args: &[Operand], liveness: &Liveness, entry: &mut Option<State>) {
        let borrowed =
            self.body.params().iter().filter(|&&param| self.body.vars[param].ownership == Ownership::Borrowed);
        let carried = liveness.at_start(target).iter().chain(borrowed);
        let later = |facts: &[Fact]| facts.iter().cloned().map(Fact::later).collect::<Vec<_>>();
        let mut state: State = carried.filter_map(|&var| Some((var, later(self.state.get(&var)?)))).collect();
        for (&param, &arg) in self.body.blocks[target].params.iter().zip(args) {
            if self.body.vars[param].ownership == Ownership::Borrowed {
                self.lend_to_join(arg, param);
            } else if self.program.types.is_counted(self.body.vars[param].ty) {
                state.insert(param, later(&self.facts(arg)));
            }
        }
        // A variable that only some ways hold is borrowed from here on, and its lender knows what happened to it.
        *entry = Some(match entry.take() {
            None => state,
            Some(other) => state.intersection_with(other, |mut facts, others| {
                facts.iter_mut().zip(&others).for_each(|(fact, other)| fact.meet(other));
                facts
            }),
        });
    }
}
