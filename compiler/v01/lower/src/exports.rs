//! What names can mean, and what a module shows to those that import it.

use roc_can::{DeclRef, DefId, Global, IdVec, LocalId, Name, TypeVarId};
use roc_report::Span;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exports {
    /// Every type whose items this module has, private ones too: an alias or a method can lead to them.
    pub(crate) types: FxHashMap<DeclRef, TypeInfo>,
    /// What an import binds. `None` if the module lacks it, which has been reported.
    pub(crate) main: Option<DeclRef>,
    /// What an app provides, or the types that the library puts in scope everywhere.
    pub(crate) provided: Members,
    pub(crate) generalized: IdVec<DefId, bool>,
}

/// The names of a file's top level, or the items of a type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Members {
    pub values: FxHashMap<Box<str>, Binding<Value>>,
    pub types: FxHashMap<Box<str>, Binding<TypeName>>,
}

/// A meaning, and the span of the name that gave it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Binding<T> {
    pub meaning: T,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Value {
    Local(LocalId),
    Global(Global),
    /// An item of this type that has no definition of its own: a derived one, or one of a family.
    Method(DeclRef, Name),
    /// A local whose own definition is being read.
    Unfinished,
    /// It has only an annotation.
    Undefined,
    /// Its definition is broken, which has been reported.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TypeName {
    Decl(DeclRef),
    /// The `T` of `T : a`.
    Var(TypeVarId),
    /// Its declaration or import is broken, which has been reported.
    Broken,
}

/// What it takes to use a declaration.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TypeInfo {
    /// With the types that it is nested in: `Geo.Pt`.
    pub name: Name,
    pub parent: Option<DeclRef>,
    pub sort: Sort,
    /// One for each parameter that a use gives.
    pub params: Vec<Occurrences>,
    pub members: Members,
    /// Those of a nominal type whose backing is written as a union, sorted.
    pub tags: Option<Vec<Name>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sort {
    /// With the declaration that its body applies, if it does.
    Alias(Option<DeclRef>),
    Nominal {
        opaque: bool,
    },
    /// A type of the classic library: it has items, but nothing to take apart.
    Builtin,
    /// Its declaration has `hidden` more parameters, for the variables that only its body mentions.
    WhereAlias {
        hidden: usize,
        methods: usize,
    },
    /// Its declaration is broken, which has been reported.
    Broken,
}

/// Where a declaration uses one of its parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Occurrences {
    pub polarity: Polarity,
    /// Somewhere that is in no tag and no field.
    pub unguarded: bool,
}

/// Whether values come out of a place in a type, go into it, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Polarity {
    pub output: bool,
    pub input: bool,
}

impl Polarity {
    pub const OUTPUT: Polarity = Polarity { output: true, input: false };
    pub const INPUT: Polarity = Polarity { output: false, input: true };

    /// That of a place with the polarity `inner` in a type that stands in this place. An unused parameter is an output.
    pub fn then(self, inner: Polarity) -> Polarity {
        let (same, opposite) = (inner.output || !inner.input, inner.input);
        Polarity {
            output: self.output && same || self.input && opposite,
            input: self.input && same || self.output && opposite,
        }
    }
}

impl TypeInfo {
    /// `None` if its tags are not known.
    pub fn has_tag(&self, name: &str) -> Option<bool> {
        self.tags.as_ref().map(|tags| tags.binary_search_by(|tag| tag.as_str().cmp(name)).is_ok())
    }

    pub fn new(name: Name, parent: Option<DeclRef>, sort: Sort, arity: usize) -> TypeInfo {
        let params = vec![Occurrences { unguarded: sort == Sort::Builtin, ..Occurrences::default() }; arity];
        TypeInfo { name, parent, sort, params, members: Members::default(), tags: None }
    }
}
