//! The places at which a fetched element is passed on. By then its list must have let go of it.

use crate::optimiser::Optimiser;
use roc_ir::{Dominators, Exit, Expr, Function, Operand, Place, Var};
use roc_registry::Mode;
use rustc_hash::FxHashSet;

/// How far the element is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    /// Into its fields, which can be read again from an element that is taken. Building data of one, or passing it to a
    /// join point, is a hand-over.
    Fields,
    /// Also into its elements, into data, and through join points, as far as an update.
    Aliases,
}

/// The places in order, after one that comes before them all.
pub(super) fn hand_overs(
    optimiser: &Optimiser,
    body: &Function,
    dominators: &Dominators,
    element: Var,
    parts: Parts,
) -> Vec<Place> {
    let is_counted = |var: &Var| optimiser.program.types.is_counted(body.vars[*var].ty);
    let (mut followed, mut places) = (FxHashSet::from_iter([element]), Vec::new());
    for (id, block) in body.blocks.iter() {
        for (index, stmt) in block.stmts.iter().enumerate() {
            let is_followed = |operand: Operand| operand.var().is_some_and(|var| followed.contains(&var));
            let (mut is_read, mut is_handed_over) = (false, false);
            stmt.expr.each_operand(|&operand| is_read |= is_followed(operand));
            optimiser.summaries.each_updated(&stmt.expr, |var| is_handed_over |= is_followed(var.into()));
            let mut is_alias = is_read && parts == Parts::Aliases && stmt.lender().is_some();
            match &stmt.expr {
                Expr::Project { .. } => is_alias = is_read,
                Expr::Construct { .. } if parts == Parts::Aliases => is_alias = is_read,
                Expr::Construct { .. } => is_handed_over = is_read,
                // Such as a slice, which keeps the buffer for a later update.
                Expr::Builtin(call) => {
                    let first = call.params().next();
                    is_handed_over |= first.is_some_and(|(arg, param)| param.mode == Mode::Own && is_followed(arg));
                }
                _ => {}
            }
            places.extend(is_handed_over.then_some((id, index)));
            followed.extend(stmt.outs.iter().copied().filter(|out| is_alias && is_counted(out)));
        }
        if let Exit::Jump(target, args) = &block.exit {
            let passed = args.iter().zip(&body.blocks[*target].params);
            let passed = passed.filter(|(arg, _)| arg.var().is_some_and(|var| followed.contains(&var)));
            let params: Vec<Var> = passed.map(|(_, &param)| param).collect();
            match parts {
                Parts::Aliases => followed.extend(params),
                Parts::Fields => places.extend((!params.is_empty()).then_some((id, block.stmts.len()))),
            }
        }
    }
    let common = places.iter().map(|place| place.0).reduce(|a, b| dominators.common(a, b));
    if let Some(block) = common.filter(|&block| block != places[0].0) {
        places.insert(0, (block, body.blocks[block].stmts.len()));
    }
    places
}
