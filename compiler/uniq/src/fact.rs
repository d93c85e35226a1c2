//! What is known of one pointer: the conditions under which nothing else refers to its block.

use roc_ir::{Name, Position};
use roc_registry::Symbol;
use std::rc::Rc;

/// A set of conditions. Bit `n` is "the `n`th leaf of the function's parameters is unique on entry".
pub(crate) type Needs = u128;

/// Cannot be met: the block may be shared.
pub(crate) const SHARED: Needs = 1 << 127;
/// Cannot be met either, but is no fault: the block may be static, and starting from it copies nothing of the program's.
pub(crate) const LITERAL: Needs = 1 << 126;
/// Leaves of the parameters past this many count as shared.
pub(crate) const TRACKED_LEAVES: usize = 126;

/// The condition that this leaf of the parameters is unique.
pub(crate) fn leaf_bit(index: usize) -> Needs {
    if index < TRACKED_LEAVES { 1 << index } else { SHARED }
}

/// The leaves of the parameters that a set of conditions speaks of.
pub(crate) fn leaves_of(needs: Needs) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(needs & !(SHARED | LITERAL)), |&rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Why a value may be shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The variable is handed on at `given_at`, and used again at `at`.
    UsedAgain {
        name: Option<Name>,
        given_at: Position,
        at: Position,
    },
    /// The variable is given to two places at once.
    UsedTwice {
        name: Option<Name>,
        at: Position,
    },
    /// It is a field or an element of `owner`, which is used again at this place.
    PartOf {
        name: Option<Name>,
        owner: Option<Name>,
        at: Position,
    },
    /// It was read, at this place, from a value that the function only borrows.
    Borrowed {
        name: Option<Name>,
        at: Position,
    },
    /// It belongs to this top-level value.
    TopLevel(Name),
    /// It is captured by a function that may run many times.
    Captured {
        name: Option<Name>,
        at: Position,
    },
    /// It goes into or comes out of a function value whose code is not known.
    Closure,
    /// It comes from this builtin, whose results may share.
    Builtin {
        symbol: Symbol,
        at: Position,
    },
    Literal,
    /// The analysis ran into one of its limits.
    Limit,
}

impl Cause {
    /// Visits the names of the variables that it speaks of.
    pub fn each_name_mut(&mut self, visit: impl FnMut(&mut Name)) {
        match self {
            Cause::UsedAgain { name, .. }
            | Cause::UsedTwice { name, .. }
            | Cause::Borrowed { name, .. }
            | Cause::Captured { name, .. } => name.iter_mut().for_each(visit),
            Cause::PartOf { name, owner, .. } => name.iter_mut().chain(owner).for_each(visit),
            Cause::TopLevel(_) | Cause::Closure | Cause::Builtin { .. } | Cause::Literal | Cause::Limit => {}
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fact {
    pub needs: Needs,
    /// Explains `SHARED`, if that is among the needs.
    pub cause: Option<Rc<Cause>>,
    /// The other reference is sure to be held until the call in hand returns.
    pub is_certain: bool,
}

impl Fact {
    pub fn needing(needs: Needs) -> Self {
        Self { needs, cause: (needs & SHARED != 0).then(|| Rc::new(Cause::Limit)), is_certain: false }
    }

    pub fn shared(cause: Cause) -> Self {
        Self { needs: SHARED, cause: Some(Rc::new(cause)), is_certain: false }
    }

    /// Makes this the fact of a value that may be either.
    pub fn meet(&mut self, other: &Fact) {
        self.needs |= other.needs;
        if other.cause.is_some() && (self.cause.is_none() || (other.is_certain && !self.is_certain)) {
            (self.cause, self.is_certain) = (other.cause.clone(), other.is_certain);
        }
    }

    pub fn all<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Self {
        facts.into_iter().fold(Fact::default(), |mut all, fact| {
            all.meet(fact);
            all
        })
    }

    /// This fact of a callee, for a caller whose arguments have these leaves.
    pub fn given(&self, arguments: &[Fact]) -> Self {
        let mut fact = Fact { needs: self.needs & (SHARED | LITERAL), ..self.clone() };
        leaves_of(self.needs).for_each(|leaf| fact.meet(&arguments[leaf]));
        fact
    }

    /// The same, at a later time, when the other reference may be gone.
    pub fn later(self) -> Self {
        Self { is_certain: false, ..self }
    }
}
