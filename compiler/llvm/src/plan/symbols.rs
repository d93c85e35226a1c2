//! The names by which units refer to each other's items.
//!
//! A name is in the key of each unit that uses it, so it should outlast edits. It has no line and no id in it, and
//! nothing of the body of a user's function.

use super::digest::digest;
use super::items::{Item, Items};
use super::merge::Merged;
use crate::unit::function_symbol;
use roc_ir::{Function, Position, Program};
use rustc_hash::FxHashMap;

/// Symbols that agree in this many values of their hash are numbered.
const HASHES: u128 = 1_000_000;

pub struct Label<'p> {
    /// The file that the item's code comes from, or nothing for the library's.
    pub file: &'p str,
    pub symbol: String,
}

/// One for each item.
pub fn labels<'p>(program: &'p Program, merged: &Merged, items: &Items) -> Vec<Label<'p>> {
    let mut labels = Vec::new();
    let mut places = Vec::new();
    for entry in &items.entries {
        let (stem, at, hash) = match entry.item {
            Item::Function(id) => {
                let function = &program.functions[id];
                let (at, params) = (place(function), function.params().iter().map(|&param| function.vars[param].ty));
                let types: Vec<_> = params.chain(function.results.clone()).map(|ty| merged.type_digests[ty]).collect();
                // To a linker, `@` starts a version.
                let stem = function_symbol(&function.name.replace('@', "_"));
                (stem, at, digest(&(types, at.is_none().then_some(entry.weight))))
            }
            Item::Block(id) => {
                let ty = merged.type_digests[program.constants.type_of(id)];
                ("constant".to_owned(), Position::NONE, digest(&(ty, entry.weight)))
            }
            Item::Free(ty) => ("helper.free".to_owned(), Position::NONE, merged.type_digests[ty]),
        };
        let file = program.files.get(at.file as usize).filter(|_| !at.is_none()).map_or("", |file| file);
        places.push((at, labels.len()));
        labels.push(Label { file, symbol: format!("{stem}.{}", digest(&(file, hash)) % HASHES) });
    }
    places.sort_unstable();
    let mut counts = FxHashMap::<String, usize>::default();
    for (_, index) in places {
        let symbol = &mut labels[index].symbol;
        let count = counts.entry(symbol.clone()).or_default();
        *symbol += &format!(".{count}");
        *count += 1;
    }
    labels
}

/// A copy of a library function has the place of the user's code that it was specialised for.
fn place(function: &Function) -> Position {
    let positions = function.stmts().map(|stmt| stmt.at);
    [function.at].into_iter().chain(positions).find(|at| !at.is_none()).unwrap_or(Position::NONE)
}
