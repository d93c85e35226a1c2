//! Decides which parameters are owned. All start as borrowed, and a few rules make them owned, to a fixed point:
//!
//! - **Consumed.** It is stored, returned, or passed on to an owner. Borrowing it would only move the `Retain` here.
//! - **Updated inside.** An element or a cell's field is updated in place, which needs the holder to let go first.
//! - **Reused.** It is a cell that is taken apart where another of its size is built.
//! - **Tail call.** A tail call passes it an owned value. Releasing that afterwards would undo the tail call. The same
//!   goes for a call of itself whose result a function only wraps in a cell, which becomes a loop too.
//! - **Alias.** A call passes it a value that it also passes to be updated. The callee can then let go of it first, as a
//!   loop over a list does that changes one element and breaks.
//!
//! ```text
//! fn f(borrow %read: List U8, %updated: List U8, %returned: Str)      # only `read` stays borrowed
//!     %index = List.len(%read)
//!     %changed = List.set(%updated, %index, 0)
//!     return %changed, %returned
//! ```
//!
//! Join parameters are only marked: owned if consumed, else borrowed, which counting keeps where it can.
//! What can be a [view](crate::views) consumes nothing, and is made one at the end.

use crate::count::ReusableSizes;
use crate::graph::Group;
use crate::views::{self, Keeper, Sources};
use roc_ir::{
    Callee, Demand, DemandRules, Exit, Expr, FuncId, Function, IdVec, Operand, Ownership, Place, Program, Stmt, Var,
};
use rustc_hash::FxHashSet;

struct Inference<'a> {
    program: &'a mut Program,
    reuse: bool,
    /// Of each function's parameters.
    demands: IdVec<FuncId, Vec<Demand>>,
    /// In each function, of the possible views that are only read.
    sources: IdVec<FuncId, Sources>,
}

pub(crate) fn infer_borrowing(program: &mut Program, groups: &[Group], reuse: bool) {
    let demands = IdVec::filled(Vec::new(), program.functions.len());
    let sources = IdVec::filled(Sources::default(), program.functions.len());
    let mut inference = Inference { program, reuse, demands, sources };
    for group in groups {
        for &id in &group.members {
            let initial = |mode| if mode == Ownership::Owned { Demand::Consumed } else { Demand::Read };
            inference.demands[id] = inference.program.modes(id).map(initial).collect();
        }
        let calls = group.calls(inference.program);
        // The rules for tail calls and aliases change the callee, so they run between rounds of the others.
        loop {
            group.until_stable(&calls, |id| inference.function(id));
            if !inference.own_arguments_in(group) {
                break;
            }
        }
    }
    // A cycle of tail calls through a closure spans several groups, as may an alias, so they can change a callee whose
    // group is done. What the callee now owns, it must hand on in its own tail calls.
    for group in groups.iter().rev() {
        while inference.own_arguments_in(group) {}
    }
    let Inference { program, sources, .. } = inference;
    for (id, sources) in sources.iter().filter(|(_, sources)| !sources.is_empty()) {
        let keepers = views::keepers(program, &program.functions[id], sources);
        views::make_views(&mut program.functions[id], sources, &keepers);
    }
}

/// The demands inside one function, as far as those of the others are known.
struct Rules<'a> {
    inference: &'a Inference<'a>,
    body: &'a Function,
    sizes: ReusableSizes,
    sources: Sources,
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

    fn lent_by(&self, stmt: &Stmt) -> Option<Operand> {
        self.sources.get(stmt.outs.first()?).copied()
    }
}

impl Inference<'_> {
    /// Returns whether the demand on a parameter grew.
    fn function(&mut self, id: FuncId) -> bool {
        let (program, body) = (&*self.program, &self.program.functions[id]);
        let (sizes, sources) = (ReusableSizes::of(program, body), views::sources(program, body));
        let mut rules = Rules { inference: self, body, sizes, sources };
        let mut demands = program.demands(body, &rules);
        if views::drop_real_slices(program, body, &demands, &mut rules.sources) {
            demands = program.demands(body, &rules);
        }
        self.sources[id] = rules.sources.into_iter().filter(|&(view, _)| demands[view] == Demand::Read).collect();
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

    fn own_arguments_in(&mut self, group: &Group) -> bool {
        group.members.iter().fold(false, |changed, &id| self.own_arguments(id) | changed)
    }

    /// The parameters that a call passes a variable which it also passes to be updated.
    fn aliases(&self, callee: FuncId, args: &[Operand]) -> Vec<(FuncId, usize)> {
        let demanded = args.iter().zip(&self.demands[callee]);
        let updated: FxHashSet<Var> =
            demanded.filter(|&(_, &demand)| demand == Demand::Updated).filter_map(|(arg, _)| arg.var()).collect();
        let is_alias = |index: &usize| args[*index].var().is_some_and(|var| updated.contains(&var));
        (0..args.len()).filter(is_alias).map(|index| (callee, index)).collect()
    }

    /// Returns whether a callee's parameter became owned.
    fn own_arguments(&mut self, id: FuncId) -> bool {
        let body = &self.program.functions[id];
        let keepers = views::keepers(self.program, body, &self.sources[id]);
        let mut owned = Vec::new();
        for stmt in body.stmts() {
            if let Expr::Call { callee: Callee::Function(callee), args } = &stmt.expr {
                owned.extend(self.aliases(*callee, args));
            }
        }
        for block in body.blocks.values() {
            let (callee, args) = match &block.exit {
                Exit::TailCall { callee: Callee::Function(callee), args } => (*callee, &args[..]),
                _ => (id, self.program.call_modulo_cons(id, block).unwrap_or_default()),
            };
            let dies = |index: &usize| args[*index].var().is_some_and(|var| keepers[var] < Keeper::Caller);
            owned.extend((0..args.len()).filter(dies).map(|index| (callee, index)).chain(self.aliases(callee, args)));
        }
        owned.into_iter().fold(false, |changed, (callee, index)| self.raise(callee, index, Demand::Consumed) | changed)
    }
}
