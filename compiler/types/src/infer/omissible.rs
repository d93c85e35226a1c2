//! Fields that a caller may leave out, in the parameters of functions. Whether one is there is a variable of the
//! function's type, its *presence*, so that each call decides.

use std::rc::Rc;

use roc_can::{Name, Pattern, PatternId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use crate::store::{Content, GROUND, Label, Sort, Unknown, Var, Vars, deeper};
use crate::{Kind, RowKind};

/// For the type of an unannotated function whose group is being checked: the fields that have defaults, by parameter.
pub type DefaultedFields = FxHashMap<Var, Rc<[(usize, Label)]>>;

impl Checker<'_> {
    /// Makes the presences in the parameters of an annotated function rigid, and lists them.
    pub(super) fn leave_presences_to_callers(&mut self, function: Var) -> Vars {
        let params = self.store.as_function(function).map(|function| self.store.vars(function.params));
        let (mut seen, mut found) = (FxHashSet::default(), Vars::new());
        params.into_iter().flatten().for_each(|param| self.leave_to_callers(param, &mut seen, &mut found));
        found
    }

    fn leave_to_callers(&mut self, var: Var, seen: &mut FxHashSet<Var>, found: &mut Vars) {
        let (root, content) = self.store.resolve(var);
        match content {
            Content::Unknown(unknown @ Unknown { sort: Sort::Type(Kind::Presence), .. }) => {
                self.store.set(root, Content::Unknown(unknown.named(Name::new("?"))));
                found.push(root);
            }
            Content::Named { .. } | Content::Row(_) if self.store.level_of(root) != GROUND && seen.insert(root) => {
                for part in self.store.children(content) {
                    deeper(|| self.leave_to_callers(part, seen, found));
                }
            }
            _ => {}
        }
    }

    /// Notes the fields with defaults in the parameters of a recursive function with no annotation. Such a function has
    /// one type inside its group, but for these: the body cannot name the record, so nothing depends on their presence.
    pub(super) fn note_defaulted_fields(&mut self, function: Var, params: &[PatternId]) {
        let mut defaulted = Vec::new();
        for (position, &param) in params.iter().enumerate() {
            if let Pattern::Record(fields) = &self.world.module.patterns[param].kind {
                defaulted
                    .extend(fields.iter().filter(|it| it.default.is_some()).map(|it| (position, Label::Name(it.name))));
            }
        }
        if !defaulted.is_empty() {
            self.defaulted_fields.insert(function, defaulted.into());
        }
    }

    /// The function's type for one use inside its group.
    pub(super) fn with_fresh_presences(&mut self, ty: Var) -> Var {
        let (Some(defaulted), Some(function)) = (self.defaulted_fields.get(&ty).cloned(), self.store.as_function(ty))
        else {
            return ty;
        };
        let mut params = self.store.vars(function.params);
        for &(position, label) in defaulted.iter() {
            let parts = self.store.demand_entry(params[position], RowKind::Record, label, 2);
            let (Some(parts), Some(row)) = (parts, self.store.as_row(params[position], RowKind::Record)) else {
                continue;
            };
            let parts = [parts[0], self.store.fresh_of(Kind::Presence)];
            let fresh = self.store.entry(label, &parts);
            let entries = row.entries.iter().map(|&entry| if entry.label == label { fresh } else { entry }).collect();
            params[position] = self.store.row(RowKind::Record, entries, row.extension);
        }
        self.store.function(&params, function.result, function.effect)
    }
}
