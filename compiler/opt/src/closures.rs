//! What is known of closures: the functions of those that a body builds, and which types are those of iterators.

use roc_ir::{Constant, Expr, FuncId, Function, Operand, Program, Type, TypeId, Types, Var};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How many parts of a type are searched for a cursor.
const MAX_PARTS: usize = 64;

pub(crate) struct Closures<'a> {
    program: &'a Program,
    built: FxHashMap<Var, (FuncId, &'a [Operand])>,
}

impl<'a> Closures<'a> {
    pub fn of(program: &'a Program, body: &'a Function) -> Self {
        let built = body.stmts().filter_map(|stmt| match &stmt.expr {
            Expr::Closure { function, captures } => Some((stmt.outs[0], (*function, &captures[..]))),
            _ => None,
        });
        Self { program, built: built.collect() }
    }

    /// The function and the captures.
    pub fn get(&self, closure: Operand) -> Option<(FuncId, Vec<Operand>)> {
        match closure {
            Operand::Var(var) => self.built.get(&var).map(|&(function, captures)| (function, captures.to_vec())),
            Operand::Const(id) => match &self.program.constants[id] {
                Constant::Closure { function, captures } => {
                    Some((*function, captures.iter().map(|&capture| capture.into()).collect()))
                }
                _ => None,
            },
        }
    }
}

/// Whether a type is a *cursor*: a closure that returns the next one of its type, as the heart of an iterator does.
pub(crate) fn is_cursor(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Function { result, .. } if counted_parts(types, result).any(|part| part == ty))
}

pub(crate) fn holds_cursor(types: &Types, ty: TypeId) -> bool {
    counted_parts(types, ty).any(|part| is_cursor(types, part))
}

/// The type and those of its fields, nearest first.
fn counted_parts(types: &Types, ty: TypeId) -> impl Iterator<Item = TypeId> {
    let mut pending = VecDeque::from([ty]);
    let parts = std::iter::from_fn(move || {
        let next = pending.pop_front()?;
        if types.data(next).is_some() && !types.is_boxed(next) {
            pending.extend(types.children(next).filter(|&field| types.is_counted(field)));
        }
        Some(next)
    });
    parts.take(MAX_PARTS)
}
