//! The abilities that a variable must have, and what is known to be derivable for a type.

use std::rc::Rc;

use roc_can::DeclRef;

use super::{Content, Store, Unknown, Var, index};

/// An index into the store's sets of abilities. The first is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct AbilitySet(u32);

impl Store {
    pub fn abilities(&self, unknown: Unknown) -> Rc<[DeclRef]> {
        Rc::clone(&self.ability_sets[unknown.abilities.0 as usize])
    }

    pub fn has_abilities(&self, unknown: Unknown) -> bool {
        unknown.abilities != AbilitySet::default()
    }

    /// Demands the ability of whatever the variable stands for.
    pub fn add_ability(&mut self, var: Var, ability: DeclRef) {
        let (root, Content::Unknown(mut unknown)) = self.resolve(var) else { return };
        let known = self.abilities(unknown);
        if !known.contains(&ability) {
            unknown.abilities = AbilitySet(index(self.ability_sets.len()));
            self.ability_sets.push(known.iter().copied().chain([ability]).collect());
            self.node(root).content = Content::Unknown(unknown);
        }
    }

    /// Notes that the node has the `n`th of what can be derived, and tells whether that is news.
    pub fn assume_derived(&mut self, root: Var, n: usize) -> bool {
        let facts = &mut self.node(root).facts;
        std::mem::replace(facts, *facts | 1 << n) & 1 << n == 0
    }

    pub fn retract_derived(&mut self, root: Var, n: usize) {
        self.node(root).facts &= !(1 << n);
    }
}
