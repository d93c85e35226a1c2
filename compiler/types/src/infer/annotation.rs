//! From types as they are written to types in the store.

use roc_can::builtin_types::{BOOL, BOX, LIST, STR};
use roc_can::{Annotation, DeclKind, DeclRef, FieldKind, Name, Type, TypeId};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::Checker;
use super::declarations::Demand;
use crate::store::{Content, Entry, GROUND, Label, MAX_TYPE_SIZE, Method, Sort, Var, Vars, deeper};
use crate::{Kind, RowKind, explain};

/// An annotation's type.
#[derive(Clone)]
pub struct Signature {
    pub ty: Var,
    /// The named variables that it introduces, and then each `*`.
    pub variables: Vars,
    /// What the body decides: each `_`, and whether the optional fields outside the parameters are there.
    pub holes: Vars,
    /// Whether the optional fields of its parameters are there, which each call decides.
    pub presences: Vars,
}

/// The conversion of one annotation or declaration.
pub struct Conversion {
    wildcards: Vars,
    holes: Vars,
    optional_fields: usize,
    /// Aliases met so far, by their arguments. This is what closes the cycle of a recursive one.
    expanded: FxHashMap<(DeclRef, Vars), Var>,
    /// Aliases with no parameters, in the order in which they were finished.
    constants: Vec<(DeclRef, Var)>,
    /// How many aliases are being expanded. Their bodies are checked where they are declared.
    depth: usize,
    limit: usize,
    pub demands: Vec<Demand>,
}

impl Checker<'_> {
    pub(super) fn start_conversion(&self) -> Conversion {
        Conversion {
            wildcards: Vars::new(),
            holes: Vars::new(),
            optional_fields: 0,
            expanded: FxHashMap::default(),
            constants: Vec::new(),
            depth: 0,
            limit: self.room.min(self.store.size() + MAX_TYPE_SIZE),
            demands: Vec::new(),
        }
    }

    /// Converts an annotation at the current level, and puts its variables in scope.
    pub(super) fn signature(&mut self, annotation: &Annotation) -> Signature {
        let mut variables = self.introduce(&annotation.variables, &annotation.constraints);
        let mut conversion = self.start_conversion();
        let ty = self.convert_whole(annotation.ty, &mut conversion);
        if let Some(clause) = annotation.methods {
            let entries = self.convert_whole(clause, &mut conversion);
            self.add_where_entries(entries, self.world.module.types[clause].span);
        }
        self.meet_demands(&conversion.demands, true);
        let presences = self.leave_presences_to_callers(ty);
        variables.extend(conversion.wildcards);
        let inferred = self.store.optional_presences(ty).into_iter().filter(|(_, unknown)| unknown.name.is_none());
        conversion.holes.extend(inferred.map(|(presence, _)| presence));
        Signature { ty, variables, holes: conversion.holes, presences }
    }

    /// Gives the variables of a `where` clause their methods. [`Annotation::methods`] says how the clause is written.
    fn add_where_entries(&mut self, entries: Var, span: Span) {
        let Content::Row(row) = self.store.head(entries) else { return };
        for entry in self.store.flatten(row).entries.iter() {
            match (entry.label, self.store.vars(entry.parts).as_slice()) {
                (Label::Name(name), &[receiver, signature]) => self.add_where_entry(receiver, name, signature, span),
                (_, nested) => nested.iter().for_each(|&nested| deeper(|| self.add_where_entries(nested, span))),
            }
        }
    }

    fn add_where_entry(&mut self, receiver: Var, name: Name, signature: Var, span: Span) {
        let Content::Unknown(unknown) = self.store.head(receiver) else {
            return self.demand_method(receiver, Method::called(name, signature, span));
        };
        if self.store.methods(unknown).iter().any(|known| known.bound.name == name) {
            return;
        }
        // Unifying cannot change the receiver, which is rigid. It fills a signature that is `_`.
        let is_usual =
            self.usual_signature(receiver, name).is_some_and(|usual| self.store.unify(usual, signature).is_ok());
        let method = if is_usual { Method::uniform(name, None, span) } else { Method::called(name, signature, span) };
        self.store.add_method(receiver, method);
    }

    /// A type that is written in an expression.
    pub(super) fn written_type(&mut self, id: TypeId) -> Var {
        let mut conversion = self.start_conversion();
        self.convert_whole(id, &mut conversion)
    }

    /// The annotation as a generalised type, for uses that come before its body is checked.
    pub(super) fn scheme(&mut self, annotation: &Annotation) -> Signature {
        let in_scope: Vars = annotation.variables.iter().map(|&variable| self.type_vars[variable]).collect();
        self.store.level += 1;
        let signature = self.signature(annotation);
        self.store.level -= 1;
        self.store.generalize(signature.ty);
        annotation.variables.iter().zip(in_scope).for_each(|(&variable, var)| self.type_vars[variable] = var);
        signature
    }

    pub(super) fn introduce(&mut self, variables: &[roc_can::TypeVarId], bounds: &[roc_can::Constraint]) -> Vars {
        for &variable in variables {
            let name = self.world.module.type_vars[variable].kind;
            self.type_vars[variable] = self.store.variable(Sort::Type(Kind::Any), Some(name));
        }
        bounds.iter().for_each(|bound| self.store.add_ability(self.type_vars[bound.variable], bound.ability));
        variables.iter().map(|&variable| self.type_vars[variable]).collect()
    }

    pub(super) fn convert_whole(&mut self, id: TypeId, conversion: &mut Conversion) -> Var {
        let ty = self.convert(id, conversion);
        self.end_conversion(ty, self.world.module.types[id].span, conversion)
    }

    /// Keeps the aliases that mention no variable for the whole module to share.
    pub(super) fn end_conversion(&mut self, ty: Var, span: Span, conversion: &mut Conversion) -> Var {
        if self.store.size() > conversion.limit {
            self.too_big(span);
            return self.store.common.error;
        }
        for (decl, alias) in conversion.constants.drain(..) {
            if !self.store.any_part(&[alias], |_, content, _| matches!(content, Content::Unknown(_))) {
                self.store.lower(alias, GROUND);
                self.declarations.constants.insert(decl, alias);
            }
        }
        ty
    }

    fn convert(&mut self, id: TypeId, conversion: &mut Conversion) -> Var {
        if self.store.size() > conversion.limit {
            return self.store.common.error;
        }
        let node = &self.world.module.types[id];
        deeper(|| match &node.kind {
            Type::Var(variable) => self.type_vars[*variable],
            Type::Wildcard => {
                let wildcard = self.store.variable(Sort::Type(Kind::Any), Some(Name::new("*")));
                conversion.wildcards.push(wildcard);
                wildcard
            }
            Type::Infer => {
                let hole = self.store.fresh();
                conversion.holes.push(hole);
                hole
            }
            Type::Apply { decl, args } => {
                let args = self.convert_all(args, conversion);
                if conversion.depth == 0 && !args.is_empty() && ![LIST, BOX].contains(decl) {
                    conversion.demands.push(Demand::Arguments { decl: *decl, args: args.clone(), span: node.span });
                }
                self.apply(*decl, args, node.span, conversion)
            }
            Type::Function { params, result, effectful } => {
                let (params, result) = (self.convert_all(params, conversion), self.convert(*result, conversion));
                let effect = if *effectful { self.store.common.effectful } else { self.store.common.pure };
                self.store.function(&params, result, effect)
            }
            Type::Record { fields, extension } => {
                let entries = fields.iter().map(|field| self.convert_field(field, conversion)).collect();
                self.convert_row(RowKind::Record, entries, *extension, conversion)
            }
            Type::Tuple { elements, extension } => {
                let elements = self.convert_all(elements, conversion);
                let entries = self.store.tuple_entries(&elements);
                self.convert_row(RowKind::Tuple, entries, *extension, conversion)
            }
            Type::Union { tags, extension } => {
                let entries = tags.iter().map(|tag| {
                    let payload = self.convert_all(&tag.payload, conversion);
                    self.store.entry(Label::Name(tag.name), &payload)
                });
                let entries = entries.collect();
                self.convert_row(RowKind::Union, entries, *extension, conversion)
            }
            Type::Error => self.store.common.error,
        })
    }

    fn convert_all(&mut self, ids: &[TypeId], conversion: &mut Conversion) -> Vars {
        ids.iter().map(|&id| self.convert(id, conversion)).collect()
    }

    fn convert_field(&mut self, field: &roc_can::FieldType, conversion: &mut Conversion) -> Entry {
        let ty = self.convert(field.ty, conversion);
        let presence = match field.kind {
            FieldKind::Required => self.store.common.present,
            FieldKind::Optional => self.store.common.optional,
            FieldKind::Omissible => {
                conversion.optional_fields += 1;
                self.store.fresh_of(Kind::Presence)
            }
        };
        self.store.entry(Label::Name(field.name), &[ty, presence])
    }

    fn convert_row(&mut self, kind: RowKind, entries: Vec<Entry>, rest: Option<TypeId>, state: &mut Conversion) -> Var {
        let extension = rest.map(|rest| {
            let ty = self.convert(rest, state);
            if state.depth == 0 {
                state.demands.push(Demand::Extension { kind, ty, span: self.world.module.types[rest].span });
            }
            ty
        });
        let row = self.store.row(kind, entries, extension);
        self.store.mark_written(row);
        row
    }

    pub(super) fn apply(&mut self, decl: DeclRef, args: Vars, span: Span, conversion: &mut Conversion) -> Var {
        match decl {
            STR => return self.store.common.str,
            BOOL => return self.store.common.bool,
            _ if !self.is_alias(decl) => return self.nominal(decl, &args),
            _ => {}
        }
        let key = (decl, args);
        if let Some(&known) = self.declarations.constants.get(&decl).or_else(|| conversion.expanded.get(&key)) {
            return known;
        }
        let (alias, optional_fields) = (self.store.add(Content::Error), conversion.optional_fields);
        conversion.expanded.insert(key.clone(), alias);
        let actual = self.expand(decl, &key.1, span, conversion);
        let args = self.store.slice(&key.1);
        self.store.set(alias, Content::Alias { decl, args, actual, tags: None });
        if key.1.is_empty() {
            conversion.constants.push((decl, alias));
        }
        // Each mention of the alias decides anew which of its optional fields are there.
        if conversion.depth == 0 && conversion.optional_fields != optional_fields {
            conversion.expanded.clear();
        }
        alias
    }

    fn expand(&mut self, decl: DeclRef, args: &[Var], span: Span, conversion: &mut Conversion) -> Var {
        let module = self.world.module;
        let own = (decl.module == module.id).then(|| &module.decls[decl.decl]);
        let Some(roc_can::Decl { kind: DeclKind::Alias(body), params, .. }) = own else {
            let actual = self.instantiate_template(decl, args, span);
            if args.is_empty() {
                conversion.optional_fields += self.store.optional_presences(actual).len();
            }
            return actual;
        };
        let swap = |this: &mut Self, vars: &[Var]| -> Vars {
            params.iter().zip(vars).map(|(&param, &var)| std::mem::replace(&mut this.type_vars[param], var)).collect()
        };
        let outer = swap(self, args);
        conversion.depth += 1;
        let actual = self.convert(*body, conversion);
        conversion.depth -= 1;
        swap(self, &outer);
        actual
    }

    /// `[A]*` as a function's result says nothing that `[A]` does not.
    pub(super) fn warn_of_wildcard_results(&mut self, id: TypeId, in_result: bool) {
        let types = &self.world.module.types;
        let parts: Vec<TypeId> = match &types[id].kind {
            Type::Function { result, .. } => return self.warn_of_wildcard_results(*result, true),
            _ if !in_result => return,
            Type::Union { tags, extension } => {
                if let Some(wildcard) = extension.filter(|&extension| matches!(types[extension].kind, Type::Wildcard)) {
                    self.report(explain::needless_wildcard(types[wildcard].span));
                }
                tags.iter().flat_map(|tag| tag.payload.iter().copied()).collect()
            }
            Type::Record { fields, .. } => fields.iter().map(|field| field.ty).collect(),
            Type::Tuple { elements, .. } => elements.clone(),
            Type::Apply { decl: LIST | roc_can::builtin_types::RESULT, args } => args.clone(),
            _ => return,
        };
        parts.into_iter().for_each(|part| deeper(|| self.warn_of_wildcard_results(part, true)));
    }
}
