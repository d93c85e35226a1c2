//! The canonical tree: a module with every name resolved and all sugar removed.
//!
//! What later stages may rely on:
//! - Each expression, pattern and type has at most one parent, so a side table by id can hold its type. Recovery from
//!   errors and desugaring may leave nodes with none.
//! - Definitions, top-level and local, come after all that they use by name. Only lambdas are recursive, and at the top
//!   level, values whose uses of themselves are under a lambda. A use of a function whose annotation has no `_` may
//!   come first, and so may a use through a method.
//! - Whatever is wrong has been reported and replaced by an `Error` node, which fits any type.
//! - The standard library is two modules: [`ModuleId::STDLIB`], and for what only Roc 0.1 needs,
//!   [`ModuleId::STDLIB_V01`]. Their first definitions are the registry's rows, in the order of their symbols, and
//!   their first declarations are those of [`builtin_types`].
//! - Imports, module parameters, top-level destructuring, operators, `?`, accessor functions, record builders and
//!   `as` in types are gone.

pub mod builtin_types;
mod expr;
mod index;
mod items;
mod numbers;
mod pattern;
mod reflection;
mod types;

use std::sync::Arc;

use roc_ids::define_ids;
use roc_registry::Symbol;
use roc_report::Span;
use serde::{Deserialize, Serialize};

use crate::{Dialect, IdVec, Name};
pub use builtin_types::NumberDecls;
pub use expr::*;
pub use index::*;
pub use items::*;
pub use numbers::*;
pub use pattern::*;
pub use reflection::*;
pub use types::*;

define_ids! {
    /// A module of the program. The loader numbers them.
    ModuleId;
    /// A top-level value of a module.
    DefId;
    /// A variable bound inside a definition. Unique in its module.
    LocalId;
    ExprId;
    PatternId;
    /// A type as written in an annotation or a declaration.
    TypeId;
    /// A named type variable. Unique in its module: two occurrences are one variable exactly when their ids are equal.
    TypeVarId;
    /// An alias, an opaque type or an ability of a module.
    DeclId;
}

impl ModuleId {
    pub const STDLIB: ModuleId = ModuleId(0);
    pub const STDLIB_V01: ModuleId = ModuleId(1);

    pub fn is_stdlib(self) -> bool {
        self == ModuleId::STDLIB || self == ModuleId::STDLIB_V01
    }
}

/// A top-level value of any module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Global {
    pub module: ModuleId,
    pub def: DefId,
}

impl Global {
    /// The definition of a registry row.
    pub fn builtin(symbol: Symbol) -> Global {
        match symbol.v01_index() {
            Some(index) => Global { module: ModuleId::STDLIB_V01, def: DefId(index as u32) },
            None => Global { module: ModuleId::STDLIB, def: DefId(symbol.index().into()) },
        }
    }

    /// The registry row that this is, if any.
    pub fn symbol(self) -> Option<Symbol> {
        let rows = match self.module {
            ModuleId::STDLIB => 0..Symbol::CLASSIC_COUNT,
            ModuleId::STDLIB_V01 => Symbol::CLASSIC_COUNT..Symbol::COUNT,
            _ => return None,
        };
        let index = rows.start + self.def.index();
        rows.contains(&index).then(|| Symbol::from_index(index as u16))
    }
}

/// An alias, an opaque type or an ability of any module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DeclRef {
    pub module: ModuleId,
    pub decl: DeclId,
}

/// A node of the tree, and where it was written. A node made by desugaring has the span of the sugar.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node<T> {
    pub kind: T,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Module {
    pub id: ModuleId,
    pub dialect: Dialect,
    /// The dotted name, such as `Text.Case`.
    pub name: Name,
    /// The `##` comment above the header.
    pub doc: Option<String>,
    pub defs: IdVec<DefId, Def>,
    /// Every definition, once, after those that it uses.
    pub groups: Vec<Group>,
    /// Local declarations are here too: they mention nothing of the scope around them but other declarations.
    pub decls: IdVec<DeclId, Decl>,
    pub items: Arc<Items>,
    /// The top-level `expect`s, in source order.
    pub expects: Vec<Expect>,
    /// What the header exposes (for a platform: provides), in its order.
    pub exposed: Vec<Exposed>,
    /// Some function in it, top-level or local, stands under `# roc: in-place`.
    pub has_promises: bool,
    /// It is input to a session of Roc 0.1, where a top-level value may have effects.
    pub is_input: bool,
    pub exprs: IdVec<ExprId, Node<Expr>>,
    pub patterns: IdVec<PatternId, Node<Pattern>>,
    pub types: IdVec<TypeId, Node<Type>>,
    pub locals: IdVec<LocalId, Local>,
    pub type_vars: IdVec<TypeVarId, Node<Name>>,
    #[serde(skip)]
    pub index: Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exposed {
    Value(DefId),
    Decl(DeclId),
}

/// Definitions that must be inferred together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub defs: Vec<DefId>,
    /// If not, there is one definition. If so, every cycle passes under a lambda; a body that is no lambda itself must
    /// still have the type of a function, or of an opaque type around one, which takes types to check.
    pub recursive: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Def {
    /// Qualified in the standard library (`List.keep_if`) and for an item of a type, and bare elsewhere.
    pub name: Name,
    /// The name where it is defined.
    pub span: Span,
    pub annotation: Option<Annotation>,
    pub body: DefBody,
    /// Whether its type may have variables: the body is a lambda, a number literal, or an opaque wrapper around one of
    /// these; or there is no body; or it is a row of the registry.
    pub generalized: bool,
    pub origin: DefOrigin,
    pub exposed: bool,
    /// It stands under the promise `# roc: in-place`.
    pub in_place: bool,
    pub doc: Option<String>,
}

/// All but `Expr` come with an annotation, which is the definition's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefBody {
    Expr(ExprId),
    /// An annotation alone. Using it crashes.
    Missing,
    /// Supplied by the host, under the definition's name.
    Hosted,
    /// An op or a runtime function: the row of the symbol whose index is this definition's id.
    Builtin,
    /// The name of a row in Roc 0.1. The table has checked the annotation against the row's type.
    Row(Symbol),
    /// A member of an ability of this module, dispatched on `variable` of its annotation.
    Member {
        ability: DeclId,
        variable: TypeVarId,
    },
}

/// Warnings about names and purity apply only to `Source`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefOrigin {
    Source,
    /// Written by the user, and given the module's parameters as a last (for a value: only) argument, a record.
    Parameterized,
    /// A value that a platform requires: the annotation is the platform's, and the body names the app's definition and
    /// has its span.
    Required,
    /// Made by desugaring. Its name starts with `#`.
    Generated,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Local {
    /// Starts with `#` if desugaring made it.
    pub name: Name,
    pub span: Span,
    /// A `var`. Only the function that declares it assigns it, and never reads it before. No generalised lambda
    /// mentions one of an enclosing function, since it captures at each use: lowering gives it a copy.
    pub mutable: bool,
}

impl Module {
    pub fn new(id: ModuleId, name: Name) -> Module {
        Module {
            id,
            dialect: Dialect::default(),
            name,
            doc: None,
            defs: IdVec::default(),
            groups: Vec::new(),
            decls: IdVec::default(),
            items: Arc::default(),
            expects: Vec::new(),
            exposed: Vec::new(),
            has_promises: false,
            is_input: false,
            exprs: IdVec::default(),
            patterns: IdVec::default(),
            types: IdVec::default(),
            locals: IdVec::default(),
            type_vars: IdVec::default(),
            index: Index::default(),
        }
    }

    pub fn global(&self, def: DefId) -> Global {
        Global { module: self.id, def }
    }

    pub fn decl_ref(&self, decl: DeclId) -> DeclRef {
        DeclRef { module: self.id, decl }
    }

    /// The literal that the expression is, beneath any suffix.
    pub fn literal(&self, expr: ExprId) -> &Expr {
        match &self.exprs[expr].kind {
            Expr::Typed { value, .. } => &self.exprs[*value].kind,
            other => other,
        }
    }

    /// The top-level value of this name.
    pub fn find_def(&self, name: &str) -> Option<DefId> {
        self.defs.iter().find(|(_, def)| def.name.as_str() == name).map(|(id, _)| id)
    }
}
