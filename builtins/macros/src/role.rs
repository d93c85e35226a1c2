//! Roles as they are written, and what each asks of its row. `roc_registry::Role` says what each promises.

use crate::cursor::{Cursor, Result};
use crate::parse::qualified_name;

#[path = "../../registry/src/role.rs"]
mod list;

use list::{Direction, Fold, RoleOf, Stop};

/// A role that names another row has that one's module and name.
pub type Role = RoleOf<(String, String)>;

/// What must implement a row for the passes to see its role.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Definition,
    /// An op or a runtime function.
    Primitive,
    /// A primitive that gives a `view`.
    View,
    /// A primitive whose first parameter is `update`.
    Update,
    /// A primitive whose first parameter is `own`.
    Own,
}

type Reader = fn(&mut Cursor) -> Result<Role>;

const ROLES: [(&str, Reader); 27] = [
    ("fold", |cursor| {
        let direction = if cursor.eat_word("backwards") { Direction::Backwards } else { Direction::Forwards };
        let stop = cursor.eat_one_of(&[("until_break", Stop::AtBreak), ("until_err", Stop::AtErr)]);
        Ok(Role::Fold(Fold {
            direction,
            stop: stop.unwrap_or(Stop::Never),
            is_effectful: cursor.eat_word("effectful"),
        }))
    }),
    ("empty", |_| Ok(Role::Empty)),
    ("append", |_| Ok(Role::Append)),
    ("concat", |_| Ok(Role::Concat)),
    ("reserve", |_| Ok(Role::Reserve)),
    ("map", |cursor| Ok(Role::Map { with_index: cursor.eat_word("with_index") })),
    ("filter", |_| Ok(Role::Filter)),
    ("fetch", |_| Ok(Role::Fetch)),
    ("store", |_| Ok(Role::Store)),
    ("length", |_| Ok(Role::Length)),
    ("slice", |_| Ok(Role::Slice)),
    ("try_update", |_| Ok(Role::TryUpdate)),
    ("reinterpret", |_| Ok(Role::Reinterpret)),
    ("loop", |_| Ok(Role::Loop)),
    ("divide", |_| Ok(Role::Divide)),
    ("less_than", |_| Ok(Role::LessThan)),
    ("at_most", |_| Ok(Role::AtMost)),
    ("greater_than", |_| Ok(Role::GreaterThan)),
    ("at_least", |_| Ok(Role::AtLeast)),
    ("equal", |_| Ok(Role::Equal)),
    ("not", |_| Ok(Role::Not)),
    ("constant", |cursor| cursor.one_of(&[("true", true), ("false", false)]).map(Role::Constant)),
    ("is_integer", |_| Ok(Role::IsInteger)),
    ("checked", |cursor| qualified_name(cursor).map(|wrapping| Role::Checked { wrapping })),
    ("absolute", |_| Ok(Role::Absolute)),
    ("lookup", |_| Ok(Role::Lookup)),
    ("stays_call", |_| Ok(Role::StaysCall)),
];

impl Role {
    pub fn parse(cursor: &mut Cursor) -> Result<Role> {
        cursor.one_of(&ROLES)?(cursor)
    }

    pub fn needs(&self) -> Needs {
        match self {
            Role::Fold(_) | Role::TryUpdate | Role::Lookup | Role::StaysCall => Needs::Definition,
            Role::Fetch => Needs::View,
            Role::Map { .. } | Role::Filter | Role::Store | Role::Append | Role::Concat | Role::Reserve => {
                Needs::Update
            }
            Role::Slice | Role::Reinterpret => Needs::Own,
            Role::Length
            | Role::Loop
            | Role::Divide
            | Role::LessThan
            | Role::AtMost
            | Role::GreaterThan
            | Role::AtLeast
            | Role::Equal
            | Role::Not
            | Role::Constant(_)
            | Role::IsInteger
            | Role::Empty
            | Role::Absolute
            | Role::Checked { .. } => Needs::Primitive,
        }
    }

    /// The row's type must be one of these, perhaps with other types for the variables.
    pub fn types(&self) -> Vec<String> {
        let types: &[&str] = match self {
            Role::Fold(Fold { stop, is_effectful, .. }) => {
                let (answer, result) = match stop {
                    Stop::Never => ("state", "state"),
                    Stop::AtBreak => ("[Continue state, Break state]", "state"),
                    Stop::AtErr => ("Result state err", "Result state err"),
                };
                let arrow = if *is_effectful { "=>" } else { "->" };
                return vec![format!("List elem, state, (state, elem {arrow} {answer}) {arrow} {result}")];
            }
            Role::Empty => &["U64 -> List a"],
            Role::Append => &["List a, a -> List a"],
            Role::Concat => &["List a, List a -> List a"],
            Role::Reserve => &["List a -> List a", "List a, U64 -> List a"],
            Role::Map { with_index: false } => &["List a, (a -> b) -> List b"],
            Role::Map { with_index: true } => &["List a, (a, U64 -> b) -> List b"],
            Role::Filter => &["List a, (a -> Bool) -> List a"],
            Role::Fetch => &["List a, U64 -> a"],
            Role::Store => &["List a, U64, a -> List a"],
            Role::Length => &["List a -> U64"],
            Role::Slice => &["List a, U64, U64 -> List a"],
            Role::TryUpdate => &[
                "List a, U64 -> Result ok err",
                "List a, U64, b -> Result ok err",
                "List a, U64, b, c -> Result ok err",
            ],
            Role::Reinterpret => &["Str -> List U8", "List U8 -> Str"],
            Role::Divide => &["Int a, Int a -> Int a"],
            Role::LessThan | Role::AtMost | Role::GreaterThan | Role::AtLeast | Role::Equal => {
                &["Num a, Num a -> Bool"]
            }
            Role::Not => &["Bool -> Bool"],
            Role::Constant(_) => &["Bool"],
            Role::IsInteger => &["Num a -> Bool"],
            Role::Checked { .. } => &["Num a, Num a -> Num a"],
            Role::Absolute => &["Num a -> Num a"],
            Role::Lookup => &["table, key -> place"],
            Role::Loop | Role::StaysCall => &["any"],
        };
        types.iter().map(|&text| text.to_owned()).collect()
    }
}
