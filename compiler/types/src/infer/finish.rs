//! Freezing the module's types, and the faults that show only in a whole graph: infinite types and repeated labels.

use std::sync::Arc;

use roc_can::{DeclId, DeclKind, DefBody, DefId, IdVec};
use roc_report::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::Checker;
use super::declarations::Template;
use crate::store::{Freezer, Var, deeper};
use crate::{Declaration, DeclarationKind, Inferred, Interface, ModuleTypes, Signature, Ty, Type, TypeGraph, explain};

impl Checker<'_> {
    pub(super) fn finish(mut self) -> Inferred {
        let (world, error) = (self.world, self.store.common.error);
        let module = world.module;
        let templates: Vec<_> = module.decls.ids().map(|id| self.template(module.decl_ref(id))).collect();
        let declare = |freezer: &mut Freezer<'_>| -> IdVec<DeclId, Declaration> {
            let variable = |def: DefId| match module.defs[def].body {
                DefBody::Member { variable, .. } => self.type_vars[variable],
                _ => error,
            };
            module.decls.values().zip(&templates).map(|(decl, it)| declaration(decl, it, variable, freezer)).collect()
        };
        let name_of = |decl| world.decl_name(decl);
        let type_of = |binding: &Option<super::Binding>| binding.map_or(error, |binding| binding.ty);

        let sign = |freezer: &mut Freezer<'_>| -> IdVec<DefId, Signature> {
            let signatures = self.defs.iter().map(|(id, binding)| {
                let def = &module.defs[id];
                let annotation = def.annotation.iter().filter(|_| matches!(def.body, DefBody::Row(_)));
                Signature {
                    name: def.name,
                    ty: freezer.freeze(if self.broken.contains(&id) { error } else { type_of(binding) }),
                    widens: binding.is_some_and(|binding| binding.widens),
                    family: annotation
                        .flat_map(|it| &it.variables)
                        .map(|&it| freezer.freeze(self.type_vars[it]))
                        .collect(),
                }
            });
            signatures.collect()
        };

        let mut freezer = Freezer::new(&mut self.store, &name_of);
        let (defs, decls, mut exported) = (sign(&mut freezer), declare(&mut freezer), freezer.finish());

        let mut freezer = Freezer::new(&mut self.store, &name_of);
        let walking_members = self.abilities.walking_members.iter();
        let types = ModuleTypes {
            exprs: freeze_all(&mut freezer, self.exprs.values().copied()),
            patterns: freeze_all(&mut freezer, self.patterns.values().copied()),
            locals: freeze_all(&mut freezer, self.locals.values().map(type_of)),
            defs: freeze_all(&mut freezer, self.defs.values().map(type_of)),
            receivers: self.receivers.iter().map(|(&id, &ty)| (id, freezer.freeze(ty))).collect(),
            holes: self.holes.iter().map(|&(id, ty)| (id, freezer.freeze(ty))).collect(),
            companions: self.schedule.companions,
            signatures: sign(&mut freezer),
            decls: declare(&mut freezer),
            walking_members: walking_members.map(|&(decl, member, ty)| (decl, member, freezer.freeze(ty))).collect(),
            graph: Arc::new(freezer.finish()),
        };

        let mut diagnostics = self.diagnostics;
        if let Some(fault) = find_fault(module, &types) {
            diagnostics.push(fault);
            exported.erase(&faulty_nodes(module, &exported));
        } else if self.errors == 0 {
            diagnostics.extend(super::growth::endless_recursion(module, &types));
        }
        let interface =
            Interface { name: module.name, graph: Arc::new(exported), defs, decls, items: Arc::clone(&module.items) };
        let mut seen = FxHashSet::default();
        diagnostics.retain(|diagnostic| seen.insert((diagnostic.span(), diagnostic.title.clone())));
        diagnostics.sort_by_key(Diagnostic::span);
        Inferred { types, interface, diagnostics }
    }
}

fn freeze_all<I>(freezer: &mut Freezer<'_>, vars: impl Iterator<Item = Var>) -> IdVec<I, Ty> {
    vars.map(|var| freezer.freeze(var)).collect()
}

fn declaration(
    decl: &roc_can::Decl,
    template: &Template,
    variable: impl Fn(DefId) -> Var,
    freezer: &mut Freezer<'_>,
) -> Declaration {
    let kind = match (&decl.kind, template.body.map(|body| freezer.freeze(body))) {
        (DeclKind::Alias(_), Some(actual)) => DeclarationKind::Alias(actual),
        (DeclKind::Opaque { .. } | DeclKind::Nominal { .. }, Some(payload)) => {
            let (implements, defaults) = (template.implements.clone(), template.defaults.clone());
            DeclarationKind::Opaque { payload, implements, lifting: template.lifting, defaults }
        }
        (DeclKind::Ability { members }, _) => {
            DeclarationKind::Ability { members: members.iter().map(|&it| (it, freezer.freeze(variable(it)))).collect() }
        }
        _ => DeclarationKind::Primitive,
    };
    Declaration { name: decl.name, params: template.params.iter().map(|&param| freezer.freeze(param)).collect(), kind }
}

/// The first fault of the graph, at the name or expression that shows it best. A faulty type is copied wherever its
/// definition is used, so the rest are likely to be the same one.
fn find_fault(module: &roc_can::Module, types: &ModuleTypes) -> Option<Diagnostic> {
    let graph = &types.graph;
    let faulty = faulty_nodes(module, graph);
    let endless = faulty.iter().any(|&ty| repeated_label(&graph[ty]).is_none());
    let faulty: Vec<Ty> = faulty.into_iter().filter(|&ty| repeated_label(&graph[ty]).is_none() == endless).collect();
    let label = repeated_label(&graph[*faulty.first()?]);
    let affected = graph.reaching(faulty);
    let named = |name: roc_can::Name, span: Span, ty: Ty| (span, Some(name).filter(|it| !it.starts_with('#')), ty);
    let decls = module.decls.iter().filter_map(|(id, decl)| match types.decls[id].kind {
        DeclarationKind::Alias(ty) | DeclarationKind::Opaque { payload: ty, .. } => {
            Some(named(decl.name, decl.span, ty))
        }
        _ => None,
    });
    // Definitions come after what they use, so the first one that is affected is the origin.
    let mut defs = module.groups.iter().flat_map(|group| &group.defs).map(|&id| (id, &module.defs[id]));
    let origin = defs.find(|&(id, _)| affected[types.defs[id].index()]);
    let origin = origin.map(|(id, def)| named(def.name, def.span, types.defs[id]));
    let locals = module.locals.iter().map(|(id, local)| named(local.name, local.span, types.locals[id]));
    let exprs = module.exprs.iter().map(|(id, node)| (node.span, None, types.exprs[id]));
    let patterns = module.patterns.iter().map(|(id, node)| (node.span, None, types.patterns[id]));
    let mut candidates = decls.chain(origin).chain(locals).chain(exprs).chain(patterns);
    let (span, name, ty) = candidates.find(|&(_, _, ty)| affected[ty.index()])?;
    Some(match label {
        Some(label) => explain::repeated_label(&label, span),
        None => explain::infinite_type(explain::spelling(module.dialect), graph, ty, name, span),
    })
}

/// Rows with a repeated label, and a node of each cycle that the dialect does not allow.
fn faulty_nodes(module: &roc_can::Module, graph: &TypeGraph) -> Vec<Ty> {
    let recursive_unions = module.dialect.rules().recursive_unions;
    let mut search =
        CycleSearch { graph, recursive_unions, states: vec![State::Unseen; graph.len()], found: Vec::new() };
    graph.ids().for_each(|ty| search.visit(ty));
    search.found.extend(graph.ids().filter(|&ty| repeated_label(&graph[ty]).is_some()));
    search.found
}

/// A label that a row has twice, once of its own and once from its extension.
fn repeated_label(ty: &Type) -> Option<String> {
    fn repeated<T, L: PartialEq + ToString>(entries: &[T], label: impl Fn(&T) -> L) -> Option<String> {
        entries.windows(2).find(|pair| label(&pair[0]) == label(&pair[1])).map(|pair| label(&pair[0]).to_string())
    }
    match ty {
        Type::Record { fields, .. } => repeated(fields, |field| field.name),
        Type::Tuple { elements, .. } => repeated(elements, |element| element.0),
        Type::Union { tags, .. } => repeated(tags, |tag| tag.name),
        _ => None,
    }
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    OnPath,
    Done,
}

struct CycleSearch<'g> {
    graph: &'g TypeGraph,
    recursive_unions: bool,
    states: Vec<State>,
    found: Vec<Ty>,
}

impl CycleSearch<'_> {
    fn visit(&mut self, ty: Ty) {
        match self.states[ty.index()] {
            State::Done => {}
            State::OnPath => self.found.push(ty),
            State::Unseen => {
                self.states[ty.index()] = State::OnPath;
                deeper(|| match &self.graph[ty] {
                    Type::Union { .. } if self.recursive_unions => {}
                    Type::Alias { actual, .. } => self.visit(*actual),
                    other => other.for_each_child(|child| self.visit(child)),
                });
                self.states[ty.index()] = State::Done;
            }
        }
    }
}
