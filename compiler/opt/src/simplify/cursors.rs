//! Keeps paths apart while they carry different cursors.
//!
//! Where an `if` chooses between iterators, a join point would hide which closures each is made of, and the loop over it
//! would allocate at every step. So each path gets its own copy of the code from there to the cursor's last use.

use super::paths::Edge;
use super::{Inlining, Simplifier};
use crate::closures::is_cursor;
use crate::specialise::MAX_PATTERN_NODES;
use roc_ir::Operand;

/// The most copies of a block.
const MAX_GROUPS: usize = 4;

impl Simplifier<'_, '_> {
    /// Sorts the ways into a block into groups, each of which can meet without hiding a cursor.
    pub(super) fn group_by_cursors(&self, edges: Vec<Edge>) -> Vec<Vec<Edge>> {
        if self.inlining == Inlining::Off || self.out.size >= self.optimiser.limits().full_caller {
            return vec![edges];
        }
        let mut groups: Vec<Vec<Edge>> = Vec::new();
        for edge in edges {
            match groups.iter_mut().take(MAX_GROUPS + 1).find(|group| !self.disagree(&group[0], &edge)) {
                Some(group) => group.push(edge),
                None => groups.push(vec![edge]),
            }
        }
        if groups.len() > MAX_GROUPS { vec![groups.into_iter().flatten().collect()] } else { groups }
    }

    fn disagree(&self, one: &Edge, other: &Edge) -> bool {
        let is_cursor = |value: Operand| is_cursor(&self.optimiser.program.types, self.type_of(value));
        let carried = one.carried.iter().filter(|&&(_, value)| is_cursor(value)).filter_map(|&(var, value)| {
            other.carried.iter().find(|&&(same, _)| same == var).map(|&(_, other_value)| (value, other_value))
        });
        let passed = one.args.iter().copied().zip(other.args.iter().copied()).filter(|&(value, _)| is_cursor(value));
        let mut pending: Vec<(Operand, Operand)> = passed.chain(carried).collect();
        let mut budget = 0..MAX_PATTERN_NODES;
        while let Some((left, right)) = pending.pop() {
            if let (Some(left), Some(right)) = (self.known_closure(left), self.known_closure(right))
                && budget.next().is_some()
            {
                if left.0 != right.0 {
                    return true;
                }
                pending.extend(left.1.into_iter().zip(right.1));
            }
        }
        false
    }
}
