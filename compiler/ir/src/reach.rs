//! Which functions a program can still get to.

use crate::{Callee, ConstId, Constant, Exit, Expr, FuncId, Function, GlobalId, IdVec, Operand, Program};
use rustc_hash::FxHashSet;

/// One way in which a function's body names another function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// Called directly, or by an op.
    Call(FuncId),
    Closure(FuncId),
    Global(GlobalId),
}

impl Program {
    /// Visits the references of a body. Those inside a constant are visited only if `seen` lacks that constant.
    pub fn each_reference(&self, body: &Function, seen: &mut FxHashSet<ConstId>, mut visit: impl FnMut(Reference)) {
        let mut constants = Vec::new();
        for block in body.blocks.values() {
            for stmt in &block.stmts {
                stmt.expr.each_operand(|operand: &Operand| constants.extend(operand.constant()));
                match &stmt.expr {
                    Expr::Closure { function, .. } => visit(Reference::Closure(*function)),
                    Expr::Global(global) => visit(Reference::Global(*global)),
                    other => other.function().into_iter().for_each(|function| visit(Reference::Call(function))),
                }
            }
            block.exit.each_operand(|operand| constants.extend(operand.constant()));
            if let Exit::TailCall { callee: Callee::Function(function), .. } = block.exit {
                visit(Reference::Call(function));
            }
        }
        while let Some(id) = constants.pop() {
            let constant = &self.constants[id];
            let may_refer = matches!(constant, Constant::Closure { .. }) || !constant.parts().is_empty();
            if may_refer && seen.insert(id) {
                constants.extend(constant.parts());
                if let Constant::Closure { function, .. } = constant {
                    visit(Reference::Closure(*function));
                }
            }
        }
    }

    pub fn target(&self, reference: Reference) -> FuncId {
        match reference {
            Reference::Call(function) | Reference::Closure(function) => function,
            Reference::Global(global) => self.globals[global].init,
        }
    }

    /// The functions that the roots lead to, in order of id. Passes leave the others as they are, or empty.
    pub fn reachable(&self) -> Vec<FuncId> {
        self.reachable_from(self.roots.iter().map(|root| root.function).collect())
    }

    /// These functions and those that they lead to, in order of id.
    pub fn reachable_from(&self, mut pending: Vec<FuncId>) -> Vec<FuncId> {
        let mut reached = IdVec::filled(false, self.functions.len());
        let mut constants = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                self.each_reference(&self.functions[id], &mut constants, |next| pending.push(self.target(next)));
            }
        }
        self.functions.ids().filter(|&id| reached[id]).collect()
    }
}
