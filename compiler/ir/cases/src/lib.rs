//! Tests one pass on a folder of small cases: IR in, IR out.
//!
//! A case is a `.ir` file. It opens with a comment that says what it shows, and a program in the text form, which
//! `compiler/ir/src/text/mod.rs` describes. Below a line of `----` is what the pass makes of that. To add a case, write
//! the upper half. `INSTA_UPDATE=always cargo test -p CRATE` writes the lower halves, as it does all other snapshots.

use pretty_assertions::StrComparison;
use roc_ir::{Form, Program, verify};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{env, fs};

const DIVIDER: &str = "\n----\n";

/// Runs a pass on each case in `folder`, a path from the crate's root. The program is verified before and after.
#[track_caller]
pub fn check_pass(folder: &str, before: Form, after: Form, pass: impl Fn(&mut Program)) {
    check_cases(folder, before, |program| {
        pass(program);
        verify(program, after).map_err(|fault| format!("the pass broke the program: {fault}"))?;
        Ok(program.to_string())
    });
}

/// As [`check_pass`], for an analysis: the lower half is its report.
#[track_caller]
pub fn check_analysis(folder: &str, form: Form, report: impl Fn(&mut Program) -> String) {
    check_cases(folder, form, |program| Ok(report(program)));
}

#[track_caller]
fn check_cases(folder: &str, form: Form, run: impl Fn(&mut Program) -> Result<String, String>) {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("the folder can be read").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ir"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no cases");
    let failure = |path: &PathBuf| Some(format!("{}: {}", path.display(), check_case(path, form, &run).err()?));
    let failures: Vec<String> = paths.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

fn check_case(path: &Path, form: Form, run: impl Fn(&mut Program) -> Result<String, String>) -> Result<(), String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let (input, expected) = text.split_once(DIVIDER).unwrap_or((text.trim_end(), ""));
    let mut program = input.parse::<Program>().map_err(|error| error.to_string())?;
    verify(&program, form).map_err(|fault| format!("the case is not well formed: {fault}"))?;
    let found = catch_unwind(AssertUnwindSafe(|| run(&mut program))).map_err(|_| "the pass panicked")??;
    if found == expected {
        Ok(())
    } else if env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        fs::write(path, [input, DIVIDER, &found].concat()).map_err(|error| error.to_string())
    } else {
        Err(format!("`INSTA_UPDATE=always` accepts this change:\n{}", StrComparison::new(expected, &found)))
    }
}
