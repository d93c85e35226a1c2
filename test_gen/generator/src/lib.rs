//! A second opinion on the compiler, which shares no code with it.
//!
//! From a seed, `generate` makes the `model` of a well-typed program, `evaluate` works out what it must print, and
//! `print` writes it in a dialect of Roc. `run` compares that with what a `roc` command does, and `shrink` makes a
//! program that fails small enough to read. `library` has the builtins.

mod evaluate;
mod generate;
mod library;
mod model;
mod print;
mod run;
mod shrink;

pub use generate::FUNCTIONS;
pub use run::Way;

use std::io;
use std::path::PathBuf;

/// The evaluator recurses as deeply as the program does.
const STACK: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Dialect {
    Classic,
    #[value(name = "0.1")]
    V01,
}

pub struct Tester {
    /// The command to test.
    pub roc: PathBuf,
    pub dialect: Dialect,
    pub way: Way,
    /// How many smaller programs may be compiled after a failure.
    pub shrinks: usize,
}

impl Tester {
    /// A report with a small program, if the seed's program fails. An error means that the command could not be run.
    pub fn check(&self, seed: u64) -> io::Result<Option<String>> {
        on_a_deep_stack(|| {
            let program = generate::program(self.dialect, seed);
            let steps = evaluate::steps(&program).expect("only units that are of use are kept");
            let run = |program: &_, steps: &[_]| {
                run::check(&self.roc, self.way, &print::source(program, self.dialect), steps)
            };
            let Some(mut failure) = run(&program, &steps)? else { return Ok(None) };

            let small = shrink::shrink(program, self.dialect, self.shrinks, |candidate| {
                let found = evaluate::steps(candidate).and_then(|steps| run(candidate, &steps).ok()?);
                found.filter(|it| it.symptom == failure.symptom).map(|it| failure = it).is_some()
            });
            let (source, Tester { dialect, way, .. }) = (print::source(&small, self.dialect), self);
            Ok(Some(format!(
                "Seed {seed} fails ({dialect:?}, {way:?}). A smaller program:\n\n{source}\n{}\n",
                failure.report
            )))
        })
    }
}

/// The whole program of a seed.
pub fn source(dialect: Dialect, seed: u64) -> String {
    on_a_deep_stack(|| print::source(&generate::program(dialect, seed), dialect))
}

fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        thread.expect("a thread can start").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
