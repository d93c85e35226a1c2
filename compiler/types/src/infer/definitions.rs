//! Definitions, top-level and local, and their uses.
//!
//! Inside a recursive group an unannotated function has one type. An annotated one is used through its annotation,
//! which lets its result widen, but at variables that cannot grow from call to call: specialising must end.

use roc_can::builtin_types::{FLOATING_POINT, INTEGER, NUM};
use roc_can::{Annotation, DefBody, DefId, DefOrigin, Expr, ExprId, Global, Group, LocalDef, LocalId, ModuleId, Name};
use roc_report::Span;

use super::annotation::Signature;
use super::{Binding, Checker, Context, Expected};
use crate::store::{Content, GENERIC, GROUND, Sort, TOP, Unknown, Var, Vars};
use crate::{Kind, explain};

/// How many opaque types are looked through to find a function.
const MAX_WRAPPERS: usize = 100;

#[derive(Clone, Copy)]
enum Binder {
    Def(DefId),
    Local(LocalId),
}

#[derive(Clone, Copy)]
struct Definition<'a> {
    binder: Binder,
    name: Name,
    span: Span,
    annotation: Option<&'a Annotation>,
    body: Option<ExprId>,
    generalized: bool,
}

/// An annotated function whose recursive group is being checked.
pub struct OpenSignature {
    name: Name,
    /// The variables of the scheme that its uses copy.
    quantified: Vars,
    /// While its own body is being checked, the variables that the body sees.
    rigid: Option<Vars>,
    /// What the other functions of the group use its variables at.
    uses: Vec<(Vars, Span)>,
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
            && self.world.module.id != ModuleId::STDLIB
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
        let outer = self.store.level;
        self.store.level += u32::from(definition.generalized || matches!(definition.binder, Binder::Def(_)));
        let signature = match definition.annotation {
            Some(annotation) if definition.generalized => {
                let mut signature = self.signature(annotation);
                if definition.body.is_some() && self.world.module.id != ModuleId::STDLIB {
                    signature.ty = self.open_callbacks(signature.ty, definition.span);
                }
                Some(signature)
            }
            Some(annotation) => Some(self.monomorphic_signature(annotation, Some(definition.name))),
            None => None,
        };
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
        self.store.level = outer;
        self.conclude(definition, ty, signature.as_ref());
    }

    /// The annotation of something that has one type, and so can have no variables of its own.
    pub(super) fn monomorphic_signature(&mut self, annotation: &Annotation, name: Option<Name>) -> Signature {
        let signature = self.signature(annotation);
        if signature.variables.is_empty() {
            // Nobody calls it at several types, so its optional fields cannot be left to the callers.
            for (var, unknown) in self.store.optional_presences(signature.ty) {
                self.store.set(var, Content::Unknown(unknown.flexible()));
            }
            return signature;
        }
        let is_function = self.store.as_function(signature.ty).is_some();
        self.report(explain::not_generalized(name, is_function, self.world.module.types[annotation.ty].span));
        Signature { ty: self.store.common.error, variables: Vars::new(), has_holes: false }
    }

    fn announce(&self, definition: &Definition<'a>) {
        if let Binder::Def(_) = definition.binder {
            roc_bug::working_on(&definition.name);
        }
    }

    fn check_body(&mut self, definition: &Definition<'a>, ty: Var) {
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
    fn conclude(&mut self, definition: &Definition<'a>, mut ty: Var, signature: Option<&Signature>) {
        let outer = self.store.level;
        let variables = signature.map(|signature| signature.variables.as_slice()).unwrap_or_default();
        if let Some(&escaped) = variables.iter().find(|&&variable| self.store.level_of(variable) <= outer) {
            self.explain(|this| explain::escaped(this, definition.name, escaped, definition.span));
            ty = self.store.common.error;
        }
        if definition.generalized {
            self.store.generalize(ty);
        } else {
            self.store.lower(ty, outer);
        }
        let converted = definition.generalized || matches!(definition.binder, Binder::Def(_));
        let widens = converted && signature.is_some() && self.store.as_function(ty).is_some();
        self.bind(definition.binder, Binding { ty, widens, open: None });
    }

    fn bind(&mut self, binder: Binder, binding: Binding) {
        match binder {
            Binder::Def(id) => self.defs[id] = Some(binding),
            Binder::Local(id) => self.locals[id] = Some(binding),
        }
    }

    fn define_recursive(&mut self, definitions: &[Definition<'a>]) {
        let first_open = self.open_signatures.len();
        self.store.level += 1;
        let outermost = self.pending_effects.enter(self.store.level);
        let prepared: Vec<_> = definitions.iter().map(|definition| self.prepare(definition)).collect();
        for (definition, (ty, signature, open)) in definitions.iter().zip(&prepared) {
            if let (Some(open), Some(signature)) = (*open, signature) {
                self.open_signatures[open].rigid = Some(signature.variables.clone());
            }
            self.check_body(definition, *ty);
            if let Some(open) = *open {
                self.open_signatures[open].rigid = None;
            }
        }
        if outermost {
            self.settle_pending_effects();
        }
        self.store.level -= 1;
        for open in self.open_signatures.split_off(first_open) {
            let growing = open.uses.iter().find(|(args, _)| args.iter().any(|&arg| self.could_grow(arg)));
            if let Some(&(_, span)) = growing {
                self.report(explain::polymorphic_recursion(open.name, span));
            }
        }
        for (definition, &(ty, ..)) in definitions.iter().zip(&prepared).filter(|(it, _)| !it.generalized) {
            self.store.lower(ty, self.store.level);
            if !self.holds_function(ty, definition.span) {
                self.report(explain::circular_value(definition.name, definition.span));
            }
        }
        for (definition, (ty, signature, _)) in definitions.iter().zip(prepared) {
            self.conclude(definition, ty, signature.as_ref());
        }
    }

    /// Whether the type is a function, perhaps inside opaque types: the only values that may refer to themselves.
    fn holds_function(&mut self, mut ty: Var, span: Span) -> bool {
        for _ in 0..MAX_WRAPPERS {
            match self.store.head(ty) {
                Content::Function(_) | Content::Error => return true,
                Content::Named { decl, args } if self.template(decl).body.is_some() => {
                    ty = self.instantiate_template(decl, &self.store.vars(args), span);
                }
                _ => break,
            }
        }
        false
    }

    /// Puts a recursive function in scope. Returns the type that its body must have.
    fn prepare(&mut self, definition: &Definition<'a>) -> (Var, Option<Signature>, Option<usize>) {
        let Some(annotation) = definition.annotation else {
            let ty = match definition.body.map(|body| &self.world.module.exprs[body].kind) {
                Some(Expr::Lambda { params, .. }) => {
                    let (params, result) = (self.store.fresh_many(params.len()), self.store.fresh());
                    let effect = self.pending_effect();
                    self.store.function(&params, result, effect)
                }
                _ => self.store.fresh(),
            };
            self.bind(definition.binder, Binding::plain(ty));
            return (ty, None, None);
        };
        if !definition.generalized {
            let signature = self.monomorphic_signature(annotation, Some(definition.name));
            self.bind(definition.binder, Binding::plain(signature.ty));
            return (signature.ty, Some(signature), None);
        }
        let (scheme, signature) = (self.scheme(annotation), self.signature(annotation));
        let mut binding = Binding { ty: signature.ty, widens: true, open: None };
        if let Some(scheme) = scheme {
            (binding.ty, binding.open) = (scheme.ty, Some(self.open_signatures.len()));
            let (name, quantified) = (definition.name, scheme.variables);
            self.open_signatures.push(OpenSignature { name, quantified, rigid: None, uses: Vec::new() });
        }
        binding.widens = self.store.as_function(binding.ty).is_some();
        self.bind(definition.binder, binding);
        (signature.ty, Some(signature), binding.open)
    }

    /// Whether a variable is used at a type that is built around a variable of the group.
    fn could_grow(&mut self, mut arg: Var) -> bool {
        while let Some(inner) =
            [NUM, INTEGER, FLOATING_POINT].into_iter().find_map(|it| self.store.argument_of(arg, it))
        {
            arg = inner;
        }
        // Rows cannot grow without end, since each label can be added only once.
        let parts = match self.store.head(arg) {
            Content::Unknown(_) => return false,
            Content::Row(row) => {
                let row = self.store.flatten(row);
                row.entries.iter().flat_map(|entry| self.store.vars(entry.parts)).collect()
            }
            content => self.store.children(content),
        };
        let outer = self.store.level;
        self.store.any_part(&parts, |_, content, level| match content {
            Content::Unknown(Unknown { sort: Sort::Type(kind), name: Some(_), .. }) => {
                level > outer && kind != Kind::Presence
            }
            _ => false,
        })
    }

    fn imported_binding(&mut self, global: Global) -> Binding {
        let signature = (self.world.imports)(global.module).defs[global.def];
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
                let ty = self.scheme(self.world.module.defs[global.def].annotation.as_ref()?)?.ty;
                Some(Binding { ty, widens: self.store.as_function(ty).is_some(), open: None })
            }
        }
    }

    /// The type of a name at this use. `result` is what a call of it is expected to return.
    pub(super) fn use_name(&mut self, id: ExprId, result: Option<Var>) -> Var {
        let node = &self.world.module.exprs[id];
        let binding = match node.kind {
            Expr::Local(local) => self.locals[local],
            Expr::Global(global) if global.module != self.world.module.id => Some(self.imported_binding(global)),
            Expr::Global(global) if !self.broken.contains(&global.def) => self.defs[global.def],
            _ => None,
        };
        let Some(Binding { ty, mut widens, open }) = binding else { return self.store.common.error };
        // Widening a large type only to close it again is wasted work.
        if let (true, Some(result), Some(function)) = (widens, result, self.store.as_function(ty)) {
            widens = !self.store.same(function.result, result);
        }
        if !widens && self.store.level_of(ty) != GENERIC {
            return ty;
        }
        let quantified = open.map(|open| self.open_signatures[open].quantified.clone()).unwrap_or_default();
        let own = open.and_then(|open| self.open_signatures[open].rigid.clone());
        let copies = self.copying(node.span, |copying| {
            quantified.iter().zip(own.iter().flatten()).for_each(|(&old, &new)| copying.substitute(old, new));
            let instance = if widens { copying.widen(ty)? } else { copying.copy(ty)? };
            let args: Vars = quantified.iter().map(|&variable| copying.copy(variable)).collect::<Result<_, _>>()?;
            Ok((instance, args, std::mem::take(&mut copying.notable)))
        });
        let Some((instance, args, notable)) = copies else { return self.store.common.error };
        if let (Some(open), None) = (open, own) {
            self.open_signatures[open].uses.push((args, node.span));
        }
        self.watch_for_ambiguity(&notable, id);
        instance
    }

    /// Whether the expression names an annotated function from inside that function's own body.
    pub fn is_generic_self_call(&self, callee: ExprId) -> bool {
        let binding = match self.world.module.exprs[callee].kind {
            Expr::Local(local) => self.locals[local],
            Expr::Global(global) if global.module == self.world.module.id => self.defs[global.def],
            _ => None,
        };
        let open = binding.and_then(|binding| binding.open).map(|open| &self.open_signatures[open]);
        open.and_then(|open| open.rigid.as_ref()).is_some_and(|rigid| !rigid.is_empty())
    }

    pub(super) fn quantify_top_level(&mut self) {
        self.store.level = GROUND;
        let types: Vec<Var> = self.defs.values().iter().flatten().map(|binding| binding.ty).collect();
        // A part that is quantified already may hide variables that are not.
        let mut undecided = Vec::new();
        self.store.any_part(&types, |var, _, level| {
            undecided.extend((level != GENERIC).then_some(var));
            false
        });
        for var in undecided {
            self.store.generalize(var);
        }
        self.store.level = TOP;
    }
}
