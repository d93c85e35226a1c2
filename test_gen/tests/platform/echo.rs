//! The platform of a Roc 0.1 app that names none.

use crate::sandbox::{Outcome, ROC, Sandbox};

fn app(body: &str) -> Sandbox {
    Sandbox::new().file("app/main.roc", format!("main! = |args| {{\n{body}\n}}\n"))
}

/// Runs the app in `roc` and as an executable, each followed by these words of the shell.
fn both_ways(sandbox: &Sandbox, words: &str) -> [Outcome; 2] {
    sandbox.roc(&["build", "--dev", "app/main.roc"]).exits(0);
    ["\"$0\" dev app/main.roc", "./main"].map(|program| sandbox.run("sh", &["-c", &format!("{program} {words}"), ROC]))
}

#[test]
fn the_arguments_lack_the_name_and_the_executable_is_in_the_current_folder() {
    let sandbox = app("echo!(Str.inspect(args))\nErr(Exit(-3))");
    for outcome in both_ways(&sandbox, "a 'b c'") {
        outcome.exits(253).prints(r#"["a", "b c"]"#);
    }
    assert!(!sandbox.path("app/main").exists());
}

#[test]
fn dbg_and_a_crash_are_in_its_own_words_and_follow_the_output() {
    for outcome in both_ways(&app("echo!(\"one \")\ndbg args\ncrash \"no way\""), "x 2>&1") {
        let crash = "Roc application crashed with this message:\n\n\tno way\n\nat app/main.roc:4:1\n";
        outcome.exits(1).prints(&format!("one [dbg] [\"x\"]\n{crash}"));
    }
}

#[test]
fn a_failed_expect_lets_the_program_go_on_and_then_fails_it() {
    let sandbox = app("expect args.len() == 1\necho!(\"on\")\nOk({})");
    sandbox.roc(&["dev", "app/main.roc"]).exits(1).prints("on").complains("Expect failed: app/main.roc:2:1");
    sandbox.roc(&["run", "--opt=speed", "app/main.roc"]).exits(0).prints("on");
}

#[test]
fn output_that_cannot_be_written_ends_the_program() {
    let sandbox = app("while args.is_empty() {\necho!(\"y\\n\")\n}\nOk({})");
    for outcome in both_ways(&sandbox, "| head -1") {
        assert_eq!(outcome.prints("y\n").stderr, "");
    }
    for outcome in both_ways(&sandbox, ">/dev/full") {
        outcome.exits(1).complains("could not write to standard output: No space");
    }
}

#[test]
fn dbg_in_an_optimised_executable_gets_a_warning() {
    let sandbox = app("dbg args\nOk({})");
    sandbox.roc(&["build", "app/main.roc"]).exits(0).complains("`dbg` stays").complains("main.roc:2:");
    assert_eq!(sandbox.roc(&["build", "--opt=dev", "app/main.roc"]).exits(0).stderr, "");
}
