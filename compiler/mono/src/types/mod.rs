//! Specialised types. They have no variables and no aliases, but keep opaque types, on which abilities and methods dispatch.

mod erase;
mod frames;
mod hidden;
mod host;
mod instantiate;
mod table;

use roc_can::{DeclRef, DefId, Name, NumberDecls, NumberType, Rules, builtin_types};
use roc_types::Lifting;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(crate) use frames::FrameId;
pub(crate) use table::Table;

/// Two types are the same exactly when their ids are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(u32);

impl Ty {
    pub const UNIT: Ty = Ty(0);
    pub const BOOL: Ty = Ty(1);
    pub const STR: Ty = Ty(2);
    const PRIMITIVES: u32 = 3;

    pub const fn number(number: NumberType) -> Ty {
        Ty(Ty::PRIMITIVES + number as u32)
    }

    pub const U64: Ty = Ty::number(NumberType::U64);
}

/// A type without its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Number(NumberType),
    Bool,
    Str,
    List,
    Box,
    /// The parts are its arguments.
    Opaque(DeclRef),
    /// The parts are the parameters, and then the result.
    Function,
    /// The names of the parts, in order.
    Record(Rc<[Name]>),
    Tuple,
    /// In order of name. The parts are all the payloads, one after another.
    Union(Rc<[Tag]>),
    Abstract(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tag {
    pub name: Name,
    /// Where its payload starts and ends among the union's parts.
    start: u32,
    end: u32,
}

impl Head {
    /// The type that has the items, if it is a nominal one. For a number that is its marker.
    pub fn declaration(&self) -> Option<DeclRef> {
        Some(match self {
            Head::Number(number) => number.marker(),
            Head::Bool => builtin_types::BOOL,
            Head::Str => builtin_types::STR,
            Head::List => builtin_types::LIST,
            Head::Box => builtin_types::BOX,
            Head::Opaque(decl) => *decl,
            Head::Function | Head::Record(_) | Head::Tuple | Head::Union(_) | Head::Abstract(_) => return None,
        })
    }

    /// The union of these tags, which are in order and come with their arities.
    fn union(tags: impl Iterator<Item = (Name, usize)>) -> Head {
        let mut end = 0;
        let place = |(name, arity): (Name, usize)| {
            let start = end;
            end += arity as u32;
            Tag { name, start, end }
        };
        Head::Union(tags.map(place).collect())
    }
}

/// The fields that have defaults, with the functions that give them.
type Defaults = [(Name, DefId)];

/// The specialised types of one program, and their relation to the checker's types and to the IR's.
pub(crate) struct Typing<'a> {
    checked: &'a roc_types::Program,
    pub table: Table,
    frames: Vec<frames::Frame<'a>>,
    /// The checker's types that are the same in every frame.
    ground: FxHashMap<(roc_can::ModuleId, roc_types::Ty), Ty>,
    payloads: FxHashMap<Ty, Ty>,
    erased: erase::Erasure,
    host_boxes: host::HostBoxes,
    hidden: hidden::Hidden<'a>,
    pub rules: Rules,
}

impl<'a> Typing<'a> {
    pub fn new(checked: &'a roc_types::Program) -> Self {
        let (rules, mut table) = (checked.dialect().rules(), Table::new());
        if rules.bool_is_a_union {
            table.equate_bool_with_its_tags();
        }
        Self {
            checked,
            table,
            rules,
            hidden: hidden::Hidden::new(checked),
            frames: Vec::new(),
            ground: FxHashMap::default(),
            payloads: FxHashMap::default(),
            erased: Vec::new(),
            host_boxes: host::HostBoxes::default(),
        }
    }

    /// What an opaque type wraps. Any other type has no payload.
    pub fn payload(&mut self, ty: Ty) -> Option<Ty> {
        let &Head::Opaque(opaque) = self.table.head(ty) else { return None };
        if let Some(&payload) = self.payloads.get(&ty) {
            return Some(payload);
        }
        let declaration = &self.checked.module(opaque.module).types.decls[opaque.decl];
        let roc_types::DeclarationKind::Opaque { payload, .. } = declaration.kind else {
            unreachable!("`{}` is neither a primitive nor opaque", declaration.name)
        };
        let payload = self.applied(opaque, payload, ty);
        self.payloads.insert(ty, payload);
        Some(payload)
    }

    /// The body of a declaration, at the arguments of `ty`.
    fn applied(&mut self, decl: DeclRef, body: roc_types::Ty, ty: Ty) -> Ty {
        let frame = self.new_frame(decl.module, None);
        let params = &self.checked.module(decl.module).types.decls[decl.decl].params;
        for (&param, &argument) in params.iter().zip(self.table.parts(ty).clone().iter()) {
            self.bind(frame, param, argument);
        }
        self.instantiate(frame, body)
    }

    /// Where a row may stand for the type, and the defaults of its fields, if it is a nominal one.
    pub fn nominal(&self, ty: Ty) -> Option<(DeclRef, Lifting, &'a Defaults)> {
        let &Head::Opaque(decl) = self.table.head(ty) else { return None };
        match &self.checked.module(decl.module).types.decls[decl.decl].kind {
            roc_types::DeclarationKind::Opaque { lifting: Lifting::Nowhere, .. } => None,
            roc_types::DeclarationKind::Opaque { lifting, defaults, .. } => Some((decl, *lifting, defaults)),
            _ => None,
        }
    }

    /// The type under any opaque wrappers.
    pub fn unwrapped(&mut self, mut ty: Ty) -> Ty {
        while let Some(payload) = self.payload(ty) {
            ty = payload;
        }
        ty
    }

    /// Which number a literal of this type is.
    pub fn number_type(&mut self, ty: Ty) -> NumberType {
        let ty = self.unwrapped(ty);
        match self.table.head(ty) {
            Head::Number(number) => *number,
            other => unreachable!("a number literal has the type {other:?}"),
        }
    }
}

/// Runs a step of a recursion whose depth the input decides.
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
