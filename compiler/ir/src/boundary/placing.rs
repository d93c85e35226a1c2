//! The layouts of Roc 0.1, as `docs/hosts.md` states them: the order of fields, tags, and the blocks of recursive types.

use super::{DataForm, HOST_WORD, HostForm, HostSignature, MAX_HOST_BYTES, Register, Shape};
use crate::{IdVec, ShapeId};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

/// A type as a host sees it, before any part has its place.
#[derive(Clone, Debug)]
pub enum Draft {
    Scalar(Register, u32),
    Str,
    List(ShapeId),
    /// A record's fields in order of name, or a tuple's.
    Record(Vec<ShapeId>),
    /// A record that keeps the order in which it was declared.
    Declared(Vec<ShapeId>, Vec<Member>),
    /// The payload of each variant.
    Union(Vec<Vec<ShapeId>>),
    Box(ShapeId),
    Function(HostSignature),
    SealedBox,
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    /// The field with this index.
    Field(usize),
    /// As many bytes as this takes.
    Padding(ShapeId),
}

impl Member {
    fn shape(self, fields: &[ShapeId]) -> ShapeId {
        match self {
            Member::Field(index) => fields[index],
            Member::Padding(shape) => shape,
        }
    }
}

/// Fields lie in this order, which unlike their alignment is the same on every target.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Align16,
    Align8,
    Pointer,
    Align4,
    Align2,
    #[default]
    Align1,
}

impl Rank {
    fn of_size(size: u32) -> Rank {
        match size {
            16 => Rank::Align16,
            8 => Rank::Align8,
            4 => Rank::Align4,
            2 => Rank::Align2,
            _ => Rank::Align1,
        }
    }
}

/// The shape of each draft, followed by those of the links that recursive types need.
pub fn lay_out_for_host(drafts: &IdVec<ShapeId, Draft>) -> IdVec<ShapeId, Shape> {
    let mut placer = Placer { drafts, cycles: cycles(drafts), placed: drafts.ids().map(|_| None).collect() };
    drafts.ids().for_each(|id| _ = placer.place(id));
    placer.placed.values().flatten().map(|(shape, _)| shape.clone()).collect()
}

/// Numbers the drafts so that those which contain each other, and not through a pointer, have one number.
fn cycles(drafts: &IdVec<ShapeId, Draft>) -> IdVec<ShapeId, usize> {
    let mut graph = DiGraph::<(), ()>::new();
    drafts.ids().for_each(|_| _ = graph.add_node(()));
    for (id, draft) in drafts.iter() {
        let parts = match draft {
            Draft::Record(fields) => fields.clone(),
            Draft::Declared(fields, members) => members.iter().map(|member| member.shape(fields)).collect(),
            Draft::Union(variants) => variants.concat(),
            _ => Vec::new(),
        };
        graph.extend_with_edges(parts.iter().map(|part| (NodeIndex::new(id.index()), NodeIndex::new(part.index()))));
    }
    let mut cycles = IdVec::filled(0, drafts.len());
    for (number, group) in kosaraju_scc(&graph).into_iter().enumerate() {
        group.into_iter().for_each(|node| cycles[ShapeId(node.index() as u32)] = number);
    }
    cycles
}

/// Lays out things of these sizes and alignments as C does. Gives their offsets, and the padded size.
pub(super) fn in_order(parts: impl Iterator<Item = (u32, u32)>) -> (Vec<u32>, u32) {
    let (mut end, mut widest) = (0_u32, 1);
    let place = |(size, align): (u32, u32)| {
        let offset = end.next_multiple_of(align);
        (end, widest) = (offset + size, widest.max(align));
        offset
    };
    (parts.map(place).collect(), end.next_multiple_of(widest))
}

struct Placer<'a> {
    drafts: &'a IdVec<ShapeId, Draft>,
    cycles: IdVec<ShapeId, usize>,
    placed: IdVec<ShapeId, Option<(Shape, Rank)>>,
}

fn pointer(words: u32, form: HostForm) -> (Shape, Rank) {
    (Shape { size: words * HOST_WORD, align: HOST_WORD, counted: true, form }, Rank::Pointer)
}

impl Placer<'_> {
    fn place(&mut self, id: ShapeId) -> &(Shape, Rank) {
        if self.placed[id].is_none() {
            self.placed[id] = Some(match &self.drafts[id] {
                &Draft::Scalar(register, size) => {
                    (Shape { size, align: size, counted: false, form: HostForm::Scalar(register) }, Rank::of_size(size))
                }
                Draft::Str => pointer(3, HostForm::Str),
                Draft::List(element) => pointer(3, HostForm::List(*element)),
                Draft::Box(contents) => pointer(1, HostForm::Box(*contents)),
                Draft::Function(signature) => pointer(1, HostForm::Function(signature.clone())),
                Draft::SealedBox => pointer(1, HostForm::SealedBox),
                Draft::Record(fields) => self.data(id, std::slice::from_ref(fields), None),
                Draft::Declared(fields, members) => self.data(id, std::slice::from_ref(fields), Some(members)),
                Draft::Union(variants) => self.data(id, variants, None),
            });
        }
        self.placed[id].as_ref().expect("it has just been placed")
    }

    /// The fields as `owner` holds them. One that leads back to it is a link, unless it is a record and a whole payload.
    fn held(&mut self, owner: ShapeId, fields: &[ShapeId]) -> Vec<ShapeId> {
        let is_union = |id| matches!(self.drafts[id], Draft::Union(_));
        let stays_inline = is_union(owner) && matches!(*fields, [payload] if !is_union(payload));
        let hold = |&field: &ShapeId| match self.cycles[field] == self.cycles[owner] && !stays_inline {
            true => self.placed.push(Some(pointer(1, HostForm::Link(field)))),
            false => field,
        };
        fields.iter().map(hold).collect()
    }

    fn data(&mut self, id: ShapeId, variants: &[Vec<ShapeId>], declared: Option<&[Member]>) -> (Shape, Rank) {
        let tag_size = roc_layout::tag_size(variants.len());
        let mut data = DataForm { variants: Vec::new(), padding: Vec::new(), tag_offset: 0, tag_size };
        let (mut align, mut rank, mut counted) = (tag_size.max(1), Rank::of_size(tag_size), false);
        for fields in variants {
            let fields = self.held(id, fields);
            for &field in &fields {
                let (shape, own_rank) = self.place(field);
                (align, rank, counted) = (align.max(shape.align), rank.min(*own_rank), counted || shape.counted);
            }
            let members = declared.map_or_else(|| self.by_rank(&fields), <[Member]>::to_vec);
            let extent = |&member: &Member| match member {
                Member::Field(index) => (self.place(fields[index]).0.size, self.place(fields[index]).0.align),
                Member::Padding(shape) if self.cycles[shape] == self.cycles[id] => (HOST_WORD, 1),
                Member::Padding(shape) => (self.place(shape).0.size, 1),
            };
            let extents: Vec<(u32, u32)> = members.iter().map(extent).collect();
            let (offsets, size) = in_order(extents.iter().copied());
            let mut placed: Vec<(u32, ShapeId)> = fields.iter().map(|&field| (0, field)).collect();
            for ((member, offset), (size, _)) in members.into_iter().zip(offsets).zip(extents) {
                match member {
                    Member::Field(index) => placed[index].0 = offset,
                    Member::Padding(_) => data.padding.push((offset, size)),
                }
            }
            data.variants.push(placed);
            data.tag_offset = data.tag_offset.max(size.next_multiple_of(tag_size.max(1)));
        }
        // A type that is too large is refused. Until then, those that hold it must not overflow.
        let size = (data.tag_offset + tag_size).next_multiple_of(align).min(MAX_HOST_BYTES + 1);
        (Shape { size, align, counted, form: HostForm::Data(data) }, rank)
    }

    fn by_rank(&mut self, fields: &[ShapeId]) -> Vec<Member> {
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&index| self.place(fields[index]).1);
        order.into_iter().map(Member::Field).collect()
    }
}
