//! What becomes of each counted value: the one analysis of "flows to an update".
//!
//! It is one sweep backwards. Here `grid` is updated, because the row that is read from it is; `cell` is consumed; and
//! `sizes` is only read:
//!
//! ```text
//! row = List.#getUnsafe(grid, y)
//! width = List.len(sizes)
//! changed = List.set(row, width, cell)
//! ```

use crate::{Callee, Exit, Expr, Function, IdVec, Lender, Operand, Ownership, Place, Program, Stmt, Var};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    #[default]
    Read,
    /// It is stored, returned, or passed on to an owner.
    Consumed,
    /// It, or a part of it, is consumed by something that gains if it is unique.
    Updated,
}

/// What the analysis must be told, because it depends on who asks.
pub trait DemandRules {
    /// What a call demands of its argument at this index.
    fn of_argument(&self, callee: Callee, index: usize) -> Demand;

    /// The operand that a statement other than a call updates.
    fn updated_by(&self, _place: Place, stmt: &Stmt) -> Option<Operand> {
        stmt.expr.updated()
    }

    /// Whether to update a statement's result counts as updating what it came from.
    fn looks_through(&self, _stmt: &Stmt) -> bool {
        true
    }

    /// The operand that a statement need not consume, as long as its result is only read.
    fn lent_by(&self, _stmt: &Stmt) -> Option<Operand> {
        None
    }
}

impl Expr {
    /// The argument of a builtin whose buffer is changed in place if it is unique.
    pub fn updated(&self) -> Option<Operand> {
        if let Expr::Builtin(call) = self { call.updated() } else { None }
    }
}

impl Program {
    /// The demand on each variable of a body whose blocks are sorted. One that has no count is only read.
    pub fn demands(&self, body: &Function, rules: &impl DemandRules) -> IdVec<Var, Demand> {
        let mut sweep = Sweep { program: self, body, demands: IdVec::filled(Demand::Read, body.vars.len()) };
        for (id, block) in body.blocks.iter().rev() {
            sweep.exit(&block.exit, rules);
            for (index, stmt) in block.stmts.iter().enumerate().rev() {
                sweep.stmt(stmt, rules);
                rules.updated_by((id, index), stmt).into_iter().for_each(|value| sweep.raise(value, Demand::Updated));
            }
        }
        sweep.demands
    }
}

struct Sweep<'a> {
    program: &'a Program,
    body: &'a Function,
    demands: IdVec<Var, Demand>,
}

impl Sweep<'_> {
    fn raise(&mut self, value: Operand, demand: Demand) {
        if let Some(var) = value.var().filter(|&var| self.program.types.is_counted(self.body.vars[var].ty)) {
            self.demands[var] = self.demands[var].max(demand);
        }
    }

    fn exit(&mut self, exit: &Exit, rules: &impl DemandRules) {
        match exit {
            Exit::Jump(target, args) => {
                for (&arg, &param) in args.iter().zip(&self.body.blocks[*target].params) {
                    self.raise(arg, self.demands[param]);
                }
            }
            Exit::Return(values) => values.iter().for_each(|&value| self.raise(value, Demand::Consumed)),
            Exit::TailCall { callee, args } => self.call(*callee, args, Demand::Consumed, rules),
            Exit::Switch { .. } | Exit::Crash { .. } | Exit::Unreachable => {}
        }
    }

    fn stmt(&mut self, stmt: &Stmt, rules: &impl DemandRules) {
        let program = self.program;
        let results = stmt.outs.iter().filter(|_| rules.looks_through(stmt));
        let result = results.map(|&out| self.demands[out]).max().unwrap_or_default();
        if let Some(source) = rules.lent_by(stmt) {
            return self.raise(source, result);
        }
        let passed_on = result.max(Demand::Consumed);
        match (&stmt.expr, stmt.lender()) {
            (Expr::Call { callee, args }, _) => self.call(*callee, args, passed_on, rules),
            (_, Some(Lender::Field { of, .. })) if !program.types.is_boxed(program.type_of(self.body, of)) => {
                self.raise(of, result);
            }
            // What a list or a cell holds is unique only if its holder lets go of it.
            (_, Some(lender)) if result == Demand::Updated => {
                lender.operand().into_iter().for_each(|holder| self.raise(holder, result));
            }
            (_, Some(_)) => {}
            (expr, None) => program.each_use(expr, |operand, mode| {
                // To update a list is not to update what was put into it.
                let is_element = expr.updated().is_some_and(|list| list != operand);
                if mode == Ownership::Owned {
                    self.raise(operand, if is_element { Demand::Consumed } else { passed_on });
                }
            }),
        }
    }

    /// What is consumed may come out again, so `passed_on` is demanded of it too.
    fn call(&mut self, callee: Callee, args: &[Operand], passed_on: Demand, rules: &impl DemandRules) {
        if let Callee::Closure(closure) = callee {
            self.raise(closure, passed_on);
        }
        for (index, &arg) in args.iter().enumerate() {
            let demand = rules.of_argument(callee, index);
            self.raise(arg, if demand == Demand::Consumed { passed_on } else { demand });
        }
    }
}
