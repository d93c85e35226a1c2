//! Binding the variables that only a definition's methods mention, by asking the checker's [`Solver`].

use super::frames::FrameId;
use super::{Head, Ty, Typing, with_stack};
use roc_can::{DeclRef, ExprId, ModuleId, Name, NumberDecls, builtin_types};
use roc_types::{Effect, Field, Kind, Presence, RowKind, Solver, Tag, Ty as Source, Type, TypeGraph};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) struct Hidden<'a> {
    solver: Solver<'a>,
    /// By a definition's body: its variables and generic rows, or none if no method has a signature that could hide one.
    parts: FxHashMap<(ModuleId, ExprId), Rc<[Source]>>,
}

impl<'a> Hidden<'a> {
    pub fn new(checked: &'a roc_types::Program) -> Self {
        Self { solver: Solver::new(checked), parts: FxHashMap::default() }
    }
}

impl Typing<'_> {
    /// Completes a frame in which the variables that occur in `source` itself are bound.
    pub fn bind_hidden(&mut self, frame: FrameId, source: Source, body: ExprId) {
        let (checked, graph) = (self.module(frame), self.graph(frame));
        let (module, companions) = (checked.module.id, checked.types.companions.get(&body).into_iter().flatten());
        let sources = companions.map(|&def| checked.types.defs[def]).chain([source]);
        let parts = self.hidden.parts.entry((module, body)).or_insert_with(|| solvable(graph, sources)).clone();
        let (mut bound, mut wanted) = (Vec::new(), Vec::new());
        for &part in parts.iter() {
            let ty = match graph[part] {
                Type::Record { .. } | Type::Union { .. } => self.lifted(frame, part),
                Type::Tuple { extension: Some(rest), .. } => self.binding(frame, rest),
                _ => self.binding(frame, part),
            };
            match ty {
                Some(ty) => bound.push((part, ty)),
                None if self.frame(frame).types.contains_key(&part) => {}
                None => wanted.push(part),
            }
        }
        if wanted.iter().all(|&part| matches!(graph[part], Type::Record { .. } | Type::Union { .. })) {
            return;
        }
        let mut known = Translation { typing: self, nodes: Vec::new(), done: FxHashMap::default(), abstracted: None };
        let given: Vec<(Source, Source)> = bound.into_iter().map(|(part, ty)| (part, known.node(ty))).collect();
        let (unknown, known) = (known.abstracted.unwrap_or(Ty::UNIT), TypeGraph::new(known.nodes));
        let (solution, types) = self.hidden.solver.solve(module, &given, &known, &wanted);
        for (part, ty) in wanted.into_iter().zip(types) {
            let ty = self.instantiate_apart(frame, &solution, ty, unknown);
            match graph[part] {
                Type::Record { .. } | Type::Union { .. } => self.lift(frame, part, ty),
                Type::Tuple { extension: Some(rest), .. } => _ = self.frame_mut(frame).types.insert(rest, ty),
                _ => _ = self.frame_mut(frame).types.insert(part, ty),
            }
        }
    }
}

fn solvable(graph: &TypeGraph, sources: impl Iterator<Item = Source>) -> Rc<[Source]> {
    let variable = |ty| if let Type::Var(variable) = &graph[ty] { Some(variable) } else { None };
    let mut parts = graph.generic_parts(sources.collect());
    if !parts.iter().filter_map(|&ty| variable(ty)).flat_map(|it| &it.methods).any(|it| it.signature.is_some()) {
        return Rc::new([]);
    }
    parts.retain(|&ty| match &graph[ty] {
        // What these are bound to is no type. A tuple's extension is bound to the whole tuple, so that is solved.
        Type::Var(it) => !matches!(it.kind, Kind::Presence | Kind::Storage | Kind::Row(RowKind::Tuple)),
        Type::Tuple { extension, .. } => extension.is_some(),
        Type::Record { .. } | Type::Union { .. } => true,
        _ => false,
    });
    parts.into()
}

/// Writes specialised types as the checker's.
struct Translation<'t, 'a> {
    typing: &'t Typing<'a>,
    nodes: Vec<Type>,
    done: FxHashMap<Ty, Source>,
    /// An abstract type among them, of whose methods nothing is known.
    abstracted: Option<Ty>,
}

impl Translation<'_, '_> {
    fn add(&mut self, node: Type) -> Source {
        self.nodes.push(node);
        Source(self.nodes.len() as u32 - 1)
    }

    fn node(&mut self, ty: Ty) -> Source {
        if let Some(&done) = self.done.get(&ty) {
            return done;
        }
        let source = self.add(Type::Error);
        self.done.insert(ty, source);
        self.nodes[source.index()] = with_stack(|| self.describe(ty));
        source
    }

    fn all(&mut self, types: &[Ty]) -> Vec<Source> {
        types.iter().map(|&ty| self.node(ty)).collect()
    }

    fn describe(&mut self, ty: Ty) -> Type {
        let table = &self.typing.table;
        let named = |decl: DeclRef, args| Type::Named { decl, name: Name::new(""), args };
        let parts = table.parts(ty);
        match table.head(ty) {
            Head::Number(number) => {
                let class = if number.is_integer() { builtin_types::INTEGER } else { builtin_types::FLOATING_POINT };
                let marker = self.add(named(number.marker(), Vec::new()));
                named(builtin_types::NUM, vec![self.add(named(class, vec![marker]))])
            }
            Head::Function => {
                let (params, result) = table.signature(ty);
                Type::Function { params: self.all(&params), result: self.node(result), effect: Effect::Pure }
            }
            Head::Record(names) => {
                let fields = names.iter().zip(parts.iter()).map(|(&name, &stored)| {
                    let optional = table.optional_content(stored);
                    let presence = self.add(Type::Presence(optional.map_or(Presence::Present, |_| Presence::Optional)));
                    Field { name, ty: self.node(optional.unwrap_or(stored)), presence }
                });
                Type::Record { fields: fields.collect(), extension: None }
            }
            Head::Tuple => Type::Tuple { elements: (0..).zip(self.all(parts)).collect(), extension: None },
            Head::Union(tags) => {
                let tags = tags
                    .iter()
                    .zip(0..)
                    .map(|(tag, at)| Tag { name: tag.name, payload: self.all(table.fields(ty, at)) });
                Type::Union { tags: tags.collect(), extension: None }
            }
            Head::Abstract(_) => {
                self.abstracted = Some(ty);
                Type::Error
            }
            other => named(other.declaration().expect("the other types have names"), self.all(parts)),
        }
    }
}
