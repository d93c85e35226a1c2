//! The *leaves* of a type: the places in a value that inference keeps a fact for.
//!
//! A list, string or cell has one leaf for its own block, followed by those of what it holds. Inline data has the leaves
//! of all its fields, variant after variant, so a record has the same leaves whole or split. Where that would be endless
//! or long, one leaf stands for all that lies below.
//!
//! `{ age : U8, name : Str, rows : List (List U8) }` has three: the name's buffer, the buffer of `rows`, and one for the
//! buffers of all the rows.

use roc_ir::{IdVec, Type, TypeId, Types};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::rc::Rc;

/// The most leaves that the contents of one block or union may have before they are merged.
const MAX_LEAVES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Leaf {
    /// The block that a value of this type points to.
    Block(TypeId),
    /// Every block that can be reached from inside a value of this type.
    Below(TypeId),
}

/// Where the facts of a field or an element are among those of the whole.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// One for one.
    At(Range<usize>),
    /// This one leaf stands for all of them.
    Merged(usize),
}

/// Those of one type.
#[derive(Default)]
pub(crate) struct Leaves {
    pub all: Vec<Leaf>,
    /// The first leaf is the value's own block.
    pub is_pointer: bool,
    /// Where each variant's fields start, and then where they end. Empty if the contents are merged or absent.
    starts: Vec<Vec<usize>>,
}

impl Leaves {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn field(&self, variant: u32, field: u32) -> Part {
        match self.starts.get(variant as usize) {
            Some(starts) => Part::At(starts[field as usize]..starts[field as usize + 1]),
            None => Part::Merged(self.all.len() - 1),
        }
    }

    /// A list's element, or what a box holds.
    pub fn content(&self) -> Part {
        self.field(0, 0)
    }
}

/// Works out the leaves of each type once.
#[derive(Default)]
pub(crate) struct LeafTable {
    known: IdVec<TypeId, Option<Rc<Leaves>>>,
    blocks: FxHashMap<Leaf, Option<Rc<FxHashSet<TypeId>>>>,
}

impl LeafTable {
    pub fn of(&mut self, types: &Types, ty: TypeId) -> Rc<Leaves> {
        if let Some(leaves) = self.known.reach(ty) {
            return leaves.clone();
        }
        let leaves = Rc::new(self.compute(types, ty));
        self.known[ty].insert(leaves).clone()
    }

    fn compute(&mut self, types: &Types, ty: TypeId) -> Leaves {
        let is_pointer = types.is_counted(ty) && (types.is_boxed(ty) || types.data(ty).is_none());
        let own = Vec::from_iter(is_pointer.then_some(Leaf::Block(ty)));
        let merged = || Leaves { all: [&own[..], &[Leaf::Below(ty)]].concat(), is_pointer, starts: Vec::new() };
        if is_pointer && types.layout(ty).recursive {
            return merged();
        }
        let variants: Vec<Vec<TypeId>> = match types.data(ty) {
            Some(data) => {
                data.variants.iter().map(|variant| variant.fields.iter().map(|field| field.ty).collect()).collect()
            }
            None => vec![types.children(ty).collect()],
        };
        let mut leaves = Leaves { all: own.clone(), is_pointer, starts: Vec::new() };
        for fields in variants {
            let mut starts = vec![leaves.all.len()];
            for field in fields {
                leaves.all.extend(&self.of(types, field).all);
                starts.push(leaves.all.len());
            }
            leaves.starts.push(starts);
        }
        if leaves.all.len() > MAX_LEAVES && !types.is_split(ty) { merged() } else { leaves }
    }

    /// Whether two leaves could stand for the same block, going by their types.
    pub fn may_alias(&mut self, types: &Types, a: Leaf, b: Leaf) -> bool {
        match (self.blocks(types, a), self.blocks(types, b)) {
            (Some(a), Some(b)) => !a.is_disjoint(&b),
            _ => true,
        }
    }

    /// The types of the blocks that a leaf stands for. Nothing if a closure is among them, which may hold any.
    fn blocks(&mut self, types: &Types, leaf: Leaf) -> Option<Rc<FxHashSet<TypeId>>> {
        let find = || {
            let (mut seen, mut pending) = match leaf {
                Leaf::Block(ty) => (FxHashSet::from_iter([ty]), Vec::new()),
                Leaf::Below(ty) => (FxHashSet::default(), Vec::from_iter(types.children(ty))),
            };
            while let Some(ty) = pending.pop() {
                if types.is_counted(ty) && seen.insert(ty) {
                    pending.extend(types.children(ty));
                }
            }
            // A string and its bytes can share a buffer.
            if seen.iter().any(|&ty| types.element(ty) == Some(Types::U8)) {
                seen.insert(Types::STR);
            }
            (!seen.iter().any(|&ty| matches!(types[ty], Type::Function { .. }))).then(|| Rc::new(seen))
        };
        self.blocks.entry(leaf).or_insert_with(find).clone()
    }
}
