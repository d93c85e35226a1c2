//! Whether two values could share a buffer, as far as their types tell. A pass asks before it keeps one of them alive
//! across an update of the other.

use crate::{Type, TypeId, Types};
use rustc_hash::FxHashSet;

/// The kinds of buffer that some values may hold, at any depth.
#[derive(Default)]
pub struct Buffers {
    /// The types of the buffers' elements.
    elements: FxHashSet<TypeId>,
    /// One of the values is a closure, which may hold anything.
    is_open: bool,
    seen: FxHashSet<TypeId>,
}

impl Buffers {
    /// Adds those of any value of this type.
    pub fn add(&mut self, types: &Types, ty: TypeId) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if !types.is_counted(ty) || !self.seen.insert(ty) {
                continue;
            }
            match types[ty] {
                // A string and its bytes can be one buffer.
                Type::Str => _ = self.elements.insert(Types::U8),
                Type::List(element) => _ = self.elements.insert(element),
                Type::Function { .. } => self.is_open = true,
                _ => {}
            }
            pending.extend(types.children(ty));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.elements.is_empty() && !self.is_open
    }

    pub fn overlaps(&self, other: &Buffers) -> bool {
        let is_open = (self.is_open && !other.is_empty()) || (other.is_open && !self.is_empty());
        is_open || !self.elements.is_disjoint(&other.elements)
    }
}
