//! Copies of a function for the closures that it is known to be passed.
//!
//! The copy takes the closures' captures as parameters and builds the closures itself. Simplifying it then makes their
//! calls direct, and its recursive calls find the same copy, so a fold with a lambda becomes a plain loop.

use crate::optimiser::Optimiser;
use roc_ir::{Builder, ConstId, Exit, Expr, FuncId, Function, Operand, Position, TypeId};
use rustc_hash::FxHashMap;

/// The most closures in the arguments of one specialised call.
pub(crate) const MAX_PATTERN_NODES: usize = 100;
/// A recursion that wraps its closure at each turn would ask for copies without end. It gets this many.
const MAX_GROWING: usize = 3;
/// All copies together may have this many variables, and as many again for each one of the program.
const BASE_BUDGET: usize = 20_000;
const BUDGET_FACTOR: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Any(TypeId),
    Const(ConstId),
    Closure(TypeId, FuncId, Vec<Pattern>),
}

impl Pattern {
    /// The number of parameters that stand for it.
    pub fn unknowns(&self) -> usize {
        match self {
            Pattern::Any(_) => 1,
            Pattern::Const(_) => 0,
            Pattern::Closure(_, _, captures) => captures.iter().map(Pattern::unknowns).sum(),
        }
    }

    fn build(&self, builder: &mut Builder) -> Operand {
        match self {
            Pattern::Any(ty) => builder.param(Function::ENTRY, *ty, None).into(),
            Pattern::Const(id) => Operand::Const(*id),
            Pattern::Closure(ty, function, captures) => {
                let captures = captures.iter().map(|capture| capture.build(builder)).collect();
                builder.push(*ty, Expr::Closure { function: *function, captures })
            }
        }
    }
}

pub(crate) struct Specialisations {
    copies: FxHashMap<(FuncId, Vec<Pattern>), FuncId>,
    /// The function that each copy stems from, through any number of copies.
    originals: FxHashMap<FuncId, FuncId>,
    /// The original and the number of closures of each copy that is in hand.
    in_hand: Vec<(FuncId, usize)>,
    budget: usize,
}

impl Specialisations {
    pub fn for_program_of(vars: usize) -> Self {
        let budget = BASE_BUDGET + BUDGET_FACTOR * vars;
        Self { copies: FxHashMap::default(), originals: FxHashMap::default(), in_hand: Vec::new(), budget }
    }

    pub fn is_copy(&self, id: FuncId) -> bool {
        self.originals.contains_key(&id)
    }
}

impl Optimiser<'_> {
    /// `patterns` describe the first arguments, and hold `nodes` closures. Returns nothing if a limit is reached.
    pub fn specialise(
        &mut self,
        id: FuncId,
        body: &Function,
        mut patterns: Vec<Pattern>,
        nodes: usize,
    ) -> Option<FuncId> {
        patterns.extend(body.params()[patterns.len()..].iter().map(|&param| Pattern::Any(body.vars[param].ty)));
        let state = &mut self.specialisations;
        let key = (id, patterns);
        if let Some(&copy) = state.copies.get(&key) {
            return Some(copy);
        }
        let original = state.originals.get(&id).copied().unwrap_or(id);
        let growing = state.in_hand.iter().filter(|&&(other, size)| other == original && size < nodes).count();
        if growing >= MAX_GROWING {
            return None;
        }
        state.budget = state.budget.checked_sub(body.vars.len())?;
        let copy = self.program.functions.push(with_closures_built(body, &key.1));
        state.copies.insert(key, copy);
        state.originals.insert(copy, original);
        state.in_hand.push((original, nodes));
        self.used_once.insert(copy);
        let grown_by = self.improve(copy).map_or(0, |finished| finished.vars.len().saturating_sub(body.vars.len()));
        let state = &mut self.specialisations;
        state.in_hand.pop();
        state.budget = state.budget.saturating_sub(grown_by);
        Some(copy)
    }
}

/// The body with a new entry, which builds the old entry's arguments.
fn with_closures_built(body: &Function, patterns: &[Pattern]) -> Function {
    let mut function = body.clone();
    let old_entry = std::mem::take(&mut function.blocks[Function::ENTRY]);
    let old_entry = function.blocks.push(old_entry);
    let mut builder = Builder { function, current: Function::ENTRY, at: Position::NONE };
    let args = patterns.iter().map(|pattern| pattern.build(&mut builder)).collect();
    builder.exit(Exit::Jump(old_entry, args));
    builder.function
}
