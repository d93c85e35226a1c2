//! Checks that nothing can see a blank: it goes into the field that the block then opens, and nothing looks into what
//! holds it. That each hole is filled exactly once is a matter of ownership.

use super::{Checked, require};
use crate::{Block, Exit, Expr, HoleStep, Operand};

pub(super) fn check(block: &Block) -> Checked {
    let mut stmts = block.stmts.iter().skip_while(|stmt| stmt.expr != Expr::Hole(HoleStep::Blank));
    let Some(blank) = stmts.next().map(|stmt| Operand::Var(stmt.outs[0])) else {
        let opens = block.stmts.iter().any(|stmt| matches!(stmt.expr, Expr::Hole(HoleStep::Open { .. })));
        return require(!opens, || "a field is opened that is not blank".to_owned());
    };
    let (mut unfinished, mut wanted, mut opened) = (vec![blank], Vec::new(), Vec::new());
    for stmt in stmts {
        let mut reads_unfinished = false;
        stmt.each_var(|var| reads_unfinished |= unfinished.contains(&var.into()));
        match &stmt.expr {
            &Expr::Construct { variant, ref fields, .. } if reads_unfinished => {
                let of = stmt.outs[0].into();
                unfinished.push(of);
                let blanks = (0..).zip(fields).filter(|&(_, &value)| value == blank);
                wanted.extend(blanks.map(|(field, _)| HoleStep::Open { of, variant, field }));
            }
            &Expr::Hole(open @ HoleStep::Open { .. }) => opened.push(open),
            Expr::Hole(HoleStep::Fill { .. }) => {}
            other => {
                require(other.may_precede_a_hole_call() && !reads_unfinished, || "a blank may be seen".to_owned())?
            }
        }
    }
    let goes_on = matches!(block.exit, Exit::TailCall { .. });
    require(goes_on && wanted.len() == 1 && wanted == opened, || "a blank is never filled".to_owned())
}
