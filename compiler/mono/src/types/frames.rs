//! Frames: what the checker's type variables stand for in one specialisation.
//!
//! [`Typing::bind`] fills a frame by matching a definition's type against the type of a use, and
//! [`Typing::instantiate`] then gives the specialised type of anything inside the definition.

use super::{Head, Ty, Typing};
use roc_can::{DeclRef, ModuleId};
use roc_types::{CheckedModule, DeclarationKind, Field, Ty as Source, Type, TypeGraph};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(u32);

pub(super) struct Frame<'a> {
    module: &'a CheckedModule,
    /// For a generalised local: the frame of its definition.
    parent: Option<FrameId>,
    /// The variables that are bound, and the other generic types that have been instantiated.
    pub types: FxHashMap<Source, Ty>,
    /// The generic rows that stand for nominal types here, whose methods then apply.
    pub lifted: FxHashMap<Source, Ty>,
    /// A variable that can be any type is abstract when it is not bound.
    pub abstracts: bool,
}

/// What the presence of an optional field is bound to.
pub(super) const PRESENT: Ty = Ty::BOOL;
pub(super) const ABSENT: Ty = Ty::UNIT;

impl<'a> Typing<'a> {
    pub fn new_frame(&mut self, module: ModuleId, parent: Option<FrameId>) -> FrameId {
        let module = self.checked.module(module);
        let (types, lifted) = Default::default();
        self.frames.push(Frame { module, parent, types, lifted, abstracts: false });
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

    pub(super) fn graph(&self, frame: FrameId) -> &'a TypeGraph {
        &self.module(frame).types.graph
    }

    /// Binds the variables of `source` that are still free, so that it becomes `ty`. Where the two differ in more than
    /// variables, as when a use widens a union, the difference is ignored.
    pub fn bind(&mut self, frame: FrameId, source: Source, ty: Ty) {
        self.bind_use(frame, source, ty, false);
    }

    /// The same for a definition's type. A row that was inferred becomes the nominal type that it meets, as it did in
    /// the checker. One in an annotation means what it says.
    pub fn bind_use(&mut self, frame: FrameId, source: Source, ty: Ty, is_inferred: bool) {
        let graph = self.graph(frame);
        let mut seen = FxHashSet::default();
        let mut pending = vec![(source, ty)];
        while let Some((source, ty)) = pending.pop() {
            let source = graph.resolve(source);
            if !graph.is_generic(source) || !seen.insert((source, ty)) {
                continue;
            }
            // A row and the nominal type that has it may stand for each other.
            let is_row = matches!(graph[source], Type::Record { .. } | Type::Union { .. });
            if is_row && (is_inferred || fills_hole(graph, source)) {
                self.lift(frame, source, ty);
            }
            let ty = if is_row { self.unwrapped(ty) } else { ty };
            // So may two nominal types of which one wraps the other, as `U8x16` does the `Vector` that has its methods.
            if let (Type::Named { decl, .. }, Head::Opaque(other)) = (&graph[source], self.table.head(ty))
                && decl != other
            {
                pending.extend(self.payload(ty).map(|payload| (source, payload)));
                continue;
            }
            let parts = match (&graph[source], self.table.head(ty)) {
                (Type::Named { decl, .. }, Head::Record(_) | Head::Union(_) | Head::Bool) => {
                    self.arguments_for(*decl, ty)
                }
                _ => self.table.parts(ty).clone(),
            };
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
                        pending
                            .extend(found.map(|found| (field.ty, self.table.optional_content(found).unwrap_or(found))));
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

    /// Has the row stand for the type, if that is a nominal one.
    pub(super) fn lift(&mut self, frame: FrameId, row: Source, ty: Ty) {
        if self.nominal(ty).is_some() {
            self.frame_mut(frame).lifted.entry(row).or_insert(ty);
        }
    }

    pub(super) fn lifted(&self, frame: FrameId, row: Source) -> Option<Ty> {
        self.enclosing(frame).find_map(|frame| self.frame(frame).lifted.get(&row).copied())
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

    /// The arguments at which a nominal type has this backing.
    fn arguments_for(&mut self, nominal: DeclRef, backing: Ty) -> Rc<[Ty]> {
        let declaration = &self.checked.module(nominal.module).types.decls[nominal.decl];
        let DeclarationKind::Opaque { payload, .. } = declaration.kind else { return Rc::new([]) };
        let frame = self.new_frame(nominal.module, None);
        self.bind(frame, payload, backing);
        declaration.params.iter().map(|&param| self.instantiate(frame, param)).collect()
    }

    /// What this frame, or one around it, binds the variable to.
    pub(super) fn binding(&self, frame: FrameId, variable: Source) -> Option<Ty> {
        self.enclosing(frame).find_map(|frame| self.frame(frame).types.get(&variable).copied())
    }

    pub(super) fn frame(&self, frame: FrameId) -> &Frame<'a> {
        &self.frames[frame.0 as usize]
    }

    pub(super) fn frame_mut(&mut self, frame: FrameId) -> &mut Frame<'a> {
        &mut self.frames[frame.0 as usize]
    }
}

/// Whether it is a record that was inferred for a `_`. The rest of one that is written has a name.
fn fills_hole(graph: &TypeGraph, row: Source) -> bool {
    let Type::Record { extension: Some(rest), .. } = graph[row] else { return false };
    matches!(&graph[rest], Type::Var(variable) if variable.name.is_none())
}
