//! Uses of names: each gets an instance of its definition's type.

use roc_can::{Expr, ExprId, Global};
use roc_report::Span;

use super::annotation::Signature;
use super::{Binding, Checker};
use crate::store::{GENERIC, GROUND, TOP, Var, Vars};

impl Checker<'_> {
    fn imported_binding(&mut self, global: Global) -> Binding {
        let signature = &(self.world.imports)(global.module).defs[global.def];
        Binding { ty: self.import(global.module, signature.ty), widens: signature.widens, open: None }
    }

    /// A definition's generalised type, if it has been inferred or its annotation gives it.
    pub(super) fn finished_binding(&mut self, global: Global) -> Option<Binding> {
        if global.module != self.world.module.id {
            return Some(self.imported_binding(global));
        }
        if self.broken.contains(&global.def) {
            return Some(Binding::plain(self.store.common.error));
        }
        match self.defs[global.def] {
            Some(binding) if [GROUND, TOP, GENERIC].contains(&self.store.level_of(binding.ty)) => Some(binding),
            _ => {
                let Signature { ty, holes, .. } = self.scheme(self.world.module.defs[global.def].annotation.as_ref()?);
                holes.is_empty().then(|| Binding { ty, widens: self.store.as_function(ty).is_some(), open: None })
            }
        }
    }

    /// The type of a name at this use. `result` is what a call of it is expected to return.
    pub(super) fn use_name(&mut self, id: ExprId, result: Option<Var>) -> Var {
        let node = &self.world.module.exprs[id];
        let binding = match node.kind {
            Expr::Local(local) => self.locals[local],
            Expr::Global(global) => self.global_binding(global),
            _ => None,
        };
        let (instance, notable) = self.instantiate(binding, result, &[], node.span);
        self.watch_for_ambiguity(&notable, id);
        instance
    }

    /// The type of an item at a use. `family` is what the first variables of its annotation stand for.
    pub(super) fn use_item(&mut self, item: Global, family: &[Var], span: Span) -> Var {
        let (binding, module) = (self.global_binding(item), self.world.module);
        let variables: Vars = if item.module == module.id {
            let written = module.defs[item.def].annotation.iter().flat_map(|annotation| &annotation.variables);
            written.take(family.len()).map(|&variable| self.type_vars[variable]).collect()
        } else {
            let frozen = &(self.world.imports)(item.module).defs[item.def].family;
            frozen.iter().take(family.len()).map(|&variable| self.import(item.module, variable)).collect()
        };
        let fixed: Vec<(Var, Var)> = variables.into_iter().zip(family.iter().copied()).collect();
        self.instantiate(binding, None, &fixed, span).0
    }

    pub(super) fn global_binding(&mut self, global: Global) -> Option<Binding> {
        if global.module == self.world.module.id {
            self.own_binding(global.def)
        } else {
            Some(self.imported_binding(global))
        }
    }

    /// Also gives the new variables that have abilities. `fixed` replaces some of the quantified ones.
    fn instantiate(
        &mut self,
        binding: Option<Binding>,
        result: Option<Var>,
        fixed: &[(Var, Var)],
        span: Span,
    ) -> (Var, Vars) {
        let broken = (self.store.common.error, Vars::new());
        let Some(Binding { ty, mut widens, open }) = binding else { return broken };
        // Widening a large type only to close it again is wasted work.
        if let (true, Some(result), Some(function)) = (widens, result, self.store.as_function(ty)) {
            widens = !self.store.same(function.result, result);
        }
        if !widens && self.store.level_of(ty) != GENERIC {
            return (self.with_fresh_presences(ty), Vars::new());
        }
        let (shared, chosen) = match open {
            Some(open) => self.open_signatures[open].plan_use(),
            None => (Vec::new(), self.schedule.early_uses(ty).map(|it| it.variables.clone()).unwrap_or_default()),
        };
        let presences = open.map(|open| self.open_signatures[open].scheme.presences.clone()).unwrap_or_default();
        let copies = self.copying(span, |copying| {
            shared.iter().chain(fixed).for_each(|&(quantified, own)| copying.substitute(quantified, own));
            let instance = if widens { copying.widen(ty)? } else { copying.copy(ty)? };
            let args: Vars = chosen.iter().map(|&variable| copying.copy(variable)).collect::<Result<_, _>>()?;
            let presences: Vars = presences.iter().map(|&it| copying.copy(it)).collect::<Result<_, _>>()?;
            Ok((instance, args, presences, std::mem::take(&mut copying.notable)))
        });
        let Some((instance, args, presences, notable)) = copies else { return broken };
        if let Some(open) = open.filter(|_| !args.is_empty()) {
            self.open_signatures[open].uses.push((args, span));
        } else if let Some(early) = self.schedule.early_uses(ty) {
            early.uses.push((args, span));
        }
        if let Some(open) = open.filter(|_| !presences.is_empty()) {
            self.open_signatures[open].presences_at_uses.push((presences, span));
        }
        (instance, notable)
    }

    /// Whether the expression names an annotated function from inside that function's own body.
    pub fn is_generic_self_call(&self, callee: ExprId) -> bool {
        let binding = match self.world.module.exprs[callee].kind {
            Expr::Local(local) => self.locals[local],
            Expr::Global(global) if global.module == self.world.module.id => self.defs[global.def],
            _ => None,
        };
        let open = binding.and_then(|binding| binding.open).map(|open| &self.open_signatures[open]);
        open.is_some_and(|open| open.in_own_body)
    }
}
