//! Rebuilds a function in one sweep, doing on the way all that needs only what is known so far.
//!
//! It splits records, forwards fields and closures from where they are built to where they are used, folds constant
//! data and known branches, shares repeated reads, and inlines. Where the ways into a join point know how its branch
//! will go, they go there directly, which is what cancels a `Result` that is built and matched at once.
//!
//! With `List.get` inlined, the join point below is passed only tags that are known, so it goes:
//!
//! ```text
//! switch fits: 1 -> b1, _ -> b2                      switch fits: 1 -> b1, _ -> b2
//! b1: x = List.#getUnsafe(xs, i); jump b3(Ok(x))     b1: x = List.#getUnsafe(xs, i); return x
//! b2: jump b3(Err(OutOfBounds))                      b2: return 0
//! b3(found): switch found: Ok -> b4, Err -> b5
//! b4: return found.Ok0
//! b5: return 0
//! ```
//!
//! The input's blocks must be sorted, and the output's are. It leaves dead statements behind.

mod builtins;
mod calls;
mod cursors;
mod output;
mod paths;

use crate::dead;
use crate::optimiser::Optimiser;
use output::Output;
use paths::Frame;
use roc_ir::{Exit, Expr, Function, Operand, Stmt};

/// Each round can expose more to the next, but rarely after the third.
const MAX_ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Inlining {
    On,
    Off,
    /// Only the function's own calls of itself, one level deep.
    Itself,
}

struct Simplifier<'a, 'p> {
    optimiser: &'a mut Optimiser<'p>,
    out: Output,
    inlining: Inlining,
    /// How many inlined calls enclose the code in hand.
    depth: usize,
    /// Another round may find more.
    changed: bool,
}

/// One sweep that inlines nothing, over a body whose blocks may be in any order.
pub(crate) fn split(optimiser: &mut Optimiser, body: &mut Function) {
    body.sort_blocks();
    (*body, _) = simplify(optimiser, body, Inlining::Off);
}

/// Replaces each call that a finished function makes of itself with its body.
pub(crate) fn inline_itself(optimiser: &mut Optimiser, body: &mut Function) {
    (*body, _) = simplify(optimiser, body, Inlining::Itself);
    dead::remove(optimiser, body);
}

/// Sweeps, and removes what is dead, until nothing more is to be found.
pub(crate) fn until_stable(optimiser: &mut Optimiser, body: &mut Function) {
    for round in 0..=MAX_ROUNDS {
        roc_bug::working_on(&body.name);
        // The last round inlines nothing, so that it leaves no join point between a call and its `Return`.
        let (next, changed) = simplify(optimiser, body, if round < MAX_ROUNDS { Inlining::On } else { Inlining::Off });
        *body = next;
        dead::remove(optimiser, body);
        if !changed {
            break;
        }
    }
}

/// Returns the new body, and whether another round may improve it.
fn simplify(optimiser: &mut Optimiser, body: &Function, inlining: Inlining) -> (Function, bool) {
    let out = Output::like(body, optimiser.program.types.split(&body.results));
    let mut simplifier = Simplifier { optimiser, out, inlining, depth: 0, changed: false };
    let args = body.params().iter().map(|&param| simplifier.new_param(body.vars[param].ty)).collect();
    simplifier.run(&mut Frame::new(body, None), args);
    (simplifier.out.finish(), simplifier.changed)
}

impl Simplifier<'_, '_> {
    /// Returns whether the path goes on, which it does not after an inlined call that never returns.
    fn stmt(&mut self, frame: &mut Frame, stmt: &Stmt) -> bool {
        let at = self.position(frame, stmt.at);
        self.out.move_to(at);
        let mut expr = stmt.expr.clone();
        expr.each_operand_mut(|operand| *operand = frame.value(*operand));
        let types: Vec<_> = stmt.outs.iter().map(|&out| frame.body.vars[out].ty).collect();
        let parts = match expr {
            Expr::Call { callee, args } => self.call(callee, &args, &types),
            Expr::Global(global) => self.global(global),
            Expr::Builtin(ref map) if let Some(elements) = self.mapped_literal(map) => {
                self.map_each(types[0], map, elements)
            }
            other => {
                let value = self.value(types[0], other);
                self.bind(frame, stmt.outs[0], value);
                return true;
            }
        };
        let Some(parts) = parts else { return false };
        let mut parts = parts.into_iter();
        for (&out, ty) in stmt.outs.iter().zip(types) {
            let value = self.assemble(ty, &mut parts);
            self.bind(frame, out, value);
        }
        true
    }

    fn value(&mut self, ty: roc_ir::TypeId, expr: Expr) -> Operand {
        match expr {
            Expr::Construct { variant, fields, .. } => self.construct(ty, variant, fields),
            Expr::Project { of, variant, field } => self.project(of, variant, field),
            Expr::VariantOf(of) => match self.known_case(of, self.out.builder.current) {
                Some(variant) => self.optimiser.program.constants.u64(variant as u64),
                None => self.shared(ty, expr),
            },
            Expr::List(elements) => self.list(ty, elements),
            Expr::Closure { function, captures } => {
                let captures = self.split_all(&captures);
                self.closure(ty, function, captures)
            }
            Expr::Builtin(call) => self.builtin(ty, call),
            other => self.fresh(ty, other),
        }
    }

    fn exit(&mut self, frame: &mut Frame, exit: &Exit) {
        let values = |operands: &[Operand]| operands.iter().map(|&operand| frame.value(operand)).collect::<Vec<_>>();
        match exit {
            Exit::Return(results) => {
                let results = self.split_all(&values(results));
                if !frame.return_to_caller(self.out.builder.current, &results) {
                    self.out.builder.exit(Exit::Return(results));
                }
            }
            Exit::Jump(target, args) => {
                let args = values(args);
                frame.go_to(*target, self.out.builder.current, args);
            }
            Exit::Switch { on, cases, default } => self.switch(frame, frame.value(*on), cases, *default),
            Exit::Crash { message, site } => {
                self.out.builder.exit(Exit::Crash { message: frame.value(*message), site: frame.value(*site) });
            }
            Exit::TailCall { .. } => panic!("the pure form has no tail calls"),
            Exit::Unreachable => self.out.builder.exit(Exit::Unreachable),
        }
    }
}
