//! Blocks, conditions and early exits.

use super::Lowering;
use crate::emit::{Arrival, Value};
use crate::types::with_stack;
use roc_can::{Branch, Expr, ExprId, IfOrigin, Stmt, WhenOrigin};
use roc_ir::BlockId;

/// Where the paths through an expression take their values.
pub(super) enum Destination<'d> {
    Return,
    /// The paths through this expression meet again.
    Join(ExprId, &'d mut Vec<Arrival>),
}

/// The open blocks in which a condition has turned out true, and false.
#[derive(Default)]
pub(super) struct Outcomes {
    pub yes: Vec<BlockId>,
    pub no: Vec<BlockId>,
}

impl Lowering<'_, '_> {
    /// The value of an expression that branches, where its paths meet again.
    pub(super) fn joined(&mut self, expr: ExprId) -> Option<Value> {
        let mut arrivals = Vec::new();
        self.deliver(expr, &mut Destination::Join(expr, &mut arrivals));
        self.emit.join(arrivals)?.pop()
    }

    /// Ends every path through the expression. Returning its value makes its last calls tail calls.
    pub(super) fn deliver(&mut self, expr: ExprId, destination: &mut Destination) -> Option<()> {
        with_stack(|| match &self.module.exprs[expr].kind {
            Expr::If { branches, otherwise, .. } => {
                self.each_arm(branches, *otherwise, |this, arm| _ = this.deliver(arm, destination))
            }
            Expr::When { subject, branches, .. } => {
                self.each_branch(expr, *subject, branches, |this, body| _ = this.deliver(body, destination))
            }
            Expr::Block { statements, result } => {
                self.statements(statements)?;
                self.deliver(*result, destination)
            }
            Expr::Return { value, .. } => self.deliver(*value, &mut Destination::Return),
            Expr::Break => {
                self.at(expr);
                self.leave_loop();
                Some(())
            }
            Expr::Wrap { payload, .. } if matches!(destination, Destination::Return) => {
                self.deliver(*payload, destination)
            }
            Expr::Call { args, .. } if matches!(destination, Destination::Return) && self.is_put_off(expr) => {
                let args =
                    args.iter().map(|&arg| self.value(arg).map(|value| self.fit(value, arg))).collect::<Option<_>>()?;
                self.return_call(expr, args)
            }
            Expr::Crash(message) => {
                let message = self.value(*message)?;
                self.at(expr);
                self.emit.crash(message.operand);
                Some(())
            }
            _ => {
                let value = self.value(expr)?;
                self.at(expr);
                match destination {
                    Destination::Return => self.leave_function(value),
                    Destination::Join(whole, arrivals) => {
                        let value = self.fit(value, *whole);
                        arrivals.push(self.emit.arrival(vec![value]));
                    }
                }
                Some(())
            }
        })
    }

    /// Calls `write` for each expression that ends a path through the user's blocks and branches, in its block.
    pub(super) fn each_result(
        &mut self,
        expr: ExprId,
        write: &mut dyn FnMut(&mut Self, ExprId) -> Option<()>,
    ) -> Option<()> {
        with_stack(|| match &self.module.exprs[expr].kind {
            Expr::If { branches, otherwise, origin: IfOrigin::Source } => {
                self.each_arm(branches, *otherwise, |this, arm| _ = this.each_result(arm, write))
            }
            Expr::When { subject, branches, origin: WhenOrigin::Source } => {
                self.each_branch(expr, *subject, branches, |this, body| _ = this.each_result(body, write))
            }
            Expr::Block { statements, result } => {
                self.statements(statements)?;
                self.each_result(*result, write)
            }
            _ => write(self, expr),
        })
    }

    /// As [`Self::each_arm`], for a `when`.
    fn each_branch(
        &mut self,
        when: ExprId,
        subject: ExprId,
        branches: &[Branch],
        mut write: impl FnMut(&mut Self, ExprId),
    ) -> Option<()> {
        let subject = self.subject(subject)?;
        self.at(when);
        for (branch, entries) in branches.iter().zip(self.select_branch(subject, branches)) {
            if self.emit.merge(entries).is_some() {
                write(self, branch.body);
            }
        }
        Some(())
    }

    /// Tests the conditions of an `if`, and calls `write` for each result that can be reached, in its block.
    fn each_arm(
        &mut self,
        branches: &[(ExprId, ExprId)],
        otherwise: ExprId,
        mut write: impl FnMut(&mut Self, ExprId),
    ) -> Option<()> {
        for &(condition, result) in branches {
            let Outcomes { yes, no } = self.condition(condition);
            if self.emit.merge(yes).is_some() {
                write(self, result);
            }
            self.emit.merge(no)?;
        }
        write(self, otherwise);
        Some(())
    }

    /// Branches on a `Bool`. `and` and `or` become jumps, with no value in between.
    pub(super) fn condition(&mut self, expr: ExprId) -> Outcomes {
        let mut outcomes = Outcomes::default();
        self.branch_on(expr, &mut outcomes);
        outcomes
    }

    fn branch_on(&mut self, expr: ExprId, outcomes: &mut Outcomes) -> Option<()> {
        match &self.module.exprs[expr].kind {
            Expr::Bool(true) => outcomes.yes.push(self.emit.builder.current),
            Expr::Bool(false) => outcomes.no.push(self.emit.builder.current),
            Expr::Tag { name, .. } if name.as_str() == "True" => outcomes.yes.push(self.emit.builder.current),
            Expr::If { branches, otherwise, .. } => {
                with_stack(|| self.each_arm(branches, *otherwise, |this, arm| _ = this.branch_on(arm, outcomes)))?;
            }
            _ => {
                let value = self.value(expr)?;
                let (yes, no) = self.emit.branch(value);
                outcomes.yes.push(yes);
                outcomes.no.push(no);
            }
        }
        Some(())
    }

    pub(super) fn statements(&mut self, statements: &[Stmt]) -> Option<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<()> {
        match statement {
            Stmt::Define(def) if def.generalized => self.define_templates(std::slice::from_ref(def)),
            Stmt::Recursive(defs) => self.define_templates(defs),
            Stmt::Define(def) => {
                let value = self.value(def.body)?;
                self.bind(def.local, value);
            }
            Stmt::Destructure { pattern, value, .. } => {
                let subject = self.subject(*value)?;
                self.destructure(*pattern, subject)?;
            }
            Stmt::Declare { .. } => {}
            Stmt::Assign { local, value } => {
                let value = self.value(*value)?;
                self.bind(*local, value);
            }
            Stmt::Effect(expr) => _ = self.value(*expr)?,
            Stmt::Dbg { span, source, shown } => {
                let texts = [self.emit.str(source), self.value(*shown)?];
                self.at_span(*span);
                self.emit.report("dbg", &texts);
            }
            Stmt::Expect(expect) => self.inline_expect(expect)?,
        }
        Some(())
    }
}
