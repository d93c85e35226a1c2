//! Says which values of a batch must be small, and how small, for none of its operations to overflow.
//!
//! A value *has `n` bits* if it is below 2^n, and for a signed type at least -2^n. The analysis goes backwards: a sum has
//! `n` bits if its operands have `n - 1`, so only what is fetched, multiplied or carried over has to be looked at.
//! A running sum starts a batch with two bits to spare, and all that the batch adds to it has as many.

use super::BATCH_BITS;
use super::counted::{CountedLoop, adding};
use crate::arithmetic::Arithmetic;
use roc_ir::{Expr, Operand, Stmt, Var};
use std::collections::BTreeMap;

/// Asking for fewer bits than this would fail on most data.
const FEWEST_BITS: u32 = 7;

#[derive(Default)]
pub(super) struct Bounds {
    /// The bits that a value may have, in each round that computes it.
    pub in_rounds: BTreeMap<Var, u32>,
    /// The bits that a running sum may have when a batch starts.
    pub at_start: BTreeMap<Var, u32>,
}

impl Bounds {
    /// Gives nothing if the loop has no test to defer, or one that cannot be.
    pub fn of(found: &CountedLoop) -> Option<Self> {
        let counter = found.body.params()[found.counter];
        let sum_of = |stmt: &Stmt| found.sums.get(&stmt.outs[0]).copied();
        // The counter is below its limit, so it has room for one more.
        let tested = || found.stmts().filter(|stmt| found.checked(stmt).is_some() && sum_of(stmt) != Some(counter));
        tested().next()?;
        let mut bounds = Self::default();
        for sum in tested().filter_map(sum_of) {
            bounds.at_start.insert(sum, u32::from(found.int(sum.into())?.bits) - 2);
        }
        for stmt in found.stmts().rev() {
            match sum_of(stmt) {
                Some(sum) => {
                    let additions = found.stmts().filter(|other| sum_of(other) == Some(sum)).count();
                    bounds.of_addition(found, stmt, sum, additions)?;
                }
                None => found.checked(stmt).map_or(Some(()), |kind| bounds.of_operation(found, stmt, kind))?,
            }
        }
        Some(bounds)
    }

    /// For one of the `additions` that make the running sum of a parameter.
    fn of_addition(&mut self, found: &CountedLoop, stmt: &Stmt, sum: Var, additions: usize) -> Option<()> {
        let (Some(&bits), Expr::Builtin(call)) = (self.at_start.get(&sum), &stmt.expr) else { return Some(()) };
        if adding(call) == Some(Arithmetic::Sub) && !found.int(sum.into())?.signed {
            return None;
        }
        let addend = call.args.iter().find(|arg| arg.var().and_then(|var| found.sums.get(&var)) != Some(&sum))?;
        self.require(found, *addend, bits.checked_sub(BATCH_BITS + additions.next_power_of_two().ilog2())?)
    }

    fn of_operation(&mut self, found: &CountedLoop, stmt: &Stmt, kind: Arithmetic) -> Option<()> {
        let (out, Expr::Builtin(call)) = (stmt.outs[0], &stmt.expr) else { return None };
        let int = found.int(out.into())?;
        let room = u32::from(int.bits) - u32::from(int.signed);
        let bits = match kind {
            // The lowest value times itself is the largest product.
            Arithmetic::Mul => (room - u32::from(int.signed)) / 2,
            // A difference that wraps around has its highest bit set, if neither operand has.
            Arithmetic::Sub if !int.signed => {
                self.require(found, out.into(), room - 1)?;
                room - 1
            }
            Arithmetic::Add | Arithmetic::Sub | Arithmetic::Abs => self.in_rounds.remove(&out).unwrap_or(room) - 1,
        };
        call.args.iter().try_for_each(|&arg| self.require(found, arg, bits))
    }

    fn require(&mut self, found: &CountedLoop, value: Operand, bits: u32) -> Option<()> {
        let int = found.int(value)?;
        let Some(var) = value.var() else {
            let (shifted, unused) = (found.scalar(value)? << (128 - int.bits), 128 - int.bits);
            let number = if int.signed { shifted as i128 >> unused } else { (shifted >> unused) as i128 };
            return (-(1 << bits)..1 << bits).contains(&number).then_some(());
        };
        let most = self.in_rounds.entry(var).or_insert(bits);
        *most = bits.min(*most);
        (bits >= FEWEST_BITS).then_some(())
    }
}
