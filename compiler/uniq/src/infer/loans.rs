//! What a `Retain` makes shared: the value, all below it, and the same leaves of whatever lent it.
//!
//! ```text
//! %row = List.#getUnsafe(%grid, 0)    # `grid` has two leaves: its buffer, and its rows. `row` borrows the second.
//! retain %row                         # `row` is shared, and so are the rows of `grid`, but not its buffer.
//! ```

use super::sweep::Sweep;
use super::values::read_part;
use crate::fact::{Fact, LITERAL};
use crate::leaves::Part;
use roc_ir::{Expr, Lender, Operand, Stmt, Var};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// What a variable that owns nothing is borrowed from.
#[derive(Clone)]
pub(super) enum Loan {
    Part(Var, Part),
    /// A borrowed join parameter, or data around a borrowed value: any of its leaves may be any of theirs.
    AnyOf(Vec<Var>),
    /// A constant or a top-level value, or a part of one. It has these facts however often it is retained.
    Static(Vec<Fact>),
}

impl Sweep<'_> {
    pub fn borrow(&mut self, stmt: &Stmt, lender: Lender) {
        let count = self.leaves_of(stmt.outs[0].into()).len();
        if count == 0 {
            return;
        }
        self.loans[stmt.outs[0]] = Some(match (lender, &stmt.expr) {
            (Lender::Field { of: Operand::Var(of), variant, field }, _) => {
                let part = self.leaves_of(of.into()).field(variant, field);
                self.loan_of_part(of, part, count)
            }
            (Lender::Content(Operand::Var(of)), _) => {
                let part = self.leaves_of(of.into()).content();
                self.loan_of_part(of, part, count)
            }
            (Lender::Buffer(Operand::Var(of)), _) => self.loan_of_part(of, Part::At(0..count), count),
            (Lender::Wrapped(Operand::Var(of)), _) => Loan::AnyOf(vec![of]),
            (_, &Expr::Global(global)) => Loan::Static(self.global(global)),
            _ => Loan::Static(vec![Fact::needing(LITERAL); count]),
        });
    }

    fn loan_of_part(&self, of: Var, part: Part, count: usize) -> Loan {
        match &self.loans[of] {
            Some(Loan::Static(whole)) => Loan::Static(read_part(whole, &part, count)),
            _ => Loan::Part(of, part),
        }
    }

    pub fn lend_to_join(&mut self, arg: Operand, param: Var) {
        if let Loan::AnyOf(lenders) = self.loans[param].get_or_insert(Loan::AnyOf(Vec::new())) {
            lenders.extend(arg.var());
        }
    }

    pub fn retain(&mut self, var: Var) {
        self.retained.get_or_insert_with(|| (Vec::new(), self.state.clone())).0.push(var);
        let facts = if let Some(Loan::Static(facts)) = &self.loans[var] {
            facts.clone()
        } else {
            let shared = Fact::shared(self.blamer.retain(var, self.place, &self.loans, &self.state));
            let count = self.leaves_of(var.into()).len();
            self.share(var, 0..count, &shared);
            vec![shared; count]
        };
        self.state.insert(var, facts);
    }

    /// After the statement that they were for, the references of the last retains are no longer sure to be held.
    pub fn end_retains(&mut self) {
        for var in self.retained.take().into_iter().flat_map(|(vars, _)| vars) {
            self.state.get_mut(&var).into_iter().flatten().for_each(|fact| fact.set_certain(false));
        }
    }

    /// Records that these leaves of a variable have gained the needs of `fact`, in whatever holds the variable.
    pub fn share(&mut self, var: Var, leaves: Range<usize>, fact: &Fact) {
        self.share_through(var, leaves, fact, &mut FxHashSet::default());
    }

    fn share_through(&mut self, var: Var, leaves: Range<usize>, fact: &Fact, joins_seen: &mut FxHashSet<Var>) {
        if let Some(facts) = self.state.get_mut(&var) {
            return facts[leaves].iter_mut().for_each(|leaf| leaf.meet(&fact.clone().later()));
        }
        match self.loans[var].clone() {
            Some(Loan::Part(of, Part::At(range))) => {
                self.share_through(of, range.start + leaves.start..range.start + leaves.end, fact, joins_seen)
            }
            Some(Loan::Part(of, Part::Merged(leaf))) => self.share_through(of, leaf..leaf + 1, fact, joins_seen),
            Some(Loan::AnyOf(lenders)) if joins_seen.insert(var) => {
                for lender in lenders {
                    let count = self.leaves_of(lender.into()).len();
                    self.share_through(lender, 0..count, fact, joins_seen);
                }
            }
            Some(Loan::AnyOf(_) | Loan::Static(_)) | None => {}
        }
    }
}
