//! The ways out of a loop.
//!
//! A loop gives a tuple of the variables that it assigns. If it can `return`, it gives a union instead: `Done` with those
//! variables, or `Return` with the value. A call in tail position is *put off*: the loop gives its arguments, under a
//! tag for that call, and the function around the loop makes it. So `return f(x)` takes no stack in a loop either.

use super::Lowering;
use super::loops::Loop;
use super::mentions::Mentions;
use crate::emit::Value;
use crate::types::{Head, Ty};
use roc_can::{Expr, ExprId};

/// The variants, in order of name. A tuple is like the first.
const DONE: u32 = 0;
const RETURN: u32 = 1;
const FIRST_CALL: u32 = 2;

impl<'a> Lowering<'_, 'a> {
    /// The calls in tail position in a loop's `return`s, whose callees mean the same after the loop.
    pub(super) fn calls_to_put_off(&self, mentions: &Mentions) -> Vec<ExprId> {
        let (mut pending, mut calls) = (mentions.returned.clone(), Vec::new());
        while let Some(expr) = pending.pop() {
            match &self.module.exprs[expr].kind {
                Expr::If { branches, otherwise, .. } => {
                    pending.extend(branches.iter().map(|(_, arm)| arm).chain([otherwise]))
                }
                Expr::When { branches, .. } => pending.extend(branches.iter().map(|branch| branch.body)),
                Expr::Block { result: inner, .. } | Expr::Wrap { payload: inner, .. } => pending.push(*inner),
                Expr::Call { callee, .. } => {
                    let is_known_outside = match self.module.exprs[*callee].kind {
                        Expr::Global(_) | Expr::Method { .. } => true,
                        Expr::Local(local) if mentions.assigned.contains(&local) => false,
                        Expr::Local(local) => self.locals.contains_key(&local) || self.template(local).is_some(),
                        _ => false,
                    };
                    calls.extend(is_known_outside.then_some(expr));
                }
                _ => {}
            }
        }
        calls
    }

    fn call_parts(&self, call: ExprId) -> (ExprId, &'a [ExprId]) {
        let Expr::Call { callee, args, .. } = &self.module.exprs[call].kind else {
            unreachable!("only calls are put off")
        };
        (*callee, args)
    }

    pub(super) fn outcome_type(&mut self, assigned: &[Ty], mentions: &Mentions, put_off: &[ExprId]) -> Ty {
        if mentions.returned.is_empty() {
            return self.emit.cx.typing.table.tuple(assigned);
        }
        let mut variants = vec![("Done".into(), assigned.to_vec()), ("Return".into(), vec![self.result])];
        for (index, &call) in put_off.iter().enumerate() {
            let args = self.call_parts(call).1.iter().map(|&arg| self.type_of(arg)).collect();
            variants.push((format!("Tail{index:08}").as_str().into(), args));
        }
        let variants: Vec<_> = variants.iter().map(|(name, fields)| (*name, &fields[..])).collect();
        self.emit.cx.typing.table.union(&variants)
    }

    /// Returns where the loop has said so, and otherwise gives the variables that it has assigned.
    pub(super) fn after_loop(&mut self, finished: &Loop, outcome: Value) -> Vec<Value> {
        if matches!(self.emit.cx.typing.table.head(finished.outcome), Head::Union(_)) {
            let variants: Vec<u128> = (0..u128::from(FIRST_CALL) + finished.put_off.len() as u128).collect();
            let (blocks, _) = self.emit.switch(outcome, &variants);
            self.emit.builder.current = blocks[RETURN as usize];
            let value = self.emit.project(outcome, RETURN, 0);
            self.leave_function(value);
            for (variant, &call) in (FIRST_CALL..).zip(&finished.put_off) {
                self.emit.builder.current = blocks[variant as usize];
                let args = self.emit.project_all(outcome, variant);
                self.return_call(call, args);
            }
            self.emit.builder.current = blocks[DONE as usize];
        }
        self.emit.project_all(outcome, DONE)
    }

    /// The variant for a call that the innermost loop puts off.
    fn variant_for(&self, call: ExprId) -> Option<u32> {
        let index = self.innermost_loop.as_ref()?.put_off.iter().position(|&other| other == call)?;
        Some(FIRST_CALL + index as u32)
    }

    pub(super) fn is_put_off(&self, call: ExprId) -> bool {
        self.variant_for(call).is_some()
    }

    /// Returns the value of a call whose arguments have been evaluated.
    pub(super) fn return_call(&mut self, call: ExprId, args: Vec<Value>) -> Option<()> {
        match self.variant_for(call) {
            Some(variant) => {
                let outcome = self.emit.construct(self.this_loop().outcome, variant, &args);
                self.emit.ret(outcome);
            }
            None => {
                let value = self.call_with(call, self.call_parts(call).0, |_| Some(args))?;
                self.at(call);
                self.leave_function(value);
            }
        }
        Some(())
    }

    pub(super) fn leave_loop(&mut self) {
        let this_loop = self.this_loop();
        let values = self.values_of(&this_loop.assigned);
        let outcome = self.emit.construct(this_loop.outcome, DONE, &values);
        self.emit.ret(outcome);
    }

    /// Returns from the function in the source, and so from any loops in between.
    pub(super) fn leave_function(&mut self, value: Value) {
        let mut value = self.emit.widen(value, self.result);
        if let Some(this_loop) = &self.innermost_loop {
            value = self.emit.construct(this_loop.outcome, RETURN, &[value]);
        }
        self.emit.ret(value);
    }
}
