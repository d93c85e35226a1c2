//! Runs a program through a `roc` command, and compares what it does with what it must do.

use crate::evaluate::Step;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Only a compiler or a program that will never end gets near these.
const LONGEST: Duration = Duration::from_secs(600);
const MOST_OUTPUT: u64 = 64 << 20;

/// The report of a crash takes at most this many lines, besides its calls.
const CRASH_LINES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Way {
    /// `roc run`: optimised for this processor, and unchecked
    Run,
    /// `roc build`: an executable, optimised and unchecked
    Build,
    /// `roc run --self-check`: optimised, with the IR verified and leaks found
    Checked,
    /// `roc run --dev --self-check`
    Dev,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    Refused,
    CompilerFailed,
    Misbehaved,
}

pub struct Failure {
    pub symptom: Symptom,
    pub report: String,
}

struct Outcome {
    status: ExitStatus,
    stdout: String,
    stderr: String,
}

/// After each crash the program is started again, at the next step.
pub fn check(roc: &Path, way: Way, source: &str, steps: &[Step]) -> io::Result<Option<Failure>> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("main.roc"), source)?;
    let (program, flags): (PathBuf, &[&str]) = match way {
        Way::Run => (roc.into(), &["run", "main.roc", "--"]),
        Way::Checked => (roc.into(), &["run", "--self-check", "main.roc", "--"]),
        Way::Dev => (roc.into(), &["run", "--dev", "--self-check", "main.roc", "--"]),
        Way::Build => {
            let built = execute(roc, &["build", "main.roc", "--output", "program"], folder)?;
            if !built.status.success() {
                return Ok(Some(built.as_compile_failure()));
            }
            (folder.join("program"), &[])
        }
    };
    let mut first = 0;
    for run in steps.split_inclusive(|step| step.crash.is_some()) {
        let outcome = execute(&program, &[flags, &vec!["skip"; first]].concat(), folder)?;
        if let Some(failure) = outcome.compare(run, first) {
            return Ok(Some(failure));
        }
        first += run.len();
    }
    Ok(None)
}

fn execute(program: &Path, args: &[&str], folder: &Path) -> io::Result<Outcome> {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.join(name));
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).env("ROC_BUILD_CACHE", folder.join("cache")).env_remove("RUST_BACKTRACE");
    let mut child =
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?).spawn()?;
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if start.elapsed() > LONGEST || fs::metadata(&stdout)?.len() > MOST_OUTPUT {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(3));
    };
    let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Outcome { status, stdout: read(stdout)?, stderr: read(stderr)? })
}

/// Whether a line is one of the chain of calls that led to a crash.
fn is_call(line: &str) -> bool {
    line.starts_with("    in ") || line == "    and more"
}

impl Outcome {
    /// Errors come before the warnings, and anything else after them.
    fn as_compile_failure(&self) -> Failure {
        let (symptom, excerpt) = match self.status.code() {
            Some(1) => (Symptom::Refused, self.stderr.lines().take(25).collect::<Vec<_>>().join("\n")),
            _ => (Symptom::CompilerFailed, self.last_words(12)),
        };
        Failure { symptom, report: format!("It does not start ({}):\n{excerpt}", self.status) }
    }

    fn last_words(&self, count: usize) -> String {
        let lines: Vec<&str> = self.stderr.trim_end().lines().filter(|line| !is_call(line)).collect();
        lines[lines.len().saturating_sub(count)..].join("\n")
    }

    fn compare(&self, run: &[Step], first: usize) -> Option<Failure> {
        if self.stdout.is_empty() && !self.status.success() {
            return Some(self.as_compile_failure());
        }
        let expected: String = run.iter().map(|step| step.output.as_str()).collect();
        let crash = run.last().and_then(|step| step.crash.as_ref());
        let ends_well = crash.map_or(self.status.success(), |message| {
            let words = self.last_words(CRASH_LINES);
            self.status.code() == Some(1) && words.find("crash").is_some_and(|start| words[start..].contains(message))
        });
        if ends_well && self.stdout == expected {
            return None;
        }
        let same = expected.lines().zip(self.stdout.lines()).take_while(|(wanted, found)| wanted == found).count();
        let [wanted, found] =
            [&expected, &self.stdout].map(|text| text.lines().nth(same).unwrap_or("(no more output)"));
        let ending = crash.map_or("succeed".to_owned(), |message| format!("crash with {message:?}"));
        let report = format!(
            "With {first} arguments, line {} of the output must be\n    {wanted}\nand it is\n    {found}\n\
             The program must {ending}, and ends with {}. {}",
            same + 1,
            self.status,
            if self.status.success() {
                String::new()
            } else {
                format!("The end of stderr:\n{}", self.last_words(CRASH_LINES))
            }
        );
        Some(Failure { symptom: Symptom::Misbehaved, report })
    }
}
