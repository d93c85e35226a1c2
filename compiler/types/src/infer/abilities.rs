//! Which types have which abilities, and whether implementations fit their members.
//!
//! A variable carries the abilities that are demanded of it. When unification replaces it, they become obligations on
//! the replacement, which [`Checker::discharge`] takes apart down to variables again.

use roc_can::builtin_types::{self as builtin, DERIVABLE};
use roc_can::{DeclKind, DeclRef, DefBody, DefId, Expr, ExprId, Global, ModuleId, NumberType};
use roc_report::Span;
use rustc_hash::FxHashSet;

use super::{Checker, Context, Expected};
use crate::store::{Content, Sort, TOP, Unknown, Var, Vars, deeper};
use crate::{DeclarationKind, Kind, NumberSet, RowKind, explain};

#[derive(Default)]
pub struct Abilities {
    /// Opaque types, with their arguments, that have an ability or are being shown to.
    assumed: FxHashSet<(DeclRef, Vars, DeclRef)>,
    /// Obligations that need the type of an implementation which has not been inferred yet.
    postponed: Vec<(Var, DeclRef, Span)>,
    /// Variables with an ability that cannot be derived, and the uses that made them.
    undecided: Vec<(Var, ExprId)>,
    /// Becomes [`crate::ModuleTypes::walking_members`].
    pub walking_members: Vec<(DeclRef, Global, Var)>,
}

/// A type does not have an ability.
pub struct Lack {
    pub whole: Var,
    /// The part of `whole` that is to blame.
    pub part: Var,
    pub ability: DeclRef,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Function,
    Float,
    /// A variable of an annotation whose `where` clause does not list it.
    Undeclared,
    /// An opaque type that does not list it.
    Unlisted(DeclRef),
    /// The opaque type's implementation does not take these arguments.
    Narrower,
    /// Only opaque types can implement this ability.
    NotOpaque,
    Underivable,
}

/// One obligation, on its way down a type.
#[derive(Clone, Copy)]
struct Query {
    ability: DeclRef,
    span: Span,
    /// It comes from the arguments of a written type, so that variables of annotations gain it.
    implied: bool,
}

type Proof = Result<(), (Var, Reason)>;

impl Checker<'_> {
    /// Settles the obligations that unification has left. Stops at the first that fails.
    pub(super) fn discharge(&mut self, span: Span, implied: bool) -> Result<(), Lack> {
        self.meet_methods();
        if !self.store.rules.abilities {
            self.store.obligations.clear();
        }
        while let Some((whole, ability)) = self.store.obligations.pop() {
            // An annotation need not repeat what was inferred for a number whose kind it leaves open.
            let implied = implied
                || matches!(
                    self.store.head(whole),
                    Content::Named { decl: builtin::INTEGER | builtin::FLOATING_POINT, .. }
                        | Content::Unknown(Unknown { sort: Sort::Type(Kind::Range(_) | Kind::Precision(_)), .. })
                );
            if let Err((part, reason)) = self.prove(whole, Query { ability, span, implied }) {
                self.store.obligations.clear();
                return Err(Lack { whole, part, ability, reason });
            }
        }
        Ok(())
    }

    fn prove(&mut self, var: Var, query: Query) -> Proof {
        self.store.settle_bare_tags(var);
        let (root, content) = self.store.resolve(var);
        let derivable = DERIVABLE.iter().position(|&ability| ability == query.ability);
        match (content, derivable) {
            (Content::Error | Content::Presence(_) | Content::Effect(_), _) => Ok(()),
            (Content::Unknown(unknown), _) => self.prove_of_variable(root, unknown, query),
            (Content::Named { decl, args }, _) if self.template(decl).body.is_some() => {
                deeper(|| self.prove_of_opaque(root, decl, self.store.vars(args), query))
            }
            (Content::Function(_), _) => Err((var, Reason::Function)),
            (_, None) => Err((var, Reason::NotOpaque)),
            (_, Some(n)) if self.store.assume_derived(root, n) => {
                deeper(|| self.derive(var, content, query)).inspect_err(|_| self.store.retract_derived(root, n))
            }
            (_, Some(_)) => Ok(()),
        }
    }

    fn prove_of_variable(&mut self, root: Var, unknown: Unknown, query: Query) -> Proof {
        let evident = match unknown.sort {
            Sort::Type(Kind::Precision(NumberSet::INTEGERS)) if query.ability == builtin::HASH => true,
            Sort::Type(Kind::Range(_) | Kind::Precision(_)) => {
                [builtin::INSPECT, builtin::ENCODING, builtin::DECODING].contains(&query.ability)
            }
            _ => false,
        };
        // An annotation has no way to say that the rest of a row has an ability, so its callers are simply held to it.
        let gains = query.implied || matches!(unknown.sort, Sort::Type(Kind::Row(_))) || self.store.is_flexible(root);
        if evident || self.store.abilities(unknown).contains(&query.ability) {
            Ok(())
        } else if gains {
            self.store.add_ability(root, query.ability);
            Ok(())
        } else {
            Err((root, Reason::Undeclared))
        }
    }

    /// Structural types and primitives have the derivable abilities of their parts.
    fn derive(&mut self, var: Var, content: Content, query: Query) -> Proof {
        let compares = query.ability == builtin::EQ || query.ability == builtin::HASH;
        let parts = match content {
            Content::Named { decl: builtin::BOX, .. } if query.ability == builtin::INSPECT => return Ok(()),
            Content::Named { decl: builtin::BOX, .. } if query.ability != builtin::EQ => {
                return Err((var, Reason::Underivable));
            }
            Content::Named { decl: builtin::NUM, .. } => {
                if compares && matches!(self.store.as_number(var), Some(NumberType::F32 | NumberType::F64)) {
                    return Err((var, Reason::Float));
                }
                self.store.children(content)
            }
            Content::Named { decl: builtin::BINARY32 | builtin::BINARY64, .. } if compares => {
                let class = self.store.number_of_precision(false, var);
                return Err((class, Reason::Float));
            }
            Content::Row(row) => {
                if self.store.flatten(row).kind == RowKind::Union && query.ability == builtin::DECODING {
                    return Err((var, Reason::Underivable));
                }
                self.parts_of_row(row)
            }
            _ => self.store.children(content),
        };
        parts.into_iter().try_for_each(|part| self.prove(part, query))
    }

    fn prove_of_opaque(&mut self, root: Var, decl: DeclRef, args: Vars, query: Query) -> Proof {
        let template = self.template(decl);
        let Some(listed) = template.implements.iter().find(|listed| listed.ability == query.ability) else {
            return if query.ability == builtin::INSPECT { Ok(()) } else { Err((root, Reason::Unlisted(decl))) };
        };
        // Without parameters there is nothing to ask that its declaration has not answered.
        let key = (decl, args.iter().map(|&arg| self.store.resolve(arg).0).collect(), query.ability);
        if args.is_empty() || !self.abilities.assumed.insert(key.clone()) {
            return Ok(());
        }
        let proof = match &listed.members {
            None => {
                let payload = self.instantiate_template(decl, &args, query.span);
                self.prove(payload, query)
            }
            Some(members) => members.iter().try_for_each(|&(member, def)| self.prove_by(root, member, def, query)),
        };
        if proof.is_err() || self.abilities.postponed.last().is_some_and(|&(var, ..)| var == root) {
            self.abilities.assumed.remove(&key);
        }
        proof
    }

    /// Passes what an implementation demands of the opaque type's parameters on to these arguments.
    fn prove_by(&mut self, opaque: Var, member: Global, implementation: Global, query: Query) -> Proof {
        let Some(offered) = self.implementation_type(implementation, query.span) else {
            self.abilities.postponed.push((opaque, query.ability, query.span));
            return Ok(());
        };
        let (needed, _) = self.member_type(member, opaque, false, query.span);
        self.store.unify(offered, needed).map_err(|_| (opaque, Reason::Narrower))
    }

    /// A fresh instance of an implementation's type, if that is known yet.
    fn implementation_type(&mut self, implementation: Global, span: Span) -> Option<Var> {
        let binding = self.finished_binding(implementation)?;
        let copy = self.copying(span, |it| if binding.widens { it.widen(binding.ty) } else { it.copy(binding.ty) });
        Some(copy.unwrap_or(self.store.common.error))
    }

    /// A member's type for one opaque type, with the copies of its other variables if they are to be `rigid`.
    fn member_type(&mut self, member: Global, opaque: Var, rigid: bool, span: Span) -> (Var, Vars) {
        let copies = self.member_scheme(member).and_then(|(scheme, variable)| {
            self.copying(span, |copying| {
                copying.rigid = rigid;
                copying.substitute(variable, opaque);
                Ok((copying.copy(scheme)?, std::mem::take(&mut copying.notable)))
            })
        });
        copies.unwrap_or((self.store.common.error, Vars::new()))
    }

    /// A member's type, and the variable that it is dispatched on.
    fn member_scheme(&mut self, member: Global) -> Option<(Var, Var)> {
        let module = self.world.module;
        if member.module == module.id {
            let def = &module.defs[member.def];
            let (DefBody::Member { variable, .. }, Some(annotation)) = (def.body, &def.annotation) else { return None };
            let signature = self.scheme(annotation);
            let position = annotation.variables.iter().position(|&other| other == variable)?;
            return Some((signature.ty, signature.variables[position]));
        }
        let interface = (self.world.imports)(member.module);
        let variable = interface.decls.values().find_map(|declared| match &declared.kind {
            DeclarationKind::Ability { members } => members.iter().find(|(def, _)| *def == member.def),
            _ => None,
        })?;
        Some((self.import(member.module, interface.defs[member.def].ty), self.import(member.module, variable.1)))
    }

    pub(super) fn check_postponed_abilities(&mut self) {
        for (opaque, ability, span) in std::mem::take(&mut self.abilities.postponed) {
            self.insist(opaque, ability, span);
        }
    }

    fn insist(&mut self, ty: Var, ability: DeclRef, span: Span) {
        self.store.obligations.push((ty, ability));
        if let Err(lack) = self.discharge(span, false) {
            self.explain(|this| explain::lack(this, &lack, None, span));
        }
    }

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
            if self.world.def_name(member).starts_with("Inspect.") && self.release(&mut variables, "state") {
                self.abilities.walking_members.push((decl, member, needed));
            }
            // A type may be written or read in one format alone. Specialisation refuses any other.
            if self.names_its_format(offered) {
                self.release(&mut variables, "fmt");
            }
        }
        let member = self.world.def_name(member);
        let fits = self.require(offered, Expected::new(needed, Context::Implementation { opaque: decl, member }), span);
        self.store.level = TOP;
        if fits && variables.into_iter().any(|variable| self.store.level_of(variable) <= TOP) {
            self.report(explain::tied_implementation(member, self.world.decl_name(decl), span));
        }
    }

    /// Leaves the member's variable of this name, if it has one, to the implementation.
    fn release(&mut self, variables: &mut Vars, name: &str) -> bool {
        let found = variables.iter().enumerate().find_map(|(index, &variable)| match self.store.head(variable) {
            Content::Unknown(unknown) if unknown.name.is_some_and(|it| it.as_str() == name) => Some((index, unknown)),
            _ => None,
        });
        let Some((index, unknown)) = found else { return false };
        self.store.set(variables.remove(index), Content::Unknown(unknown.flexible()));
        true
    }

    /// Whether this is, or returns, an encoder or a decoder for one particular format.
    fn names_its_format(&mut self, ty: Var) -> bool {
        let coder = self.store.as_function(ty).map_or(ty, |function| function.result);
        let Content::Named { decl: builtin::ENCODER | builtin::DECODER, args } = self.store.head(coder) else {
            return false;
        };
        matches!(self.store.head(self.store.at(args, args.len() - 1)), Content::Named { .. })
    }

    /// Remembers the variables of a use that some opaque type will have to stand for.
    pub(super) fn watch_for_ambiguity(&mut self, variables: &[Var], use_site: ExprId) {
        for &variable in variables {
            if self.underivable_ability(variable).is_some() {
                self.abilities.undecided.push((variable, use_site));
            }
        }
    }

    fn underivable_ability(&mut self, variable: Var) -> Option<DeclRef> {
        let Content::Unknown(unknown) = self.store.head(variable) else { return None };
        self.store.abilities(unknown).iter().copied().find(|ability| !DERIVABLE.contains(ability))
    }

    /// An undecided variable is harmless if values of it would have to be passed in, as there are none. If the use is
    /// to make one, there is no telling which implementation should.
    pub(super) fn check_ambiguity(&mut self) {
        if self.errors > 0 || self.world.module.exprs.values().any(|node| matches!(node.kind, Expr::Error)) {
            return;
        }
        let mut reported = FxHashSet::default();
        for (variable, use_site) in std::mem::take(&mut self.abilities.undecided) {
            let (root, _) = self.store.resolve(variable);
            if !self.store.is_flexible(root) || self.store.level_of(root) <= TOP {
                continue;
            }
            let params = self.store.as_function(self.exprs[use_site]).map(|it| self.store.vars(it.params));
            let passed_in = self.store.any_part(&params.unwrap_or_default(), |part, _, _| part == root);
            if let Some(ability) = self.underivable_ability(root).filter(|_| !passed_in && reported.insert(root)) {
                self.report(explain::ambiguous(self.world.decl_name(ability), self.world.span(use_site)));
            }
        }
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
