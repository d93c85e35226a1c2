//! The wording of the checker's problems.
//!
//! A message says what the marked code is, what it had to be and why, and then how they differ. It is made at once,
//! from a snapshot of the types, since later unification would change them. The wording is one for both dialects,
//! and `spelling` has what they write differently.

mod abilities;
mod hints;
mod methods;
mod mismatch;
mod missing;
mod print;
mod problems;
mod spelling;
mod uses;
mod wording;

pub use abilities::*;
pub use methods::*;
pub use mismatch::mismatch;
use print::{Detail, Printer, indent};
pub use print::{print_type, print_types};
pub use problems::*;
pub use spelling::{Spelling, spelling};
pub use uses::*;

use crate::infer::Checker;
use crate::store::{Freezer, Var};
use crate::{Ty, TypeGraph};

/// How many labels a sentence lists.
const MAX_LISTED: usize = 6;

impl Checker<'_> {
    pub fn spelling(&self) -> &'static Spelling {
        spelling(self.world.module.dialect)
    }
}

fn snapshot<const N: usize>(checker: &mut Checker<'_>, vars: [Var; N]) -> (TypeGraph, [Ty; N]) {
    let world = checker.world;
    let name_of = |decl| world.decl_name(decl);
    let mut freezer = Freezer::new(&mut checker.store, &name_of);
    let types = vars.map(|var| freezer.freeze(var));
    (freezer.finish(), types)
}

fn show(checker: &mut Checker<'_>, var: Var) -> String {
    let (graph, [ty]) = snapshot(checker, [var]);
    Printer::new(checker.spelling(), &graph, &[ty], Detail::BRIEF).print(ty)
}

/// A sentence that ends in a type, set off below it.
fn set_off(sentence: &str, ty: &str) -> String {
    format!("{sentence}\n\n{}", indent(ty))
}

/// A type inside a sentence. "a number" and "a string" are words, not code.
fn quoted(ty: &str) -> String {
    if matches!(ty, "a number" | "a string") { ty.to_owned() } else { format!("`{ty}`") }
}

/// "`a`", "`a` and `b`", "`a`, `b` and `c`".
fn list<T: ToString>(items: &[T]) -> String {
    let mut quoted: Vec<String> = items.iter().take(MAX_LISTED).map(|item| format!("`{}`", item.to_string())).collect();
    quoted.extend((items.len() > MAX_LISTED).then(|| format!("{} more", items.len() - MAX_LISTED)));
    match quoted.split_last() {
        Some((last, earlier)) if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => quoted.concat(),
    }
}

/// "1 argument", "2 arguments".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// For a position counted from 0: "1st", "2nd" and so on.
fn ordinal(position: usize) -> String {
    let number = position + 1;
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}
