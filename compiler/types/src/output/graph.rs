//! Solved types, as an immutable graph.

use std::ops::Index;

use roc_can::{DeclRef, Name, NumberDecls, NumberSet, NumberType, PROTOCOL, builtin_types};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A node of one [`TypeGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ty(pub u32);

impl Ty {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Recursive types are cycles, each through the payload of a tag. The graph is not minimal: equal types may be
/// different nodes. A variable, though, is exactly one node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TypeGraph {
    nodes: Vec<Type>,
    /// For each node, whether a variable can be reached from it.
    generic: Vec<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Type {
    Var(Variable),
    /// An opaque type or a primitive. `U8` is `Num (Integer Unsigned8)`; see [`TypeGraph::resolve`].
    Named {
        decl: DeclRef,
        name: Name,
        args: Vec<Ty>,
    },
    /// Means `actual`. The rest is for showing it.
    Alias {
        decl: DeclRef,
        name: Name,
        args: Vec<Ty>,
        actual: Ty,
    },
    Function {
        params: Vec<Ty>,
        result: Ty,
        effect: Effect,
    },
    /// Sorted by name. In all three kinds of row, an `extension` is a `Var` that stands for further entries.
    Record {
        fields: Vec<Field>,
        extension: Option<Ty>,
    },
    /// Sorted by index. `t.1` alone gives a tuple that has no element 0 yet; one that is still missing is `{}`.
    Tuple {
        elements: Vec<(u32, Ty)>,
        extension: Option<Ty>,
    },
    /// Sorted by name.
    Union {
        tags: Vec<Tag>,
        extension: Option<Ty>,
    },
    /// Only as a [`Field::presence`].
    Presence(Presence),
    /// Only in a module with errors, and for nodes of the tree that have no parent.
    Error,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub ty: Ty,
    /// A [`Type::Presence`], or a variable for an optional field. An absent field is no part of the record.
    pub presence: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Absent,
    Present,
    /// Each value says whether it has the field.
    Optional,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tag {
    pub name: Name,
    pub payload: Vec<Ty>,
}

/// Plays no part in specialisation: a pure function may stand where an effectful one is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Pure,
    Effectful,
    /// As pure as the other functions in the type that have this variable.
    Like(Ty),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    /// What an annotation calls it.
    pub name: Option<Name>,
    pub kind: Kind,
    pub abilities: Vec<Ability>,
    pub methods: Vec<MethodBound<Ty>>,
}

/// A method that a type must have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MethodBound<T> {
    pub name: Name,
    /// `None` for the usual one of `is_eq`, `to_hash`, `from_numeral` or `from_quote`.
    pub signature: Option<T>,
    /// For `from_numeral`: the builtin types that take every literal which has reached the variable.
    pub fits: NumberSet,
    /// It comes from an operator or a literal, so all such uses on one type have one signature.
    pub uniform: bool,
}

impl<T> MethodBound<T> {
    pub(crate) fn with_signature<U>(self, signature: Option<U>) -> MethodBound<U> {
        MethodBound { name: self.name, signature, fits: self.fits, uniform: self.uniform }
    }
}

impl Variable {
    /// Whether it is the type of a literal that is a number, and whether of one that is a string.
    pub fn literals(&self) -> (bool, bool) {
        let has = |test: fn(Name) -> bool| self.methods.iter().any(|method| test(method.name));
        (has(|name| name == PROTOCOL.from_numeral), has(|name| PROTOCOL.is_for_text(name)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ability {
    pub decl: DeclRef,
    pub name: Name,
}

/// What a variable may stand for, and what it is when no specialisation binds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Any type. Unbound, it is `{}`.
    Any,
    /// The `a` of `Num a`: one of these number types. Unbound, it is [`NumberSet::default_type`].
    Range(NumberSet),
    /// The `a` of `Int a` or `Frac a`. Otherwise as `Range`.
    Precision(NumberSet),
    /// A record, a tuple or a union, used as an extension somewhere. Unbound, it is the empty one.
    Row(RowKind),
    /// Whether an optional field is there. Unbound, it is not.
    Presence,
    /// Whether a field that is there is required or optional. Unbound, it is required.
    Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowKind {
    Record,
    Tuple,
    Union,
}

impl Type {
    /// Calls `visit` on each node that this one is made of. A variable is not made of its methods.
    pub fn for_each_child(&self, mut visit: impl FnMut(Ty)) {
        if let Type::Function { effect: Effect::Like(variable), .. } = self {
            visit(*variable);
        }
        let last = match self {
            Type::Named { args, .. } | Type::Alias { args, .. } | Type::Function { params: args, .. } => {
                args.iter().copied().for_each(&mut visit);
                match self {
                    Type::Alias { actual: last, .. } | Type::Function { result: last, .. } => Some(*last),
                    _ => None,
                }
            }
            Type::Record { fields, extension } => {
                fields.iter().flat_map(|field| [field.ty, field.presence]).for_each(&mut visit);
                *extension
            }
            Type::Tuple { elements, extension } => {
                elements.iter().for_each(|&(_, element)| visit(element));
                *extension
            }
            Type::Union { tags, extension } => {
                tags.iter().flat_map(|tag| &tag.payload).copied().for_each(&mut visit);
                *extension
            }
            Type::Var(_) | Type::Presence(_) | Type::Error => None,
        };
        last.into_iter().for_each(visit);
    }
}

impl TypeGraph {
    pub fn new(nodes: Vec<Type>) -> TypeGraph {
        let mut graph = TypeGraph { nodes, generic: Vec::new() };
        let variables = graph.ids().filter(|&ty| matches!(graph[ty], Type::Var(_))).collect();
        graph.generic = graph.reaching(variables);
        graph
    }

    /// Replaces these nodes by [`Type::Error`].
    pub(crate) fn erase(&mut self, nodes: &[Ty]) {
        nodes.iter().for_each(|ty| self.nodes[ty.index()] = Type::Error);
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Ty> + use<> {
        (0..).take(self.nodes.len()).map(Ty)
    }

    /// For each node, whether one of the targets can be reached from it.
    pub(crate) fn reaching(&self, mut targets: Vec<Ty>) -> Vec<bool> {
        // The edges into each node, as linked lists in one vector.
        let mut first_edge = vec![u32::MAX; self.nodes.len()];
        let mut edges: Vec<(Ty, u32)> = Vec::new();
        for parent in self.ids() {
            self[parent].for_each_child(|child| {
                edges.push((parent, std::mem::replace(&mut first_edge[child.index()], edges.len() as u32)));
            });
        }
        let mut reaches = vec![false; self.nodes.len()];
        while let Some(ty) = targets.pop() {
            if !std::mem::replace(&mut reaches[ty.index()], true) {
                let mut edge = first_edge[ty.index()];
                while let Some(&(parent, next)) = edges.get(edge as usize) {
                    targets.push(parent);
                    edge = next;
                }
            }
        }
        reaches
    }

    /// Looks through aliases.
    pub fn unalias(&self, mut ty: Ty) -> Ty {
        while let Type::Alias { actual, .. } = self[ty] {
            ty = actual;
        }
        ty
    }

    /// The number type that this is, if it is one in every specialisation.
    pub fn number(&self, ty: Ty) -> Option<NumberType> {
        let argument = |ty, wanted: &[DeclRef]| match &self[self.unalias(ty)] {
            Type::Named { decl, args, .. } if wanted.contains(decl) => Some(args[0]),
            _ => None,
        };
        let range = argument(ty, &[builtin_types::NUM])?;
        let marker = argument(range, &[builtin_types::INTEGER, builtin_types::FLOATING_POINT])?;
        match self[self.unalias(marker)] {
            Type::Named { decl, .. } => NumberType::from_marker(decl),
            _ => None,
        }
    }

    /// Looks through aliases, and through `Num`, `Integer` and `FloatingPoint`. A number type is then its marker (see
    /// [`NumberType::from_marker`]), and `Num a`, `Int a` and `Frac a` are the variable `a`, which so stands for the
    /// number type itself.
    pub fn resolve(&self, mut ty: Ty) -> Ty {
        use builtin_types::{FLOATING_POINT, INTEGER, NUM};
        loop {
            ty = match &self[ty] {
                Type::Alias { actual, .. } => *actual,
                Type::Named { decl: NUM | INTEGER | FLOATING_POINT, args, .. } => args[0],
                _ => return ty,
            };
        }
    }

    /// The variables of the type, and those that only their methods mention.
    pub fn variables(&self, ty: Ty) -> Vec<Ty> {
        let mut parts = self.generic_parts(vec![ty]);
        parts.retain(|&part| matches!(self[part], Type::Var(_)));
        parts
    }

    /// Those variables of several types, and the nodes that mention them.
    pub fn generic_parts(&self, types: Vec<Ty>) -> Vec<Ty> {
        let (mut pending, mut seen, mut found) = (types, FxHashSet::default(), Vec::new());
        while let Some(ty) = pending.pop() {
            if !self.is_generic(ty) || !seen.insert(ty) {
                continue;
            }
            let effect = if let Type::Function { effect: Effect::Like(it), .. } = self[ty] { Some(it) } else { None };
            self[ty].for_each_child(|child| pending.extend(Some(child).filter(|&child| Some(child) != effect)));
            found.push(ty);
            if let Type::Var(variable) = &self[ty] {
                pending.extend(variable.methods.iter().filter_map(|method| method.signature));
            }
        }
        found
    }

    /// Whether the type mentions a variable. If not, it is the same in every specialisation.
    pub fn is_generic(&self, ty: Ty) -> bool {
        self.generic[ty.index()]
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl Index<Ty> for TypeGraph {
    type Output = Type;

    fn index(&self, ty: Ty) -> &Type {
        &self.nodes[ty.index()]
    }
}
