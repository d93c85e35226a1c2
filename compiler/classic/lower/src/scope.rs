//! What names mean at a point in the source.
//!
//! The top level of a file is a plain map. The scope inside a definition is persistent: a lambda, a branch or a block
//! extends a copy, and puts the original back when it ends.

use std::sync::Arc;

use roc_report::Span;
use rustc_hash::FxHashMap;

use crate::exports::{DeclInfo, ExportedValue, Exports};
use roc_can::{Global, LocalId, ModuleId, Name, Names, TypeVarId};

/// A meaning, and the span of the name that gave it. The span identifies the binding when uses are counted.
#[derive(Clone, Debug)]
pub(crate) struct Binding<T> {
    pub meaning: T,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Local(LocalId),
    /// Defined in this module, or earlier in a session.
    Global(Global),
    /// From an `exposing` list, with the record of parameters that the import gave.
    Imported(ExportedValue, Option<Arguments>),
    /// One of this module's parameters.
    Parameter(Name),
    /// Its definition is broken, which has been reported.
    Broken,
}

/// Where an import keeps the parameters that it gives to its module.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arguments {
    Local(LocalId),
    Global(Global),
}

/// `None` if the declaration is broken, which has been reported.
pub(crate) type TypeMeaning = Option<DeclInfo>;

/// What stands before the dot in `Module.name`.
#[derive(Clone, Debug)]
pub(crate) enum Qualifier {
    Builtin(Name),
    /// `path` is the module's name as imported, before any `as`.
    Module {
        exports: Arc<Exports>,
        arguments: Option<Arguments>,
        path: Name,
    },
    /// The module being read: it may qualify its own top-level names.
    Own,
    /// The module could not be loaded, which has been reported.
    Broken,
}

/// The names at the top level of a file. In a session, also those that earlier inputs left.
#[derive(Clone, Debug, Default)]
pub struct TopScope {
    pub(crate) values: FxHashMap<&'static str, Binding<Value>>,
    pub(crate) types: FxHashMap<&'static str, Binding<TypeMeaning>>,
    pub(crate) qualifiers: FxHashMap<&'static str, Binding<Qualifier>>,
    /// The modules whose top levels these are.
    pub(crate) modules: Vec<ModuleId>,
}

impl TopScope {
    /// A scope with this one value.
    pub fn with_only(name: &str, global: Global) -> TopScope {
        let binding = Binding { meaning: Value::Global(global), span: Span::default() };
        TopScope { values: [(Name::new(name).as_str(), binding)].into_iter().collect(), ..TopScope::default() }
    }

    /// Adds the names of `later`, which hide those that are here.
    pub fn extend(&mut self, later: TopScope) {
        self.values.extend(later.values);
        self.types.extend(later.types);
        self.qualifiers.extend(later.qualifiers);
        self.modules.extend(later.modules);
    }

    pub fn value_names(&self) -> impl Iterator<Item = &'static str> {
        self.values.keys().copied()
    }

    /// The top-level value that `name` stands for.
    pub fn global(&self, name: &str) -> Option<Global> {
        match self.values.get(name)?.meaning {
            Value::Global(global) | Value::Imported(ExportedValue { global, takes_params: None, .. }, _) => {
                Some(global)
            }
            Value::Local(_) | Value::Imported(..) | Value::Parameter(_) | Value::Broken => None,
        }
    }
}

/// The names bound inside the current definition.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub values: Names<Binding<Value>>,
    pub types: Names<Binding<TypeMeaning>>,
    pub qualifiers: Names<Binding<Qualifier>>,
    pub type_vars: Names<TypeVarId>,
}
