//! The two dialects, and the rules in which they differ once lowered.

use serde::{Deserialize, Serialize};

use crate::{DeclRef, builtin_types};

/// Later stages ask for this only to spell a type, a value or a hint. What they do depends on [`Rules`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dialect {
    /// Roc as of alpha4.
    #[default]
    Classic,
    /// Roc 0.1.
    V01,
}

/// What the dialects decide differently about the same tree.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Types are held to the abilities that are demanded of them. Otherwise methods say all that is needed.
    pub abilities: bool,
    /// A tag with no payload may be a function that builds the tag.
    pub tags_are_functions: bool,
    /// `Bool` is the nominal union `[False, True]`.
    pub bool_is_a_union: bool,
    /// A union may contain itself with no nominal type in between.
    pub recursive_unions: bool,
    /// The nominal type that `?` and `??` take apart, if it is not a plain union.
    pub try_type: Option<DeclRef>,
    /// A closed union may gain tags where it is returned or forwarded by `?`, or read from an annotated value, or
    /// passed to a callback.
    pub closed_unions_widen: bool,
    /// A field may be optional at run time, so a record that is built does not yet know how its fields are stored.
    pub fields_have_kinds: bool,
    /// A function that calls its parameter is as pure as the argument. Otherwise the parameter's name decides.
    pub purity_follows_arguments: bool,
    /// An effect in a pure function is an error, and not a warning.
    pub strict_purity: bool,
    /// A statement with no effect, and a `!` on a pure function, get a warning.
    pub warns_of_idle_code: bool,
}

impl Dialect {
    pub const fn rules(self) -> Rules {
        match self {
            Dialect::Classic => Rules {
                abilities: true,
                tags_are_functions: true,
                bool_is_a_union: false,
                recursive_unions: true,
                try_type: None,
                closed_unions_widen: false,
                fields_have_kinds: false,
                purity_follows_arguments: false,
                strict_purity: false,
                warns_of_idle_code: true,
            },
            Dialect::V01 => Rules {
                abilities: false,
                tags_are_functions: false,
                bool_is_a_union: true,
                recursive_unions: false,
                try_type: Some(builtin_types::v01::TRY),
                closed_unions_widen: true,
                fields_have_kinds: true,
                purity_follows_arguments: true,
                strict_purity: true,
                warns_of_idle_code: false,
            },
        }
    }
}
