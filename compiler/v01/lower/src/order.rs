//! The order in which definitions are checked.

use roc_can::order::{Component, Dependencies, component_of_each_node};
use roc_can::{DefBody, DefId, Expr, Group, Type};
use roc_lower::Build;
use roc_report::Loc;

use crate::Lowerer;

fn defs_in(component: &Component) -> Vec<DefId> {
    component.nodes.iter().map(|&node| DefId(node as u32)).collect()
}

impl Lowerer<'_> {
    /// Groups the definitions. A cycle of functions is cut at each one that has a complete annotation.
    pub(crate) fn sort_defs(&mut self) {
        let (mut uses, count) = (std::mem::take(&mut self.uses), self.module.defs.len());
        let mut is_broken = vec![false; count];
        for cycle in std::mem::take(&mut self.immediate_uses).sort(count, &[]).iter().filter(|it| it.recursive) {
            self.break_cycle(&defs_in(cycle));
            cycle.nodes.iter().for_each(|&node| is_broken[node] = true);
        }
        uses.retain(|(user, _)| !is_broken[user.index()]);

        let whole = sorted(&uses, count);
        let mut is_cut = vec![false; count];
        for cycle in whole.iter().filter(|component| component.recursive).map(defs_in) {
            // The checker must see a value together with the rest of its cycle, to judge it.
            if cycle.iter().all(|&def| self.module.defs[def].generalized) {
                cycle.iter().for_each(|&def| is_cut[def.index()] = self.has_complete_annotation(def));
            }
        }
        let component_of = component_of_each_node(&whole, count);
        uses.retain(|(user, used)| !is_cut[used.index()] || component_of[user.index()] != component_of[used.index()]);
        let group = |component: Component| Group { defs: defs_in(&component), recursive: component.recursive };
        self.module.groups = sorted(&uses, count).into_iter().map(group).collect();
    }

    /// Whether it is a function whose uses can be checked before it is.
    fn has_complete_annotation(&self, def: DefId) -> bool {
        let def = &self.module.defs[def];
        let (Some(annotation), DefBody::Expr(body)) = (&def.annotation, def.body) else { return false };
        let mut has_hole = false;
        for ty in annotation.methods.into_iter().chain([annotation.ty]) {
            self.visit_type(ty, &mut |ty, _| has_hole |= matches!(self.module.types[ty].kind, Type::Infer));
        }
        !has_hole && matches!(self.module.exprs[body].kind, Expr::Lambda { .. })
    }

    /// Reports values that need each other to be computed, and takes their bodies away.
    fn break_cycle(&mut self, cycle: &[DefId]) {
        let names = cycle.iter().map(|&def| Loc::new(self.module.defs[def].span, self.module.defs[def].name));
        self.report(roc_lower::value_cycle(names.collect(), &[]));
        for &def in cycle {
            self.module.defs[def].body = DefBody::Expr(self.add_expr(Expr::Error, self.module.defs[def].span));
        }
    }
}

fn sorted(uses: &[(DefId, DefId)], count: usize) -> Vec<Component> {
    let mut graph = Dependencies::default();
    uses.iter().for_each(|(user, used)| graph.add_edge(user.index(), used.index()));
    graph.sort(count, &[])
}
