//! The interner of specialised types.
//!
//! The table is a *minimal* graph: no two of its nodes unroll to the same infinite tree. Hash-consing keeps that true
//! of a node whose parts are interned already. A cycle is added whole, by [`Table::intern_cycle`].

use super::{Head, Tag, Ty};
use roc_can::builtin_types::v01::{OPTIONAL, TRY};
use roc_can::{Name, NumberType};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node {
    head: Head,
    parts: Rc<[Ty]>,
}

pub(crate) struct Table {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, Ty>,
    /// The nodes that lie on a cycle.
    cyclic: FxHashMap<Head, Vec<Ty>>,
    /// `False` and `True`, if `Bool` is their union.
    bool_tags: Rc<[Tag]>,
}

/// A member of a cycle that is not interned yet.
pub(super) struct Draft {
    pub head: Head,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Known(Ty),
    /// An index among the drafts.
    Draft(usize),
}

impl Table {
    pub fn new() -> Self {
        let mut table =
            Self { nodes: Vec::new(), ids: FxHashMap::default(), cyclic: FxHashMap::default(), bool_tags: Rc::new([]) };
        let numbers = NumberType::ALL.map(Head::Number);
        for head in [Head::Record(Rc::new([])), Head::Bool, Head::Str].into_iter().chain(numbers) {
            table.intern(head, []);
        }
        table
    }

    /// Makes the union `[False, True]` and `Bool` one type.
    pub fn equate_bool_with_its_tags(&mut self) {
        let head = Head::union(["False", "True"].into_iter().map(|tag| (Name::new(tag), 0)));
        if let Head::Union(tags) = &head {
            self.bool_tags = Rc::clone(tags);
        }
        self.ids.insert(Node { head, parts: Rc::new([]) }, Ty::BOOL);
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn intern(&mut self, head: Head, parts: impl Into<Rc<[Ty]>>) -> Ty {
        *self.ids.entry(Node { head, parts: parts.into() }).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Ty(self.nodes.len() as u32 - 1)
        })
    }

    /// Interns a strongly connected graph, and returns the type of each of its nodes.
    pub(super) fn intern_cycle(&mut self, drafts: &[Draft]) -> Vec<Ty> {
        // Each draft reaches all the others, so either all of them are in the table or none is.
        let mut candidates = self.cyclic.get(&drafts[0].head).into_iter().flatten();
        if let Some(known) = candidates.find_map(|&candidate| self.unrolls_to(drafts, candidate)) {
            return known;
        }
        let first = self.nodes.len();
        let types: Vec<Ty> = equal_drafts(drafts).into_iter().map(|class| Ty((first + class) as u32)).collect();
        for (draft, &ty) in drafts.iter().zip(&types) {
            if ty.0 as usize == self.nodes.len() {
                let parts = draft.parts.iter().map(|part| match *part {
                    Part::Known(ty) => ty,
                    Part::Draft(index) => types[index],
                });
                let node = Node { head: draft.head.clone(), parts: parts.collect() };
                self.cyclic.entry(draft.head.clone()).or_default().push(ty);
                self.ids.insert(node.clone(), ty);
                self.nodes.push(node);
            }
        }
        types
    }

    /// The type of each draft, if the first is `candidate`. As the table is minimal, one visit to each decides.
    fn unrolls_to(&self, drafts: &[Draft], candidate: Ty) -> Option<Vec<Ty>> {
        let mut types = vec![None; drafts.len()];
        let mut pending = vec![(Part::Draft(0), candidate)];
        while let Some((part, ty)) = pending.pop() {
            let agrees = match part {
                Part::Known(known) => known == ty,
                Part::Draft(index) => match types[index].replace(ty) {
                    Some(earlier) => earlier == ty,
                    None => {
                        let (draft, parts) = (&drafts[index], self.parts(ty));
                        pending.extend(draft.parts.iter().copied().zip(parts.iter().copied()));
                        draft.head == *self.head(ty) && draft.parts.len() == parts.len()
                    }
                },
            };
            if !agrees {
                return None;
            }
        }
        types.into_iter().collect()
    }

    pub fn head(&self, ty: Ty) -> &Head {
        &self.nodes[ty.0 as usize].head
    }

    pub fn parts(&self, ty: Ty) -> &Rc<[Ty]> {
        &self.nodes[ty.0 as usize].parts
    }

    pub fn list(&mut self, element: Ty) -> Ty {
        self.intern(Head::List, [element])
    }

    pub fn tuple(&mut self, elements: &[Ty]) -> Ty {
        self.intern(Head::Tuple, elements)
    }

    pub fn function(&mut self, params: &[Ty], result: Ty) -> Ty {
        self.intern(Head::Function, [params, &[result]].concat())
    }

    /// The fields are in order of name.
    pub fn record(&mut self, fields: &[(Name, Ty)]) -> Ty {
        let (names, parts): (Vec<_>, Vec<_>) = fields.iter().copied().unzip();
        self.intern(Head::Record(names.into()), parts)
    }

    /// The tags are in order of name.
    pub fn union(&mut self, tags: &[(Name, &[Ty])]) -> Ty {
        let head = Head::union(tags.iter().map(|&(name, payload)| (name, payload.len())));
        self.intern(head, tags.iter().flat_map(|(_, payload)| payload.iter().copied()).collect::<Vec<_>>())
    }

    /// `Try(value, [tag(payload)])`.
    pub fn fallible(&mut self, value: Ty, tag: &str, payload: &[Ty]) -> Ty {
        let error = self.union(&[(Name::new(tag), payload)]);
        self.intern(Head::Opaque(TRY), [value, error])
    }

    /// What a field of this type holds, if it is an optional one.
    pub fn optional_content(&self, field: Ty) -> Option<Ty> {
        (*self.head(field) == Head::Opaque(OPTIONAL)).then(|| self.parts(field)[0])
    }

    /// The parameters and the result of a function type.
    pub fn signature(&self, function: Ty) -> (Vec<Ty>, Ty) {
        let (&result, params) = self.parts(function).split_last().expect("a function type has a result");
        (params.to_vec(), result)
    }

    /// Empty unless the type is a record.
    pub fn field_names(&self, ty: Ty) -> &[Name] {
        if let Head::Record(names) = self.head(ty) { names } else { &[] }
    }

    pub fn field_index(&self, record: Ty, name: Name) -> Option<u32> {
        self.field_names(record).binary_search(&name).ok().map(|index| index as u32)
    }

    /// Empty unless the type is a union.
    pub fn tags(&self, ty: Ty) -> &[Tag] {
        match self.head(ty) {
            Head::Union(tags) => tags,
            Head::Bool => &self.bool_tags,
            _ => &[],
        }
    }

    pub fn variant(&self, union: Ty, name: Name) -> Option<u32> {
        self.tags(union).binary_search_by_key(&name, |tag| tag.name).ok().map(|index| index as u32)
    }

    /// The payload of a union's variant, or the parts of any other type.
    pub fn fields(&self, ty: Ty, variant: u32) -> &[Ty] {
        match self.tags(ty).get(variant as usize) {
            Some(tag) => &self.parts(ty)[tag.start as usize..tag.end as usize],
            None => self.parts(ty),
        }
    }
}

/// Sorts drafts into classes that unroll alike, numbered in order of first appearance, by Moore's refinement.
fn equal_drafts(drafts: &[Draft]) -> Vec<usize> {
    let mut classes = vec![0; drafts.len()];
    loop {
        let mut numbers = FxHashMap::default();
        let class_of = |part: &Part| if let Part::Draft(index) = *part { Part::Draft(classes[index]) } else { *part };
        let mut refined = Vec::with_capacity(drafts.len());
        for Draft { head, parts } in drafts {
            let next = numbers.len();
            refined.push(*numbers.entry((head, parts.iter().map(class_of).collect::<Vec<_>>())).or_insert(next));
        }
        if refined == classes {
            return classes;
        }
        classes = refined;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ring of unions `[Cons element next, Nil]`, the last of which leads back to the first.
    fn ring(table: &mut Table, elements: &[Ty]) -> Vec<Ty> {
        let cell = |(index, &element)| Draft {
            head: Head::union([("Cons".into(), 2), ("Nil".into(), 0)].into_iter()),
            parts: vec![Part::Known(element), Part::Draft((index + 1) % elements.len())],
        };
        table.intern_cycle(&elements.iter().enumerate().map(cell).collect::<Vec<_>>())
    }

    #[test]
    fn unrollings_are_one_type() {
        let mut table = Table::new();
        let twice = ring(&mut table, &[Ty::STR, Ty::STR]);
        assert_eq!(twice[0], twice[1]);
        assert_eq!(ring(&mut table, &[Ty::STR; 3]), [twice[0]; 3]);
        assert_eq!(table.union(&[("Cons".into(), &[Ty::STR, twice[0]]), ("Nil".into(), &[])]), twice[0]);
    }

    #[test]
    fn a_cycle_is_found_from_any_of_its_members() {
        let mut table = Table::new();
        let first = ring(&mut table, &[Ty::STR, Ty::STR, Ty::BOOL]);
        assert_ne!(first[0], first[1]);
        assert_eq!(ring(&mut table, &[Ty::BOOL, Ty::STR, Ty::STR]), [first[2], first[0], first[1]]);
        assert!(!first.contains(&ring(&mut table, &[Ty::BOOL])[0]));
    }
}
