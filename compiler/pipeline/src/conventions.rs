//! What the users of each dialect expect of the commands.

use roc_can::Dialect;
use roc_runtime::Wording;

#[derive(Clone, Copy)]
pub struct Conventions {
    /// `roc check` computes the top-level values, to see whether they crash.
    pub checks_values: bool,
    /// An executable goes beside its source, and not into the current folder.
    pub builds_beside_source: bool,
    /// A `dbg` in an optimised executable gets a warning.
    pub warns_of_dbg: bool,
    pub wording: Wording,
}

impl Conventions {
    pub const fn of(dialect: Dialect) -> Conventions {
        match dialect {
            Dialect::Classic => Conventions {
                checks_values: false,
                builds_beside_source: true,
                warns_of_dbg: false,
                wording: Wording::Classic,
            },
            Dialect::V01 => Conventions {
                checks_values: true,
                builds_beside_source: false,
                warns_of_dbg: true,
                wording: Wording::V01,
            },
        }
    }
}
