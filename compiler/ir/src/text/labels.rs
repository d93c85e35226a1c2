//! Distinct labels for things that may share a name: `f`, `f#2`, `f#3`.

use crate::Name;
use roc_registry::Symbol;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::LazyLock;

pub(super) fn numbered<Id: Eq + Hash>(named: impl Iterator<Item = (Id, Name)>) -> FxHashMap<Id, String> {
    let mut counts = FxHashMap::<Name, u32>::default();
    let label = |(id, name): (Id, Name)| {
        let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        (id, if count == 1 { name.to_string() } else { format!("{name}#{count}") })
    };
    named.map(label).collect()
}

pub(super) fn name_of(label: &str) -> Name {
    label.rsplit_once('#').filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(label, |(name, _)| name).into()
}

pub(super) static BUILTIN_LABELS: LazyLock<FxHashMap<Symbol, String>> =
    LazyLock::new(|| numbered(Symbol::all().map(|symbol| (symbol, symbol.to_string().into()))));

pub(super) static BUILTINS: LazyLock<FxHashMap<&str, Symbol>> =
    LazyLock::new(|| BUILTIN_LABELS.iter().map(|(&symbol, label)| (label.as_str(), symbol)).collect());
