//! All that an explanation says differently in the two dialects.

use roc_can::Dialect;
use roc_ir::Notation;
use roc_registry::Symbol;

pub(crate) struct Spelling {
    /// The name of a row, given the callee as the user wrote it.
    pub builtin: fn(Symbol, &str) -> String,
    pub types: Notation,
    /// What to make of a top-level value, so that each use gets its own.
    pub constant_function: &'static str,
    /// How a value goes from one round of a loop to the next.
    pub loop_state: &'static str,
}

const CLASSIC: Spelling = Spelling {
    builtin: |symbol, _| symbol.to_string(),
    types: Notation::Classic,
    constant_function: "a function of `{}`",
    loop_state: "as the state of `List.walk`",
};

const V01: Spelling = Spelling {
    builtin: v01_name,
    types: Notation::V01,
    constant_function: "a function with no arguments",
    loop_state: "in a `var` that a `for` assigns, or as the state of a `fold`",
};

/// A row may have several names, or none if only syntax stands for it.
fn v01_name(symbol: Symbol, written: &str) -> String {
    let as_written = symbol.v01_names().find(|name| written.rsplit('.').next() == Some(name.name));
    as_written.or(symbol.v01_names().next()).map_or_else(|| symbol.to_string(), ToString::to_string)
}

impl Spelling {
    pub fn of(dialect: Dialect) -> &'static Spelling {
        match dialect {
            Dialect::Classic => &CLASSIC,
            Dialect::V01 => &V01,
        }
    }
}
