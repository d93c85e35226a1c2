//! `roc new`, `roc check` on a folder and as JSON, and `roc builtins` on the platform.

use crate::sandbox::Sandbox;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

#[test]
fn a_new_app_runs_and_a_new_package_passes_its_test() {
    let sandbox = Sandbox::new();
    for (arguments, folder) in
        [("new hello", "hello"), ("new --package a/word-count", "a"), ("new list --package", "list")]
    {
        sandbox.roc(&arguments.split(' ').collect::<Vec<_>>()).exits(0);
        sandbox.roc(&["check", folder]).exits(0);
        sandbox.roc(&["format", "--check", folder]).exits(0);
        sandbox.roc(&["test", folder]).exits(0).mentions("0 failed and 1 passed");
    }
    sandbox.roc(&["dev", "hello/main.roc"]).exits(0).prints("Hello, World!\n");
    assert_eq!(sandbox.read("a/word-count/main.roc"), "package [WordCount] {}\n");
    assert_eq!(sandbox.read("list/main.roc"), "package [Greeting] {}\n");
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::new().file("geo/Geo.roc", "mine");
    sandbox.roc(&["new", "--package", "geo"]).exits(1).complains("Geo.roc exists already");
    assert!(!sandbox.path("geo/main.roc").exists());
    sandbox.roc(&["new", "geo"]).exits(0);
    sandbox.roc(&["new", "geo"]).exits(1).complains("main.roc exists already");
    assert_eq!(sandbox.read("geo/Geo.roc"), "mine");
}

#[test]
fn check_goes_through_a_folder_and_says_each_thing_once() {
    let sandbox = Sandbox::new()
        .file("src/Shared.roc", "Shared :: [].{\n\tone = |unused| 1\n}\n")
        .file("src/a.roc", "import Shared\nexpect Shared.one(0) == 1\n")
        .file("src/b.roc", "import Shared\nexpect Shared.one(0) == 1\n")
        .file("empty/notes.txt", "");
    assert_eq!(sandbox.roc(&["check", "src"]).exits(2).stderr.matches("is never used").count(), 1);
    sandbox.write("src/old/Alone.roc", "module [a]\na = nowhere\n");
    sandbox.roc(&["check", "src"]).exits(1).complains("src/old/Alone.roc:2:5").complains("src/Shared.roc:2:9");
    sandbox.roc(&["check", "Absent.roc", "src/a.roc"]).exits(1).complains("Absent.roc").complains("is never used");
    sandbox.roc(&["check", "empty"]).exits(1).complains("no .roc file");
}

#[test]
fn check_writes_json() {
    let sandbox = Sandbox::new().file("main.roc", "total = 1\nexpect \"é\" == totl\n").file("Fine.roc", "Fine :: []\n");
    sandbox.roc(&["check", "--format", "json", "Fine.roc"]).exits(0).prints("{\"diagnostics\":[]}\n");
    let outcome = sandbox.roc(&["check", "--format", "json"]).exits(1);
    let fix = json!({
        "title": "Change `totl` to `total`", "text": "total",
        "file": "main.roc", "line": 2, "column": 15, "end_line": 2, "end_column": 19,
    });
    let problem = json!({
        "severity": "error", "title": "Unknown name `totl`", "label": "",
        "file": "main.roc", "line": 2, "column": 15, "end_line": 2, "end_column": 19,
        "related": [], "notes": [], "hints": ["Did you mean `total`?"], "fixes": [fix],
    });
    assert_eq!(serde_json::from_str::<Value>(&outcome.stdout).unwrap(), json!({ "diagnostics": [problem] }));
    assert_eq!(outcome.stderr, "");
}

#[test]
fn builtins_include_the_platforms_functions() {
    let sandbox = Sandbox::new();
    let line = sandbox.roc(&["builtins", "Stdout.line"]).exits(0).mentions("Stdout.line! : Str => Result {} [");
    line.mentions("Stdout.line! : Str => Try({}, [")
        .mentions("Writes the text and a newline.")
        .mentions("import pf.Stdout");
    assert!(!sandbox.roc(&["builtins", "Stdout"]).mentions("Stdout.write! :").stdout.contains("stdout_line!"));
    sandbox.roc(&["builtins", "echo!"]).exits(0).mentions("echo! : Str => {}");
    sandbox.roc(&["builtins", "Stdout.lnie!"]).exits(1).complains("did you mean `Stdout.line!`");
}
