//! Types that have no values. A tag with such a payload needs no branch.

use crate::infer::Checker;
use crate::store::{Content, Row, Slice, TOP, Tail, Var, deeper};
use crate::{Presence, RowKind};

impl Checker<'_> {
    /// Whether the union can have no tags but its own. If that is still for other modules to choose, it is decided now.
    pub(super) fn finalize(&mut self, union: &Row) -> bool {
        if let Tail::Flexible(extension) = self.store.tail(union)
            && self.store.level_of(extension) <= TOP
        {
            self.store.close(union);
        }
        !matches!(self.store.tail(union), Tail::Rigid(_))
    }

    pub(super) fn any_empty(&mut self, types: Slice) -> bool {
        self.store.vars(types).into_iter().any(|ty| self.is_empty(ty))
    }

    /// A type that is met again inside itself is taken to have values, which at worst asks for a needless branch.
    fn is_empty(&mut self, ty: Var) -> bool {
        let (root, content) = self.store.resolve(ty);
        if let Some(&known) = self.emptiness.get(&root) {
            return known;
        }
        self.emptiness.insert(root, false);
        let empty = deeper(|| match content {
            Content::Named { decl, .. } => self.template(decl).body.is_some_and(|payload| self.is_empty(payload)),
            Content::Row(row) => {
                let row = self.store.flatten(row);
                self.is_empty_row(&row)
            }
            _ => false,
        });
        self.emptiness.insert(root, empty);
        empty
    }

    fn is_empty_row(&mut self, row: &Row) -> bool {
        let mut entries = row.entries.iter();
        match row.kind {
            RowKind::Union => entries.all(|tag| self.any_empty(tag.parts)) && self.finalize(row),
            RowKind::Tuple => entries.any(|element| self.any_empty(element.parts)),
            RowKind::Record => entries.any(|field| {
                let present =
                    matches!(self.store.head(self.store.at(field.parts, 1)), Content::Presence(Presence::Present));
                present && self.is_empty(self.store.at(field.parts, 0))
            }),
        }
    }
}
