//! Every row's example holds.

use crate::sandbox::{Sandbox, repository};
use roc_registry::{Module, NumberType, V01_NAMES, V01Name};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use test_gen::assert_expects_pass;

#[test]
fn every_example_holds() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for module in Module::ALL {
        let fixture = module.example_fixture().map(|path| fs::read_to_string(workspace.join(path)).unwrap());
        let examples = module.symbols().filter_map(|symbol| symbol.row().example);
        let expects: String =
            examples.map(|example| format!("\nexpect\n    {}\n", example.replace('\n', "\n    "))).collect();
        assert_expects_pass(&format!("{}{expects}", fixture.as_deref().unwrap_or("module []\n")));
    }
}

/// An `expect` may have no effects, so an example that calls an effectful function runs in `main!` instead.
fn check_v01_examples(is_chosen: impl Fn(&str) -> bool) {
    for names in V01_NAMES.chunk_by(|a, b| a.owner == b.owner).filter(|names| is_chosen(names[0].owner)) {
        let has_effects = |name: &&V01Name| calls_effectful(name.example);
        let (effectful, pure): (Vec<_>, Vec<_>) = names.iter().partition(has_effects);
        let expects: String = pure.iter().map(|name| format!("# {name}\nexpect {}\n\n", name.example)).collect();
        let line = |name: &&V01Name| format!("\techo!(if {} \"\" else \"{name} is false\\n\")\n", name.example);
        let lines: String = effectful.iter().map(line).collect();
        let paths: BTreeSet<_> = names.iter().filter_map(V01Name::example_fixture).collect();
        let fixtures: String = paths.into_iter().map(|path| fs::read_to_string(repository(path)).unwrap()).collect();
        let sandbox =
            Sandbox::new().file("main.roc", format!("{fixtures}\n{expects}main! = |_| {{\n{lines}\tOk({{}})\n}}\n"));
        for flags in [&["--self-check"][..], &["--optimize"]] {
            let summary = format!("0 failed and {} passed", pure.len());
            sandbox.roc(&[&["test"], flags].concat()).exits(0).mentions(&summary);
        }
        if !effectful.is_empty() {
            sandbox.roc(&["run", "--self-check", "--dev"]).exits(0).prints("");
            sandbox.roc(&["run"]).exits(0).prints("");
        }
    }
}

fn calls_effectful(example: &str) -> bool {
    example.match_indices("!(").any(|(at, _)| example[..at].ends_with(char::is_alphanumeric))
}

fn is_number(owner: &str) -> bool {
    NumberType::named(owner).is_some()
}

#[test]
fn every_v01_example_of_a_number_holds() {
    check_v01_examples(is_number);
}

#[test]
fn every_other_v01_example_holds() {
    check_v01_examples(|owner| !is_number(owner));
}
