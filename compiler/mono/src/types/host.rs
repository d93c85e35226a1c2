//! Types as the host of someone's own platform sees them.

use super::erase::Erasure;
use super::{Head, Ty, Typing};
use roc_can::{Decl, DeclRef, Global, builtin_types};
use roc_ir::{ShapeId, TypeId, Types};
use roc_types::{DeclarationKind, Ty as Source, Type, TypeGraph};
use rustc_hash::{FxHashMap, FxHashSet};

/// The boxes that have the host's layout. Types that erase alike may stand for each other, so each is known by what it
/// would erase to in a program without a host.
#[derive(Default)]
pub(super) struct HostBoxes {
    erasure: Erasure,
    types: Types,
    /// With each, the nominal types inside it that have a layout of their own.
    shapes: FxHashMap<TypeId, (ShapeId, FxHashSet<Ty>)>,
}

impl<'a> Typing<'a> {
    pub fn declaration(&self, decl: DeclRef) -> &'a Decl {
        &self.checked.module(decl.module).module.decls[decl.decl]
    }

    /// The type of a definition, in which variables and the `sealed` aliases are abstract. `None` if it has an open row.
    pub fn as_host_sees(&mut self, def: Global, sealed: &[DeclRef]) -> Option<Ty> {
        let frame = self.new_abstract_frame(def.module);
        let (graph, ty) = (self.graph(frame), self.module(frame).types.defs[def.def]);
        let (mut pending, mut seen, mut unknown) = (vec![(ty, false)], FxHashSet::default(), FxHashMap::default());
        while let Some((source, in_box)) = pending.pop() {
            match &graph[source] {
                _ if !seen.insert((source, in_box)) => {}
                Type::Alias { decl, .. } if sealed.contains(decl) => {
                    unknown.insert(source, self.table.intern(Head::Abstract(source.0), []));
                }
                _ if !in_box && is_open(graph, source) => return None,
                other => {
                    let in_box = in_box || matches!(other, Type::Named { decl: builtin_types::BOX, .. });
                    other.for_each_child(|child| pending.push((child, in_box)));
                }
            }
        }
        Some(self.walk(frame, graph, Some(unknown), ty))
    }

    /// What an alias means, whose parameters are those of this nominal type.
    pub fn aliased(&mut self, alias: DeclRef, nominal: Ty) -> Ty {
        let declaration = &self.checked.module(alias.module).types.decls[alias.decl];
        let DeclarationKind::Alias(body) = declaration.kind else { unreachable!("padding is declared as an alias") };
        self.applied(alias, body, nominal)
    }

    /// The type and all that its values are made of, at any depth.
    pub fn types_within(&mut self, ty: Ty) -> FxHashSet<Ty> {
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if seen.insert(ty) {
                pending.extend(self.payload(ty).map_or_else(|| self.table.parts(ty).to_vec(), |payload| vec![payload]));
            }
        }
        seen
    }

    /// Gives all boxes of this type the host's layout. It fails if they have it already, with other `special` types inside.
    pub fn give_box_to_host(&mut self, ty: Ty, shape: ShapeId, special: FxHashSet<Ty>) -> bool {
        let key = self.erase_without_host(ty);
        self.host_boxes.shapes.entry(key).or_insert_with(|| (shape, special.clone())).1 == special
    }

    /// The shape of a box, if it has the host's layout.
    pub fn host_box(&mut self, ty: Ty) -> Option<ShapeId> {
        if self.host_boxes.shapes.is_empty() {
            return None;
        }
        let key = self.erase_without_host(ty);
        self.host_boxes.shapes.get(&key).map(|&(shape, _)| shape)
    }

    fn erase_without_host(&mut self, ty: Ty) -> TypeId {
        let mut boxes = std::mem::take(&mut self.host_boxes);
        std::mem::swap(&mut self.erased, &mut boxes.erasure);
        let erased = self.erase(ty, &mut boxes.types);
        std::mem::swap(&mut self.erased, &mut boxes.erasure);
        self.host_boxes = boxes;
        erased
    }
}

/// The checker leaves some extensions of its own, which have no name and come to nothing.
fn is_open(graph: &TypeGraph, row: Source) -> bool {
    let (Type::Record { extension: Some(rest), .. } | Type::Union { extension: Some(rest), .. }) = graph[row] else {
        return false;
    };
    matches!(&graph[rest], Type::Var(variable) if variable.name.is_some())
}
