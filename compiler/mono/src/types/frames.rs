//! Frames: what the checker's type variables stand for in one specialisation.
//!
//! [`Typing::bind`] fills a frame by matching a definition's type against the type of a use, and
//! [`Typing::instantiate`] then gives the specialised type of anything inside the definition.

use super::table::{Draft, Part};
use super::{Shape, Ty, Typing, with_stack};
use roc_can::{ModuleId, Name, NumberType, builtin_types};
use roc_types::{CheckedModule, Field, Kind, RowKind, Ty as Source, Type, TypeGraph};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(u32);

pub(super) struct Frame<'a> {
    module: &'a CheckedModule,
    /// For a generalised local: the frame of its definition.
    parent: Option<FrameId>,
    /// The variables that are bound, and the other generic types that have been instantiated.
    types: FxHashMap<Source, Ty>,
    /// A variable that can be any type is abstract when it is not bound.
    abstracts: bool,
}

/// What the presence of an optional field is bound to.
const PRESENT: Ty = Ty::BOOL;
const ABSENT: Ty = Ty::UNIT;

impl<'a> Typing<'a> {
    pub fn new_frame(&mut self, module: ModuleId, parent: Option<FrameId>) -> FrameId {
        let module = self.checked.module(module);
        self.frames.push(Frame { module, parent, types: FxHashMap::default(), abstracts: false });
        FrameId(self.frames.len() as u32 - 1)
    }

    pub fn new_abstract_frame(&mut self, module: ModuleId) -> FrameId {
        let frame = self.new_frame(module, None);
        self.frames[frame.0 as usize].abstracts = true;
        frame
    }

    pub fn module(&self, frame: FrameId) -> &'a CheckedModule {
        self.frames[frame.0 as usize].module
    }

    /// The frame and those around it, from the inside out.
    pub fn enclosing(&self, frame: FrameId) -> impl Iterator<Item = FrameId> {
        std::iter::successors(Some(frame), |frame| self.frames[frame.0 as usize].parent)
    }

    fn graph(&self, frame: FrameId) -> &'a TypeGraph {
        &self.module(frame).types.graph
    }

    /// Binds the variables of `source` that are still free, so that it becomes `ty`. Where the two differ in more than
    /// variables, as when a use widens a union, the difference is ignored.
    pub fn bind(&mut self, frame: FrameId, source: Source, ty: Ty) {
        let graph = self.graph(frame);
        let mut seen = FxHashSet::default();
        let mut pending = vec![(source, ty)];
        while let Some((source, ty)) = pending.pop() {
            let source = graph.resolve(source);
            if !graph.is_generic(source) || !seen.insert((source, ty)) {
                continue;
            }
            let parts = self.table.parts(ty).clone();
            match &graph[source] {
                Type::Var(_) => _ = self.frames[frame.0 as usize].types.entry(source).or_insert(ty),
                Type::Named { args, .. } => pending.extend(args.iter().copied().zip(parts.iter().copied())),
                Type::Function { params, result, .. } => {
                    pending.extend(parts.last().map(|&last| (*result, last)));
                    pending.extend(params.iter().copied().zip(parts.iter().copied()));
                }
                Type::Record { fields, extension } => {
                    for field in fields {
                        let found = self.table.field_index(ty, field.name).map(|index| parts[index as usize]);
                        pending.push((field.presence, if found.is_some() { PRESENT } else { ABSENT }));
                        pending.extend(found.map(|found| (field.ty, found)));
                    }
                    pending.extend(extension.map(|rest| (rest, self.other_fields(ty, fields))));
                }
                Type::Tuple { elements, extension } => {
                    let found = |&(index, element): &(u32, Source)| Some((element, *parts.get(index as usize)?));
                    pending.extend(elements.iter().filter_map(found));
                    // The whole tuple, as what is left of it may have gaps.
                    pending.extend(extension.map(|rest| (rest, ty)));
                }
                Type::Union { tags, extension } => {
                    for tag in tags {
                        let payload = self.table.variant(ty, tag.name).map_or(&[][..], |at| self.table.fields(ty, at));
                        pending.extend(tag.payload.iter().copied().zip(payload.iter().copied()));
                    }
                    pending.extend(extension.map(|rest| (rest, self.other_tags(ty, tags))));
                }
                Type::Alias { .. } | Type::Presence(_) | Type::Error => {}
            }
        }
    }

    fn other_fields(&mut self, record: Ty, listed: &[Field]) -> Ty {
        let all = self.table.field_names(record).iter().copied().zip(self.table.parts(record).iter().copied());
        let rest: Vec<_> =
            all.filter(|(name, _)| listed.binary_search_by_key(name, |field| field.name).is_err()).collect();
        self.table.record(&rest)
    }

    fn other_tags(&mut self, union: Ty, listed: &[roc_types::Tag]) -> Ty {
        let parts = self.table.parts(union).clone();
        let all = self.table.tags(union).iter().map(|tag| (tag.name, &parts[tag.start as usize..tag.end as usize]));
        let rest: Vec<_> = all.filter(|(name, _)| listed.binary_search_by_key(name, |tag| tag.name).is_err()).collect();
        self.table.union(&rest)
    }

    /// The specialised type. A variable that neither this frame nor one around it binds takes its default.
    pub fn instantiate(&mut self, frame: FrameId, source: Source) -> Ty {
        let graph = self.graph(frame);
        let mut walk = Instantiation { typing: self, frame, graph, drafts: Vec::new(), open: FxHashMap::default() };
        match walk.visit(source, &mut 0) {
            Part::Known(ty) => ty,
            Part::Draft(_) => unreachable!("the first node of a walk closes every cycle that it is on"),
        }
    }

    fn variable(&mut self, frame: FrameId, source: Source, kind: Kind) -> Ty {
        let bound = self.enclosing(frame).find_map(|frame| self.frames[frame.0 as usize].types.get(&source).copied());
        bound.unwrap_or_else(|| match kind {
            Kind::Any if self.frames[frame.0 as usize].abstracts => self.table.intern(Shape::Abstract(source.0), []),
            Kind::Any | Kind::Row(RowKind::Record) => Ty::UNIT,
            Kind::Range(numbers) | Kind::Precision(numbers) => Ty::number(numbers.default_type()),
            Kind::Row(RowKind::Tuple) => self.table.tuple(&[]),
            Kind::Row(RowKind::Union) => self.table.union(&[]),
            Kind::Presence => ABSENT,
        })
    }
}

/// A walk over the checker's graph that interns each strongly connected component as it closes, as in Tarjan's
/// algorithm.
struct Instantiation<'t, 'a> {
    typing: &'t mut Typing<'a>,
    frame: FrameId,
    graph: &'a TypeGraph,
    /// The nodes that have been entered and are not interned yet.
    drafts: Vec<(Source, Draft)>,
    open: FxHashMap<Source, usize>,
}

impl Instantiation<'_, '_> {
    /// Lowers `lowest` to the earliest draft that the node reaches.
    fn visit(&mut self, source: Source, lowest: &mut usize) -> Part {
        let source = self.graph.resolve(source);
        if let Some(ty) = self.known(source) {
            return Part::Known(ty);
        }
        if let Some(&index) = self.open.get(&source) {
            *lowest = index.min(*lowest);
            return Part::Draft(index);
        }
        let index = self.drafts.len();
        self.open.insert(source, index);
        self.drafts.push((source, Draft { shape: Shape::Tuple, parts: Vec::new() }));
        let mut reached = usize::MAX;
        self.drafts[index].1 = with_stack(|| self.draft(source, &mut reached));
        if reached < index {
            *lowest = reached.min(*lowest);
            return Part::Draft(index);
        }
        Part::Known(self.close(index, reached == index))
    }

    fn known(&mut self, source: Source) -> Option<Ty> {
        let frame = &self.typing.frames[self.frame.0 as usize];
        match &self.graph[source] {
            Type::Var(variable) => Some(self.typing.variable(self.frame, source, variable.kind)),
            Type::Presence(present) => Some(if *present { PRESENT } else { ABSENT }),
            _ if self.graph.is_generic(source) => frame.types.get(&source).copied(),
            _ => self.typing.ground.get(&(frame.module.module.id, source)).copied(),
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
            let Draft { shape, parts } = drafts.swap_remove(0);
            let parts = parts.into_iter().filter_map(|part| if let Part::Known(ty) = part { Some(ty) } else { None });
            vec![self.typing.table.intern(shape, parts.collect::<Vec<_>>())]
        };
        let frame = &mut self.typing.frames[self.frame.0 as usize];
        for (source, &ty) in sources.into_iter().zip(&types) {
            if self.graph.is_generic(source) {
                frame.types.insert(source, ty);
            } else {
                self.typing.ground.insert((frame.module.module.id, source), ty);
            }
        }
        types[0]
    }

    fn visit_all<'s>(&mut self, sources: impl IntoIterator<Item = &'s Source>, lowest: &mut usize) -> Vec<Part> {
        sources.into_iter().map(|&source| self.visit(source, lowest)).collect()
    }

    fn draft(&mut self, source: Source, lowest: &mut usize) -> Draft {
        match &self.graph[source] {
            Type::Named { decl, args, .. } => {
                let shape = match *decl {
                    builtin_types::LIST => Shape::List,
                    builtin_types::BOX => Shape::Box,
                    builtin_types::STR => Shape::Str,
                    builtin_types::BOOL => Shape::Bool,
                    other => NumberType::from_marker(other).map_or(Shape::Opaque(other), Shape::Number),
                };
                Draft { shape, parts: self.visit_all(args, lowest) }
            }
            Type::Function { params, result, .. } => {
                Draft { shape: Shape::Function, parts: self.visit_all(params.iter().chain([result]), lowest) }
            }
            Type::Record { fields, extension } => self.record(fields, *extension, lowest),
            Type::Tuple { elements, extension } => {
                let rest = self.extension(*extension);
                let mut parts = known(self.typing.table.parts(rest));
                for &(index, element) in elements {
                    parts.resize(parts.len().max(index as usize + 1), Part::Known(Ty::UNIT));
                    parts[index as usize] = self.visit(element, lowest);
                }
                Draft { shape: Shape::Tuple, parts }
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
                all.insert(field.name, self.visit(field.ty, lowest));
            }
        }
        Draft { shape: Shape::Record(all.keys().copied().collect()), parts: all.into_values().collect() }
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
        let shape = Shape::union(all.iter().map(|(&name, payload)| (name, payload.len())));
        Draft { shape, parts: all.into_values().flatten().collect() }
    }
}

fn known(types: &[Ty]) -> Vec<Part> {
    types.iter().copied().map(Part::Known).collect()
}
