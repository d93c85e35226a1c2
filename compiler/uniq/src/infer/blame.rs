//! Says why a reference was retained, in terms of the user's variables.

use super::Place;
use super::sweep::{Loan, State};
use crate::fact::{Cause, Fact};
use roc_ir::{Expr, Function, IdVec, Liveness, Operand, Ownership, Position, Program, Var};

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
            // The library's own statements take the position of the user's last one.
            let mut at = Position::NONE;
            for (index, stmt) in block.stmts.iter().enumerate() {
                at = stmt.at.or(at);
                stmt.expr.each_operand(|operand| read(operand, index, at));
            }
            block.exit.each_operand(|operand| read(operand, block.stmts.len(), block.exit_at.or(at)));
        }
        Self { body, liveness, reads }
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
        let next_read = |var: Var| {
            let reads = &self.reads[var];
            let is_live_after = self.body.blocks[block].exit.successors().any(|next| self.liveness.is_live(next, var));
            let next = reads.get(reads.partition_point(|&(place, _)| place <= consumer));
            next.filter(|(place, _)| is_live_after || place.0 == block).map(|&(_, at)| at)
        };
        let held_by = chain.iter().skip(1).find_map(|&owner| Some((owner, next_read(owner)?)));
        let is_lent = self.body.vars[root].ownership == Ownership::Borrowed && state.contains_key(&root);
        let cause = match (&loans[root], next_read(var), held_by) {
            (Some(Loan::Static(fact)), _, _) => return Fact { is_certain: true, ..fact.clone() },
            (_, Some(at), _) if state.contains_key(&var) || root == var => Cause::UsedAgain { name, at },
            (_, _, Some((owner, at))) => Cause::PartOf { name, owner: name_of(owner), at },
            _ if is_lent => Cause::Borrowed { name, at },
            _ if root != var && !state.contains_key(&var) => Cause::PartOf { name, owner: name_of(chain[1]), at },
            _ => Cause::UsedTwice { name, at },
        };
        Fact { is_certain: true, ..Fact::shared(cause) }
    }
}
