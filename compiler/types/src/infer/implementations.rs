//! Whether an opaque type's implementations fit the members of their abilities.

use roc_can::builtin_types as builtin;
use roc_can::{DeclKind, DeclRef, DefId, Global, ModuleId};
use roc_report::Span;
use rustc_hash::FxHashSet;

use super::{Checker, Context, Expected};
use crate::explain;
use crate::store::{Content, TOP, Var, Vars};

impl Checker<'_> {
    pub(super) fn check_implementations(&mut self) {
        let module = self.world.module;
        for (id, decl) in module.decls.iter() {
            let DeclKind::Opaque { implements, .. } = &decl.kind else { continue };
            for listed in implements {
                let Some(members) = &listed.members else {
                    let (_, payload) = self.instantiate_opaque(module.decl_ref(id), listed.span);
                    self.store.obligations.push((payload, listed.ability));
                    if let Err(lack) = self.discharge(listed.span, false) {
                        self.explain(|this| explain::underivable(this, decl.name, &lack, listed.span));
                    }
                    continue;
                };
                for &(member, def) in members {
                    let span = if def.module == module.id { module.defs[def.def].span } else { listed.span };
                    self.check_implementation(module.decl_ref(id), member, def, span);
                }
            }
        }
    }

    /// The definition must serve every type that the member's other variables can be.
    fn check_implementation(&mut self, decl: DeclRef, member: Global, implementation: Global, span: Span) {
        let (opaque, _) = self.instantiate_opaque(decl, span);
        self.store.level = TOP + 1;
        let (needed, mut variables) = self.member_type(member, opaque, true, span);
        let offered = self.implementation_type(implementation, span).unwrap_or(self.store.common.error);
        if member.module == ModuleId::STDLIB {
            // It is the formatter that chooses the state of the walker given to `Inspect.list`, `set` and `dict`.
            if let Some((_, state)) = self.walker_of(needed) {
                self.release(&mut variables, state);
                self.abilities.walking_members.push((decl, member, needed));
            }
            // A type may be written or read in one format alone. Specialisation refuses any other.
            let is_named =
                self.format_of(offered).is_some_and(|it| matches!(self.store.head(it), Content::Named { .. }));
            if let Some(format) = self.format_of(needed).filter(|_| is_named) {
                self.release(&mut variables, format);
            }
        }
        let member = self.world.def_name(member);
        let fits = self.require(offered, Expected::new(needed, Context::Implementation { opaque: decl, member }), span);
        self.store.level = TOP;
        if fits && variables.into_iter().any(|variable| self.store.level_of(variable) <= TOP) {
            self.report(explain::tied_implementation(member, self.world.decl_name(decl), span));
        }
    }

    /// Leaves one of the member's variables to the implementation.
    fn release(&mut self, variables: &mut Vars, released: Var) {
        let position = variables.iter().position(|&variable| self.store.same(variable, released));
        if let (Some(position), Content::Unknown(unknown)) = (position, self.store.head(released)) {
            self.store.set(variables.remove(position), Content::Unknown(unknown.flexible()));
        }
    }

    /// The format of the encoder or the decoder that this is, or returns.
    fn format_of(&mut self, ty: Var) -> Option<Var> {
        let coder = self.store.as_function(ty).map_or(ty, |function| function.result);
        let Content::Named { decl: builtin::ENCODER | builtin::DECODER, args } = self.store.head(coder) else {
            return None;
        };
        Some(self.store.at(args, args.len() - 1))
    }
}

/// The definitions that implement a member.
pub fn implementations(module: &roc_can::Module) -> FxHashSet<DefId> {
    let listed = module.decls.values().flat_map(|decl| match &decl.kind {
        DeclKind::Opaque { implements, .. } => implements.as_slice(),
        _ => &[],
    });
    let defs = listed.flat_map(|listed| listed.members.iter().flatten()).map(|(_, def)| def);
    defs.filter(|def| def.module == module.id).map(|def| def.def).collect()
}
