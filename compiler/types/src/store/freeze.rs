//! Between the store and a [`TypeGraph`], in both directions.

use std::rc::Rc;

use roc_can::{DeclRef, Name};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::{Content, Function, GENERIC, GROUND, Label, Method, Purity, Row, Slice, Sort, Store, Unknown, Var, Vars};
use super::{deeper, index};
use crate::{Ability, Effect, Field, Kind, RowKind, Tag, Ty, Type, TypeGraph, Variable};

/// Copies types out of the store into one graph.
pub struct Freezer<'s> {
    store: &'s mut Store,
    name_of: &'s dyn Fn(DeclRef) -> Name,
    walk: u32,
    /// The store's node for each node of the graph.
    sources: Vec<Var>,
}

impl<'s> Freezer<'s> {
    pub fn new(store: &'s mut Store, name_of: &'s dyn Fn(DeclRef) -> Name) -> Freezer<'s> {
        Freezer { walk: store.start_walk(), store, name_of, sources: Vec::new() }
    }

    /// The id that the type will have.
    pub fn freeze(&mut self, var: Var) -> Ty {
        let mut root = self.store.find(var);
        while let Content::Alias { actual, tags: Some(tags), .. } = self.store.node(root).content {
            if self
                .store
                .as_structural_row(actual, RowKind::Union)
                .is_some_and(|union| union.entries.len() == tags as usize)
            {
                break;
            }
            root = self.store.find(actual);
        }
        let node = self.store.node(root);
        if node.walk != self.walk {
            (node.walk, node.image) = (self.walk, index(self.sources.len()));
            self.sources.push(root);
        }
        Ty(node.image)
    }

    pub fn finish(mut self) -> TypeGraph {
        let mut nodes = Vec::with_capacity(self.sources.len());
        while let Some(&root) = self.sources.get(nodes.len()) {
            nodes.push(self.describe(root));
        }
        TypeGraph::new(nodes)
    }

    fn all(&mut self, slice: Slice) -> Vec<Ty> {
        self.store.vars(slice).into_iter().map(|var| self.freeze(var)).collect()
    }

    fn describe(&mut self, root: Var) -> Type {
        // An alias is settled when what it stands for is reached, which keeps a chain of aliases linear.
        if let Content::Unknown(_) = self.store.node(root).content {
            self.store.settle_bare_tags(root);
        }
        match self.store.node(root).content {
            Content::Unknown(unknown) => {
                let kind = if let Sort::Type(kind) = unknown.sort { kind } else { Kind::Any };
                let abilities = self.store.abilities(unknown);
                let abilities = abilities.iter().map(|&decl| Ability { decl, name: (self.name_of)(decl) }).collect();
                let methods = self.store.methods(unknown).to_vec().into_iter();
                let methods = methods.map(|it| it.bound.with_signature(it.bound.signature.map(|var| self.freeze(var))));
                Type::Var(Variable { name: unknown.name, kind, abilities, methods: methods.collect() })
            }
            Content::Named { decl, args } => Type::Named { decl, name: (self.name_of)(decl), args: self.all(args) },
            Content::Alias { decl, args, actual, .. } => {
                Type::Alias { decl, name: (self.name_of)(decl), args: self.all(args), actual: self.freeze(actual) }
            }
            Content::Function(Function { params, result, effect }) => {
                let effect = match self.store.head(effect) {
                    Content::Effect(true) => Effect::Effectful,
                    Content::Unknown(Unknown { sort: Sort::Effect(Purity::Open), .. }) => {
                        Effect::Like(self.freeze(effect))
                    }
                    _ => Effect::Pure,
                };
                Type::Function { params: self.all(params), result: self.freeze(result), effect }
            }
            Content::Row(row) => {
                let row = self.store.flatten(row);
                self.describe_row(&row)
            }
            Content::Presence(present) => Type::Presence(present),
            Content::Effect(_) | Content::Error => Type::Error,
        }
    }

    fn describe_row(&mut self, row: &Row) -> Type {
        let extension = row.extension.map(|extension| {
            let (root, _) = self.store.resolve(extension);
            self.freeze(root)
        });
        let (mut fields, mut elements, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        for entry in row.entries.iter() {
            match (row.kind, entry.label) {
                (RowKind::Union, Label::Name(name)) => tags.push(Tag { name, payload: self.all(entry.parts) }),
                (_, Label::Index(position)) => elements.push((position, self.freeze(self.store.at(entry.parts, 0)))),
                (_, Label::Name(name)) => {
                    let [ty, presence] = [0, 1].map(|part| self.freeze(self.store.at(entry.parts, part)));
                    fields.push(Field { name, ty, presence });
                }
            }
        }
        match row.kind {
            RowKind::Record => Type::Record { fields, extension },
            RowKind::Tuple => Type::Tuple { elements, extension },
            RowKind::Union => Type::Union { tags, extension },
        }
    }
}

impl Store {
    /// Copies a type of another module into the store, with all its variables quantified. `thawed` remembers the nodes
    /// of that graph that are here already.
    pub fn thaw(&mut self, graph: &TypeGraph, ty: Ty, thawed: &mut FxHashMap<Ty, Var>) -> Var {
        if let Some(&var) = thawed.get(&ty) {
            return var;
        }
        if let Some(number) = graph.number(ty).filter(|_| matches!(graph[ty], Type::Named { .. })) {
            return self.common.number(number);
        }
        let var = self.add_at(if graph.is_generic(ty) { GENERIC } else { GROUND }, Content::Error);
        thawed.insert(ty, var);
        self.node(var).content = deeper(|| self.thaw_content(graph, ty, thawed));
        if let (Type::Var(variable), true) = (&graph[ty], self.rules.abilities) {
            variable.abilities.iter().for_each(|ability| self.add_ability(var, ability.decl));
        }
        var
    }

    fn thaw_content(&mut self, graph: &TypeGraph, ty: Ty, thawed: &mut FxHashMap<Ty, Var>) -> Content {
        let mut all = |store: &mut Store, types: &[Ty]| {
            let vars: Vars = types.iter().map(|&ty| store.thaw(graph, ty, thawed)).collect();
            store.slice(&vars)
        };
        let mut entry = |store: &mut Store, label, types: &[Ty]| super::Entry { label, parts: all(store, types) };
        let (kind, entries, extension): (_, Vec<_>, _) = match &graph[ty] {
            Type::Record { fields, extension } => {
                let entries = fields.iter().map(|it| entry(self, Label::Name(it.name), &[it.ty, it.presence]));
                (RowKind::Record, entries.collect(), extension)
            }
            Type::Tuple { elements, extension } => {
                let entries = elements.iter().map(|&(position, ty)| entry(self, Label::Index(position), &[ty]));
                (RowKind::Tuple, entries.collect(), extension)
            }
            Type::Union { tags, extension } => {
                let entries = tags.iter().map(|tag| entry(self, Label::Name(tag.name), &tag.payload));
                (RowKind::Union, entries.collect(), extension)
            }
            Type::Var(Variable { name, kind, methods, .. }) => {
                let methods = methods.iter().map(|bound| {
                    let signature = bound.signature.map(|ty| self.thaw(graph, ty, thawed));
                    Method { bound: bound.with_signature(signature), span: Span::default() }
                });
                let methods = methods.collect();
                return Content::Unknown(Unknown {
                    methods: self.method_list(methods),
                    ..Unknown::new(Sort::Type(*kind), *name)
                });
            }
            Type::Named { decl, args, .. } => {
                self.thawed_names.push(*decl);
                return Content::Named { decl: *decl, args: all(self, args) };
            }
            Type::Alias { decl, args, actual, .. } => {
                let (args, actual) = (all(self, args), self.thaw(graph, *actual, thawed));
                return Content::Alias { decl: *decl, args, actual, tags: None };
            }
            Type::Function { params, result, effect } => {
                let (params, result) = (all(self, params), self.thaw(graph, *result, thawed));
                let effect = match *effect {
                    Effect::Pure => self.common.pure,
                    Effect::Effectful => self.common.effectful,
                    Effect::Like(variable) => *thawed.entry(variable).or_insert_with(|| {
                        self.add_at(GENERIC, Content::Unknown(Unknown::new(Sort::Effect(Purity::Open), None)))
                    }),
                };
                return Content::Function(Function { params, result, effect });
            }
            Type::Presence(present) => return Content::Presence(*present),
            Type::Error => return Content::Error,
        };
        let extension = extension.map(|extension| self.thaw(graph, extension, thawed));
        self.row_content(Row { kind, entries: Rc::new(entries), extension })
    }
}
