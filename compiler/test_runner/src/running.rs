//! Runs compiled tests, one after another.

use super::{Failure, Test};
use roc_mono::Root;
use roc_pipeline::{Error, Instance};
use roc_runtime::{Budget, Calls, Fault, InterruptGuard, catch_interrupts};
use std::sync::mpsc::Sender;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    pub catches_ctrl_c: bool,
    pub timeout: Option<Duration>,
}

pub(super) enum Ending {
    False,
    /// It is a failure if an inline `expect` failed.
    True,
    Crash(Fault, Calls),
    Timeout(Duration),
    CtrlC,
}

pub(super) struct Summary {
    pub passes: Vec<Test>,
    pub was_interrupted: bool,
}

/// Stops early after Ctrl-C, or if nobody is left to take a failure.
pub(super) fn run_all(
    mut instance: Instance,
    tests: impl Iterator<Item = (Test, Root)>,
    limits: Limits,
    failures: &Sender<Failure>,
) -> Result<Summary, Error> {
    // Finding a root may link code, which should not count as a test's time.
    let tests: Vec<_> =
        tests.map(|(test, root)| Ok((test, instance.root(&root.name)?))).collect::<Result<_, Error>>()?;
    let guard = limits.catches_ctrl_c.then(catch_interrupts);
    let is_interrupted = || guard.as_ref().is_some_and(InterruptGuard::has_caught_one);
    let mut passes = Vec::new();
    for (test, root) in tests.into_iter().take_while(|_| !is_interrupted()) {
        let budget = limits.timeout.map(|time| Budget::start(time, usize::MAX)).transpose();
        let _budget = budget.map_err(Error::cannot("start a timer"))?;
        // SAFETY: an `expect` gives a `Bool`, and a fault is followed by a reset.
        let ending = match unsafe { instance.call::<bool>(root) }.inspect_err(|_| instance.reset()) {
            Ok(true) => Ending::True,
            Ok(false) => Ending::False,
            Err(bug @ Fault::Bug(_)) => return Err(bug.into()),
            Err(Fault::Interrupted) => {
                limits.timeout.filter(|_| !is_interrupted()).map_or(Ending::CtrlC, Ending::Timeout)
            }
            Err(fault) => Ending::Crash(fault, std::mem::take(&mut instance.console.calls)),
        };
        instance.console.flush().map_err(Error::cannot("write to standard output"))?;
        let inline = instance.console.take_failed_expects();
        if matches!(ending, Ending::True) && inline.is_empty() {
            passes.push(test);
        } else if failures.send(Failure { test, ending, inline, values: Vec::new() }).is_err() {
            break;
        }
    }
    let was_interrupted = is_interrupted();
    drop(guard);
    instance.audit()?;
    Ok(Summary { passes, was_interrupted })
}
