//! `make check-registry`: proves what `docs/adding-a-builtin.md` promises, on a scratch copy of the workspace.
//!
//! It makes the guide's additions exactly as the guide prints them, and runs the guide's programs. Then it makes each
//! slip of `mistakes` in turn, and requires `cargo build` to fail with a message that leads to the row.

mod guide;
mod mistakes;
mod scratch;

use std::process::{Command, ExitCode};
use std::time::Instant;

use guide::Guide;
use mistakes::{MISTAKES, Mistake};
use scratch::Scratch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Fails unless each script among its arguments is true. `roc` itself would do, but takes far longer to build.
const HOST: &str = r#"
fn main() {
    for script in std::env::args().skip(1) {
        let options = roc_driver::Options { self_check: true, ..Default::default() };
        match roc_driver::Engine::new().with_options(options).eval::<bool>(&script) {
            Ok(holds) => assert!(holds, "this is false:\n{script}"),
            Err(error) => panic!("{error}"),
        }
    }
}
"#;

fn main() -> ExitCode {
    match check() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("FAILED\n{problem}");
            ExitCode::FAILURE
        }
    }
}

fn check() -> Result<()> {
    let scratch = Scratch::copy_workspace()?;
    let guide = Guide::parse(&scratch.read("docs/adding-a-builtin.md")?)?;
    step("the guide's additions run", || check_additions(&scratch, &guide))?;
    let mut messages = String::new();
    for mistake in MISTAKES {
        messages += &step(&format!("the build refuses {}", mistake.what), || check_mistake(&scratch, mistake))?;
    }
    step("the guide shows the real errors", || guide.check_errors(&messages))
}

fn step<T>(claim: &str, check: impl FnOnce() -> Result<T>) -> Result<T> {
    eprint!("{claim} ... ");
    let start = Instant::now();
    check().inspect(|_| eprintln!("ok ({} s)", start.elapsed().as_secs()))
}

fn check_additions(scratch: &Scratch, guide: &Guide) -> Result<()> {
    for addition in &guide.additions {
        scratch.replace(&addition.file, &addition.old, &addition.new)?;
    }
    let host = scratch.build("compiler/driver", HOST)?.map_err(|messages| format!("the build failed:\n{messages}"))?;
    let succeeded = Command::new(host).args(&guide.programs).status()?.success();
    if succeeded { Ok(()) } else { Err("a program of the guide failed".into()) }
}

/// Gives what the build said.
fn check_mistake(scratch: &Scratch, mistake: &Mistake) -> Result<String> {
    let originals = mistake.edits.iter().map(|&(file, old, new)| Ok((file, scratch.replace(file, old, new)?)));
    let originals = originals.collect::<Result<Vec<_>>>()?;
    let outcome = scratch.build(mistake.package, "fn main() {}")?;
    for (file, original) in originals.iter().rev() {
        scratch.write(file, original)?;
    }
    let messages = outcome.err().ok_or("the build succeeded")?;
    match mistake.says.iter().find(|part| !messages.contains(*part)) {
        Some(missing) => Err(format!("the build failed without saying {missing:?}:\n{messages}").into()),
        None => Ok(messages),
    }
}
