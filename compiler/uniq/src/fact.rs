//! What is known of one pointer: the conditions under which nothing else refers to its block.

use crate::cause::{Blame, Cause};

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

/// The most that the code has allocated for a pointer, on any path. Of a value that others can see, such as a top-level
/// one, only this part can need copying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Allocated {
    /// It is a literal, or points nowhere as an empty list does, or comes from a parameter.
    #[default]
    Nothing,
    Cell,
    Buffer,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fact {
    pub needs: Needs,
    pub allocated: Allocated,
    /// Explains `SHARED`, if that is among the needs.
    pub blame: Option<Blame>,
}

impl Fact {
    pub fn needing(needs: Needs) -> Self {
        Self { needs, blame: (needs & SHARED != 0).then(|| Blame::possible(Cause::Limit)), ..Self::default() }
    }

    pub fn shared(blame: Blame) -> Self {
        Self { needs: SHARED, blame: Some(blame), ..Self::default() }
    }

    pub fn fresh(allocated: Allocated) -> Self {
        Self { allocated, ..Self::default() }
    }

    /// Makes this the fact of a value that may be either.
    pub fn meet(&mut self, other: &Fact) {
        self.needs |= other.needs;
        self.allocated = self.allocated.max(other.allocated);
        if other.certainty() > self.certainty() {
            self.blame.clone_from(&other.blame);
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

    /// Whether its blame is certain, if it has any.
    pub fn certainty(&self) -> Option<bool> {
        self.blame.as_ref().map(|blame| blame.is_certain)
    }

    pub fn set_certain(&mut self, is_certain: bool) {
        self.blame.iter_mut().for_each(|blame| blame.is_certain = is_certain);
    }

    /// The same, at a later time, when the other reference may be gone.
    pub fn later(mut self) -> Self {
        self.set_certain(false);
        self
    }
}
