//! Which types have which abilities.
//!
//! A variable carries the abilities that are demanded of it. When unification replaces it, they become obligations on
//! the replacement, which [`Checker::discharge`] takes apart down to variables again.

use roc_can::builtin_types::{self as builtin, DERIVABLE};
use roc_can::{DeclKind, DeclRef, DefBody, DefId, Expr, ExprId, Global, NumberType};
use roc_report::Span;
use rustc_hash::FxHashSet;

use super::Checker;
use crate::store::{Content, Label, Sort, TOP, Unknown, Var, Vars, deeper};
use crate::{DeclarationKind, Kind, NumberSet, RowKind, explain};

#[derive(Default)]
pub struct Abilities {
    /// Opaque types, with their arguments, that have an ability or are being shown to.
    assumed: FxHashSet<(DeclRef, Vars, DeclRef)>,
    /// Obligations that need the type of an implementation which has not been inferred yet.
    postponed: Vec<(Var, DeclRef, Span)>,
    /// Variables with an ability that cannot be derived, and the uses that made them.
    undecided: Vec<(Var, ExprId)>,
    /// The presences of decoded fields, which must be decided by the end.
    decoded_presences: Vec<(Var, Label, Span)>,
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
                let flat = self.store.flatten(row);
                match (flat.kind, query.ability) {
                    (RowKind::Union, builtin::DECODING) => return Err((var, Reason::Underivable)),
                    (RowKind::Record, builtin::DECODING) => {
                        let presences =
                            flat.entries.iter().map(|it| (self.store.at(it.parts, 1), it.label, query.span));
                        self.abilities.decoded_presences.extend(presences);
                    }
                    _ => {}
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
    pub(super) fn implementation_type(&mut self, implementation: Global, span: Span) -> Option<Var> {
        let binding = self.finished_binding(implementation)?;
        let copy = self.copying(span, |it| if binding.widens { it.widen(binding.ty) } else { it.copy(binding.ty) });
        Some(copy.unwrap_or(self.store.common.error))
    }

    /// A member's type for one opaque type, with the copies of its other variables if they are to be `rigid`.
    pub(super) fn member_type(&mut self, member: Global, opaque: Var, rigid: bool, span: Span) -> (Var, Vars) {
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
        for (presence, field, span) in std::mem::take(&mut self.abilities.decoded_presences) {
            if let Content::Unknown(_) = self.store.head(presence) {
                self.report(explain::decoded_optional_field(field, span));
            }
        }
    }

    fn insist(&mut self, ty: Var, ability: DeclRef, span: Span) {
        self.store.obligations.push((ty, ability));
        if let Err(lack) = self.discharge(span, false) {
            self.explain(|this| explain::lack(this, &lack, None, span));
        }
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

    /// Whether no member of the ability can be called without a value of the type that it is dispatched on.
    fn needs_a_value(&mut self, ability: DeclRef) -> bool {
        let members: Vec<DefId> = if ability.module == self.world.module.id {
            let DeclKind::Ability { members } = &self.world.module.decls[ability.decl].kind else { return false };
            members.clone()
        } else {
            let declared = &(self.world.imports)(ability.module).decls[ability.decl];
            let DeclarationKind::Ability { members } = &declared.kind else { return false };
            members.iter().map(|&(def, _)| def).collect()
        };
        members.into_iter().all(|def| {
            self.member_scheme(Global { module: ability.module, def })
                .is_some_and(|(member, variable)| self.has_parameter(member, variable))
        })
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
            let Content::Unknown(unknown) = self.store.head(root) else { continue };
            let abilities = self.store.abilities(unknown);
            let unknowable = abilities.iter().find(|&&it| !DERIVABLE.contains(&it) && !self.needs_a_value(it));
            if let Some(&ability) = unknowable.filter(|_| !passed_in && reported.insert(root)) {
                self.report(explain::ambiguous(self.world.decl_name(ability), self.world.span(use_site)));
            }
        }
    }
}
