//! The items of nominal types, which are what methods resolve to.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{DeclRef, DefId, ModuleId, Name};

/// The items that one module defines, by their type and name. A number type is there as its marker.
pub type Items = FxHashMap<(DeclRef, Name), Item>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Item {
    Defined {
        def: DefId,
        /// One definition may serve a family of types, as `plus` does. These are then what the first variables of its
        /// annotation stand for: types with no parameters, a number type as its marker.
        family: Vec<DeclRef>,
    },
    /// `is_eq : _`: the method of that name that the backing has.
    Derived,
}

impl DeclRef {
    /// The module that has this type's items.
    pub fn home_of_items(self) -> ModuleId {
        if self.module == ModuleId::STDLIB { ModuleId::STDLIB_V01 } else { self.module }
    }
}

macro_rules! protocol {
    ($($field:ident = $text:literal,)*) => {
        /// The methods that the compiler itself calls or derives.
        pub struct Protocol {
            $(pub $field: Name,)*
        }

        pub static PROTOCOL: LazyLock<Protocol> = LazyLock::new(|| Protocol { $($field: Name::new($text),)* });
    };
}

protocol! {
    is_eq = "is_eq",
    to_hash = "to_hash",
    parser_for = "parser_for",
    encoder_for = "encoder_for",
    map = "map",
    map_effectful = "map!",
    to_inspect = "to_inspect",
    to_str = "to_str",
    from_numeral = "from_numeral",
    from_quote = "from_quote",
    from_interpolation = "from_interpolation",
    next = "next",
    next_effectful = "next!",
    range_exclusive_to = "range_exclusive_to",
    range_inclusive_to = "range_inclusive_to",
}

impl Protocol {
    /// Whether structural types have this method, so that a nominal type may ask for it with `: _`.
    pub fn is_derivable(&self, name: Name) -> bool {
        [self.is_eq, self.to_hash, self.parser_for, self.encoder_for, self.map, self.map_effectful].contains(&name)
    }

    pub fn is_for_text(&self, name: Name) -> bool {
        name == self.from_quote || name == self.from_interpolation
    }

    /// Whether a variable with this method is the type of a literal, and so has a default.
    pub fn is_for_literal(&self, name: Name) -> bool {
        name == self.from_numeral || self.is_for_text(name)
    }
}
