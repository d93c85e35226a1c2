//! The names that builtins have in Roc 0.1.

use core::fmt;

use crate::{Symbol, V01_NAMES};

/// One name, after families and grids are expanded: `U8.plus`, and not `AllNum.plus`.
#[derive(Debug)]
pub struct V01Name {
    /// The type that has it, such as `List`, `U8` or `Encoding.Json`.
    pub owner: &'static str,
    pub name: &'static str,
    /// Its row's type may be more general than `signature`: `U8.plus` is `Num.add`.
    pub symbol: Symbol,
    /// In 0.1's syntax, on one line.
    pub signature: &'static str,
    /// The signature as the table has it, which all the names of a family share.
    pub written: &'static str,
    /// What those of `N`, `U`, `L` and `T` that have a meaning for this name stand for in `written`.
    pub placeholders: &'static [(&'static str, &'static str)],
    pub doc: &'static str,
    /// The body of an `expect`.
    pub example: &'static str,
    /// `file:line` of the name.
    pub location: &'static str,
}

impl V01Name {
    pub fn lookup(owner: &str, name: &str) -> Option<&'static V01Name> {
        V01_NAMES.binary_search_by_key(&(owner, name), |it| (it.owner, it.name)).ok().map(|index| &V01_NAMES[index])
    }

    pub fn of_owner(owner: &str) -> &'static [V01Name] {
        &V01_NAMES[V01_NAMES.partition_point(|it| it.owner < owner)..V01_NAMES.partition_point(|it| it.owner <= owner)]
    }

    /// The file, from the workspace's root, with the formats and the helpers that the example uses.
    pub fn example_fixture(&self) -> Option<&'static str> {
        let definer = self.symbol.row().module.name();
        let is_codec = definer == "Codec" || definer.contains("Encoding");
        is_codec.then_some("builtins/registry/fixtures/codecs.roc")
    }
}

impl fmt::Display for V01Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.owner, self.name)
    }
}
