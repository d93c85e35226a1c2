//! The table, once it is read.

use std::collections::HashSet;

use proc_macro2::Span;

use crate::cursor::Cursor;
use crate::names::{camel_case, capitalized, snake_case};
use crate::numbers::Numbers;
use crate::roc_type::Dialect;
use crate::role::Role;
use crate::signature::Signature;
use crate::v01::Spelling;

#[derive(Default)]
pub struct Table {
    pub numbers: Numbers,
    /// Each type that 0.1 calls by another name: that name, and the classic one.
    pub v01_types: Vec<(String, String)>,
    /// In the order of their symbols: those defined in `stdlib/v01` are last.
    pub rows: Vec<Row>,
    pub operators: Vec<Operator>,
}

pub struct Row {
    pub module: String,
    /// In snake case, or in camel case after a `#`.
    pub name: String,
    pub span: Span,
    pub doc: String,
    /// In the syntax of [`Row::dialect`].
    pub standard_type: Cursor,
    /// The same as text.
    pub signature: String,
    pub example: Option<String>,
    pub implementation: Implementation,
    pub role: Option<(Role, Span)>,
    pub v01: Vec<Spelling>,
}

pub enum Implementation {
    Op(Primitive),
    Runtime(Primitive),
    Stdlib,
    Member(String),
    V01Stdlib,
}

pub struct Primitive {
    /// The op or the runtime function that the row names.
    pub name: String,
    pub name_span: Span,
    pub failure: Failure,
    /// The uniqueness signature, or the standard type of a row that has none.
    pub source: Cursor,
    pub signature: Signature,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Failure {
    Total,
    Crashes,
    Guarded,
}

pub struct Operator {
    pub dialect: Dialect,
    pub token: String,
    pub span: Span,
    /// The associativity and the precedence of a binary operator; a prefix operator has neither.
    pub binding: Option<(Associativity, u8)>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Associativity {
    Left,
    Right,
    None,
}

pub enum Meaning {
    /// A builtin's module and name.
    Call(String, String),
    /// A method of the first operand, and whether its result is negated.
    Method(String, bool),
    /// A variant of `roc_registry::Meaning` or `V01Meaning`.
    Syntax(String),
}

impl Row {
    pub fn qualified_name(&self) -> String {
        format!("{}.{}", self.module, self.name)
    }

    /// The syntax in which its type is written.
    pub fn dialect(&self) -> Dialect {
        if matches!(self.implementation, Implementation::V01Stdlib) { Dialect::V01 } else { Dialect::Classic }
    }

    pub fn has_classic_name(&self) -> bool {
        self.dialect() == Dialect::Classic && !self.name.starts_with('#')
    }

    pub fn primitive(&self) -> Option<&Primitive> {
        match &self.implementation {
            Implementation::Op(primitive) | Implementation::Runtime(primitive) => Some(primitive),
            Implementation::Stdlib | Implementation::Member(_) | Implementation::V01Stdlib => None,
        }
    }

    /// `List.#getUnsafe` as `list_get_unsafe`, `List.walk!` as `list_walk_fx`, and `Iter.map` as `v01_iter_map`.
    pub fn rust_name(&self) -> String {
        let prefix = if self.dialect() == Dialect::V01 { "v01_" } else { "" };
        let name = snake_case(self.name.trim_start_matches('#')).replace('!', "_fx");
        format!("{prefix}{}_{name}", snake_case(&self.module.replace('.', "")))
    }

    pub fn op_name(&self) -> String {
        capitalized(&camel_case(&self.rust_name()))
    }

    pub fn runtime_name(&self) -> String {
        format!("roc_{}", self.rust_name())
    }
}

impl Table {
    /// The row with this classic name.
    pub fn find(&self, module: &str, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.module == module && row.name == name && row.dialect() == Dialect::Classic)
    }

    /// Names that have one definition in `stdlib/v01` are one row, wherever they are written.
    pub fn add_v01(&mut self, row: Row) {
        let is_same = |it: &&mut Row| it.dialect() == Dialect::V01 && it.module == row.module && it.name == row.name;
        match self.rows.iter_mut().find(is_same) {
            Some(earlier) => earlier.v01.extend(row.v01),
            None => self.rows.push(row),
        }
    }

    /// Leaves one plain row of each classic module, and nothing that could refer to another row.
    pub fn keep_only_modules(&mut self) {
        let mut modules = HashSet::new();
        self.operators.clear();
        self.rows.retain(|row| row.has_classic_name() && modules.insert(row.module.clone()));
        for row in &mut self.rows {
            (row.implementation, row.role, row.v01) = (Implementation::Stdlib, None, Vec::new());
        }
    }
}
