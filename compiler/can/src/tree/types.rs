//! Types as written, and their declarations.

use roc_report::Span;
use serde::{Deserialize, Serialize};

use crate::{DeclId, DeclRef, DefId, Global, Name, TypeId, TypeVarId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Type {
    Var(TypeVarId),
    /// `*`: each is a rigid variable of its own. Never in a declaration.
    Wildcard,
    /// `_`. Never in a declaration.
    Infer,
    /// An alias, an opaque or a primitive, with the right number of arguments.
    Apply {
        decl: DeclRef,
        args: Vec<TypeId>,
    },
    Function {
        params: Vec<TypeId>,
        result: TypeId,
        effectful: bool,
    },
    /// No name repeats among the fields or tags written here. An extension may be any type.
    Record {
        fields: Vec<FieldType>,
        extension: Option<TypeId>,
    },
    Tuple {
        elements: Vec<TypeId>,
        extension: Option<TypeId>,
    },
    Union {
        tags: Vec<TagType>,
        extension: Option<TypeId>,
    },
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldType {
    pub name: Name,
    pub name_span: Span,
    pub ty: TypeId,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldKind {
    Required,
    /// Classic's `name ?? Type`: each use of the type decides whether the field is there.
    Omissible,
    /// 0.1's `name ?: Type`: each value does.
    Optional,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TagType {
    pub name: Name,
    pub name_span: Span,
    pub payload: Vec<TypeId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Annotation {
    pub ty: TypeId,
    /// The named variables that this annotation introduces. Any others belong to an enclosing definition's.
    pub variables: Vec<TypeVarId>,
    /// The `where` clause, one ability an entry.
    pub constraints: Vec<Constraint>,
    /// A `where` clause of methods, written as a type so that a `where` alias can be an alias like any other. It is a
    /// `Tuple` of entries. `a.name : f` is the `Union` `[name(a, f)]`, and a use of an alias is its `Apply`, to the
    /// receiver and then to its arguments.
    pub methods: Option<TypeId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Constraint {
    pub variable: TypeVarId,
    pub ability: DeclRef,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decl {
    /// Never qualified.
    pub name: Name,
    /// The name where it is declared.
    pub span: Span,
    /// The type among whose items it is declared.
    pub parent: Option<DeclRef>,
    pub params: Vec<TypeVarId>,
    /// The `where` clause, on the parameters.
    pub constraints: Vec<Constraint>,
    pub kind: DeclKind,
    /// It is part of a cycle of declarations. Every such cycle passes through the payload of a tag or a nominal record, and every
    /// reference within it passes only the referrer's own parameters, so that it unrolls to finitely many types.
    pub recursive: bool,
    pub doc: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DeclKind {
    Alias(TypeId),
    Opaque {
        payload: TypeId,
        implements: Vec<Implementation>,
    },
    /// A type whose values are made and taken apart as those of its backing are, where that can be seen.
    Nominal {
        backing: TypeId,
        /// Only its own module sees the backing.
        opaque: bool,
        /// The fields that a construction may leave out. Each has a function with no parameters that gives its
        /// value, whose annotation has a variable for each parameter of the type.
        defaults: Vec<(Name, DefId)>,
        /// For a record with padding, which a host lays out in the order written. Any other type has none.
        order: Vec<Placed>,
    },
    /// `List`, `Str`, `Bool`, `Box`, `Num` and its markers: nominal, with no payload.
    Primitive,
    /// Each member has a [`crate::DefBody::Member`].
    Ability {
        members: Vec<DefId>,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Placed {
    Field(Name),
    /// Room for the type of this alias, which has the record's parameters and no name that source could use.
    Padding(DeclId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Implementation {
    pub ability: DeclRef,
    pub span: Span,
    /// Each member with its definition (all of them, or an error was reported). `None` derives the ability, which is
    /// then one of the five that can be.
    pub members: Option<Vec<(Global, Global)>>,
}
