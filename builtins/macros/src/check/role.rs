//! Checks a role against its row's type and implementation.

use proc_macro2::{Span, TokenStream};

use super::read_type;
use crate::cursor::{Cursor, Result, fail};
use crate::roc_type::{Dialect, RocType, Scheme};
use crate::role::{Needs, Role};
use crate::signature::Mode;
use crate::table::{Failure, Implementation, Row, Table};

pub fn check(row: &Row, table: &Table) -> Result<()> {
    let Some((role, span)) = &row.role else { return Ok(()) };
    let own_type = read_type(&row.standard_type, row.dialect(), table)?.ty;
    let types = role.types();
    if !types.iter().any(|text| pattern(text).instance(&own_type, &table.numbers).is_some()) {
        return fail(*span, format!("a builtin with this role has the type `{}`", types.join("` or `")));
    }
    if let Some(wanted) = unmet(role.needs(), row) {
        return fail(*span, format!("a builtin with this role is {wanted}"));
    }
    let Role::Checked { wrapping: (module, name) } = role else { return Ok(()) };
    let is_total = |other: &&Row| other.primitive().is_some_and(|primitive| primitive.failure == Failure::Total);
    let Some(wrapping) = table.find(module, name).filter(is_total) else {
        return fail(*span, format!("`{module}.{name}` is not an op or a runtime function that is `total`"));
    };
    match own_type.instance(&read_type(&wrapping.standard_type, Dialect::Classic, table)?.ty, &table.numbers) {
        Some(_) => Ok(()),
        None => fail(*span, format!("`{module}.{name}` has another type")),
    }
}

fn pattern(text: &str) -> RocType {
    let tokens: TokenStream = text.parse().expect("a role's type is made of Rust's tokens");
    Scheme::parse(Cursor::new(tokens, Span::call_site()), Dialect::Classic).expect("a role's type is classic Roc").ty
}

fn unmet(needs: Needs, row: &Row) -> Option<&'static str> {
    let signature = row.primitive().map(|primitive| &primitive.signature);
    let first_mode = signature.and_then(|signature| signature.params.first()?.mode);
    let (is_met, wanted) = match needs {
        Needs::Definition => {
            (matches!(row.implementation, Implementation::Stdlib | Implementation::V01Stdlib), "a definition in Roc")
        }
        Needs::Primitive => (signature.is_some(), "an op or a runtime function"),
        Needs::View => {
            (signature.is_some_and(|signature| signature.result.mode == Some(Mode::View)), "an op that gives a `view`")
        }
        Needs::Update => (first_mode == Some(Mode::Update), "an op whose first parameter is `update`"),
        Needs::Own => (first_mode == Some(Mode::Own), "an op or a runtime function whose first parameter is `own`"),
    };
    (!is_met).then_some(wanted)
}
