//! Copies of a function for the closures that it is known to be passed.
//!
//! The copy takes the closures' captures as parameters and builds the closures itself. Simplifying it then makes their
//! calls direct, and its recursive calls find the same copy, so a fold with a lambda becomes a plain loop.
//!
//! The closures may be nested, and may change from round to round, as long as they are of the same functions: this is
//! GHC's SpecConstr (Peyton Jones, "Call-pattern specialisation for Haskell programs"), for closures. An iterator has
//! a *cursor*: a closure that gives an item and the next cursor. Once its steps are inlined, no closure is left to build:
//!
//! ```text
//! sum(closure mapping(closure range(0, n), f), 0)     sum#2(0, n, 0)
//!
//! fn sum(step, total)                                 fn sum#2(at, end, total)
//!     out, rest = call step()                             if at < end: sum#2(at + 1, end, total + f(at))
//!     if out is One(x): sum(rest, total + x)
//! ```

use crate::optimiser::Optimiser;
use roc_ir::{Builder, ConstId, Exit, Expr, FuncId, Function, Operand, Position, TypeId};
use rustc_hash::FxHashMap;

/// The most closures in the arguments of one specialised call.
pub(crate) const MAX_PATTERN_NODES: usize = 100;
/// A recursion that wraps its closure at each turn would ask for copies without end. It gets this many.
const MAX_GROWING: usize = 3;
/// One that wraps it in several ways would ask for a tree of them. All that come of one outside call are at most so many.
const MAX_DESCENDANTS: usize = 24;
/// All copies together may have this many variables, and as many again for each one of the program.
const BASE_BUDGET: usize = 20_000;
const BUDGET_FACTOR: usize = 8;
/// Each stage of a chain of iterators is a copy that takes in the one before, which is then dead. So they cost less.
const CURSOR_DISCOUNT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Any(TypeId),
    /// A constant, and how many closures in it are called.
    Const(ConstId, usize),
    Closure(TypeId, FuncId, Vec<Pattern>),
}

impl Pattern {
    /// The number of closures in it.
    pub fn nodes(&self) -> usize {
        match self {
            Pattern::Any(_) => 0,
            Pattern::Const(_, nodes) => *nodes,
            Pattern::Closure(_, _, captures) => 1 + captures.iter().map(Pattern::nodes).sum::<usize>(),
        }
    }

    fn build(&self, builder: &mut Builder) -> Operand {
        match self {
            Pattern::Any(ty) => builder.param(Function::ENTRY, *ty, None).into(),
            Pattern::Const(id, _) => Operand::Const(*id),
            Pattern::Closure(ty, function, captures) => {
                let captures = captures.iter().map(|capture| capture.build(builder)).collect();
                builder.push(*ty, Expr::Closure { function: *function, captures })
            }
        }
    }
}

/// Where a copy comes from.
#[derive(Clone, Copy)]
struct Lineage {
    parent: FuncId,
    /// The first of its ancestors, which is no copy.
    original: FuncId,
    /// The copy that an outside call asked for, and that led to this one.
    founder: FuncId,
}

#[derive(Default)]
pub(crate) struct Specialisations {
    copies: FxHashMap<(FuncId, Vec<Pattern>), FuncId>,
    lineages: FxHashMap<FuncId, Lineage>,
    /// The original and the number of closures of each copy that is in hand.
    in_hand: Vec<(FuncId, usize)>,
    /// How many copies each founder has led to.
    descendants: FxHashMap<FuncId, usize>,
    budget: usize,
}

impl Specialisations {
    pub fn for_program_of(vars: usize) -> Self {
        Self { budget: BASE_BUDGET + BUDGET_FACTOR * vars, ..Self::default() }
    }

    pub fn note_copy(&mut self, copy: FuncId, parent: FuncId) {
        self.lineages
            .insert(copy, Lineage { parent, original: self.original_of(parent), founder: self.founder_of(parent) });
    }

    /// Notes a copy that does other work than its parent, so that its own copies are counted apart.
    pub fn note_offshoot(&mut self, copy: FuncId, parent: FuncId) {
        self.lineages.insert(copy, Lineage { parent, original: copy, founder: copy });
    }

    fn original_of(&self, id: FuncId) -> FuncId {
        self.lineages.get(&id).map_or(id, |lineage| lineage.original)
    }

    fn founder_of(&self, id: FuncId) -> FuncId {
        self.lineages.get(&id).map_or(id, |lineage| lineage.founder)
    }

    /// The function that a copy was made of.
    pub fn parent_of(&self, id: FuncId) -> Option<FuncId> {
        self.lineages.get(&id).map(|lineage| lineage.parent)
    }
}

impl Optimiser<'_> {
    /// `patterns` describe the first arguments. Returns nothing if a limit is reached, or if a copy asks for a sibling
    /// while it `may_learn_more`, and so might yet find that it calls itself.
    pub fn specialise(
        &mut self,
        id: FuncId,
        body: &Function,
        mut patterns: Vec<Pattern>,
        may_learn_more: bool,
    ) -> Option<FuncId> {
        patterns.extend(body.params()[patterns.len()..].iter().map(|&param| Pattern::Any(body.vars[param].ty)));
        let nodes: usize = patterns.iter().map(Pattern::nodes).sum();
        let state = &mut self.specialisations;
        let key = (id, patterns);
        if let Some(&copy) = state.copies.get(&key) {
            return Some(copy);
        }
        let is_sibling = self.current.and_then(|current| state.parent_of(current)) == Some(id);
        let original = state.original_of(id);
        let growing = state.in_hand.iter().filter(|&&(other, size)| other == original && size < nodes).count();
        if growing >= MAX_GROWING || (is_sibling && may_learn_more) {
            return None;
        }
        let asker = self.current.filter(|&current| state.original_of(current) == original);
        let founder = asker.map(|asker| state.founder_of(asker));
        if let Some(founder) = founder {
            let descendants = state.descendants.entry(founder).or_default();
            *descendants = Some(*descendants + 1).filter(|&count| count <= MAX_DESCENDANTS)?;
        }
        let takes_cursor = self.summaries.get(id).is_some_and(|summary| summary.takes_cursor);
        let cost = |vars: usize| if takes_cursor { vars.div_ceil(CURSOR_DISCOUNT) } else { vars };
        state.budget = state.budget.checked_sub(cost(body.vars.len()))?;
        let copy = self.add_helper(with_closures_built(body, &key.1));
        let state = &mut self.specialisations;
        state.copies.insert(key, copy);
        state.lineages.insert(copy, Lineage { parent: id, original, founder: founder.unwrap_or(copy) });
        state.in_hand.push((original, nodes));
        let grown_by = self.improve(copy).map_or(0, |finished| finished.vars.len().saturating_sub(body.vars.len()));
        let state = &mut self.specialisations;
        state.in_hand.pop();
        state.budget = state.budget.saturating_sub(cost(grown_by));
        Some(copy)
    }
}

/// The body with a new entry, which builds the old entry's arguments.
fn with_closures_built(body: &Function, patterns: &[Pattern]) -> Function {
    let mut builder = Builder { function: body.clone(), current: Function::ENTRY, at: Position::NONE };
    let old_entry = builder.push_down_entry();
    let args = patterns.iter().map(|pattern| pattern.build(&mut builder)).collect();
    builder.exit(Exit::Jump(old_entry, args));
    builder.function
}
