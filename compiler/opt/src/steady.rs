//! Copies a loop for what is known of its *steady* parameters: those that it passes on as they are, or as the same
//! constant or variant again.
//!
//! An iterator carries its settings, such as its stride, as parameters of the loop. And a sum that starts from the first
//! item has a union for its state, which changes variant only once:
//!
//! ```text
//! fn sum(xs, i, stride, total)                      fn sum#2(xs, i, total)
//!     if i == len(xs): return total                     if i == len(xs): return Ok(total)
//!     next = if total is Ok(t): t + xs[i] else xs[i]    sum#2(xs, i + 1, total + xs[i])
//!     sum(xs, i + stride, stride, Ok(next))
//! ```
//!
//! A loop over an iterator has one caller, so its copy replaces it. Any other loop is copied only if it is small, and only reads.

use crate::optimiser::Optimiser;
use roc_ir::{Builder, Callee, ConstId, Constant, Exit, Expr, FuncId, Function, Operand, Position, Program, Stmt, Var};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The size of a loop that may be kept twice.
const SMALL_LOOP: usize = 90;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Scalar(ConstId),
    Variant(u32),
}

/// The copy of a loop for what is known of each parameter.
pub(crate) type SteadyCopies = FxHashMap<(FuncId, Vec<Option<Known>>), FuncId>;

/// The data that a body builds, each with its variant and fields.
pub(crate) struct Values(FxHashMap<Var, (u32, Vec<Operand>)>);

impl Values {
    pub fn of(body: &Function) -> Self {
        let built = body.stmts().filter_map(|stmt| match &stmt.expr {
            Expr::Construct { variant, fields, .. } => Some((stmt.outs[0], (*variant, fields.clone()))),
            _ => None,
        });
        Self(built.collect())
    }

    /// What is known of a value, and the operands that say the rest.
    pub fn known(&self, program: &Program, value: Operand) -> Option<(Known, Vec<Operand>)> {
        match value {
            Operand::Var(var) => self.0.get(&var).map(|(variant, fields)| (Known::Variant(*variant), fields.clone())),
            Operand::Const(id) => match &program.constants[id] {
                Constant::Scalar(_) => Some((Known::Scalar(id), Vec::new())),
                Constant::Data { variant, fields } => {
                    Some((Known::Variant(*variant), fields.iter().map(|&field| field.into()).collect()))
                }
                _ => None,
            },
        }
    }
}

pub(crate) fn settle_steady(optimiser: &mut Optimiser, body: &mut Function) {
    let values = Values::of(body);
    for stmt in body.blocks.values_mut().flat_map(|block| &mut block.stmts) {
        let Expr::Call { callee: Callee::Function(callee), args } = &mut stmt.expr else { continue };
        // What is settled decides branches in the copy, which can make more of its parameters steady.
        while let Some((looping, known)) = steady_arguments(optimiser, *callee, args, &values) {
            let rest = |(&arg, known): (&Operand, &Option<Known>)| match known {
                Some(_) => values.known(optimiser.program, arg).expect("it was known a moment ago").1,
                None => vec![arg],
            };
            *args = args.iter().zip(&known).flat_map(rest).collect();
            *callee = copy_for(optimiser, *callee, &looping, known);
        }
    }
}

fn own_calls(id: FuncId, body: &Function) -> impl Iterator<Item = &[Operand]> {
    body.stmts().filter_map(move |stmt| match &stmt.expr {
        Expr::Call { callee, args } if *callee == Callee::Function(id) => Some(&args[..]),
        _ => None,
    })
}

/// The body of a loop that is worth copying for these arguments, and what the copy can rely on.
fn steady_arguments(
    optimiser: &Optimiser,
    id: FuncId,
    args: &[Operand],
    values: &Values,
) -> Option<(Rc<Function>, Vec<Option<Known>>)> {
    let (program, summary) = (&*optimiser.program, optimiser.summaries.get(id).filter(|summary| summary.is_loop)?);
    let is_own_call = optimiser.current == Some(id);
    let is_replaced = summary.takes_cursor && !is_own_call;
    let body = optimiser.final_body(id).filter(|_| is_replaced || (is_own_call && summary.size <= SMALL_LOOP))?;
    let is_heavy =
        |stmt: &Stmt| stmt.expr.function().is_some_and(|callee| callee != id) || stmt.expr.updated().is_some();
    if is_own_call && body.stmts().any(is_heavy) {
        return None;
    }
    let inside = Values::of(&body);
    let steady = |(index, (&arg, &param)): (usize, (&Operand, &Var))| {
        let (types, ty) = (&program.types, body.vars[param].ty);
        let (known, _) = values.known(program, arg).filter(|_| !types.is_counted(ty))?;
        let is_flat = !matches!(known, Known::Variant(variant) if types.fields(ty, variant).iter().any(|it| types.is_split(it.ty)));
        let keeps = |again: &[Operand]| {
            again[index] == param.into() || inside.known(program, again[index]).is_some_and(|(it, _)| it == known)
        };
        (is_flat && own_calls(id, &body).all(keeps)).then_some(known)
    };
    let known: Vec<_> = args.iter().zip(body.params()).enumerate().map(steady).collect();
    known.iter().any(Option::is_some).then_some((body, known))
}

fn copy_for(optimiser: &mut Optimiser, id: FuncId, body: &Function, known: Vec<Option<Known>>) -> FuncId {
    let key = (id, known);
    if let Some(&copy) = optimiser.steady_copies.get(&key) {
        return copy;
    }
    let (types, copy) = (&optimiser.program.types, optimiser.program.functions.next_id());
    let mut builder = Builder { function: body.clone(), current: Function::ENTRY, at: Position::NONE };
    let fields = |param: Var, variant| types.fields(body.vars[param].ty, variant).iter().map(|field| field.ty);
    for (block, old) in body.blocks.iter() {
        builder.current = block;
        builder.function.blocks[block].stmts.clear();
        for mut stmt in old.stmts.iter().cloned() {
            if let Expr::Call { callee, args } = &mut stmt.expr
                && *callee == Callee::Function(id)
            {
                let rest = |((&arg, &param), known): ((&Operand, &Var), &Option<Known>)| match *known {
                    None => vec![arg],
                    Some(Known::Scalar(_)) => Vec::new(),
                    Some(Known::Variant(variant)) => (0..)
                        .zip(fields(param, variant))
                        .map(|(at, ty)| builder.project(ty, arg, variant, at))
                        .collect(),
                };
                (*callee, *args) =
                    (Callee::Function(copy), args.iter().zip(body.params()).zip(&key.1).flat_map(rest).collect());
            }
            builder.function.blocks[block].stmts.push(stmt);
        }
    }
    let old_entry = builder.push_down_entry();
    let whole = |(&param, known): (&Var, &Option<Known>)| match *known {
        None => builder.param(Function::ENTRY, body.vars[param].ty, None).into(),
        Some(Known::Scalar(constant)) => constant.into(),
        Some(Known::Variant(variant)) => {
            let parts = fields(param, variant).map(|ty| builder.param(Function::ENTRY, ty, None).into()).collect();
            builder.construct(body.vars[param].ty, variant, parts)
        }
    };
    let args = body.params().iter().zip(&key.1).map(whole).collect();
    builder.exit(Exit::Jump(old_entry, args));
    optimiser.add_copy(id, builder.function);
    optimiser.steady_copies.insert(key, copy);
    copy
}
