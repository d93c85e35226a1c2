//! Finds the innermost loops that open by comparing a *counter* with a limit, and what each round does to their
//! parameters. A counter is an integer to which every round adds the same, or from which it takes the same.

use crate::arithmetic::{Arithmetic, int_kind};
use roc_ir::{BlockId, BuiltinCall, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Program, Stmt, Var};
use roc_registry::Role;
use std::collections::BTreeMap;

/// The most statements in a loop that is written twice.
const MAX_STMTS: usize = 120;

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub rises: bool,
    /// A constant, or a parameter that stays as it is.
    pub stride: Operand,
}

pub(crate) struct Loop<'a> {
    pub body: &'a Function,
    /// The counter that ends the loop, once it has reached the limit or, if that is inclusive, passed it.
    pub counter: Var,
    pub limit: Operand,
    pub is_inclusive: bool,
    pub steps: BTreeMap<Var, Step>,
    /// The blocks that run only if the opening test says to go on, in order.
    pub blocks: Vec<BlockId>,
    /// For each call of itself, the arguments.
    pub rounds: Vec<&'a [Operand]>,
    pub definitions: IdVec<Var, Option<&'a Expr>>,
}

impl<'a> Loop<'a> {
    pub fn of(program: &Program, id: FuncId, body: &'a Function) -> Option<Self> {
        let exit @ Exit::Switch { on, cases, .. } = &body.blocks[Function::ENTRY].exit else { return None };
        let arms = exit.successors().filter(|_| body.stmts().count() <= MAX_STMTS);
        let (first, (blocks, rounds)) = arms.into_iter().find_map(|arm| Some((arm, rounds_from(id, body, arm)?)))?;
        let mut definitions = IdVec::filled(None, body.vars.len());
        body.stmts().filter(|stmt| stmt.outs.len() == 1).for_each(|stmt| definitions[stmt.outs[0]] = Some(&stmt.expr));
        let (mut goes_on_if, mut test) = ((cases.first()?.0 == 1) == (cases[0].1 == first), *on);
        let call = loop {
            let Expr::Builtin(call) = definitions[test.var()?]? else { return None };
            if call.symbol.role()? != Role::Not {
                break call;
            }
            (goes_on_if, test) = (!goes_on_if, call.args[0]);
        };
        let (counter, limit, steps) = (*body.params().first()?, test, BTreeMap::new());
        let mut found = Self { body, counter, limit, is_inclusive: false, steps, blocks, rounds, definitions };
        let integers = body.params().iter().enumerate();
        let integers =
            integers.filter(|&(_, &param)| int_kind(program, body, param.into()).is_some_and(|int| int.bits <= 64));
        found.steps = integers.filter_map(|(index, &param)| Some((param, found.step(index)?))).collect();

        // Whether the first operand must be the lower one to go on, and whether the two may be equal.
        let (is_lower, is_inclusive) = match call.symbol.role()? {
            Role::LessThan => (goes_on_if, !goes_on_if),
            Role::AtMost => (goes_on_if, goes_on_if),
            Role::GreaterThan => (!goes_on_if, !goes_on_if),
            Role::AtLeast => (!goes_on_if, goes_on_if),
            _ => return None,
        };
        let is_counter = |&side: &usize| {
            let step = call.args[side].var().and_then(|var| found.steps.get(&var));
            step.is_some_and(|step| step.rises == (is_lower == (side == 0)))
        };
        let side = (0..2).find(is_counter)?;
        Some(Self { counter: call.args[side].var()?, limit: call.args[1 - side], is_inclusive, ..found })
    }

    pub fn stmts(&self) -> impl Iterator<Item = &'a Stmt> {
        self.blocks.iter().flat_map(|&id| &self.body.blocks[id].stmts)
    }

    /// Whether every round that does not crash is followed by the opening test.
    pub fn ends_only_by_its_counter(&self) -> bool {
        let blocks = || self.blocks.iter().map(|&id| &self.body.blocks[id]);
        blocks().filter(|block| matches!(block.exit, Exit::Return(_))).count() == self.rounds.len()
            && blocks().flat_map(|block| block.exit.successors()).all(|next| self.blocks.contains(&next))
    }

    /// The call of a primitive that a value is the result of.
    pub fn call(&self, value: Operand) -> Option<&'a BuiltinCall> {
        if let Expr::Builtin(call) = self.definitions[value.var()?]? { Some(call) } else { None }
    }

    /// Whether a value is a constant, or a parameter that every round passes on.
    pub fn is_passed_on(&self, value: Operand) -> bool {
        let index = self.body.params().iter().position(|&param| value == param.into());
        value.var().is_none() || index.is_some_and(|index| self.rounds.iter().all(|args| args[index] == value))
    }

    /// What a value is the result of, if that is an operation on two integers, however it treats an overflow.
    pub fn operation(&self, value: Operand) -> Option<(Arithmetic, [Operand; 2])> {
        let (kind, call) = match self.definitions[value.var()?]? {
            Expr::Builtin(call) => (Arithmetic::of(call)?, call),
            Expr::Project { of, field: 0, .. } => {
                let Expr::Builtin(call) = self.definitions[of.var()?]? else { return None };
                (Arithmetic::of_flagged(call)?, call)
            }
            _ => return None,
        };
        Some((kind, [call.args[0], call.args[1]]))
    }

    fn step(&self, index: usize) -> Option<Step> {
        let param = self.body.params()[index].into();
        let of_round = |args: &&[Operand]| match self.operation(args[index])? {
            (kind @ (Arithmetic::Add | Arithmetic::Sub), [old, stride])
                if old == param && self.is_passed_on(stride) =>
            {
                Some((kind == Arithmetic::Add, stride))
            }
            _ => None,
        };
        let (rises, stride) = of_round(self.rounds.first()?)?;
        self.rounds.iter().all(|args| of_round(args) == Some((rises, stride))).then_some(Step { rises, stride })
    }
}

/// The blocks that `first` dominates and the arguments of each round, if every call that the function makes of itself is
/// a tail call in those blocks, and they have no other call.
fn rounds_from(id: FuncId, body: &Function, first: BlockId) -> Option<(Vec<BlockId>, Vec<&[Operand]>)> {
    let mut is_outside = IdVec::filled(false, body.blocks.len());
    let (mut blocks, mut rounds) = (Vec::new(), Vec::new());
    is_outside[Function::ENTRY] = true;
    for (block_id, block) in body.blocks.iter() {
        if is_outside[block_id] {
            block.exit.successors().for_each(|next| is_outside[next] |= next != first);
            block.stmts.iter().all(|stmt| stmt.expr.function() != Some(id)).then_some(())?;
            continue;
        }
        blocks.push(block_id);
        let repeats = block.tail_callee() == Some(Callee::Function(id));
        let (work, tail) = block.stmts.split_at(block.stmts.len() - usize::from(repeats));
        if work.iter().any(|stmt| stmt.expr.function().is_some() || matches!(stmt.expr, Expr::Call { .. })) {
            return None;
        } else if let [Stmt { expr: Expr::Call { args, .. }, .. }] = tail {
            rounds.push(&args[..]);
        }
    }
    (!rounds.is_empty()).then_some((blocks, rounds))
}
