//! Builds a short literal list afresh where it is passed to a function that updates it.
//!
//! The first update would start a new buffer anyway. Doing that before the call makes the argument unique, so a loop
//! that starts from `[0]` is proved like one that starts from `[]`.

use crate::fact::leaf_bit;
use crate::infer::{Call, Inference};
use crate::leaves::LeafTable;
use roc_ir::{Callee, Constant, Exit, Expr, FuncId, Function, Operand, Ownership, Program, Stmt};
use smallvec::smallvec;

/// The callee may update on some paths only, so a longer literal is left until it does.
const MAX_ELEMENTS: usize = 32;

/// Returns whether anything changed, in which case `inference` is out of date.
pub(crate) fn build_updated_literals(program: &mut Program, inference: &Inference) -> bool {
    let (mut table, mut changed) = (LeafTable::default(), false);
    for (id, signature) in inference.signatures.iter() {
        // Backwards, so that a new statement moves no call that is still to come.
        for call in signature.calls.iter().rev() {
            let lists = updated_lists(program, inference, &mut table, call.callee);
            changed |= build_arguments(program, id, call, &lists);
        }
    }
    changed
}

/// The indices of the list parameters whose own buffer the function wants unique.
fn updated_lists(program: &Program, inference: &Inference, table: &mut LeafTable, id: FuncId) -> Vec<usize> {
    let (callee, mut leaf) = (&program.functions[id], 0);
    let mut indices = Vec::new();
    for (index, info) in callee.params().iter().map(|&param| &callee.vars[param]).enumerate() {
        if info.ownership == Ownership::Owned
            && program.types.element(info.ty).is_some()
            && inference.signatures[id].wants & leaf_bit(leaf) != 0
        {
            indices.push(index);
        }
        leaf += table.of(&program.types, info.ty).len();
    }
    indices
}

fn build_arguments(program: &mut Program, caller: FuncId, call: &Call, indices: &[usize]) -> bool {
    let (body, mut built) = (&mut program.functions[caller], Vec::new());
    for &index in indices {
        let Some(literal) = arguments(body, call).and_then(|args| args[index].constant()) else { continue };
        if let Constant::List(elements) = &program.constants[literal]
            && (1..=MAX_ELEMENTS).contains(&elements.len())
        {
            let list = body.new_var(program.constants.type_of(literal), None);
            arguments(body, call).expect("it had arguments")[index] = list.into();
            let expr = Expr::List(elements.iter().map(|&element| element.into()).collect());
            built.push(Stmt { outs: smallvec![list], expr, at: body.at });
        }
    }
    // Inference expects a call's retains directly before it.
    let stmts = &mut body.blocks[call.place.0].stmts;
    let retains = stmts[..call.place.1].iter().rev().take_while(|stmt| matches!(stmt.expr, Expr::Retain(_))).count();
    let changed = !built.is_empty();
    stmts.splice(call.place.1 - retains..call.place.1 - retains, built);
    changed
}

/// Nothing for an op's callback, whose arguments come from the op.
fn arguments<'a>(body: &'a mut Function, call: &Call) -> Option<&'a mut Vec<Operand>> {
    let block = &mut body.blocks[call.place.0];
    match (block.stmts.get_mut(call.place.1), &mut block.exit) {
        (Some(Stmt { expr: Expr::Call { callee: Callee::Function(_), args }, .. }), _)
        | (None, Exit::TailCall { args, .. }) => Some(args),
        _ => None,
    }
}
