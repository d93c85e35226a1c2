//! Aliases, opaque types and primitives, of this module and of others, as templates to instantiate.
//!
//! A parameter demands of its arguments whatever its uses in the body demand: `Set k` needs `Hash & Eq`, and `Num a`
//! needs a range. A variable of an annotation that stands in such a place gains the demand without having to say so.

use std::rc::Rc;

use roc_can::builtin_types::{DICT, EQ, FLOATING_POINT, HASH, INTEGER, NUM, SET};
use roc_can::{DeclKind, DeclRef, DefId, Item, Name, PROTOCOL};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::Checker;
use crate::store::{Content, Sort, TOP, Unknown, Var, Vars, deeper};
use crate::{DeclarationKind, Implementation, Kind, Lifting, NumberSet, RowKind, explain};

#[derive(Default)]
pub struct Declarations {
    templates: FxHashMap<DeclRef, Rc<Template>>,
    /// Aliases that mention no variable.
    pub constants: FxHashMap<DeclRef, Var>,
}

/// A declaration with its parameters quantified.
#[derive(Default)]
pub struct Template {
    pub params: Vars,
    /// What an alias means, or the payload of an opaque type.
    pub body: Option<Var>,
    pub implements: Vec<Implementation>,
    pub lifting: Lifting,
    pub defaults: Vec<(Name, DefId)>,
}

/// Something that a written type must satisfy, which can be judged only once recursive aliases are complete.
pub enum Demand {
    Arguments { decl: DeclRef, args: Vars, span: Span },
    Extension { kind: RowKind, ty: Var, span: Span },
}

impl Checker<'_> {
    pub(super) fn declare_types(&mut self) {
        let module = self.world.module;
        let mut demands = Vec::new();
        for id in module.decls.ids() {
            let template = self.declare(module.decl_ref(id), &mut demands);
            self.register(module.decl_ref(id), template);
        }
        // A demand on one declaration's parameter may make a new one on another's.
        let params: Vars =
            module.decls.ids().flat_map(|id| self.template(module.decl_ref(id)).params.clone()).collect();
        let mut known = self.count_demands(&params);
        loop {
            self.meet_demands(&demands, false);
            let now = self.count_demands(&params);
            if std::mem::replace(&mut known, now) == now {
                break;
            }
        }
        self.meet_demands(&demands, true);
    }

    fn declare(&mut self, decl: DeclRef, demands: &mut Vec<Demand>) -> Template {
        let declared = &self.world.module.decls[decl.decl];
        self.store.level = TOP + 1;
        let params = self.introduce(&declared.params, &declared.constraints);
        let mut conversion = self.start_conversion();
        let (body, implements) = match &declared.kind {
            DeclKind::Alias(body) => {
                self.convert_whole(*body, &mut conversion);
                // Converted again by name, a recursive alias is a cycle with nothing unrolled in front.
                let mut again = self.start_conversion();
                let alias = self.apply(decl, params.clone(), declared.span, &mut again);
                let alias = self.end_conversion(alias, declared.span, &mut again);
                let actual = if let Content::Alias { actual, .. } = self.store.content(alias) { actual } else { alias };
                (Some(actual), [].as_slice())
            }
            DeclKind::Opaque { payload, implements } => {
                let payload = self.convert_whole(*payload, &mut conversion);
                // An opaque type has one layout, so the optional fields of its payload are always there.
                for (presence, _) in self.store.optional_presences(payload) {
                    self.store.link(presence, self.store.common.present);
                }
                (Some(payload), implements.as_slice())
            }
            DeclKind::Nominal { backing, .. } => (Some(self.convert_whole(*backing, &mut conversion)), [].as_slice()),
            DeclKind::Primitive | DeclKind::Ability { .. } => (None, [].as_slice()),
        };
        if let Some(kind) = kind_of_parameter(decl) {
            self.impose(kind, params[0]);
        }
        if let (DICT | SET, Some(&key)) = (decl, params.first()) {
            [HASH, EQ].into_iter().for_each(|ability| self.store.add_ability(key, ability));
        }
        self.store.level = TOP;
        for &var in params.iter().chain(&body) {
            self.store.generalize(var);
        }
        demands.append(&mut conversion.demands);
        let implements =
            implements.iter().map(|it| Implementation { ability: it.ability, members: it.members.clone() });
        let (lifting, defaults) = match &declared.kind {
            DeclKind::Nominal { opaque: true, defaults, .. } => (Lifting::InItsModule, defaults.clone()),
            DeclKind::Nominal { defaults, .. } => (Lifting::Everywhere, defaults.clone()),
            _ => Default::default(),
        };
        Template { params, body, implements: implements.collect(), lifting, defaults }
    }

    fn register(&mut self, decl: DeclRef, template: Template) -> Rc<Template> {
        let lifts = match template.lifting {
            Lifting::Nowhere => false,
            Lifting::InItsModule => decl.module == self.world.module.id || self.sees_all_backings,
            Lifting::Everywhere => true,
        };
        if let Some(body) = template.body.filter(|_| lifts) {
            let has_own_hash = matches!(self.item(decl, PROTOCOL.to_hash), Some(Item::Defined { .. }));
            self.store.allow_lifting(decl, template.params.clone(), body, has_own_hash);
        }
        let template = Rc::new(template);
        self.declarations.templates.insert(decl, Rc::clone(&template));
        template
    }

    /// A named type, whose backing unification can then see if it may.
    pub(super) fn nominal(&mut self, decl: DeclRef, args: &[Var]) -> Var {
        self.store.thawed_names.push(decl);
        self.learn_backings();
        self.store.named(decl, args)
    }

    /// Looks up the declarations of the types that have come from other modules.
    pub(super) fn learn_backings(&mut self) {
        while let Some(decl) = self.store.thawed_names.pop() {
            // Nothing in the classic library lifts.
            if ![self.world.module.id, roc_can::ModuleId::STDLIB].contains(&decl.module) {
                self.template(decl);
            }
        }
    }

    /// A count that grows whenever one of the variables gains a kind or an ability.
    pub(super) fn count_demands(&mut self, variables: &[Var]) -> usize {
        let counts = variables.iter().map(|&variable| match self.store.head(variable) {
            Content::Unknown(unknown) => {
                self.store.abilities(unknown).len() + usize::from(unknown.sort != Sort::Type(Kind::Any))
            }
            _ => 0,
        });
        counts.sum()
    }

    pub(super) fn meet_demands(&mut self, demands: &[Demand], report: bool) {
        for demand in demands {
            match *demand {
                Demand::Extension { kind, ty, span } => {
                    if !self.impose(Kind::Row(kind), ty) && report {
                        self.explain(|this| explain::wrong_kind(this, Kind::Row(kind), ty, span));
                    }
                }
                Demand::Arguments { decl, ref args, span } => {
                    for (&param, &arg) in self.template(decl).params.iter().zip(args) {
                        self.meet_parameter(self.world.decl_name(decl), param, arg, span, report);
                    }
                }
            }
        }
    }

    /// Demands of `arg` what `owner` demands of its variable `param`.
    pub(super) fn meet_parameter(&mut self, owner: Name, param: Var, arg: Var, span: Span, report: bool) {
        let Content::Unknown(unknown @ Unknown { sort: Sort::Type(kind), .. }) = self.store.head(param) else { return };
        if kind != Kind::Any && !self.impose(kind, arg) && report {
            self.explain(|this| explain::wrong_kind(this, kind, arg, span));
        }
        let abilities = self.store.abilities(unknown);
        self.store.obligations.extend(abilities.iter().map(|&ability| (arg, ability)));
        if let (Err(lack), true) = (self.discharge(span, true), report) {
            let label = format!("`{owner}` needs that");
            self.explain(|this| explain::lack(this, &lack, None, span).label(label));
        }
    }

    fn impose(&mut self, kind: Kind, ty: Var) -> bool {
        let variable = self.store.fresh_of(kind);
        self.store.unify(variable, ty).is_ok()
    }

    pub(super) fn is_alias(&self, decl: DeclRef) -> bool {
        if decl.module == self.world.module.id {
            matches!(self.world.module.decls[decl.decl].kind, DeclKind::Alias(_))
        } else {
            matches!((self.world.imports)(decl.module).decls[decl.decl].kind, DeclarationKind::Alias(_))
        }
    }

    pub(super) fn template(&mut self, decl: DeclRef) -> Rc<Template> {
        if let Some(known) = self.declarations.templates.get(&decl) {
            return Rc::clone(known);
        }
        let declared = &(self.world.imports)(decl.module).decls[decl.decl];
        let params = declared.params.iter().map(|&param| self.thaw(decl.module, param)).collect();
        let mut template = Template { params, ..Template::default() };
        match &declared.kind {
            DeclarationKind::Alias(actual) => template.body = Some(self.thaw(decl.module, *actual)),
            DeclarationKind::Opaque { payload, implements, lifting, defaults } => {
                template.body = Some(self.thaw(decl.module, *payload));
                (template.implements, template.lifting, template.defaults) =
                    (implements.clone(), *lifting, defaults.clone());
            }
            DeclarationKind::Primitive | DeclarationKind::Ability { .. } => {}
        }
        let template = self.register(decl, template);
        deeper(|| self.learn_backings());
        template
    }

    /// The declaration's body at these arguments.
    pub(super) fn instantiate_template(&mut self, decl: DeclRef, args: &[Var], span: Span) -> Var {
        let (template, error) = (self.template(decl), self.store.common.error);
        let body = self.copying(span, |copying| {
            template.params.iter().zip(args).for_each(|(&param, &arg)| copying.substitute(param, arg));
            copying.copy(template.body.unwrap_or(error))
        });
        body.unwrap_or(error)
    }

    /// The opaque type at fresh arguments, and its payload.
    pub(super) fn instantiate_opaque(&mut self, decl: DeclRef, span: Span) -> (Var, Var) {
        let (template, error) = (self.template(decl), self.store.common.error);
        let copies = self.copying(span, |copying| {
            let args: Vars = template.params.iter().map(|&param| copying.copy(param)).collect::<Result<_, _>>()?;
            Ok((args, copying.copy(template.body.unwrap_or(error))?))
        });
        copies.map_or((error, error), |(args, payload)| (self.store.named(decl, &args), payload))
    }
}

fn kind_of_parameter(primitive: DeclRef) -> Option<Kind> {
    match primitive {
        NUM => Some(Kind::Range(NumberSet::ALL)),
        INTEGER => Some(Kind::Precision(NumberSet::INTEGERS)),
        FLOATING_POINT => Some(Kind::Precision(NumberSet::FRACTIONS)),
        _ => None,
    }
}
