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

use std::collections::VecDeque;

pub use abilities::*;
pub use methods::*;
pub use mismatch::mismatch;
use print::{Detail, Printer, indent};
pub use print::{print_application, print_type, print_types};
pub use problems::*;
use roc_can::{Annotation, Def, DefBody, Module, Name};
use roc_report::Span;
use rustc_hash::FxHashSet;
pub use spelling::{Spelling, spelling};
pub use uses::*;

use crate::infer::Checker;
use crate::store::{Freezer, Var};
use crate::{Ty, Type, TypeGraph};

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

/// Where a part is in a type, such as "in the field `shop.coins` of".
fn place_in(checker: &mut Checker<'_>, whole: Var, part: Var) -> Option<String> {
    let (graph, [whole, part]) = snapshot(checker, [whole, part]);
    let (mut waiting, mut seen) = (VecDeque::from([(whole, None)]), FxHashSet::default());
    while let Some((ty, place)) = waiting.pop_front() {
        let within = |what: &'static str, name: Name| match &place {
            None => Some((what, name.to_string())),
            Some(("field", path)) if what == "field" => Some((what, format!("{path}.{name}"))),
            outer => outer.clone(),
        };
        match &graph[ty] {
            _ if graph.unalias(ty) == graph.unalias(part) => {
                return place.map(|(what, name)| format!("in the {what} `{name}` of"));
            }
            _ if !seen.insert(ty) => {}
            Type::Record { fields, .. } => waiting.extend(fields.iter().map(|it| (it.ty, within("field", it.name)))),
            Type::Union { tags, .. } => {
                tags.iter().for_each(|tag| waiting.extend(tag.payload.iter().map(|&it| (it, within("tag", tag.name)))));
            }
            other => other.for_each_child(|child| waiting.push_back((child, place.clone()))),
        }
    }
    None
}

/// That of the top-level definition around `span`, if it introduces a variable of this name.
fn annotation_with<'m>(module: &'m Module, variable: &str, span: Span) -> Option<&'m Annotation> {
    let is_around = |def: &&Def| matches!(def.body, DefBody::Expr(body) if module.exprs[body].span.contains(span));
    let mut annotations = module.defs.values().filter(is_around).filter_map(|def| def.annotation.as_ref());
    annotations.find(|it| it.variables.iter().any(|&own| module.type_vars[own].kind.as_str() == variable))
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
