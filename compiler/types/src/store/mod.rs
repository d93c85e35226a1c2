//! Types under inference: a union-find forest over a graph that may have cycles.
//!
//! Generalisation follows Rémy's levels, as told in Kiselyov's "Efficient and Insightful Generalization". A variable's
//! level is the depth of the outermost definition that can see it, and any other node's level is at least that of its
//! children, so that walks stop at the parts that they cannot change. There is no occurs check: recursive unions are
//! cycles, unified coinductively, and other cycles are found once, in the frozen graph.

mod abilities;
mod freeze;
mod lifting;
mod methods;
mod rows;
mod scheme;
mod unify;

use std::rc::Rc;

use abilities::AbilitySet;
pub use freeze::Freezer;
pub use methods::Method;
use methods::MethodList;
use roc_can::{DeclRef, Name, NumberDecls, NumberType, Rules, builtin_types};
pub use rows::{Entry, Label, Row, Tail};
use rustc_hash::FxHashMap;
pub use scheme::{Copying, MAX_TYPE_SIZE, TooBig};
use smallvec::SmallVec;
pub use unify::{Cause, Clash, Step};

use crate::{Kind, Presence, RowKind};

/// The level of a type with no variables.
pub const GROUND: u32 = 0;
/// The level of the types of top-level values.
pub const TOP: u32 = 1;
/// The level of a quantified variable and of what contains one. Such nodes are copied, never changed.
pub const GENERIC: u32 = u32::MAX;

/// A node of the [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

pub type Vars = SmallVec<[Var; 6]>;

/// A run of nodes that the store holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    start: u32,
    len: u32,
}

impl Slice {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Content {
    Unknown(Unknown),
    Named {
        decl: DeclRef,
        args: Slice,
    },
    /// If `actual` is a union that a use may widen, the name fits only while it has `tags` tags.
    Alias {
        decl: DeclRef,
        args: Slice,
        actual: Var,
        tags: Option<u32>,
    },
    Function(Function),
    /// An index into the store's rows.
    Row(u32),
    Presence(Presence),
    /// Whether a function is effectful.
    Effect(bool),
    /// Stands for a mistake that has been reported, and fits anything.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub params: Slice,
    pub result: Var,
    pub effect: Var,
}

/// A type variable.
#[derive(Clone, Copy, Debug)]
pub struct Unknown {
    pub sort: Sort,
    /// The variables of annotations have names, and are rigid: they equal only themselves.
    pub name: Option<Name>,
    abilities: AbilitySet,
    methods: MethodList,
    /// The extension of a union that a callback returns. The function that takes the callback may close it but not
    /// add to it. If it does neither, its callers may.
    sealed: bool,
}

impl Unknown {
    fn new(sort: Sort, name: Option<Name>) -> Unknown {
        Unknown { sort, name, abilities: AbilitySet::default(), methods: MethodList::default(), sealed: false }
    }

    pub fn named(self, name: Name) -> Unknown {
        Unknown { name: Some(name), ..self }
    }

    pub fn flexible(self) -> Unknown {
        Unknown { name: None, ..self }
    }

    pub fn of_sort(self, sort: Sort) -> Unknown {
        Unknown { sort, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Type(Kind),
    /// The type of some tags with no payload: a union, or a function that builds them. Indexes the store's tag lists.
    BareTags(u32),
    Effect(Purity),
}

/// What is known of a function whose effect is still a variable. Of two that meet, the greater holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purity {
    /// It is pure, but may yet share a type with an effectful function.
    Pure,
    /// It is a parameter.
    Unseen,
    /// It is a parameter that is called, or it calls one.
    Open,
    /// It depends on a recursive function that is still being inferred.
    Pending,
}

#[derive(Clone, Copy)]
struct Node {
    content: Content,
    parent: Var,
    level: u32,
    /// The walk that last saw this node, and what that walk made of it.
    walk: u32,
    image: u32,
    /// Bits for what is known for good: what can be derived for it, [`NOTHING_TO_WIDEN`] and [`WRITTEN`].
    facts: u16,
}

const NOTHING_TO_WIDEN: u16 = 1 << 15;
/// It is a row that an annotation or a declaration spells out.
const WRITTEN: u16 = 1 << 14;

/// Nodes that every module needs.
#[derive(Clone, Copy)]
pub struct Common {
    pub error: Var,
    pub present: Var,
    pub absent: Var,
    pub optional: Var,
    pub pure: Var,
    pub effectful: Var,
    pub str: Var,
    pub bool: Var,
    pub unit: Var,
    numbers: [Var; NumberType::ALL.len()],
}

impl Common {
    pub fn number(&self, number: NumberType) -> Var {
        self.numbers[number as usize]
    }
}

pub struct Store {
    nodes: Vec<Node>,
    slices: Vec<Var>,
    rows: Vec<Row>,
    bare_tags: Vec<Vec<Name>>,
    ability_sets: Vec<Rc<[DeclRef]>>,
    method_lists: Vec<Vec<Method>>,
    backings: FxHashMap<DeclRef, lifting::Backing>,
    /// The nodes that the running unification has merged into others.
    merged: Vec<Var>,
    walks: u32,
    /// How many row entries have been copied. With the nodes, this measures the store.
    copied_entries: usize,
    /// Types that have taken the place of a variable with an ability. The checker takes them after each unification.
    pub obligations: Vec<(Var, DeclRef)>,
    /// The same for methods.
    pub demands: Vec<(Var, Method)>,
    /// The variables that have been given methods, oldest first. The checker takes them when it generalises.
    pub constrained: Vec<Var>,
    /// The named types that have come from other modules. The checker takes them, to look up their backings.
    pub thawed_names: Vec<DeclRef>,
    pub rules: Rules,
    /// The level of new nodes.
    pub level: u32,
    pub common: Common,
}

/// Runs a step of a recursion whose depth the user's program decides.
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 * 1024, 4 * 1024 * 1024, step)
}

fn index(length: usize) -> u32 {
    u32::try_from(length).expect("the limit on the size of types keeps the store small")
}

impl Store {
    pub fn new(rules: Rules) -> Store {
        let error = Var(0);
        let mut store = Store {
            nodes: Vec::new(),
            slices: Vec::new(),
            rows: Vec::new(),
            bare_tags: Vec::new(),
            ability_sets: vec![Rc::from([])],
            method_lists: vec![Vec::new()],
            backings: FxHashMap::default(),
            merged: Vec::new(),
            walks: 0,
            copied_entries: 0,
            obligations: Vec::new(),
            demands: Vec::new(),
            constrained: Vec::new(),
            thawed_names: Vec::new(),
            rules,
            level: GROUND,
            common: Common {
                error,
                present: error,
                absent: error,
                optional: error,
                pure: error,
                effectful: error,
                str: error,
                bool: error,
                unit: error,
                numbers: [error; NumberType::ALL.len()],
            },
        };
        store.common = Common {
            error: store.add(Content::Error),
            present: store.add(Content::Presence(Presence::Present)),
            absent: store.add(Content::Presence(Presence::Absent)),
            optional: store.add(Content::Presence(Presence::Optional)),
            pure: store.add(Content::Effect(false)),
            effectful: store.add(Content::Effect(true)),
            str: store.named(builtin_types::STR, &[]),
            bool: store.named(builtin_types::BOOL, &[]),
            unit: store.row(RowKind::Record, Vec::new(), None),
            numbers: NumberType::ALL.map(|number| {
                let marker = store.named(number.marker(), &[]);
                store.number_of_precision(number.is_integer(), marker)
            }),
        };
        if rules.bool_is_a_union {
            let tags = ["False", "True"].map(|tag| store.entry(Label::Name(Name::new(tag)), &[]));
            let backing = store.row(RowKind::Union, tags.to_vec(), None);
            store.allow_lifting(builtin_types::BOOL, Vars::new(), backing, false);
        }
        store.level = TOP;
        store
    }

    pub fn add(&mut self, content: Content) -> Var {
        self.add_at(self.level, content)
    }

    pub fn add_at(&mut self, level: u32, content: Content) -> Var {
        let var = Var(index(self.nodes.len()));
        self.nodes.push(Node { content, parent: var, level, walk: 0, image: 0, facts: 0 });
        var
    }

    pub fn variable(&mut self, sort: Sort, name: Option<Name>) -> Var {
        self.add(Content::Unknown(Unknown::new(sort, name)))
    }

    pub fn fresh(&mut self) -> Var {
        self.fresh_of(Kind::Any)
    }

    pub fn fresh_of(&mut self, kind: Kind) -> Var {
        self.variable(Sort::Type(kind), None)
    }

    pub fn fresh_effect(&mut self, purity: Purity) -> Var {
        self.variable(Sort::Effect(purity), None)
    }

    pub fn fresh_many(&mut self, count: usize) -> Vars {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub fn bare_tag(&mut self, name: Name) -> Var {
        self.bare_tags.push(vec![name]);
        self.variable(Sort::BareTags(index(self.bare_tags.len() - 1)), None)
    }

    pub fn named(&mut self, decl: DeclRef, args: &[Var]) -> Var {
        let args = self.slice(args);
        self.add(Content::Named { decl, args })
    }

    pub fn list(&mut self, element: Var) -> Var {
        self.named(builtin_types::LIST, &[element])
    }

    /// `Int precision` or `Frac precision`.
    pub fn number_of_precision(&mut self, integer: bool, precision: Var) -> Var {
        let class = if integer { builtin_types::INTEGER } else { builtin_types::FLOATING_POINT };
        let range = self.named(class, &[precision]);
        self.named(builtin_types::NUM, &[range])
    }

    pub fn function(&mut self, params: &[Var], result: Var, effect: Var) -> Var {
        let params = self.slice(params);
        self.add(Content::Function(Function { params, result, effect }))
    }

    pub fn slice(&mut self, vars: &[Var]) -> Slice {
        let start = index(self.slices.len());
        self.slices.extend_from_slice(vars);
        Slice { start, len: index(vars.len()) }
    }

    pub fn vars(&self, slice: Slice) -> Vars {
        Vars::from_slice(&self.slices[slice.start as usize..][..slice.len()])
    }

    pub fn at(&self, slice: Slice, position: usize) -> Var {
        debug_assert!(position < slice.len());
        self.slices[slice.start as usize + position]
    }

    /// How much has been built so far.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.slices.len() + self.copied_entries
    }

    fn node(&mut self, var: Var) -> &mut Node {
        &mut self.nodes[var.0 as usize]
    }

    /// The representative of the nodes that are known to equal this one.
    pub fn find(&mut self, var: Var) -> Var {
        let mut root = var;
        while self.node(root).parent != root {
            root = self.node(root).parent;
        }
        // A shortcut must not outlive a merge that may be undone.
        if self.merged.is_empty() {
            let mut next = var;
            while next != root {
                next = std::mem::replace(&mut self.node(next).parent, root);
            }
        }
        root
    }

    /// The representative and its content, beneath any aliases.
    pub fn resolve(&mut self, mut var: Var) -> (Var, Content) {
        loop {
            var = self.find(var);
            match self.node(var).content {
                Content::Alias { actual, .. } => var = actual,
                content => return (var, content),
            }
        }
    }

    pub fn head(&mut self, var: Var) -> Content {
        self.resolve(var).1
    }

    /// The representative's content, even if that is an alias.
    pub fn content(&mut self, var: Var) -> Content {
        let root = self.find(var);
        self.node(root).content
    }

    pub fn set(&mut self, var: Var, content: Content) {
        let root = self.find(var);
        self.node(root).content = content;
    }

    pub fn level_of(&mut self, var: Var) -> u32 {
        let root = self.find(var);
        self.node(root).level
    }

    pub fn same(&mut self, a: Var, b: Var) -> bool {
        self.resolve(a).0 == self.resolve(b).0
    }

    pub fn as_function(&mut self, var: Var) -> Option<Function> {
        match self.head(var) {
            Content::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The only argument of the type, if it is an application of `wanted`.
    pub fn argument_of(&mut self, var: Var, wanted: DeclRef) -> Option<Var> {
        match self.head(var) {
            Content::Named { decl, args } if decl == wanted => Some(self.at(args, 0)),
            _ => None,
        }
    }

    pub fn as_number(&mut self, var: Var) -> Option<NumberType> {
        let range = self.argument_of(var, builtin_types::NUM)?;
        let Content::Named { decl: builtin_types::INTEGER | builtin_types::FLOATING_POINT, args } = self.head(range)
        else {
            return None;
        };
        match self.head(self.at(args, 0)) {
            Content::Named { decl, .. } => NumberType::from_marker(decl),
            _ => None,
        }
    }

    /// Whether unification may still decide what this variable is.
    pub fn is_flexible(&mut self, var: Var) -> bool {
        let (root, content) = self.resolve(var);
        matches!(content, Content::Unknown(Unknown { name: None, .. })) && self.node(root).level != GENERIC
    }

    pub fn is_error(&mut self, var: Var) -> bool {
        matches!(self.head(var), Content::Error)
    }

    pub fn children(&self, content: Content) -> Vars {
        match content {
            Content::Named { args, .. } => self.vars(args),
            Content::Alias { args, actual, .. } => self.vars(args).into_iter().chain([actual]).collect(),
            Content::Function(Function { params, result, effect }) => {
                self.vars(params).into_iter().chain([result, effect]).collect()
            }
            Content::Row(row) => {
                let row = &self.rows[row as usize];
                row.entries.iter().flat_map(|entry| self.vars(entry.parts)).chain(row.extension).collect()
            }
            Content::Unknown(unknown) => self.methods(unknown).iter().filter_map(|it| it.bound.signature).collect(),
            Content::Presence(_) | Content::Effect(_) | Content::Error => Vars::new(),
        }
    }

    /// Whether any node of the types, by its representative, passes the test.
    pub fn any_part(&mut self, types: &[Var], mut test: impl FnMut(Var, Content, u32) -> bool) -> bool {
        let walk = self.start_walk();
        let mut pending = types.to_vec();
        while let Some(var) = pending.pop() {
            let root = self.find(var);
            let Node { content, level, .. } = *self.node(root);
            if level != GROUND && std::mem::replace(&mut self.node(root).walk, walk) != walk {
                if test(root, content, level) {
                    return true;
                }
                pending.extend(self.children(content));
            }
        }
        false
    }

    /// The variables in the type that stand for whether an optional field is there.
    pub fn optional_presences(&mut self, ty: Var) -> Vec<(Var, Unknown)> {
        let mut found = Vec::new();
        self.any_part(&[ty], |var, content, _| {
            if let Content::Unknown(unknown @ Unknown { sort: Sort::Type(Kind::Presence), .. }) = content {
                found.push((var, unknown));
            }
            false
        });
        found
    }

    fn start_walk(&mut self) -> u32 {
        self.walks += 1;
        self.walks
    }
}
