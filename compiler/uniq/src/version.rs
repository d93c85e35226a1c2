//! Applies the proofs. A function gets a *version* for each set of unique arguments that it is called with, so far as
//! that proves anything and the budget lasts. So a loop that is entered with an unknown list tests it once: the
//! version that tests goes on in the version that knows.
//!
//! ```text
//! fn fill(%xs, %i)                            fn fill(%xs, %i)                    fn fill#2(%xs, %i)
//!     %ys = List.set(%xs, %i, 0)      =>          %ys = List.set(%xs, %i, 0)          %ys = List.set(%xs, %i, 0) in-place
//!     tail call fill(%ys, …)                      tail call fill#2(%ys, …)            tail call fill#2(%ys, …)
//! ```

use crate::fact::{Needs, leaf_bit, leaves_of};
use crate::infer::Inference;
use roc_ir::{Callee, Exit, Expr, FuncId, Function, IdVec, Program, Reference};
use rustc_hash::{FxHashMap, FxHashSet};

/// Besides the one that assumes nothing.
const MAX_VERSIONS: usize = 4;
/// All versions after each function's first may have this many variables, and as many again as the program has.
const BASE_BUDGET: usize = 20_000;

pub(crate) struct Version {
    pub of: FuncId,
    /// The leaves of the parameters that are unique.
    pub assumes: Needs,
    /// The version that each of the signature's calls goes to.
    pub callees: Vec<FuncId>,
}

#[derive(Default)]
pub(crate) struct Versions {
    pub by_id: FxHashMap<FuncId, Version>,
}

impl Versions {
    /// The function that this one is a version of. They have the same variables and blocks.
    pub fn original(&self, id: FuncId) -> FuncId {
        self.by_id.get(&id).map_or(id, |version| version.of)
    }
}

struct Planner<'a> {
    program: &'a mut Program,
    /// Each function's versions.
    made: IdVec<FuncId, Vec<(Needs, FuncId)>>,
    pending: Vec<(FuncId, Needs, FuncId)>,
    budget: usize,
}

/// A function keeps its id for the version that assumes nothing, which is the one that closures and roots name.
pub(crate) fn apply_proofs(program: &mut Program, inference: &Inference) -> Versions {
    let budget =
        BASE_BUDGET + program.reachable().into_iter().map(|id| program.functions[id].vars.len()).sum::<usize>();
    let mut planner =
        Planner { made: IdVec::filled(Vec::new(), program.functions.len()), pending: Vec::new(), program, budget };
    for root in planner.program.roots.clone() {
        planner.version(root.function, 0);
    }
    let (mut versions, mut bodies, mut constants) = (Versions::default(), Vec::new(), FxHashSet::default());
    while let Some((of, assumes, id)) = planner.pending.pop() {
        let mut entered = Vec::new();
        planner.program.each_reference(&planner.program.functions[of], &mut constants, |reference| {
            entered.extend((!matches!(reference, Reference::Call(_))).then(|| planner.program.target(reference)));
        });
        entered.into_iter().for_each(|function| _ = planner.version(function, 0));
        let callees = inference.signatures[of].calls.iter().map(|call| {
            let wanted = leaves_of(inference.signatures[call.callee].wants);
            let unique = wanted.filter(|&leaf| call.arguments[leaf].needs & !assumes == 0);
            planner.version(call.callee, unique.fold(0, |all, leaf| all | leaf_bit(leaf)))
        });
        let version = Version { of, assumes, callees: callees.collect() };
        bodies.push((id, proved_body(planner.program, inference, &version)));
        versions.by_id.insert(id, version);
    }
    bodies.into_iter().for_each(|(id, body)| program.functions[id] = body);
    versions
}

impl Planner<'_> {
    /// The best version that can be had for a call at which these leaves are unique.
    fn version(&mut self, of: FuncId, unique: Needs) -> FuncId {
        let made = &self.made[of];
        if let Some(&(_, id)) = made.iter().find(|&&(assumes, _)| assumes == unique) {
            return id;
        }
        let cost = if made.is_empty() { 0 } else { self.program.functions[of].vars.len() };
        if unique != 0 && (made.len() > MAX_VERSIONS || cost > self.budget) {
            let fitting = made.iter().filter(|&&(assumes, _)| assumes & !unique == 0);
            return match fitting.max_by_key(|(assumes, _)| assumes.count_ones()) {
                Some(&(_, id)) => id,
                None => self.version(of, 0),
            };
        }
        self.budget = self.budget.saturating_sub(cost);
        let id = if unique == 0 { of } else { self.program.functions.push(Function::default()) };
        self.made[of].push((unique, id));
        self.pending.push((of, unique, id));
        id
    }
}

fn proved_body(program: &Program, inference: &Inference, version: &Version) -> Function {
    let (mut body, signature) = (program.functions[version.of].clone(), &inference.signatures[version.of]);
    for update in signature.updates.iter().filter(|update| update.fact.needs & !version.assumes == 0) {
        match &mut body.blocks[update.place.0].stmts[update.place.1].expr {
            Expr::Builtin(call) => call.proved_unique = true,
            Expr::Unpack(unpack) => unpack.proved_unique = true,
            _ => panic!("only builtins and unpacking update"),
        }
    }
    for (call, &callee) in signature.calls.iter().zip(&version.callees) {
        let block = &mut body.blocks[call.place.0];
        let target = match (block.stmts.get_mut(call.place.1), &mut block.exit) {
            (Some(stmt), _) => stmt.expr.function_mut(),
            (None, Exit::TailCall { callee: Callee::Function(function), .. }) => Some(function),
            (None, _) => None,
        };
        *target.expect("a recorded call names a function") = callee;
    }
    body
}
