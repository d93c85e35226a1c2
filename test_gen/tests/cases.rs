//! Runs every case under `cases/` through the `roc` command. To add a test, add a file.
//!
//! A case is a `.roc` file, or a folder with a `*-test.roc`, `Main.roc` or `main.roc`.
//!
//! | The case has | It passes when |
//! |---|---|
//! | `# error: LINE [WORD]` | `roc check` exits 1, points at the line, and names the word outside the quoted source |
//! | a `.out` file | the program prints exactly that. Optional: a `.in` file, `# args:`, `# exit:`, `# stderr: TEXT` |
//! | `# endless: WHY` | the program builds, and does not end |
//! | `# stats: copies=0 checks<=20` | also, the counters of the optimised program hold |
//! | `# verdict: in-place` at a line's end | also, `roc explain` says so of that line |
//! | none of these | `roc test` passes every `expect`, or with `# failing: N` all but N |
//!
//! A case that runs does so in each [`Way`]. A shipped program is an executable from `roc build`.

use crate::sandbox::{Outcome, Sandbox};
use pretty_assertions::assert_str_eq;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use test_gen::Way;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// A program whose loop was lost ends at once. A busy machine can only make such a case pass, never fail.
const ENDLESS: Duration = Duration::from_millis(700);

fn refused(entry: &str) {
    Case::open(entry).check_refusal();
}

fn dev(entry: &str) {
    Case::open(entry).check(Way::Dev);
}

fn optimised(entry: &str) {
    let case = Case::open(entry);
    case.check(Way::Optimised);
    case.check_verdicts();
}

fn shipped(entry: &str) {
    Case::open(entry).check(Way::Shipped);
}

struct Case {
    path: PathBuf,
    name: String,
    source: String,
    sandbox: Sandbox,
}

impl Case {
    fn open(entry: &str) -> Case {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(entry);
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        let source = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let stdin = fs::read(path.with_extension("in")).unwrap_or_default();
        let sandbox = Sandbox::new().working_in(path.parent().unwrap()).stdin(stdin);
        Case { path, name, source, sandbox }
    }

    fn directives(&self, name: &str) -> Vec<&str> {
        let prefix = format!("# {name}:");
        self.source.lines().filter_map(|line| Some(line.strip_prefix(&prefix)?.trim())).collect()
    }

    fn words(&self, name: &str) -> Vec<&str> {
        self.directives(name).into_iter().flat_map(str::split_whitespace).collect()
    }

    /// They are quoted as for a shell.
    fn args(&self) -> Vec<String> {
        shlex::split(&self.directives("args").join(" ")).expect("the quotes balance")
    }

    fn number(&self, name: &str) -> usize {
        self.directives(name).first().map_or(0, |number| number.parse().unwrap())
    }

    fn check(&self, way: Way) {
        if !self.directives("endless").is_empty() {
            self.check_endless(way);
        } else if self.path.with_extension("out").exists() {
            self.check_program(way);
        } else {
            self.check_expects(way);
        }
    }

    /// The program is built first, so that the wait is not spent on compiling.
    fn check_endless(&self, way: Way) {
        let mut command = self.sandbox.command(self.build(way), &[]);
        command.args(self.args());
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(ENDLESS);
        let status = child.try_wait().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(status, None, "the program ended");
    }

    fn check_refusal(&self) {
        let report = self.sandbox.roc(&["check", &self.name]).exits(1).stderr;
        let is_excerpt =
            |line: &str| line.split_once(" |").is_some_and(|(gutter, _)| gutter.trim().parse::<u32>().is_ok());
        let prose: String = report.split_inclusive('\n').filter(|line| !is_excerpt(line)).collect();
        for directive in self.directives("error") {
            let (line, word) = directive.split_once(' ').unwrap_or((directive, ""));
            assert!(report.contains(&format!("{}:{line}:", self.name)), "nothing points at line {line}:\n{report}");
            assert!(prose.replace(&self.name, "").contains(word), "nothing names {word}:\n{report}");
        }
    }

    fn check_expects(&self, way: Way) {
        let flags: &[&str] = match way {
            Way::Dev => &["--self-check"],
            Way::Optimised => &["--self-check", "--optimize"],
            Way::Shipped => &["--optimize"],
        };
        let failing = self.number("failing");
        let outcome = self.sandbox.roc(&[&["test"], flags, &[&self.name]].concat());
        let report = outcome.exits(i32::from(failing > 0)).stdout;
        let summary: Vec<&str> = report.lines().last().unwrap().split(' ').collect();
        let (failed, passed): (usize, usize) = (summary[0].parse().unwrap(), summary[3].parse().unwrap());
        let written = self.source.lines().filter(|line| line.split([' ', '(']).next() == Some("expect")).count();
        assert!(failed == failing && failed + passed >= written.max(1), "{written} are written:\n{report}");
    }

    fn check_program(&self, way: Way) {
        let outcome = self.run(way).exits(self.number("exit") as i32);
        assert_str_eq!(outcome.stdout, fs::read_to_string(self.path.with_extension("out")).unwrap());
        for text in self.directives("stderr") {
            assert!(outcome.stderr.contains(text), "stderr lacks {text:?}:\n{}", outcome.stderr);
        }
        if way == Way::Optimised {
            self.check_stats(&outcome.stderr);
        }
    }

    fn build(&self, way: Way) -> PathBuf {
        let program = self.sandbox.path("program");
        let level = if way == Way::Dev { "--dev" } else { "--optimize" };
        self.sandbox.roc(&["build", level, &self.name, "--output", program.to_str().unwrap()]).exits(0);
        program
    }

    fn run(&self, way: Way) -> Outcome {
        let args = self.args();
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        if way == Way::Shipped {
            return self.sandbox.run(self.build(way), &args);
        }
        let flag = if way == Way::Dev { "--dev" } else { "--stats" };
        self.sandbox.roc(&[&["run", "--self-check", flag, &self.name, "--"], &args[..]].concat())
    }

    fn check_stats(&self, stderr: &str) {
        for limit in self.words("stats") {
            let line = stderr.lines().find_map(|line| line.strip_prefix("stats: ")).expect("a line of counters");
            let counters: HashMap<&str, &str> = line.split(' ').filter_map(|pair| pair.split_once('=')).collect();
            let (counter, bound) = limit.split_once('=').unwrap();
            let count: u64 = counters[counter.trim_end_matches(['<', '>'])].parse().unwrap();
            let bound: u64 = bound.parse().unwrap();
            let holds = match counter.chars().last() {
                Some('<') => count <= bound,
                Some('>') => count >= bound,
                _ => count == bound,
            };
            assert!(holds, "{limit} does not hold:\n{stderr}");
        }
    }

    fn check_verdicts(&self) {
        let lines = self.source.lines().zip(1_u64..);
        let marks: Vec<_> = lines.filter_map(|(text, line)| Some((line, text.split_once("# verdict: ")?.1))).collect();
        if marks.is_empty() {
            return;
        }
        let json = self.sandbox.roc(&["explain", "--format", "json", &self.name]).exits(0).stdout;
        let report: serde_json::Value = serde_json::from_str(&json).unwrap();
        for (line, allowed) in marks {
            let sites = report["sites"].as_array().unwrap().iter();
            let here = sites.filter(|site| site["line"] == line && site["file"] == self.name.as_str());
            let verdicts: Vec<&str> = here.map(|site| site["verdict"].as_str().unwrap()).collect();
            let fits = |verdict: &&str| allowed.split('|').any(|allowed| allowed == *verdict);
            assert!(!verdicts.is_empty() && verdicts.iter().all(fits), "line {line} is {verdicts:?}, not {allowed}");
        }
    }
}
