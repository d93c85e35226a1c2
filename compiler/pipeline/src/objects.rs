//! A program's machine code: its units, each found in the cache or compiled on one of several threads, and its index.

use crate::Error;
use crate::cache::Cache;
use crate::compiler::guarded;
use indicatif::ProgressBar;
use roc_llvm::{Digest, Plan, Tables};
use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Object files that make a program together.
pub struct Objects {
    pub(crate) units: Vec<Unit>,
    pub(crate) index: Vec<u8>,
}

pub(crate) struct Unit {
    pub key: Digest,
    pub object: Vec<u8>,
}

impl Objects {
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.units.iter().map(|unit| &unit.object[..]).chain([&self.index[..]])
    }

    /// Each with a file name, as [`link`](crate::link) takes them.
    pub fn named(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.iter().enumerate().map(|(number, object)| (format!("program{number}.o"), object))
    }
}

impl Unit {
    pub fn fetch(cache: &Cache, key: Digest) -> Option<Unit> {
        Some(Unit { key, object: cache.fetch(&cache.key(&key)?)? })
    }
}

/// How many units a build had, and how many of them it had to compile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub units: usize,
    pub compiled: usize,
}

struct Done {
    unit: Unit,
    tables: Tables,
    was_compiled: bool,
}

pub(crate) fn build(
    plan: &Plan<'_>,
    cache: Option<&Cache>,
    jobs: Option<NonZeroUsize>,
    progress: &ProgressBar,
) -> Result<(Objects, Tally), Error> {
    let mut heaviest_first: Vec<(usize, usize)> = plan.weights().enumerate().collect();
    heaviest_first.sort_by_key(|&(_, weight)| Reverse(weight));
    progress.set_length(plan.weights().sum::<usize>() as u64);
    progress.set_position(0);
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        while let Some(&(number, weight)) = heaviest_first.get(next.fetch_add(1, Ordering::Relaxed)) {
            let stop_the_others = |_: &Error| next.store(heaviest_first.len(), Ordering::Relaxed);
            done.push((number, guarded(|| build_unit(plan, number, cache)).inspect_err(stop_the_others)?));
            progress.inc(weight as u64);
        }
        Ok(done)
    };
    let mut done = on_threads(jobs, heaviest_first.len(), work)?;
    done.sort_unstable_by_key(|&(number, _)| number);
    let tally = Tally { units: done.len(), compiled: done.iter().filter(|(_, done)| done.was_compiled).count() };
    let (units, tables): (Vec<_>, Vec<_>) = done.into_iter().map(|(_, done)| (done.unit, done.tables)).unzip();
    Ok((Objects { units, index: roc_llvm::index(plan, &tables)? }, tally))
}

fn build_unit(plan: &Plan<'_>, number: usize, cache: Option<&Cache>) -> Result<Done, Error> {
    let (source, tables) = plan.unit(number);
    let key = source.key();
    if let Some(unit) = cache.and_then(|cache| Unit::fetch(cache, key)) {
        return Ok(Done { unit, tables, was_compiled: false });
    }
    let object = roc_llvm::object(&source)?;
    if let Some((cache, key)) = cache.and_then(|cache| Some((cache, cache.key(&key)?))) {
        cache.store(&key, &object);
    }
    Ok(Done { unit: Unit { key, object }, tables, was_compiled: true })
}

/// Runs `work` on this thread, and on as many more as there are cores and `tasks` for and the system allows.
fn on_threads<T: Send>(
    jobs: Option<NonZeroUsize>,
    tasks: usize,
    work: impl Fn() -> Result<Vec<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let threads = || jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (helpers, stage) = (if tasks > 1 { threads().min(tasks) - 1 } else { 0 }, roc_bug::stage());
    thread::scope(|scope| {
        let start = |_| {
            let helper = || {
                roc_bug::enter_stage(stage);
                work()
            };
            thread::Builder::new().stack_size(roc_runtime::affordable_stack_size()?).spawn_scoped(scope, helper).ok()
        };
        let helpers: Vec<_> = (0..helpers).map_while(start).collect();
        let mut results = work()?;
        for helper in helpers {
            results.extend(helper.join().expect("the work catches its own panics")?);
        }
        Ok(results)
    })
}
