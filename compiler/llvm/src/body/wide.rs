//! Updates of wide records, in code that is as long as the change and not as long as the record.
//!
//! The IR of `{ form & name: text }` reads every other field, keeps it, and builds a record of them all in the old cell.
//! A cell that is shared is copied first, so those fields are there already, and need not be read.

use super::{Body, Value};
use crate::code::Scalar;
use crate::unit::Routine;
use roc_ir::{Expr, Function, Operand, TypeId, Unpack, Var};
use rustc_hash::FxHashSet;

/// From this many kept fields on, a routine retains them.
const MANY_FIELDS: usize = 8;

pub(super) fn keeps_many(unpack: &Unpack) -> bool {
    unpack.kept.len() >= MANY_FIELDS
}

/// The variables whose values no code needs, given the tokens in which a construction leaves some fields unchanged.
pub(super) fn unread_fields(function: &Function, partly_reused: &FxHashSet<Var>) -> FxHashSet<Var> {
    let (mut filled, mut unread) = (FxHashSet::default(), FxHashSet::default());
    for stmt in function.stmts() {
        if let (Expr::Unpack(unpack), [token]) = (&stmt.expr, &stmt.outs[..])
            && keeps_many(unpack)
            && partly_reused.contains(token)
        {
            filled.insert(*token);
        }
    }
    if filled.is_empty() {
        return unread;
    }
    for block in function.blocks.values() {
        for stmt in &block.stmts {
            let mut read = |var: Var| _ = unread.remove(&var);
            match &stmt.expr {
                Expr::Construct { fields, reuse: Some(reuse), .. } if filled.contains(&reuse.token) => {
                    let changed = (0..).zip(fields).filter(|(index, _)| reuse.unchanged.binary_search(index).is_err());
                    changed.filter_map(|(_, field)| field.var()).for_each(read);
                }
                Expr::Unpack(unpack) if !stmt.outs.iter().any(|token| filled.contains(token)) => {
                    unpack.kept.iter().map(|&(_, var)| var).chain([unpack.of]).for_each(read);
                }
                _ => stmt.each_var(&mut read),
            }
            if matches!(stmt.expr, Expr::Project { .. }) {
                unread.extend(&stmt.outs);
            }
        }
        block.exit.each_operand(|&operand| Operand::var(operand).into_iter().for_each(|var| _ = unread.remove(&var)));
    }
    unread
}

impl Body<'_> {
    /// A copy of a shared cell, with a reference of its own to each field that is kept.
    pub(super) fn copy_keeping(&self, of: &Value, variant: u32, is_kept: impl Fn(u32) -> bool) -> Scalar {
        let copy = self.run(Routine::CopyCell(of.ty, variant), &of.scalars)[0];
        self.counted_fields(of, variant, is_kept).iter().for_each(|field| self.release(field));
        copy
    }

    pub fn define_copy_cell(&self, ty: TypeId, variant: u32) {
        let of = Value { ty, scalars: self.params() };
        self.counted_fields(&of, variant, |_| false).iter().for_each(|field| self.retain(field));
        self.finish(&[self.copy_cell(self.cell_of(&of, variant), self.types.cell_size(ty, variant))]);
    }
}
