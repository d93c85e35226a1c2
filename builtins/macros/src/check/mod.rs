//! What can be checked from the table alone.
//!
//! Emitters and runtime functions are checked by `rustc` against the types that `generate` writes, and definitions
//! in Roc by the build script of `roc_load`.

mod operator;
mod primitive;
mod role;
mod v01;

use std::collections::{HashMap, HashSet};

pub use operator::OPERATOR_CHARS;

use crate::cursor::{Cursor, Result, fail, in_row, location};
use crate::names::camel_case;
use crate::roc_type::{Dialect, Scheme};
use crate::table::{Row, Table};

/// The error has a message for each row that is wrong.
pub fn check(table: &Table) -> Result<()> {
    let mut errors = Vec::new();
    let classic_modules: HashSet<_> =
        table.rows.iter().filter(|row| row.has_classic_name()).map(|row| &row.module).collect();
    let (mut rows, mut v01_names) = (HashMap::new(), HashMap::new());
    for row in &table.rows {
        let mut check_row = || {
            v01::check(row, &mut v01_names, table)?;
            if let Some(twin) = rows.insert(row.rust_name(), row) {
                return fail(row.span, format!("the module already has `{}`, at {}", twin.name, location(twin.span)));
            }
            if row.dialect() == Dialect::Classic && !classic_modules.contains(&row.module) {
                return fail(row.span, "a hidden row goes in a module that classic programs have");
            }
            check_documentation(row)?;
            primitive::check(row, table)?;
            role::check(row, table)
        };
        errors.extend(check_row().map_err(in_row(row.qualified_name())).err());
    }
    for (index, operator) in table.operators.iter().enumerate() {
        errors
            .extend(operator::check(operator, &table.operators[..index], table).map_err(in_row(&operator.token)).err());
    }
    let mut errors = errors.into_iter();
    let Some(mut first) = errors.next() else { return Ok(()) };
    first.extend(errors);
    Err(first)
}

fn check_documentation(row: &Row) -> Result<()> {
    if row.doc.is_empty() || row.v01.iter().any(|spelling| spelling.doc.as_deref() == Some("")) {
        return fail(row.span, "it needs a doc comment");
    }
    match &row.example {
        None if row.has_classic_name() => fail(row.span, "a public row needs an example"),
        Some(example) if !uses(example, &row.name) && !uses(example, &camel_case(&row.name)) => {
            fail(row.span, format!("its example does not use `{}`", row.name))
        }
        _ => Ok(()),
    }
}

fn uses(example: &str, name: &str) -> bool {
    example
        .split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '!' | '#'))
        .any(|word| word == name)
}

/// A type as it is written in the dialect, but with classic names for what 0.1 has renamed.
fn read_type(tokens: &Cursor, dialect: Dialect, table: &Table) -> Result<Scheme> {
    let scheme = Scheme::parse(tokens.clone(), dialect)?;
    let renamed = table.v01_types.iter().filter(|_| dialect == Dialect::V01);
    let classic_name = |name: &str| renamed.clone().find(|(v01, _)| v01 == name).map(|(_, classic)| classic.as_str());
    Ok(Scheme { ty: scheme.ty.renamed(&classic_name), ..scheme })
}
