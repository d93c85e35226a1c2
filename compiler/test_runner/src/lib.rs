//! Runs top-level `expect`s.
//!
//! Each `expect` is a root that gives a `Bool`, so passing tests never pay for the code that prints values. Those that
//! fail are compiled and run once more, this time to collect what explains the failure. The tests run on a
//! thread of their own meanwhile, so a failure is reported while a later test is still running.

mod diff;
mod report;
mod running;

use roc_can::ModuleId;
use roc_mono::{Entry, InlineExpects, Root};
use roc_pipeline::{Checked, Compiler, Error, Problems};
use roc_report::Span;
use roc_runtime::{Console, FailedExpect, Fault, Pair, RocList, RocStr};
use running::{Ending, Limits};
use std::collections::HashSet;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// More failures than this in one file are shown without their values.
const MOST_EXPLAINED: usize = 100;

/// How long a failure waits for others, since several are explained for the price of one compilation.
const PATIENCE: Duration = Duration::from_millis(50);

/// The tests of one or more files. A module that several of them import is tested once.
#[derive(Default)]
pub struct TestRun {
    filter: Option<String>,
    no_run: bool,
    limits: Limits,
    /// After Ctrl-C, which leaves the other tests unrun.
    pub was_interrupted: bool,
    pub found: usize,
    pub passed: usize,
    pub failed: usize,
    /// The `FILE:LINE:COLUMN` of each test that has passed since the caller last emptied this.
    pub passes: Vec<String>,
    modules: HashSet<PathBuf>,
}

#[derive(Clone, Copy)]
struct Test {
    module: ModuleId,
    index: usize,
    span: Span,
}

struct Failure {
    test: Test,
    ending: Ending,
    inline: Vec<FailedExpect>,
    /// Labels, and values as `Inspect` prints them.
    values: Vec<(String, String)>,
}

impl TestRun {
    /// The filter keeps the tests whose source, comment above or `FILE:LINE:COLUMN` contains it. With `no_run` they
    /// are only compiled.
    pub fn new(filter: Option<String>, no_run: bool) -> TestRun {
        TestRun { filter, no_run, ..TestRun::default() }
    }

    /// Makes Ctrl-C fail the test that is running, as does taking more of the processor's time than `timeout`.
    pub fn interruptible(self, timeout: Option<Duration>) -> TestRun {
        TestRun { limits: Limits { catches_ctrl_c: true, timeout }, ..self }
    }

    /// Whether a file's tests have been taken up already.
    pub fn has_seen(&self, path: &Path) -> bool {
        self.modules.contains(&identity(path))
    }

    /// Runs the tests of a program's own package. `report` gets a diagnostic for each failure, soon after it happens.
    pub fn run(
        &mut self,
        compiler: &mut Compiler,
        checked: &Checked,
        mut report: impl FnMut(Problems) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let tests = self.select(checked);
        self.found += tests.len();
        if tests.is_empty() {
            return Ok(());
        }
        let roots: Vec<_> = tests.iter().map(|test| test.root(checked, Entry::Expect)).collect();
        let object = compiler.compile(checked, &roots, InlineExpects::Terse)?;
        if self.no_run {
            return Ok(());
        }
        let instance = compiler.load(&object, Console::of_process(Vec::new()).worded(checked.conventions().wording))?;
        let (limits, (sender, receiver)) = (self.limits, mpsc::channel());
        let work = move || running::run_all(instance, tests.into_iter().zip(roots), limits, &sender);
        let worker = std::thread::Builder::new().spawn(work).map_err(Error::cannot("start a thread"))?;
        let mut explainable = MOST_EXPLAINED;
        while let Ok(first) = receiver.recv() {
            let deadline = Instant::now() + PATIENCE;
            let more =
                std::iter::from_fn(|| receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok());
            let mut failures: Vec<Failure> = std::iter::once(first).chain(more).collect();
            self.failed += failures.len();
            explain(compiler, checked, &mut failures, &mut explainable)?;
            report(Problems {
                sources: checked.sources.clone(),
                diagnostics: failures.iter().map(report::describe).collect(),
            })?;
        }
        let summary = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        self.passed += summary.passes.len();
        self.passes.extend(summary.passes.iter().map(|test| checked.sources.location(test.span)));
        self.was_interrupted = summary.was_interrupted;
        Ok(())
    }

    fn select(&mut self, checked: &Checked) -> Vec<Test> {
        let mut tests = Vec::new();
        for file in checked.modules.iter().filter(|file| file.own) {
            if file.path.as_ref().is_none_or(|path| self.modules.insert(identity(path))) {
                let module = &checked.program.module(file.id).module;
                let test =
                    |(index, expect): (usize, &roc_can::Expect)| Test { module: module.id, index, span: expect.span };
                tests.extend(module.expects.iter().enumerate().map(test));
            }
        }
        if let Some(filter) = &self.filter {
            tests.retain(|test| matches(checked, test.span, filter));
        }
        tests
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn matches(checked: &Checked, span: Span, filter: &str) -> bool {
    let file = checked.sources.file(span.file);
    let above = (1..file.line(span.start)).rev().map(|line| file.line_text(line));
    let mut comments = above.take_while(|line| line.starts_with('#'));
    checked.sources.snippet(span).contains(filter)
        || checked.sources.location(span).contains(filter)
        || comments.any(|line| line.contains(filter))
}

impl Test {
    /// Its name does not count the tests of other files, so that a new test leaves their units in the cache.
    fn root(self, checked: &Checked, entry: fn(ModuleId, usize) -> Entry) -> Root {
        let name = format!("expect {} of {}", self.index, checked.sources.file(self.span.file).name());
        Root { name, entry: entry(self.module, self.index) }
    }
}

/// Fills in the values of the failures that have any, and counts them off `allowed`.
fn explain(
    compiler: &mut Compiler,
    checked: &Checked,
    failures: &mut [Failure],
    allowed: &mut usize,
) -> Result<(), Error> {
    let has_values = |failure: &&mut Failure| match failure.ending {
        Ending::False | Ending::True => true,
        Ending::Crash(..) => !failure.inline.is_empty(),
        Ending::Timeout(_) | Ending::CtrlC => false,
    };
    let failures: Vec<&mut Failure> = failures.iter_mut().filter(has_values).take(*allowed).collect();
    *allowed -= failures.len();
    if failures.is_empty() {
        return Ok(());
    }
    let roots: Vec<_> = failures.iter().map(|failure| failure.test.root(checked, Entry::ExpectDetails)).collect();
    let mut program = match compiler.specialise(checked, &roots, InlineExpects::Detailed) {
        // Printing a huge type can pass a limit that the test itself kept to.
        Err(Error::Compile(_)) => return Ok(()),
        program => program?,
    };
    compiler.lower(&mut program)?;
    let object = compiler.generate(&program)?;
    // The first run has shown each `dbg` already.
    let mut instance = compiler.load(&object, Console::captured(Vec::new(), Vec::new()))?;
    for (failure, root) in failures.into_iter().zip(&roots) {
        let root = instance.root(&root.name)?;
        // SAFETY: the root gives a `List (Str, Str)`, which is left for the heap's end. A fault is followed by a reset.
        match unsafe { instance.call::<ManuallyDrop<RocList<Pair<RocStr>>>>(root) } {
            Ok(values) => {
                failure.values =
                    values.iter().map(|Pair(label, value)| (label.to_string(), value.to_string())).collect();
            }
            Err(bug @ Fault::Bug(_)) => return Err(bug.into()),
            Err(_) => instance.reset(),
        }
        let inline = instance.console.take_failed_expects();
        if !inline.is_empty() {
            failure.inline = inline;
        }
    }
    Ok(())
}
