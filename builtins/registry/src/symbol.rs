//! The names of builtins and of their modules.

use core::fmt;

use crate::table::ROWS;
use crate::{Module, Role, Row, V01_NAMES, V01Name};

/// A builtin. Symbols are dense, in the order of the table, and each has a constant such as `Symbol::LIST_KEEP_IF`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Symbol(pub(crate) u16);

impl Symbol {
    pub const COUNT: usize = ROWS.len();

    pub fn all() -> impl ExactSizeIterator<Item = Symbol> + Clone {
        (0..Symbol::COUNT as u16).map(Symbol)
    }

    /// All but those that `stdlib/v01` defines, which are the last.
    pub fn classic() -> impl ExactSizeIterator<Item = Symbol> + Clone {
        Symbol::all().take(Symbol::CLASSIC_COUNT)
    }

    /// Its place among the symbols that `stdlib/v01` defines.
    pub const fn v01_index(self) -> Option<usize> {
        (self.0 as usize).checked_sub(Symbol::CLASSIC_COUNT)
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

    pub fn role(self) -> Option<Role> {
        self.row().role
    }

    pub fn v01_names(self) -> impl Iterator<Item = &'static V01Name> + Clone {
        V01_NAMES.iter().filter(move |name| name.symbol == self)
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

    /// The module's classic builtins, hidden ones included.
    pub fn symbols(self) -> impl Iterator<Item = Symbol> + Clone {
        Symbol::classic().filter(move |symbol| symbol.row().module == self)
    }
}
