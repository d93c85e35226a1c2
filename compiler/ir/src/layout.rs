//! Where each part of a value lies in memory. A layout depends on the type alone, so values outlive an evaluation.
//!
//! Data lives in a heap cell ("is boxed") if it is a `Box`, a union that holds itself other than through a list or a
//! closure, or bigger than [`MAX_INLINE_BYTES`]. The last rule bounds the cost of moving any one value, and the size
//! of types that double at each level.

use crate::{Data, DataKind, IdVec, Type, TypeId, Types};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

pub const MAX_INLINE_BYTES: u32 = 256;

const WORD: u32 = 8;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// A multiple of `align`. A boxed value is one word.
    pub size: u32,
    /// At most a word: 128-bit numbers too, so that all heap blocks have one alignment.
    pub align: u32,
    pub counted: bool,
    pub boxed: bool,
    /// The type can hold itself, through any data or list.
    pub recursive: bool,
    /// For data. The offsets of boxed data start after the cell's header.
    pub variants: Vec<VariantLayout>,
    /// Where inline data with several variants keeps the index of its variant.
    pub tag_offset: u32,
    /// 0 if there is no tag, else 1, 2 or 4.
    pub tag_size: u32,
}

#[derive(Clone, Debug, Default)]
pub struct VariantLayout {
    /// One for each field. Fields lie by falling alignment, and in their own order where that ties.
    pub offsets: Vec<u32>,
    /// Where the last field ends.
    pub end: u32,
}

impl VariantLayout {
    /// The bytes that the fields take in a cell.
    pub fn cell_size(&self) -> u32 {
        self.end.next_multiple_of(WORD)
    }
}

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
    let boxed_in_cycle: IdVec<TypeId, bool> = types.ids().map(|id| id.index() >= first && layouts[id].boxed).collect();
    let inline_first: Vec<TypeId> =
        groups(types, first, |id| is_data(id) && !boxed_in_cycle[id]).flat_map(|(group, _)| group).collect();
    for &id in &inline_first {
        let shape = match &types[id] {
            Type::Data(data) if !boxed_in_cycle[id] => data_layout(data, layouts),
            Type::Data(_) => cell(Vec::new()),
            other => primitive(other),
        };
        layouts[id] = Layout { recursive: layouts[id].recursive, ..shape };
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

fn primitive(ty: &Type) -> Layout {
    let (size, counted) = match ty {
        Type::Int(kind) => (u32::from(kind.bits) / 8, false),
        Type::Bool => (1, false),
        Type::F32 => (4, false),
        Type::F64 | Type::Site => (WORD, false),
        Type::Dec => (16, false),
        Type::Str | Type::List(_) => (3 * WORD, true),
        Type::Function { .. } | Type::Abstract(_) | Type::Token { .. } | Type::Hole(_) | Type::Data(_) => (WORD, true),
    };
    Layout { size, align: size.min(WORD), counted, ..Layout::default() }
}

fn cell(variants: Vec<VariantLayout>) -> Layout {
    Layout { size: WORD, align: WORD, counted: true, boxed: true, variants, ..Layout::default() }
}

fn data_layout(data: &Data, layouts: &IdVec<TypeId, Layout>) -> Layout {
    let variants = variant_layouts(data, layouts);
    let fields = || data.variants.iter().flat_map(|variant| &variant.fields).map(|field| &layouts[field.ty]);
    let tag_size = match variants.len() {
        0 | 1 => 0,
        2..=0x100 => 1,
        0x101..=0x1_0000 => 2,
        _ => 4,
    };
    let align = fields().map(|field| field.align).fold(tag_size.max(1), u32::max);
    let tag_offset = variants.iter().map(|variant| variant.end).max().unwrap_or(0).next_multiple_of(tag_size.max(1));
    let size = (tag_offset + tag_size).next_multiple_of(align);
    if size > MAX_INLINE_BYTES || data.kind == DataKind::Box {
        return cell(variants);
    }
    let counted = fields().any(|field| field.counted);
    Layout { size, align, counted, variants, tag_offset, tag_size, ..Layout::default() }
}

fn variant_layouts(data: &Data, layouts: &IdVec<TypeId, Layout>) -> Vec<VariantLayout> {
    let lay_out = |fields: &[crate::Field]| {
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(layouts[fields[index].ty].align));
        let mut layout = VariantLayout { offsets: vec![0; fields.len()], end: 0 };
        for index in order {
            layout.offsets[index] = layout.end;
            layout.end += layouts[fields[index].ty].size;
        }
        layout
    };
    data.variants.iter().map(|variant| lay_out(&variant.fields)).collect()
}
