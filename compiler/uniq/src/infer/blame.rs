//! Says why a reference was retained, in terms of the user's variables.

use super::sweep::{Loan, State};
use crate::fact::{Cause, Fact};
use roc_ir::{Expr, Function, IdVec, Liveness, Operand, Ownership, Place, Position, Program, Var};

/// Past this many, any later read will do, even one on another path.
const MAX_BLOCKS_SEARCHED: usize = 32;

pub(super) struct Blame<'a> {
    body: &'a Function,
    liveness: &'a Liveness,
    /// Where each counted variable is read, count operations aside, in order.
    reads: IdVec<Var, Vec<(Place, Position)>>,
}

impl<'a> Blame<'a> {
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
        Self { body, liveness, reads }
    }

    /// Where a variable is read after this place, if it is.
    pub fn next_read(&self, var: Var, after: Place) -> Option<Position> {
        let reads = &self.reads[var];
        for (searched, from) in self.liveness.stretches_after(self.body, after, var).enumerate() {
            let &(place, at) = reads.get(reads.partition_point(|&(place, _)| place < from))?;
            if place.0 == from.0 || searched == MAX_BLOCKS_SEARCHED {
                return Some(at);
            }
        }
        None
    }

    /// The fact of a variable that is retained at this place.
    pub fn retain(&self, var: Var, (block, index): Place, loans: &IdVec<Var, Option<Loan>>, state: &State) -> Fact {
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
        let cause = match (&loans[root], next_read(var), held_by) {
            (Some(Loan::Static(fact)), _, _) => return Fact { is_certain: true, ..fact.clone() },
            (_, Some(later), _) if state.contains_key(&var) || root == var => {
                Cause::UsedAgain { name, given_at: at, at: later }
            }
            (_, _, Some((owner, at))) => Cause::PartOf { name, owner: name_of(owner), at },
            _ if is_lent => Cause::Borrowed { name, at },
            _ if root != var && !state.contains_key(&var) => Cause::PartOf { name, owner: name_of(chain[1]), at },
            _ => Cause::UsedTwice { name, at },
        };
        Fact { is_certain: true, ..Fact::shared(cause) }
    }
}
