//! Compile, run, compare: the helpers of the end-to-end tests, which are in `tests/`.
//!
//! A *source* is what an [`Engine`] takes: top-level statements with no header, which end in an expression and may be
//! indented as a whole. Each assertion runs its source in every [`Way`].

use pretty_assertions::{assert_eq, assert_str_eq};
use roc_driver::{Engine, Error, FromRoc, Style};
use roc_ir::Program;
use roc_pipeline::{Compiler, InlineExpects};
use roc_test_runner::TestRun;
use std::fmt::Debug;

pub use roc_driver::{Dec, Level, Options, Stats, Tag};

/// How a test compiles and runs a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// At the dev level, with the IR verified after every pass. Fails on a leak, a double free or a wrong proof of
    /// uniqueness.
    Dev,
    /// At the full level, with the same self-checks.
    Optimised,
    /// As users get it: at the full level and unchecked. The self-checks change the code that LLVM sees, so they can
    /// hide a miscompile.
    Shipped,
}

pub const WAYS: [Way; 3] = [Way::Dev, Way::Optimised, Way::Shipped];

impl Way {
    pub fn options(self) -> Options {
        match self {
            Way::Dev => checked(Level::Dev),
            Way::Optimised => checked(Level::Full),
            Way::Shipped => Options::default(),
        }
    }

    /// An engine whose sources may `import pf.Stdout` and the like.
    pub fn engine(self) -> Engine {
        Engine::new().with_options(self.options()).with_platform()
    }
}

/// The options with every self-check on.
pub fn checked(level: Level) -> Options {
    Options { level, self_check: true, ..Options::default() }
}

/// An engine with every self-check on, whose sources may `import pf.Stdout` and the like.
pub fn engine(level: Level) -> Engine {
    Engine::new().with_options(checked(level)).with_platform()
}

/// The Rust type of `expected` is the Roc type that is asked for.
#[track_caller]
pub fn assert_evals_to<T: FromRoc + PartialEq + Debug>(source: &str, expected: T) {
    for way in WAYS {
        assert_eq!(succeed(way.engine().eval::<T>(source), source), expected, "{way:?}:\n{source}");
    }
}

/// Compares the value as `Inspect.to_str` prints it.
#[track_caller]
pub fn assert_inspects(source: &str, expected: &str) {
    for way in WAYS {
        assert_str_eq!(succeed(inspect(source, way.options()), source), expected, "{:?}:\n{}", way, source);
    }
}

pub fn inspect(source: &str, options: Options) -> Result<String, Error> {
    let shown = Engine::new().with_options(options).with_platform().show(source)?;
    Ok(shown.expect("the source ends in an expression").value)
}

/// The whole report is like `<input 1>:2:5: crash: MESSAGE`.
#[track_caller]
pub fn assert_crashes(source: &str, part_of_report: &str) {
    for way in WAYS {
        match inspect(source, way.options()) {
            Err(Error::Crash(fault)) if fault.to_string().contains(part_of_report) => {}
            other => panic!("{way:?}: no crash with {part_of_report:?} but {other:?}:\n{source}"),
        }
    }
}

/// The counters of the optimised source, whose value must be `expected`, also as it ships.
#[track_caller]
pub fn stats_of<T: FromRoc + PartialEq + Debug>(source: &str, expected: T) -> Stats {
    assert_eq!(succeed(Way::Shipped.engine().eval::<T>(source), source), expected, "Shipped:\n{source}");
    let mut engine = Way::Optimised.engine();
    assert_eq!(succeed(engine.eval::<T>(source), source), expected, "Optimised:\n{source}");
    engine.stats().expect("a checked engine counts").clone()
}

/// Runs the `expect`s of a whole module, header included. Many small cases are quickest this way.
#[track_caller]
pub fn assert_expects_pass(module: &str) {
    WAYS.into_iter().for_each(|way| assert_expects_pass_with(module, way.options()));
}

#[track_caller]
pub fn assert_expects_pass_with(module: &str, options: Options) {
    let mut compiler = Compiler::new(options);
    let checked = succeed(compiler.check_text(module), "");
    let mut run = TestRun::default();
    succeed(
        run.run(&mut compiler, &checked, |failures| panic!("with {options:?}:\n{}", failures.render(Style::Plain))),
        "",
    );
    assert!(run.passed > 0, "the module has no `expect`");
}

/// The final, optimised IR of a whole module, compiled from what it exposes.
#[track_caller]
pub fn lowered(module: &str) -> Program {
    let mut compiler = Compiler::new(checked(Level::Full));
    let checked = succeed(compiler.check_text(module), module);
    let mut program = succeed(compiler.specialise(&checked, &checked.exposed_roots(), InlineExpects::Off), module);
    succeed(compiler.lower(&mut program), module);
    program
}

/// The IR of each copy of one function of [`lowered`].
#[track_caller]
pub fn ir_of(module: &str, function: &str) -> String {
    let program = lowered(module);
    let copies = program.functions.iter().filter(|(_, copy)| &*copy.name == function);
    let text: Vec<String> = copies.map(|(id, _)| program.show_function(id)).collect();
    assert!(!text.is_empty(), "there is no `{function}` in:\n{program}");
    text.join("\n")
}

/// The LLVM IR of one function of [`lowered`], without self-checks and before LLVM's passes.
#[track_caller]
pub fn llvm_of(module: &str, function: &str) -> String {
    let options = roc_llvm::Options { verify: true, ..roc_llvm::Options::default() };
    let text = succeed(roc_llvm::function_text(&lowered(module), &options, function).map_err(Error::from), module);
    // The table of sites is named after its unit, with a hash.
    let mut parts = text.split("@sites.");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| text + "@sites" + part.trim_start_matches(|c| !" ,)".contains(c)))
}

#[track_caller]
pub fn assert_ir(module: &str, function: &str, expected: &str) {
    assert_str_eq!(ir_of(module, function).trim(), expected.trim());
}

#[track_caller]
pub fn assert_llvm(module: &str, function: &str, expected: &str) {
    assert_str_eq!(llvm_of(module, function).trim(), expected.trim());
}

/// Unwraps, with the error as a user would read it.
#[track_caller]
pub fn succeed<T>(outcome: Result<T, Error>, source: &str) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("\n{error}\n\n{source}"),
    }
}
