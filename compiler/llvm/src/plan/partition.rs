//! Deals a program's items out to units.
//!
//! LLVM inlines a function that is called from one place, or that is small. So the first kind joins its caller's
//! *cluster*, which no cut goes through, and each unit that calls the second kind gets a copy to inline.
//!
//! Clusters are put in order of file and name, and a run of them that is too heavy is cut where a hash of the name is
//! least. Where the cuts fall then depends on nothing far away, so an edit changes few units.

use super::digest::digest;
use super::items::{Item, Items, Use};
use super::symbols::Label;
use crate::Level;
use crate::heat::TOO_HEAVY_TO_INLINE;
use crate::shorten::LONG_AND_COLD;

/// The most that a unit of several clusters weighs. Each unit has a fixed cost, and an edit costs a whole one.
const fn unit_weight(level: Level) -> usize {
    match level {
        Level::Dev => 2500,
        Level::Optimized => 1200,
    }
}

/// A cluster takes in no more past this weight, since LLVM's time grows faster than a function's length.
const FULL_CLUSTER: usize = 3000;

/// A cluster of up to this weight is copied for its callers in other units, and so on to [`COPY_DEPTH`].
const SMALL_CLUSTER: usize = 100;
const COPY_DEPTH: usize = 3;

/// A cold function compiles this many times as fast as an optimised one.
const COLD_DISCOUNT: usize = 8;

/// What the partition must know of each item, besides its uses.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_cold: bool,
    /// It is a cold function with no loop, or a constant.
    pub needs_no_optimiser: bool,
    pub is_root: bool,
    /// Its prototype is pinned by a cycle of tail calls.
    pub is_on_cycle: bool,
}

/// Indices of items.
#[derive(Default)]
pub struct Share {
    pub own: Vec<usize>,
    /// The heads of other units' clusters, copied to be inlined.
    pub copies: Vec<usize>,
    /// The rest of those clusters.
    pub under_copies: Vec<usize>,
    pub weight: usize,
    pub is_unoptimised: bool,
}

pub fn partition(items: &Items, traits: &[Traits], labels: &[Label<'_>], level: Level) -> Vec<Share> {
    let clusters = Clusters::of(items, traits, level);
    let mut heads: Vec<usize> = (0..traits.len()).filter(|&item| !clusters.members[item].is_empty()).collect();
    heads.sort_unstable_by_key(|&head| (labels[head].file, &labels[head].symbol));
    let alone =
        |head| Share { own: vec![head], weight: clusters.weights[head], is_unoptimised: true, ..Share::default() };
    let is_long_and_cold = |head: &mut usize| traits[*head].is_cold && items.entries[*head].weight >= LONG_AND_COLD;
    let mut shares: Vec<Share> = heads.extract_if(.., is_long_and_cold).map(alone).collect();
    let heads: Vec<_> = heads.into_iter().map(|head| (digest(&labels[head].symbol), head)).collect();
    let mut pending = vec![&heads[..]];
    while let Some(run) = pending.pop() {
        let weight = run.iter().map(|&(_, head)| clusters.weights[head]).sum();
        match (1..run.len()).min_by_key(|&index| run[index].0) {
            Some(cut) if weight > unit_weight(level) => pending.extend([&run[cut..], &run[..cut]]),
            _ if run.is_empty() => {}
            _ => {
                let own: Vec<usize> = run.iter().flat_map(|&(_, head)| &clusters.members[head]).copied().collect();
                let is_unoptimised = own.iter().all(|&item| traits[item].needs_no_optimiser);
                shares.push(clusters.with_copies(Share { own, weight, is_unoptimised, ..Share::default() }));
            }
        }
    }
    shares
}

struct Clusters<'a> {
    items: &'a Items,
    traits: &'a [Traits],
    level: Level,
    /// For a head, its cluster, with itself first. For any other item, nothing.
    members: Vec<Vec<usize>>,
    weights: Vec<usize>,
}

impl<'a> Clusters<'a> {
    fn of(items: &'a Items, traits: &'a [Traits], level: Level) -> Self {
        let discount = |traits: &Traits| if traits.is_cold { COLD_DISCOUNT } else { 1 };
        let weights = items.entries.iter().zip(traits).map(|(entry, traits)| entry.weight.div_ceil(discount(traits)));
        let members = (0..traits.len()).map(|item| vec![item]).collect();
        let mut clusters = Self { items, traits, level, members, weights: weights.collect() };
        let mut users: Vec<usize> = traits.iter().map(|traits| traits.is_root.into()).collect();
        items.entries.iter().flat_map(|entry| &entry.uses).for_each(|&(used, _)| users[used] += 1);
        // An item is listed after its first user, so this meets a function before its only caller.
        for caller in (0..traits.len()).rev() {
            for callee in clusters.inlinable(caller).filter(|&callee| users[callee] == 1).collect::<Vec<_>>() {
                let weight = clusters.weights[callee];
                if weight < TOO_HEAVY_TO_INLINE && (weight <= SMALL_CLUSTER || clusters.weights[caller] < FULL_CLUSTER)
                {
                    let members = std::mem::take(&mut clusters.members[callee]);
                    clusters.members[caller].extend(members);
                    clusters.weights[caller] += weight;
                }
            }
        }
        clusters
    }

    /// The functions that LLVM may inline into an item.
    fn inlinable(&self, caller: usize) -> impl Iterator<Item = usize> {
        let may_inline = move |&&(callee, how): &&(usize, Use)| {
            let is_optimised = how == Use::Callback || (how == Use::Call && !self.traits[caller].is_cold);
            self.level == Level::Optimized && is_optimised && !self.traits[callee].is_cold
        };
        self.items.entries[caller].uses.iter().filter(may_inline).map(|&(callee, _)| callee)
    }

    fn with_copies(&self, mut share: Share) -> Share {
        let mut present: rustc_hash::FxHashSet<usize> = share.own.iter().copied().collect();
        let mut callers = share.own.clone();
        for _ in 0..COPY_DEPTH {
            for callee in std::mem::take(&mut callers).into_iter().flat_map(|caller| self.inlinable(caller)) {
                let members = &self.members[callee];
                let can_be_copied = |&member: &usize| {
                    matches!(self.items.entries[member].item, Item::Function(_)) && !self.traits[member].is_on_cycle
                };
                if !members.is_empty()
                    && self.weights[callee] <= SMALL_CLUSTER
                    && members.iter().all(can_be_copied)
                    && present.insert(callee)
                {
                    share.copies.push(callee);
                    share.under_copies.extend(&members[1..]);
                    callers.extend(members);
                }
            }
        }
        share
    }
}
