//! Definitions, top-level and local: their annotations, their bodies and their generalisation.

use roc_can::{Annotation, DefBody, DefId, DefOrigin, ExprId, Group, LocalDef, LocalId, Name};
use roc_report::Span;

use super::annotation::Signature;
use super::{Binding, Checker, Context, Expected};
use crate::store::{Content, GENERIC, GROUND, Sort, TOP, Var, Vars};
use crate::{Kind, RowKind, explain};

#[derive(Clone, Copy)]
pub enum Binder {
    Def(DefId),
    Local(LocalId),
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub binder: Binder,
    pub name: Name,
    pub span: Span,
    pub annotation: Option<&'a Annotation>,
    pub body: Option<ExprId>,
    pub generalized: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn top_level_group(&mut self, group: &Group) {
        let definitions: Vec<Definition<'a>> = group.defs.iter().map(|&id| self.top_level_definition(id)).collect();
        let errors = self.errors;
        match definitions.as_slice() {
            [only] if !group.recursive => self.outside_functions("A top-level value", |this| this.define(only)),
            all => self.outside_functions("A top-level value", |this| this.define_recursive(all)),
        }
        if self.errors > errors {
            self.broken.extend(group.defs.iter().filter(|&&id| self.world.module.defs[id].annotation.is_none()));
        }
    }

    fn top_level_definition(&mut self, id: DefId) -> Definition<'a> {
        let def = &self.world.module.defs[id];
        if let (Some(annotation), DefOrigin::Source) = (&def.annotation, def.origin)
            && !self.world.module.id.is_stdlib()
        {
            self.warn_of_wildcard_results(annotation.ty, false);
        }
        Definition {
            binder: Binder::Def(id),
            name: def.name,
            span: def.span,
            annotation: def.annotation.as_ref(),
            body: if let DefBody::Expr(body) = def.body { Some(body) } else { None },
            generalized: def.generalized || self.implementations.contains(&id),
        }
    }

    pub(super) fn local_definitions(&mut self, defs: &'a [LocalDef], recursive: bool) {
        let locals = &self.world.module.locals;
        let definitions = defs.iter().map(|def| Definition {
            binder: Binder::Local(def.local),
            name: locals[def.local].name,
            span: locals[def.local].span,
            annotation: def.annotation.as_deref(),
            body: Some(def.body),
            generalized: def.generalized,
        });
        for annotation in defs.iter().filter_map(|def| def.annotation.as_ref()) {
            self.warn_of_wildcard_results(annotation.ty, false);
        }
        if recursive {
            self.define_recursive(&definitions.collect::<Vec<_>>());
        } else {
            definitions.for_each(|definition| self.define(&definition));
        }
    }

    fn define(&mut self, definition: &Definition<'a>) {
        let (outer, since) = (self.store.level, self.mark());
        let is_specialized = definition.generalized || matches!(definition.binder, Binder::Def(_));
        self.store.level += u32::from(is_specialized);
        let mut signature = match definition.annotation {
            Some(annotation) if definition.generalized => Some(self.signature(annotation)),
            Some(annotation) => Some(self.monomorphic_signature(annotation, Some(definition.name))),
            None => None,
        };
        let may_open = is_specialized && definition.body.is_some() && !self.world.module.id.is_stdlib();
        let mut has_open_outputs = false;
        if let Some(signature) = signature.as_mut().filter(|_| may_open) {
            has_open_outputs = self.needs_open_outputs(signature);
            if has_open_outputs {
                signature.ty = self.open_outputs(signature.ty, definition.span);
            }
            if definition.generalized {
                signature.ty = self.open_callbacks(signature.ty, definition.span);
            }
        }
        let ty = match (&signature, definition.body) {
            (Some(signature), _) => {
                self.check_body(definition, signature.ty);
                signature.ty
            }
            (None, Some(body)) => {
                self.announce(definition);
                self.infer(body)
            }
            (None, None) => self.store.common.error,
        };
        if let Binder::Def(id) = definition.binder {
            self.fill_placeholder(id, ty, definition);
        }
        match (definition.generalized, definition.binder) {
            (false, Binder::Local(_)) => {}
            (false, Binder::Def(_)) if signature.as_ref().is_none_or(|it| !it.holes.is_empty()) => {
                self.leave_to_module(since)
            }
            _ => self.settle(since, &[ty], outer),
        }
        self.store.level = outer;
        if let Some(signature) = signature.as_ref().filter(|_| has_open_outputs) {
            // A value has one type, but for the tags that each use adds.
            if !definition.generalized {
                signature.holes.iter().for_each(|&hole| self.store.lower(hole, outer));
            }
            self.close_escaped_outputs(ty);
            if !definition.generalized {
                self.store.generalize(ty);
            }
        }
        self.conclude(definition, ty, signature.as_ref());
    }

    /// The annotation of something that has one type, and so can have no variables of its own.
    pub(super) fn monomorphic_signature(&mut self, annotation: &Annotation, name: Option<Name>) -> Signature {
        let mut signature = self.signature(annotation);
        // The rest of a tuple may be written as a variable all the same, and is then inferred.
        signature.variables.retain(|&mut variable| match self.store.head(variable) {
            Content::Unknown(unknown) if unknown.sort == Sort::Type(Kind::Row(RowKind::Tuple)) => {
                self.store.set(variable, Content::Unknown(unknown.flexible()));
                false
            }
            _ => true,
        });
        if signature.variables.is_empty() {
            // It has one type, so its optional fields cannot be left to each caller.
            for (var, unknown) in self.store.optional_presences(signature.ty) {
                self.store.set(var, Content::Unknown(unknown.flexible()));
            }
            return signature;
        }
        let is_function = self.store.as_function(signature.ty).is_some();
        self.report(explain::not_generalized(
            self.spelling(),
            name,
            is_function,
            self.world.module.types[annotation.ty].span,
        ));
        Signature { ty: self.store.common.error, variables: Vars::new(), holes: Vars::new(), presences: Vars::new() }
    }

    fn announce(&mut self, definition: &Definition<'a>) {
        if let Binder::Def(_) = definition.binder {
            self.schedule.body = definition.body;
            roc_bug::working_on(&definition.name);
        }
    }

    pub(super) fn check_body(&mut self, definition: &Definition<'a>, ty: Var) {
        let Some(body) = definition.body else { return };
        self.announce(definition);
        let context = match definition.annotation {
            Some(annotation) => {
                Context::Annotation { name: Some(definition.name), span: self.world.module.types[annotation.ty].span }
            }
            None => Context::Recursion(definition.name),
        };
        self.check(body, Expected::new(ty, context));
    }

    /// Gives the name its final type, back at the level outside the definition.
    pub(super) fn conclude(&mut self, definition: &Definition<'a>, mut ty: Var, signature: Option<&Signature>) {
        let outer = self.store.level;
        let variables = signature.map(|signature| signature.variables.as_slice()).unwrap_or_default();
        if let Some(&escaped) = variables.iter().find(|&&variable| self.store.level_of(variable) <= outer) {
            self.explain(|this| explain::escaped(this, definition.name, escaped, definition.span));
            ty = self.store.common.error;
        }
        if definition.generalized {
            self.store.generalize(ty);
        } else {
            self.store.lower(ty, if let Binder::Def(_) = definition.binder { TOP } else { outer });
        }
        let converted = definition.generalized || matches!(definition.binder, Binder::Def(_));
        let is_variable = matches!(definition.binder, Binder::Local(local) if self.world.module.locals[local].mutable);
        let widens = signature.is_some()
            && (converted && self.store.as_function(ty).is_some()
                || self.store.rules.closed_unions_widen && !is_variable);
        self.bind(definition.binder, Binding { ty, widens, open: None });
        if let Binder::Def(id) = definition.binder {
            self.hold_early_uses_to_body(id, variables);
        }
    }

    pub(super) fn bind(&mut self, binder: Binder, binding: Binding) {
        match binder {
            Binder::Def(id) => self.defs[id] = Some(binding),
            Binder::Local(id) => self.locals[id] = Some(binding),
        }
    }

    pub(super) fn quantify_top_level(&mut self) {
        self.store.level = GROUND;
        let types: Vec<Var> = self.defs.values().flatten().map(|binding| binding.ty).collect();
        self.generalize_throughout(&types);
        self.store.level = TOP;
    }

    /// Generalises types of which a part that is quantified already may hide variables that are not.
    pub(super) fn generalize_throughout(&mut self, types: &[Var]) {
        let mut undecided = Vec::new();
        self.store.any_part(types, |var, _, level| {
            undecided.extend((level != GENERIC).then_some(var));
            false
        });
        for var in undecided {
            self.store.generalize(var);
        }
    }
}
