//! Decides which parameters are owned. All start as borrowed, and a few rules make them owned, to a fixed point:
//!
//! - **Consumed.** It is stored, returned, or passed on to an owner. Borrowing it would only move the `Retain` here.
//! - **Updated inside.** An element or a cell's field is updated in place, which needs the holder to let go first.
//! - **Reused.** It is a cell that is taken apart where another of its size is built.
//! - **Tail call.** A tail call passes it an owned value. Releasing that afterwards would undo the tail call.
//!
//! ```text
//! fn f(borrow %read: List U8, %updated: List U8, %returned: Str)      # only `read` stays borrowed
//!     %index = List.len(%read)
//!     %changed = List.set(%updated, %index, 0)
//!     return %changed, %returned
//! ```
//!
//! Join parameters are only marked: owned if consumed, else borrowed, which counting keeps where it can.

use crate::count::ReusableSizes;
use crate::graph::Group;
use roc_ir::{
    Callee, Demand, DemandRules, Exit, Expr, FuncId, Function, IdVec, Operand, Ownership, Place, Program, Stmt,
};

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
            if !inference.own_tail_arguments_in(group) {
                break;
            }
        }
    }
    // A cycle of tail calls through a closure spans several groups, so that rule can change a callee whose group is
    // done. What the callee now owns, it must hand on in its own tail calls.
    for group in groups.iter().rev() {
        while inference.own_tail_arguments_in(group) {}
    }
}

/// The demands inside one function, as far as those of the others are known.
struct Rules<'a> {
    inference: &'a Inference<'a>,
    body: &'a Function,
    sizes: ReusableSizes,
}

impl DemandRules for Rules<'_> {
    fn of_argument(&self, callee: Callee, index: usize) -> Demand {
        match callee {
            Callee::Function(id) => self.inference.demands[id][index],
            Callee::Closure(_) => Demand::Consumed,
        }
    }

    fn updated_by(&self, (block, index): Place, stmt: &Stmt) -> Option<Operand> {
        let Expr::Project { of, variant, .. } = stmt.expr else { return stmt.expr.updated() };
        let program = &*self.inference.program;
        let size = ReusableSizes::size_of(program, program.type_of(self.body, of), variant)?;
        (self.inference.reuse && self.sizes.is_built_after(size, block, index)).then_some(of)
    }
}

impl Inference<'_> {
    /// Returns whether the demand on a parameter grew.
    fn function(&mut self, id: FuncId) -> bool {
        let body = &self.program.functions[id];
        let demands =
            self.program.demands(body, &Rules { inference: self, body, sizes: ReusableSizes::of(self.program, body) });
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

    fn own_tail_arguments_in(&mut self, group: &Group) -> bool {
        group.members.iter().fold(false, |changed, &id| self.own_tail_arguments(id) | changed)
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
