//! The names of builtins and of their modules.

use std::fmt;

use crate::table::ROWS;
use crate::{Module, Row};

/// A builtin. Symbols are dense, in the order of the table, and each has a constant such as `Symbol::LIST_KEEP_IF`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Symbol(pub(crate) u16);

impl Symbol {
    pub const COUNT: usize = ROWS.len();

    pub fn all() -> impl ExactSizeIterator<Item = Symbol> + Clone {
        (0..Symbol::COUNT as u16).map(Symbol)
    }

    pub const fn index(self) -> u16 {
        self.0
    }

    /// The inverse of [`Symbol::index`].
    pub const fn from_index(index: u16) -> Symbol {
        assert!((index as usize) < Symbol::COUNT, "a symbol's index is that of a row");
        Symbol(index)
    }

    pub fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.row().module.name(), self.row().name)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Module {
    pub fn lookup(name: &str) -> Option<Module> {
        Module::ALL.iter().copied().find(|module| module.name() == name)
    }

    /// The Roc module, from the workspace's root, with the hasher or the format that this module's examples use.
    pub fn example_fixture(self) -> Option<&'static str> {
        match self {
            Module::Hash => Some("builtins/registry/fixtures/hasher.roc"),
            Module::Inspect => Some("builtins/registry/fixtures/trace.roc"),
            Module::Encode | Module::Decode => Some("builtins/registry/fixtures/words.roc"),
            _ => None,
        }
    }

    /// The module's builtins, hidden ones included.
    pub fn symbols(self) -> impl Iterator<Item = Symbol> + Clone {
        Symbol::all().filter(move |symbol| symbol.row().module == self)
    }
}
