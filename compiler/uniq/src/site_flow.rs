//! Which sites each variable can hold, whoever calls its function.
//!
//! Library code is handed the user's position as a value, so it can be passed on, captured and returned like any other.
//! Verdicts follow it through direct calls exactly, and turn to this where they cannot, as in a stored closure.

use crate::sites::reusable_argument;
use crate::version::Versions;
use roc_ir::{Callee, ConstId, Constant, Exit, Expr, FuncId, Function, Operand, Position, Program, Types, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    /// All versions of a function share their variables.
    Var(FuncId, Var),
    Constant(ConstId),
    /// Any field of data, and any result of a function.
    Elsewhere,
}

pub(crate) struct SiteFlow<'a> {
    program: &'a Program,
    versions: &'a Versions,
    /// What each holder gets its values from.
    sources: FxHashMap<Holder, Vec<Holder>>,
    /// The site of each update.
    updates: Vec<Holder>,
    constants_seen: FxHashSet<ConstId>,
}

impl<'a> SiteFlow<'a> {
    pub fn from_roots(program: &'a Program, versions: &'a Versions, roots: &[FuncId]) -> Self {
        let (sources, updates, constants_seen) = Default::default();
        let mut flow = Self { program, versions, sources, updates, constants_seen };
        program.reachable_from(roots.to_vec()).into_iter().for_each(|id| flow.function(id, &program.functions[id]));
        flow
    }

    /// All that a site of this function can be. One that comes from nowhere, as a root's does, is [`Position::NONE`].
    pub fn values(&self, id: FuncId, site: Operand) -> Vec<Position> {
        let values = self.values_of(vec![self.holder(id, site)]);
        if values.is_empty() { vec![Position::NONE] } else { values.into_iter().collect() }
    }

    pub fn reaching_updates(&self) -> BTreeSet<Position> {
        self.values_of(self.updates.clone())
    }

    fn values_of(&self, mut pending: Vec<Holder>) -> BTreeSet<Position> {
        let (mut seen, mut values) = (FxHashSet::default(), BTreeSet::new());
        while let Some(holder) = pending.pop() {
            if let Holder::Constant(id) = holder {
                values.extend(self.program.constants.position(id.into()));
            } else if seen.insert(holder) {
                pending.extend(self.sources.get(&holder).into_iter().flatten());
            }
        }
        values
    }

    fn holder(&self, id: FuncId, operand: Operand) -> Holder {
        match operand {
            Operand::Var(var) => Holder::Var(self.versions.original(id), var),
            Operand::Const(constant) => Holder::Constant(constant),
        }
    }

    fn flows(&mut self, id: FuncId, value: Operand, to: Holder) {
        if self.program.type_of(&self.program.functions[id], value) == Types::SITE {
            let from = self.holder(id, value);
            self.sources.entry(to).or_default().push(from);
        }
    }

    /// Values of the function `id` go to parameters of `receiver`.
    fn pass(&mut self, id: FuncId, values: &[Operand], receiver: FuncId, params: &[Var]) {
        for (&value, &param) in values.iter().zip(params) {
            self.flows(id, value, self.holder(receiver, param.into()));
        }
    }

    fn call(&mut self, id: FuncId, args: &[Operand], callee: FuncId) {
        self.pass(id, args, callee, self.program.functions[callee].params());
    }

    fn store(&mut self, id: FuncId, values: &[Operand]) {
        values.iter().for_each(|&value| self.flows(id, value, Holder::Elsewhere));
    }

    fn function(&mut self, id: FuncId, body: &Function) {
        let mut constants = Vec::new();
        for stmt in body.stmts() {
            stmt.expr.each_operand(|operand| constants.extend(operand.constant()));
            match &stmt.expr {
                Expr::Call { callee: Callee::Function(function), args }
                | Expr::Closure { function, captures: args } => {
                    self.call(id, args, *function);
                }
                Expr::Construct { fields, .. } => self.store(id, fields),
                Expr::Builtin(call) => {
                    call.callback.iter().for_each(|callback| self.call(id, &callback.captures, callback.function));
                    self.updates
                        .extend(reusable_argument(self.program, body, stmt, call).map(|_| self.holder(id, call.site)));
                }
                _ => {}
            }
            for &out in stmt.outs.iter().filter(|&&out| body.vars[out].ty == Types::SITE) {
                self.sources.insert(self.holder(id, out.into()), vec![Holder::Elsewhere]);
            }
        }
        for exit in body.blocks.values().map(|block| &block.exit) {
            exit.each_operand(|operand| constants.extend(operand.constant()));
            match exit {
                Exit::Jump(target, args) => self.pass(id, args, id, &body.blocks[*target].params),
                Exit::TailCall { callee: Callee::Function(function), args } => self.call(id, args, *function),
                Exit::Return(values) => self.store(id, values),
                _ => {}
            }
        }
        self.constants(id, constants);
    }

    fn constants(&mut self, id: FuncId, mut pending: Vec<ConstId>) {
        while let Some(next) = pending.pop() {
            let constant = &self.program.constants[next];
            if !constant.parts().is_empty() && self.constants_seen.insert(next) {
                let parts: Vec<Operand> = constant.parts().iter().map(|&part| part.into()).collect();
                match *constant {
                    Constant::Closure { function, .. } => self.call(id, &parts, function),
                    _ => self.store(id, &parts),
                }
                pending.extend(constant.parts());
            }
        }
    }
}
