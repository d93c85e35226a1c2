//! Lays out a program's types, by the rules of [`roc_layout`]. A layout depends on the type alone, so values outlive an
//! evaluation.
//!
//! The data that must be boxed is a `Box`, and a union that holds itself other than through a list or a closure.
//! So is a record that holds itself with no union in between: it has no values, but needs a layout all the same.

use crate::{Data, DataKind, IdVec, Type, TypeId, Types};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roc_layout::{Layout, VariantLayout, Word};

/// Adds the layouts of the types that have none yet.
pub(crate) fn extend(types: &Types, layouts: &mut IdVec<TypeId, Layout>) {
    let first = layouts.len();
    let Some(last) = types.ids().last().filter(|last| last.index() >= first) else { return };
    layouts.reach(last);
    for (group, cyclic) in groups(types, first, |_| true) {
        group.iter().for_each(|&id| layouts[id].recursive = cyclic);
    }
    let is_data = |id| types.data(id).is_some();
    for (group, _) in groups(types, first, is_data).filter(|(_, cyclic)| *cyclic) {
        for id in group {
            layouts[id].boxed = types.data(id).is_some_and(|data| data.kind == DataKind::Union);
        }
    }
    let inline: IdVec<TypeId, bool> = types.ids().map(|id| is_data(id) && !layouts[id].boxed).collect();
    for (group, _) in groups(types, first, |id| inline[id]).filter(|(_, cyclic)| *cyclic) {
        group.into_iter().for_each(|id| layouts[id].boxed = true);
    }
    let boxed_in_cycle: IdVec<TypeId, bool> = types.ids().map(|id| id.index() >= first && layouts[id].boxed).collect();
    let inline_first: Vec<TypeId> =
        groups(types, first, |id| is_data(id) && !boxed_in_cycle[id]).flat_map(|(group, _)| group).collect();
    for &id in &inline_first {
        let word = types.word();
        let layout = if boxed_in_cycle[id] { word.boxed(Vec::new()) } else { layout_of(word, &types[id], layouts) };
        layouts[id] = Layout { recursive: layouts[id].recursive, ..layout };
    }
    for id in inline_first {
        if let (true, Some(data)) = (boxed_in_cycle[id], types.data(id)) {
            layouts[id].variants = variant_layouts(data, layouts);
        }
    }
}

/// The strongly connected groups of the types from `first` on, those held before those that hold them, and whether
/// each is a cycle. Only what the types that pass `follows` hold is considered.
fn groups<F: Fn(TypeId) -> bool>(
    types: &Types,
    first: usize,
    follows: F,
) -> impl Iterator<Item = (Vec<TypeId>, bool)> + use<F> {
    let mut graph = DiGraph::<TypeId, ()>::new();
    for id in types.ids().skip(first) {
        graph.add_node(id);
    }
    let node = |id: TypeId| NodeIndex::new(id.index() - first);
    for id in types.ids().skip(first).filter(|&id| follows(id)) {
        for child in types.children(id).filter(|child| child.index() >= first) {
            graph.add_edge(node(id), node(child), ());
        }
    }
    kosaraju_scc(&graph).into_iter().map(move |group| {
        let cyclic = group.len() > 1 || graph.contains_edge(group[0], group[0]);
        (group.into_iter().map(|node| graph[node]).collect(), cyclic)
    })
}

fn layout_of(word: Word, ty: &Type, layouts: &IdVec<TypeId, Layout>) -> Layout {
    match ty {
        Type::Int(kind) => word.scalar(u32::from(kind.bits) / 8),
        Type::Bool => word.scalar(1),
        Type::F32 => word.scalar(4),
        Type::F64 => word.scalar(8),
        Type::Dec => word.scalar(16),
        Type::Site => word.scalar(word.bytes()),
        Type::Str | Type::List(_) => word.list(),
        Type::Function { .. } | Type::Abstract(_) | Type::Foreign(_) | Type::Token { .. } | Type::Hole(_) => {
            word.reference()
        }
        Type::Data(data) if data.kind == DataKind::Box => word.boxed(variant_layouts(data, layouts)),
        Type::Data(data) => word.data(&field_layouts(data, layouts)),
    }
}

fn field_layouts<'a>(data: &Data, layouts: &'a IdVec<TypeId, Layout>) -> Vec<Vec<&'a Layout>> {
    data.variants.iter().map(|variant| variant.fields.iter().map(|field| &layouts[field.ty]).collect()).collect()
}

fn variant_layouts(data: &Data, layouts: &IdVec<TypeId, Layout>) -> Vec<VariantLayout> {
    field_layouts(data, layouts).iter().map(|fields| VariantLayout::of(fields)).collect()
}
