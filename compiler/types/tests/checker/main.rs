//! The checker's tests. The files in `cases/` hold small modules, each under a `###` heading. What comes of them is in
//! `snapshots/`, which `INSTA_UPDATE=always cargo test -p roc_types` refreshes.

mod coverage;
mod limits;
mod programs;
mod v01_limits;

use std::fmt::Write;

use roc_load::Loaded;
use roc_report::{Diagnostic, Style};

/// Checks the body of a module that exposes nothing, and so has unused names that are of no interest.
fn check(body: &str) -> Loaded {
    let mut loaded = roc_load::load_text(&format!("module []\n{body}\n"));
    let unused = |it: &Diagnostic| ["Unused", "never used", "only"].iter().any(|word| it.title.contains(word));
    loaded.diagnostics.retain(|diagnostic| diagnostic.is_error() || !unused(diagnostic));
    loaded
}

fn check_v01(module: &str) -> Loaded {
    roc_load::load_text(module)
}

fn render(loaded: &Loaded) -> String {
    roc_report::render_all(&loaded.sources, &loaded.diagnostics, Style::Plain)
}

/// Each case's heading with what `outcome` makes of it. Fails if any has other than this many problems.
fn report(check: fn(&str) -> Loaded, cases: &str, problems: usize, outcome: fn(&Loaded) -> String) -> String {
    let (mut text, mut failures) = (String::new(), String::new());
    for case in cases.split("### ").skip(1) {
        let (heading, body) = case.split_once('\n').expect("a case has a body");
        let loaded = check(body.trim_end());
        if loaded.diagnostics.len() != problems {
            writeln!(failures, "### {heading}\n{}", render(&loaded)).unwrap();
        }
        writeln!(text, "### {heading}\n{}\n", outcome(&loaded).trim_end()).unwrap();
    }
    assert!(failures.is_empty(), "expected {problems} problems in each of:\n{failures}");
    text
}

fn types(loaded: &Loaded) -> String {
    let module = &loaded.root_module().module;
    let named = module.defs.iter().filter(|(_, def)| !def.name.starts_with('#'));
    named.map(|(id, def)| format!("{} : {}\n", def.name, loaded.type_of(module.global(id)))).collect()
}

#[test]
fn inferred_types() {
    insta::assert_snapshot!(report(check, include_str!("cases/accepted.roc"), 0, types));
}

#[test]
fn one_mistake_is_one_error() {
    insta::assert_snapshot!(report(check, include_str!("cases/errors.roc"), 1, render));
}

#[test]
fn warnings() {
    insta::assert_snapshot!(report(check, include_str!("cases/warnings.roc"), 1, render));
}

#[test]
fn v01_inferred_types() {
    insta::assert_snapshot!(report(check_v01, include_str!("cases/v01_accepted.roc"), 0, types));
}

#[test]
fn v01_one_mistake_is_one_error() {
    insta::assert_snapshot!(report(check_v01, include_str!("cases/v01_errors.roc"), 1, render));
}

#[test]
fn v01_warnings() {
    insta::assert_snapshot!(report(check_v01, include_str!("cases/v01_warnings.roc"), 1, render));
}
