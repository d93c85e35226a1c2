//! Decides which parameters are owned. All start as borrowed, and a few rules make them owned, to a fixed point:
//!
//! - **Consumed.** It is stored, returned, or passed on to an owner. Borrowing it would only move the `Retain` here.
//! - **Updated inside.** An element or a cell's field is updated in place, which needs the holder to let go first.
//! - **Reused.** It is a cell that is taken apart where another of its size is built.
//! - **Tail call.** A tail call passes it an owned value. Releasing that afterwards would undo the tail call.
//!
//! Join parameters are only marked: owned if consumed, else borrowed, which counting keeps where it can.

use crate::count::ReusableSizes;
use crate::graph::Group;
use roc_ir::{Callee, Exit, Expr, FuncId, Function, IdVec, Lender, Operand, Ownership, Program, Stmt, Var};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    #[default]
    Read,
    Consumed,
    /// Consumed by something that gains if it is unique.
    Updated,
}

struct Inference<'a> {
    program: &'a mut Program,
    reuse: bool,
    /// Of each function's parameters.
    demands: IdVec<FuncId, Vec<Demand>>,
}

pub(crate) fn infer_borrowing(program: &mut Program, groups: &[Group], reuse: bool) {
    let demands = IdVec::filled(Vec::new(), program.functions.len());
    let mut inference = Inference { program, reuse, demands };
    for group in groups {
        for &id in &group.members {
            let initial = |mode| if mode == Ownership::Owned { Demand::Consumed } else { Demand::Read };
            inference.demands[id] = inference.program.modes(id).map(initial).collect();
        }
        let calls = group.calls(inference.program);
        // The rule for tail calls changes the callee, so it runs between rounds of the others.
        loop {
            group.until_stable(&calls, |id| inference.function(id));
            if !group.members.iter().fold(false, |changed, &id| inference.own_tail_arguments(id) | changed) {
                break;
            }
        }
    }
}

impl Inference<'_> {
    /// Returns whether the demand on a parameter grew.
    fn function(&mut self, id: FuncId) -> bool {
        let demands = self.demands_in(&self.program.functions[id]);
        let body = &mut self.program.functions[id];
        for block in body.blocks.values().skip(1) {
            for &param in &block.params {
                let may_borrow = demands[param] == Demand::Read && self.program.types.is_counted(body.vars[param].ty);
                body.vars[param].ownership = if may_borrow { Ownership::Borrowed } else { Ownership::Owned };
            }
        }
        let params = body.params().to_vec();
        (0..params.len()).fold(false, |changed, index| self.raise(id, index, demands[params[index]]) | changed)
    }

    fn raise(&mut self, id: FuncId, index: usize, demand: Demand) -> bool {
        let grows = demand > self.demands[id][index];
        if grows {
            self.demands[id][index] = demand;
            let body = &mut self.program.functions[id];
            let param = body.params()[index];
            body.vars[param].ownership = Ownership::Owned;
        }
        grows
    }

    fn demands_in(&self, body: &Function) -> IdVec<Var, Demand> {
        let mut demands = IdVec::filled(Demand::Read, body.vars.len());
        let sizes = ReusableSizes::of(self.program, body);
        for (id, block) in body.blocks.iter().rev() {
            let mut found = Vec::new();
            match &block.exit {
                Exit::Jump(target, args) => {
                    found.extend(
                        args.iter().zip(&body.blocks[*target].params).map(|(&arg, &param)| (arg, demands[param])),
                    );
                }
                Exit::Return(values) => found.extend(values.iter().map(|&value| (value, Demand::Consumed))),
                Exit::TailCall { callee, args } => self.call(*callee, args, &mut found),
                Exit::Switch { .. } | Exit::Crash { .. } | Exit::Unreachable => {}
            }
            let raise = |demands: &mut IdVec<Var, Demand>, found: &mut Vec<(Operand, Demand)>| {
                for (var, demand) in found.drain(..).filter_map(|(operand, demand)| Some((operand.var()?, demand))) {
                    if self.program.types.is_counted(body.vars[var].ty) {
                        demands[var] = demands[var].max(demand);
                    }
                }
            };
            raise(&mut demands, &mut found);
            for (index, stmt) in block.stmts.iter().enumerate().rev() {
                let result = stmt.outs.iter().map(|&out| demands[out]).max().unwrap_or_default();
                if let Expr::Project { of, variant, .. } = stmt.expr {
                    let size = ReusableSizes::size_of(self.program, self.program.type_of(body, of), variant);
                    if self.reuse && size.is_some_and(|size| sizes.is_built_after(size, id, index)) {
                        found.push((of, Demand::Updated));
                    }
                }
                self.stmt(body, stmt, result, &mut found);
                raise(&mut demands, &mut found);
            }
        }
        demands
    }

    /// Adds what a statement demands of its operands, given the demand on its result.
    fn stmt(&self, body: &Function, stmt: &Stmt, result: Demand, found: &mut Vec<(Operand, Demand)>) {
        match (&stmt.expr, stmt.lender()) {
            (Expr::Call { callee, args }, _) => {
                self.call(*callee, args, found);
                // What goes in to come out again is updated if the result is.
                found
                    .iter_mut()
                    .filter(|(_, demand)| *demand == Demand::Consumed)
                    .for_each(|use_| use_.1 = result.max(use_.1));
            }
            (_, Some(Lender::Field { of, .. })) if !self.program.types.is_boxed(self.program.type_of(body, of)) => {
                found.push((of, result));
            }
            (_, Some(lender)) => {
                found.extend(lender.operand().filter(|_| result == Demand::Updated).map(|of| (of, result)))
            }
            (expr, None) => {
                let updated = if let Expr::Builtin(call) = expr { call.updated() } else { None };
                self.program.each_use(expr, |operand, mode| match mode {
                    _ if Some(operand) == updated => found.push((operand, Demand::Updated)),
                    Ownership::Owned => found.push((operand, result.max(Demand::Consumed))),
                    Ownership::Borrowed => {}
                });
            }
        }
    }

    fn call(&self, callee: Callee, args: &[Operand], found: &mut Vec<(Operand, Demand)>) {
        match callee {
            Callee::Function(id) => found.extend(args.iter().copied().zip(self.demands[id].iter().copied())),
            Callee::Closure(closure) => found.extend([closure].iter().chain(args).map(|&arg| (arg, Demand::Consumed))),
        }
    }

    /// Returns whether a callee's parameter became owned.
    fn own_tail_arguments(&mut self, id: FuncId) -> bool {
        let body = &self.program.functions[id];
        let mut outlives_call = IdVec::filled(false, body.vars.len());
        body.params()
            .iter()
            .for_each(|&param| outlives_call[param] = body.vars[param].ownership == Ownership::Borrowed);
        for stmt in body.stmts() {
            if let Some(lender) = stmt.lender() {
                outlives_call[stmt.outs[0]] =
                    lender.operand().and_then(Operand::var).is_none_or(|of| outlives_call[of]);
            }
        }
        let mut owned = Vec::new();
        for block in body.blocks.values() {
            if let Exit::TailCall { callee: Callee::Function(callee), args } = &block.exit {
                let dies = args.iter().enumerate().filter(|(_, arg)| arg.var().is_some_and(|var| !outlives_call[var]));
                owned.extend(dies.map(|(index, _)| (*callee, index)));
            }
        }
        owned.into_iter().fold(false, |changed, (callee, index)| self.raise(callee, index, Demand::Consumed) | changed)
    }
}
