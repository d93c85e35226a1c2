//! From the checker's types to specialised ones.

use super::frames::{ABSENT, FrameId, PRESENT};
use super::table::{Draft, Part};
use super::{Head, Ty, Typing, with_stack};
use roc_can::{Name, NumberDecls, NumberType, builtin_types};
use roc_types::{Field, Kind, Presence, RowKind, Ty as Source, Type, TypeGraph, Variable};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

impl Typing<'_> {
    /// The specialised type. A variable that neither this frame nor one around it binds takes its default.
    pub fn instantiate(&mut self, frame: FrameId, source: Source) -> Ty {
        self.walk(frame, self.graph(frame), None, source)
    }

    /// The same for a type of a graph that belongs to no module. What is an error there is `unknown`.
    pub(super) fn instantiate_apart(&mut self, frame: FrameId, graph: &TypeGraph, source: Source, unknown: Ty) -> Ty {
        let errors = (0..graph.len() as u32).map(Source).filter(|&node| matches!(graph[node], Type::Error));
        self.walk(frame, graph, Some(errors.map(|node| (node, unknown)).collect()), source)
    }

    pub(super) fn walk(
        &mut self,
        frame: FrameId,
        graph: &TypeGraph,
        apart: Option<FxHashMap<Source, Ty>>,
        source: Source,
    ) -> Ty {
        let mut walk =
            Instantiation { typing: self, frame, graph, apart, drafts: Vec::new(), open: FxHashMap::default() };
        match walk.visit(source, &mut 0) {
            Part::Known(ty) => ty,
            Part::Draft(_) => unreachable!("the first node of a walk closes every cycle that it is on"),
        }
    }

    fn default_of(&mut self, frame: FrameId, source: Source, variable: &Variable) -> Ty {
        match (variable.kind, variable.literals()) {
            (_, (true, _)) => Ty::number(NumberType::Dec),
            (_, (_, true)) => Ty::STR,
            (Kind::Any, _) if self.frame(frame).abstracts => self.table.intern(Head::Abstract(source.0), []),
            (Kind::Any | Kind::Row(RowKind::Record), _) => Ty::UNIT,
            (Kind::Range(numbers) | Kind::Precision(numbers), _) => Ty::number(numbers.default_type()),
            (Kind::Row(RowKind::Tuple), _) => self.table.tuple(&[]),
            (Kind::Row(RowKind::Union), _) => self.table.union(&[]),
            (Kind::Presence, _) => ABSENT,
            (Kind::Storage, _) => PRESENT,
        }
    }
}

/// A walk over the checker's graph that interns each strongly connected component as it closes, as in Tarjan's
/// algorithm.
struct Instantiation<'t, 'a> {
    typing: &'t mut Typing<'a>,
    frame: FrameId,
    graph: &'t TypeGraph,
    /// If the graph is not that of the frame's module: its nodes that are done.
    apart: Option<FxHashMap<Source, Ty>>,
    /// The nodes that have been entered and are not interned yet.
    drafts: Vec<(Source, Draft)>,
    open: FxHashMap<Source, usize>,
}

impl Instantiation<'_, '_> {
    /// Lowers `lowest` to the earliest draft that the node reaches.
    fn visit(&mut self, source: Source, lowest: &mut usize) -> Part {
        // What is given apart may be an alias, so it is looked for on the way through those.
        let aliases = std::iter::successors(Some(source), |&node| match self.graph[node] {
            Type::Alias { actual, .. } => Some(actual),
            _ => None,
        });
        let given = self.apart.as_ref().and_then(|done| aliases.into_iter().find_map(|node| done.get(&node).copied()));
        let source = self.graph.resolve(source);
        if let Some(ty) = given.or_else(|| self.known(source)) {
            return Part::Known(ty);
        }
        if let Some(&index) = self.open.get(&source) {
            *lowest = index.min(*lowest);
            return Part::Draft(index);
        }
        let index = self.drafts.len();
        self.open.insert(source, index);
        self.drafts.push((source, Draft { head: Head::Tuple, parts: Vec::new() }));
        let mut reached = usize::MAX;
        self.drafts[index].1 = with_stack(|| self.draft(source, &mut reached));
        if reached < index {
            *lowest = reached.min(*lowest);
            return Part::Draft(index);
        }
        Part::Known(self.close(index, reached == index))
    }

    fn known(&mut self, source: Source) -> Option<Ty> {
        match (&self.graph[source], &self.apart) {
            (Type::Var(variable), apart) => {
                let bound = self.typing.binding(self.frame, source).filter(|_| apart.is_none());
                Some(bound.unwrap_or_else(|| self.typing.default_of(self.frame, source, variable)))
            }
            (Type::Presence(presence), _) => Some(if *presence == Presence::Absent { ABSENT } else { PRESENT }),
            (_, Some(done)) => done.get(&source).copied(),
            _ if self.graph.is_generic(source) => {
                let done = self.typing.frame(self.frame).types.get(&source).copied();
                done.or_else(|| self.typing.lifted(self.frame, source))
            }
            _ => self.typing.ground.get(&(self.typing.module(self.frame).module.id, source)).copied(),
        }
    }

    /// Interns the drafts from `first` on, and returns the type of that one.
    fn close(&mut self, first: usize, cyclic: bool) -> Ty {
        let (sources, mut drafts): (Vec<Source>, Vec<Draft>) = self.drafts.drain(first..).unzip();
        let types = if cyclic {
            for part in drafts.iter_mut().flat_map(|draft| &mut draft.parts) {
                if let Part::Draft(index) = part {
                    *index -= first;
                }
            }
            self.typing.table.intern_cycle(&drafts)
        } else {
            let Draft { head, parts } = drafts.swap_remove(0);
            let parts = parts.into_iter().filter_map(|part| if let Part::Known(ty) = part { Some(ty) } else { None });
            vec![self.typing.table.intern(head, parts.collect::<Vec<_>>())]
        };
        let module = self.typing.module(self.frame).module.id;
        for (source, &ty) in sources.into_iter().zip(&types) {
            match &mut self.apart {
                Some(done) => done.insert(source, ty),
                None if self.graph.is_generic(source) => self.typing.frame_mut(self.frame).types.insert(source, ty),
                None => self.typing.ground.insert((module, source), ty),
            };
        }
        types[0]
    }

    fn visit_all<'s>(&mut self, sources: impl IntoIterator<Item = &'s Source>, lowest: &mut usize) -> Vec<Part> {
        sources.into_iter().map(|&source| self.visit(source, lowest)).collect()
    }

    fn draft(&mut self, source: Source, lowest: &mut usize) -> Draft {
        match &self.graph[source] {
            Type::Named { decl, args, .. } => {
                let head = match *decl {
                    builtin_types::LIST => Head::List,
                    builtin_types::BOX => Head::Box,
                    builtin_types::STR => Head::Str,
                    builtin_types::BOOL => Head::Bool,
                    other => NumberType::from_marker(other).map_or(Head::Opaque(other), Head::Number),
                };
                Draft { head, parts: self.visit_all(args, lowest) }
            }
            Type::Function { params, result, .. } => {
                Draft { head: Head::Function, parts: self.visit_all(params.iter().chain([result]), lowest) }
            }
            Type::Record { fields, extension } => self.record(fields, *extension, lowest),
            Type::Tuple { elements, extension } => {
                let rest = self.extension(*extension);
                let mut parts = known(self.typing.table.parts(rest));
                for &(index, element) in elements {
                    parts.resize(parts.len().max(index as usize + 1), Part::Known(Ty::UNIT));
                    parts[index as usize] = self.visit(element, lowest);
                }
                Draft { head: Head::Tuple, parts }
            }
            Type::Union { tags, extension } => self.union(tags, *extension, lowest),
            other @ (Type::Var(_) | Type::Alias { .. } | Type::Presence(_) | Type::Error) => {
                unreachable!("{other:?} is not the type of a value in a checked program")
            }
        }
    }

    fn extension(&mut self, extension: Option<Source>) -> Ty {
        extension.and_then(|variable| self.known(variable)).unwrap_or(Ty::UNIT)
    }

    fn record(&mut self, fields: &[Field], extension: Option<Source>, lowest: &mut usize) -> Draft {
        let rest = self.extension(extension);
        let table = &self.typing.table;
        let mut all: BTreeMap<Name, Part> =
            table.field_names(rest).iter().copied().zip(known(table.parts(rest))).collect();
        for field in fields {
            if self.known(field.presence) == Some(PRESENT) {
                let stored = match (self.visit(field.ty, lowest), &self.graph[field.presence]) {
                    // Where fields can be optional, only nominal types recur, so this is never a draft.
                    (Part::Known(ty), Type::Presence(Presence::Optional)) => {
                        Part::Known(self.typing.table.intern(Head::Opaque(builtin_types::v01::OPTIONAL), [ty]))
                    }
                    (part, _) => part,
                };
                all.insert(field.name, stored);
            }
        }
        Draft { head: Head::Record(all.keys().copied().collect()), parts: all.into_values().collect() }
    }

    fn union(&mut self, tags: &[roc_types::Tag], extension: Option<Source>, lowest: &mut usize) -> Draft {
        let rest = self.extension(extension);
        let table = &self.typing.table;
        let others =
            table.tags(rest).iter().zip(0..).map(|(tag, variant)| (tag.name, known(table.fields(rest, variant))));
        let mut all: BTreeMap<Name, Vec<Part>> = others.collect();
        for tag in tags {
            all.insert(tag.name, self.visit_all(&tag.payload, lowest));
        }
        let head = Head::union(all.iter().map(|(&name, payload)| (name, payload.len())));
        Draft { head, parts: all.into_values().flatten().collect() }
    }
}

fn known(types: &[Ty]) -> Vec<Part> {
    types.iter().copied().map(Part::Known).collect()
}
