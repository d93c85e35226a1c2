//! Says why a reference was retained, in terms of the user's variables. It only reads the sweep's state.

use super::loans::Loan;
use super::sweep::State;
use crate::cause::{Blame, Cause};
use crate::fact::Fact;
use roc_ir::{Exit, Expr, Function, IdVec, Liveness, Operand, Ownership, Place, Position, Program, Stmt, Var};
use rustc_hash::FxHashMap;

/// Past this many, any later read will do, even one on another path.
const MAX_BLOCKS_SEARCHED: usize = 32;

pub(super) struct Blamer<'a> {
    body: &'a Function,
    liveness: &'a Liveness,
    /// Where each counted variable is read, count operations aside, in order.
    reads: IdVec<Var, Vec<(Place, Position)>>,
    /// For a variable that was retained to be stored: the value that it was stored in.
    holders: FxHashMap<Var, Var>,
}

impl<'a> Blamer<'a> {
    pub fn new(program: &Program, body: &'a Function, liveness: &'a Liveness) -> Self {
        let mut reads = IdVec::filled(Vec::new(), body.vars.len());
        for (id, block) in body.blocks.iter() {
            let mut read = |operand: &Operand, index, at| {
                if let Some(var) = operand.var().filter(|&var| program.types.is_counted(body.vars[var].ty)) {
                    reads[var].push(((id, index), at));
                }
            };
            for (index, stmt) in block.stmts.iter().enumerate() {
                stmt.expr.each_operand(|operand| read(operand, index, stmt.at));
            }
            block.exit.each_operand(|operand| read(operand, block.stmts.len(), block.exit_at));
        }
        Self { body, liveness, reads, holders: FxHashMap::default() }
    }

    /// Remembers which of the variables that were retained for a statement are kept in its result.
    pub fn note_stores(&mut self, stmt: &Stmt, retained: &[Var]) {
        let stored = match &stmt.expr {
            Expr::Builtin(call) if call.updated().is_some() && call.callback.is_none() => &call.args[1..],
            Expr::Construct { fields: operands, .. }
            | Expr::List(operands)
            | Expr::Closure { captures: operands, .. } => operands,
            _ => &[],
        };
        let kept = retained.iter().filter(|&&var| stored.contains(&var.into()));
        self.holders.extend(kept.map(|&var| (var, stmt.outs[0])));
    }

    /// Whether the variable was stored in a value that is read after this place.
    pub fn is_still_stored(&self, var: Var, place: Place) -> bool {
        self.holders.get(&var).is_some_and(|&holder| self.next_read(holder, place).is_some())
    }

    /// Whether the variable is read at this position to go back to a caller that falls back on it.
    fn is_handed_back(&self, var: Var, at: Position) -> bool {
        let gives_back = |&((block, index), read_at): &(Place, Position)| match &self.body.blocks[block].exit {
            Exit::Return(values) if read_at == at && index == self.body.blocks[block].stmts.len() => {
                values.iter().rev().take(self.body.handed_back).any(|&value| value == var.into())
            }
            _ => false,
        };
        self.body.handed_back > 0 && self.reads[var].iter().any(gives_back)
    }

    /// Where a variable is read after this place, if it is.
    fn next_read(&self, var: Var, after: Place) -> Option<Position> {
        let reads = &self.reads[var];
        for (searched, from) in self.liveness.stretches_after(self.body, after, var).enumerate() {
            let &(place, at) = reads.get(reads.partition_point(|&(place, _)| place < from))?;
            if place.0 == from.0 || searched == MAX_BLOCKS_SEARCHED {
                return Some(at);
            }
        }
        None
    }

    /// Why a variable is retained at this place.
    pub fn retain(&self, var: Var, (block, index): Place, loans: &IdVec<Var, Option<Loan>>, state: &State) -> Blame {
        let stmts = &self.body.blocks[block].stmts[index..];
        let skipped = stmts.iter().take_while(|stmt| matches!(stmt.expr, Expr::Retain(_))).count();
        let (consumer, at) = ((block, index + skipped), stmts[0].at);
        let name_of = |var: Var| self.body.vars[var].name.clone();
        let name = name_of(var);
        let chain: Vec<Var> = std::iter::successors(Some(var), |&var| match loans[var].as_ref()? {
            Loan::Part(of, _) => Some(*of),
            Loan::AnyOf(lenders) => lenders.first().copied(),
            Loan::Static(_) => None,
        })
        .collect();
        let root = chain[chain.len() - 1];
        let next_read = |var: Var| self.next_read(var, consumer);
        let held_by = chain.iter().skip(1).find_map(|&owner| Some((owner, next_read(owner)?)));
        let is_lent = self.body.vars[root].ownership == Ownership::Borrowed && state.contains_key(&root);
        if let Some(Loan::Static(facts)) = &loans[root]
            && let Some(top_level) = Fact::all(facts).blame
        {
            return top_level;
        }
        Blame::certain(match (next_read(var), held_by) {
            (Some(later), _) if self.is_handed_back(var, later) => Cause::FallenBackOn { name, at: later },
            (Some(later), _) if state.contains_key(&var) || root == var => {
                Cause::UsedAgain { name, given_at: at, at: later }
            }
            (_, Some((owner, at))) => Cause::PartOf { name, owner: name_of(owner), at },
            _ if is_lent => Cause::Borrowed { name, at },
            _ if root != var && !state.contains_key(&var) => Cause::PartOf { name, owner: name_of(chain[1]), at },
            _ => Cause::UsedTwice { name, at },
        })
    }
}
