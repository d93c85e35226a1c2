//! The builtins that generated programs use: for each its names, its type and what it means.

mod collections;
mod lists;
mod numbers;
mod signature;
mod strings;

pub use signature::{Bindings, FUEL, INDEX, SMALL};

use crate::Dialect;
use crate::evaluate::{LARGEST_VALUE, Machine, Outcome, Stop, Value};
use crate::model::{Head, Type};

/// Namesakes that differ between the dialects are two rows.
pub struct Row {
    /// An operator or a qualified name, or empty if the dialect lacks it. `N` stands for the type of the first
    /// argument, and `{t}` for the number type of the result.
    pub classic: &'static str,
    pub v01: &'static str,
    /// See [`signature`].
    signature: &'static str,
    pub meaning: Meaning,
}

type Meaning = for<'p> fn(&Call<'_, 'p>) -> Outcome<'p>;

const fn row(classic: &'static str, v01: &'static str, signature: &'static str, meaning: Meaning) -> Row {
    Row { classic, v01, signature, meaning }
}

/// A row with one name in both dialects.
const fn both(name: &'static str, signature: &'static str, meaning: Meaning) -> Row {
    row(name, name, signature, meaning)
}

impl Row {
    pub fn takes_callback(&self) -> bool {
        self.signature.contains("Fn(")
    }

    pub fn name(&self, dialect: Dialect) -> &'static str {
        if dialect == Dialect::Classic { self.classic } else { self.v01 }
    }
}

/// The rows of a dialect, with their types.
pub fn rows(dialect: Dialect) -> Vec<(&'static Row, Type)> {
    let rows = [numbers::ROWS, strings::ROWS, lists::ROWS, collections::ROWS].into_iter().flatten();
    rows.filter(|row| !row.name(dialect).is_empty()).map(|row| (row, signature::parse(row.signature))).collect()
}

/// One call of a builtin.
pub struct Call<'c, 'p> {
    pub args: Vec<Value<'p>>,
    /// Of the result.
    pub ty: &'p Type,
    pub machine: &'c Machine<'p>,
}

fn give<'p>(value: impl Into<Value<'p>>) -> Outcome<'p> {
    Ok(value.into())
}

impl<'p> Call<'_, 'p> {
    fn arg(&self, index: usize) -> Value<'p> {
        self.args[index].clone()
    }

    fn items(&self, index: usize) -> &[Value<'p>] {
        self.args[index].parts()
    }

    fn text(&self, index: usize) -> &str {
        self.args[index].text()
    }

    /// A count or an index, cut down to just more than any value can hold.
    fn count(&self, index: usize) -> usize {
        usize::try_from(self.args[index].exact()).unwrap_or(usize::MAX).min(8 * LARGEST_VALUE)
    }

    /// A count of things to make.
    fn amount(&self, index: usize) -> Outcome<'p, usize> {
        Some(self.count(index)).filter(|&count| count < LARGEST_VALUE).ok_or(Stop::Unusable)
    }

    /// Calls the last argument. Fusion may change which of two crashes comes first, so any report will do.
    fn back(&self, args: impl IntoIterator<Item = Value<'p>>) -> Outcome<'p> {
        match self.machine.apply(&self.args[self.args.len() - 1], args.into_iter().collect()) {
            // An iterator might never have been asked for this item.
            Err(Stop::Crash(_)) if self.ty.head == Head::Iter => Err(Stop::Unusable),
            Err(Stop::Crash(_)) => Err(Stop::Crash(String::new())),
            outcome => outcome,
        }
    }

    fn mapped(&self) -> Outcome<'p, Vec<Value<'p>>> {
        self.items(0).iter().map(|item| self.back([item.clone()])).collect()
    }

    fn filtered(&self, wanted: bool) -> Outcome<'p, Vec<Value<'p>>> {
        let verdicts = self.items(0).iter().zip(self.mapped()?);
        Ok(verdicts.filter(|(_, verdict)| verdict.is_true() == wanted).map(|(item, _)| item.clone()).collect())
    }

    fn fold(&self) -> Outcome<'p> {
        self.items(0).iter().try_fold(self.arg(1), |state, item| self.back([state, item.clone()]))
    }

    /// The record that the result is, or that it holds under `Ok`.
    fn record(&self, fields: [Value<'p>; 2]) -> Value<'p> {
        let ty = if self.ty.head == Head::Try { &self.ty.parts[0] } else { self.ty };
        let Head::Record(names) = &ty.head else { unreachable!("the row gives a record") };
        Value::Record(names, fields.into())
    }
}
