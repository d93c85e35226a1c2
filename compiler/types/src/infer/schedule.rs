//! The order in which top-level definitions are checked.
//!
//! Groups come after those that they use by name, but which item a method means is known only from types. So a use may
//! meet a definition that is not done. A function with a whole annotation is then used through that. Anything else is
//! checked there and then, inside the definition that needs it, and if it is under way already, has one type for now.

use roc_can::{DefBody, DefId, ExprId, IdVec};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::definitions::Definition;
use super::{Binding, Checker, Context, Expected};
use crate::store::{Content, TOP, Var, Vars, deeper};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    /// Its variables have this level.
    UnderWay(u32),
    Done,
}

pub struct Schedule {
    group_of: IdVec<DefId, usize>,
    groups: Vec<Progress>,
    /// The annotations that have been used before their definitions were done. `None` if one has a `_`.
    schemes: FxHashMap<DefId, Option<Binding>>,
    /// By the type of such an annotation that has variables.
    early: FxHashMap<Var, EarlyUses>,
    /// The groups that have been checked inside the outermost one.
    nested: Vec<usize>,
    /// The body of the top-level definition that is being checked.
    pub body: Option<ExprId>,
    /// See [`crate::ModuleTypes::companions`].
    pub companions: FxHashMap<ExprId, Vec<DefId>>,
}

pub struct EarlyUses {
    pub variables: Vars,
    /// What the variables stand for at each use.
    pub uses: Vec<(Vars, Span)>,
}

impl Schedule {
    pub fn early_uses(&mut self, scheme: Var) -> Option<&mut EarlyUses> {
        self.early.get_mut(&scheme)
    }

    pub fn new(module: &roc_can::Module) -> Schedule {
        let mut group_of = IdVec::filled(0, module.defs.len());
        for (index, group) in module.groups.iter().enumerate() {
            group.defs.iter().for_each(|&def| group_of[def] = index);
        }
        let groups = vec![Progress::Waiting; module.groups.len()];
        let (schemes, early, companions) = Default::default();
        Schedule { group_of, groups, schemes, early, nested: Vec::new(), body: None, companions }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn check_groups(&mut self) {
        let groups = &self.world.module.groups;
        for index in 0..groups.len() {
            self.check_group(index);
            // What they shared with the outermost group can be generalised now that it is done.
            let nested = std::mem::take(&mut self.schedule.nested);
            let defs = nested.into_iter().flat_map(|nested| &groups[nested].defs);
            let types: Vec<Var> = defs.filter_map(|&def| Some(self.defs[def]?.ty)).collect();
            self.generalize_throughout(&types);
        }
    }

    fn check_group(&mut self, index: usize) {
        if self.schedule.groups[index] == Progress::Waiting {
            self.schedule.groups[index] = Progress::UnderWay(self.store.level + 1);
            self.top_level_group(&self.world.module.groups[index]);
            self.schedule.groups[index] = Progress::Done;
        }
    }

    /// What a use of one of the module's own definitions instantiates. `None` if the definition is broken.
    pub(super) fn own_binding(&mut self, id: DefId) -> Option<Binding> {
        if self.defs[id].is_none() {
            if let Some(annotated) = self.early_scheme(id) {
                return Some(annotated);
            }
            let group = self.schedule.group_of[id];
            match self.schedule.groups[group] {
                Progress::UnderWay(level) => {
                    let placeholder = self.store.fresh();
                    self.store.lower(placeholder, level);
                    self.defs[id] = Some(Binding::plain(placeholder));
                }
                Progress::Waiting | Progress::Done => self.check_nested(group),
            }
        }
        self.note_companion(id);
        self.defs[id].filter(|_| !self.broken.contains(&id))
    }

    fn note_companion(&mut self, id: DefId) {
        let (def, progress) = (&self.world.module.defs[id], self.schedule.groups[self.schedule.group_of[id]]);
        if let (Some(body), Progress::UnderWay(_), None) = (self.schedule.body, progress, &def.annotation)
            && def.body != DefBody::Expr(body)
        {
            let companions = self.schedule.companions.entry(body).or_default();
            if !companions.contains(&id) {
                companions.push(id);
            }
        }
    }

    fn early_scheme(&mut self, id: DefId) -> Option<Binding> {
        if let Some(&known) = self.schedule.schemes.get(&id) {
            return known;
        }
        let def = &self.world.module.defs[id];
        let annotation = def.annotation.as_ref().filter(|_| def.generalized && matches!(def.body, DefBody::Expr(_)));
        let signature = annotation.map(|annotation| self.scheme(annotation)).filter(|it| it.holes.is_empty());
        let binding = signature.as_ref().map(|it| Binding { ty: it.ty, widens: true, open: None });
        self.schedule.schemes.insert(id, binding);
        if let Some(generic) = signature.filter(|it| !it.variables.is_empty()) {
            self.schedule.early.insert(generic.ty, EarlyUses { variables: generic.variables, uses: Vec::new() });
        }
        binding
    }

    /// `variables` are those of the annotation, as the definition's body has left them.
    pub(super) fn hold_early_uses_to_body(&mut self, id: DefId, variables: &[Var]) {
        let scheme = self.schedule.schemes.get(&id).copied().flatten();
        let Some(early) = scheme.and_then(|scheme| self.schedule.early.remove(&scheme.ty)) else { return };
        for (args, span) in early.uses {
            variables.iter().zip(args).for_each(|(&variable, arg)| self.demand_what_body_added(variable, arg, span));
        }
    }

    fn check_nested(&mut self, group: usize) {
        let (frame, demands) = (std::mem::take(&mut self.frame), std::mem::take(&mut self.store.demands));
        let body = self.schedule.body;
        deeper(|| self.check_group(group));
        (self.frame, self.store.demands, self.schedule.body) = (frame, demands, body);
        if self.store.level > TOP {
            self.schedule.nested.push(group);
        }
    }

    /// Holds a definition to the uses that were made of it while it was under way.
    pub(super) fn fill_placeholder(&mut self, id: DefId, ty: Var, definition: &Definition<'a>) {
        if let Some(used) = self.defs[id].filter(|used| !matches!(self.store.head(used.ty), Content::Error)) {
            self.require(ty, Expected::new(used.ty, Context::Recursion(definition.name)), definition.span);
        }
    }
}
