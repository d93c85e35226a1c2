//! What a module shows to those that import it.

use std::sync::Arc;

use roc_report::Span;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use roc_can::{DeclRef, Global, ModuleId, Name};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exports {
    /// `None` for the standard library.
    pub(crate) module: Option<ModuleId>,
    pub(crate) values: FxHashMap<Name, ExportedValue>,
    pub(crate) decls: FxHashMap<Name, DeclInfo>,
    /// Top-level names that the header leaves out, for a better message.
    pub(crate) private: Vec<Name>,
    /// For a module with parameters: the function from an importer's record to the one that its definitions take.
    pub(crate) params: Option<Global>,
    /// The header is broken, so a name that is not here may well have been meant to be.
    pub(crate) incomplete: bool,
}

impl Exports {
    pub fn values(&self) -> impl Iterator<Item = (Name, Global)> {
        self.values.iter().map(|(&name, value)| (name, value.global))
    }

    pub fn decls(&self) -> impl Iterator<Item = (Name, DeclRef)> {
        self.decls.iter().map(|(&name, info)| (name, info.decl))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ExportedValue {
    pub global: Global,
    pub span: Span,
    pub takes_params: Option<ParamsPosition>,
}

/// How a definition that needs its module's parameters takes them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum ParamsPosition {
    /// After the arguments that the user wrote, of which there are this many.
    After(usize),
    /// As the only argument of a function that returns what the user wrote.
    Alone,
}

/// What it takes to use a declaration.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DeclInfo {
    pub decl: DeclRef,
    pub arity: usize,
    pub sort: DeclSort,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum DeclSort {
    Alias,
    Opaque,
    Ability(Arc<[(Name, Global)]>),
}
