//! Cuts a program into *units*, which compile apart, on any thread, and can be kept from one build to the next.
//!
//! | Step | Does |
//! |---|---|
//! | [`merge`] | finds the specialisations that have one layout |
//! | [`items`] | lists what is left |
//! | [`symbols`] | names each item in a way that outlasts edits |
//! | [`partition`] | deals the items out to units |
//! | [`extract`] | copies a unit out as a [`Source`] |
//!
//! Code generation sees only a source, and a source's hash is its key, so no object can be stale. The texts of sites and [`places`]
//! are no part of it. They lie in one more object, the *index*, which is quick to make and is made in every build.

mod charges;
mod digest;
mod extract;
mod items;
mod merge;
mod partition;
mod places;
mod rename;
mod source;
mod symbols;

pub use digest::Digest;
pub use source::{Linking, Presence, Source};

use crate::flat::FlatTypes;
use crate::heat::{cold_functions, has_loop};
use crate::unit::Signatures;
use crate::{Level, Options};
use extract::Extractor;
use items::{Item, Items, Use};
use merge::Merged;
use partition::{Share, Traits, partition};
use rename::Renaming;
use roc_ir::{FuncId, GlobalId, IdVec, Position, Program, TypeId};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use symbols::Label;

/// It depends on the program and the options alone, never on the number of threads or on what is cached.
pub struct Plan<'p> {
    program: &'p Program,
    options: Options,
    signatures: Signatures,
    merged: Merged,
    /// Of the merged types, those that a host's threads may share.
    atomic_types: FxHashSet<TypeId>,
    items: Items,
    /// Empty without line tables.
    charges: IdVec<FuncId, Position>,
    /// These three have an element for each item.
    labels: Vec<Label<'p>>,
    traits: Vec<Traits>,
    entrances: Vec<Entrances>,
    shares: Vec<Share>,
}

/// How a function is reached from outside its unit.
#[derive(Clone, Default)]
struct Entrances {
    is_called: bool,
    closures: BTreeSet<usize>,
    global: Option<GlobalId>,
    roots: Vec<usize>,
}

/// What the index holds for a unit.
pub struct Tables {
    pub(crate) unit: String,
    pub(crate) sites: Vec<u8>,
    pub(crate) places: Vec<u8>,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, options: Options) -> Self {
        assert_eq!(program.types.word(), crate::target::WORD, "the program is laid out for the target");
        let reachable = program.reachable();
        let signatures = Signatures::of(program, &reachable, &FlatTypes::new(&program.types));
        let merged = Merged::of(program, &reachable, &signatures);
        let items = Items::of(program, &merged);
        let labels = symbols::labels(program, &merged, &items);
        let atomic_types = program.types_shared_by_threads().into_iter().map(|ty| merged.types[ty]).collect();
        let charges =
            if options.debug_info { charges::charges(program, &reachable, &merged) } else { IdVec::default() };
        let (traits, entrances, shares) = Default::default();
        let mut plan = Self {
            program,
            options,
            signatures,
            merged,
            atomic_types,
            items,
            charges,
            labels,
            traits,
            entrances,
            shares,
        };
        plan.traits = plan.find_traits(&reachable);
        plan.shares = partition(&plan.items, &plan.traits, &plan.labels, options.level);
        plan.entrances = plan.find_entrances();
        plan
    }

    /// For each unit, a measure of how long it takes to compile.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = usize> {
        self.shares.iter().map(|share| share.weight)
    }

    pub fn unit(&self, index: usize) -> (Source, Tables) {
        let share = &self.shares[index];
        let unit = self.labels[share.own[0]].symbol.clone();
        Extractor::new(self, share, unit).finish()
    }

    /// The source of the index, which defines no function and names every top-level value.
    pub(crate) fn index_source(&self) -> Source {
        let mut extractor = Extractor::new(self, &Share::default(), String::new());
        self.entrances.iter().filter_map(|entrances| entrances.global).for_each(|id| _ = extractor.global(id));
        let (source, _) = extractor.finish();
        Source { options: Options { level: Level::Dev, debug_info: false, ..source.options }, ..source }
    }

    fn item_of(&self, function: FuncId) -> Option<usize> {
        self.items.indices.get(&Item::Function(self.merged.functions[function])).copied()
    }

    fn find_traits(&self, reachable: &[FuncId]) -> Vec<Traits> {
        let mut traits = vec![Traits::default(); self.items.entries.len()];
        if self.options.level == Level::Optimized {
            let cold = cold_functions(self.program);
            let functions = || reachable.iter().filter_map(|&id| Some((id, self.item_of(id)?)));
            functions().for_each(|(_, item)| traits[item].is_cold = true);
            for (id, item) in functions() {
                traits[item].is_cold &= cold[id];
                traits[item].is_on_cycle = self.signatures.calling(id).is_on_cycle;
            }
            for (traits, entry) in traits.iter_mut().zip(&self.items.entries) {
                traits.needs_no_optimiser = match entry.item {
                    Item::Function(id) => traits.is_cold && !self.program.functions[id].stmts().any(has_loop),
                    Item::Block(_) => true,
                    Item::Free(_) => false,
                };
            }
        }
        let roots = self.program.roots.iter().filter_map(|root| self.item_of(root.function));
        roots.for_each(|item| traits[item].is_root = true);
        traits
    }

    fn find_entrances(&self) -> Vec<Entrances> {
        let mut entrances = vec![Entrances::default(); self.items.entries.len()];
        for share in &self.shares {
            let inside: FxHashSet<usize> = share.own.iter().chain(&share.under_copies).copied().collect();
            let uses = inside.iter().chain(&share.copies).flat_map(|&item| &self.items.entries[item].uses);
            for &(used, how) in uses.filter(|(used, _)| !inside.contains(used)) {
                match how {
                    Use::Call | Use::Callback => entrances[used].is_called = true,
                    Use::Closure(captures) => _ = entrances[used].closures.insert(captures),
                    Use::Value => {}
                }
            }
        }
        for (id, global) in self.program.globals.iter() {
            if let Some(item) = self.item_of(global.init) {
                entrances[item].global.get_or_insert(id);
            }
        }
        for (index, root) in self.program.roots.iter().enumerate() {
            entrances[self.item_of(root.function).expect("a root is an item")].roots.push(index);
        }
        entrances
    }
}
