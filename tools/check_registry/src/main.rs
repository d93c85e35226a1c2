//! `make check-registry`: proves what `docs/adding-a-builtin.md` promises, on a scratch copy of the workspace.
//!
//! It makes the guide's additions exactly as the guide prints them, and runs the guide's programs. Then it makes the
//! slips of `mistakes`, and requires `cargo build` to fail with a message for each that leads to the row.

mod guide;
mod mistakes;
mod scratch;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use guide::{Guide, Program};
use mistakes::{BATCHES, Batch};
use scratch::Scratch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Fails unless its script is true, and prints what that cost. `roc` itself would do, but takes far longer to build.
const HOST: &str = r#"
fn main() {
    let script = std::env::args().nth(1).unwrap();
    let options = roc_driver::Options { count: true, self_check: true, ..Default::default() };
    let mut engine = roc_driver::Engine::new().with_options(options);
    match engine.eval::<bool>(&script) {
        Ok(holds) => assert!(holds, "this is false"),
        Err(error) => panic!("{error}"),
    }
    let stats = engine.stats().unwrap();
    println!("allocations: {}\ncopies: {}", stats.allocations, stats.copies);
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
    for batch in BATCHES {
        let slips: String = batch.mistakes.iter().map(|mistake| format!("\n    {}", mistake.what)).collect();
        messages += &step(&format!("the build of {} refuses{slips}", batch.package), || check_batch(&scratch, batch))?;
    }
    step("the guide shows the real errors", || guide.check_errors(&messages))
}

fn step<T>(claim: &str, check: impl FnOnce() -> Result<T>) -> Result<T> {
    eprint!("{claim} ... ");
    let start = Instant::now();
    check().inspect(|_| eprintln!("ok ({} s)", start.elapsed().as_secs()))
}

fn check_additions(scratch: &Scratch, guide: &Guide) -> Result<()> {
    for addition in guide.additions.iter().chain(&guide.twins()) {
        let (old, new) = (format!("\n{}", addition.old), format!("\n{}", addition.new));
        if addition.old.is_empty() {
            scratch.write(&addition.file, &(scratch.read(&addition.file)? + &new))?;
        } else {
            scratch.replace(&addition.file, &old, &new)?;
        }
    }
    let host = scratch.build("compiler/driver", HOST)?.map_err(|messages| format!("the build failed:\n{messages}"))?;
    guide.programs.iter().try_for_each(|program| check_program(&host, program, guide))
}

/// A program that states its cost must have it, and must have another if its builtin has no role.
fn check_program(host: &Path, program: &Program, guide: &Guide) -> Result<()> {
    let costs = run(host, &program.source)?;
    let Some(cost) = &program.cost else { return Ok(()) };
    let has_cost = |costs: &str| costs.lines().any(|line| line == cost);
    if !has_cost(&costs) {
        return Err(format!("this costs\n{costs}\n{}", program.source).into());
    }
    if has_cost(&run(host, &guide.with_twins(&program.source))?) {
        return Err(format!("this costs the same without the role:\n{}", program.source).into());
    }
    Ok(())
}

fn run(host: &Path, source: &str) -> Result<String> {
    let output = Command::new(host).arg(source).output()?;
    if !output.status.success() {
        return Err(format!("this program failed:\n{source}\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Gives what the build said.
fn check_batch(scratch: &Scratch, batch: &Batch) -> Result<String> {
    let edits = batch.mistakes.iter().map(|mistake| mistake.edit);
    let originals = edits.map(|(file, old, new)| Ok((file, scratch.replace(file, old, new)?)));
    let originals = originals.collect::<Result<Vec<_>>>()?;
    let outcome = scratch.build(batch.package, "fn main() {}")?;
    for (file, original) in originals.iter().rev() {
        scratch.write(file, original)?;
    }
    let output = outcome.err().ok_or("the build succeeded")?;
    let lines: Vec<&str> = output.lines().collect();
    let messages = lines.chunk_by(|_, next| !next.trim_start().starts_with("error"));
    let messages: Vec<String> = messages.map(|lines| lines.join("\n")).collect();
    let is_reported = |says: &[&str]| messages.iter().any(|message| says.iter().all(|part| message.contains(part)));
    match batch.mistakes.iter().find(|mistake| !is_reported(mistake.says)) {
        Some(missed) => Err(format!("for {}, no message says {:?}:\n{output}", missed.what, missed.says).into()),
        None => Ok(output),
    }
}
