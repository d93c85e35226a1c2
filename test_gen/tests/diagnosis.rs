//! The tools that say where a program crashed, hung or spent its time.

use crate::sandbox::{ROC, Sandbox};
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

const HANGING_TESTS: &str = "\
module [f]
f = |n| if n == 0u64 then 0 else f(n)
expect 1 == 2
expect f(1) == 0
expect 2 == 2
";

#[test]
fn a_failure_is_shown_while_a_later_test_hangs_and_ctrl_c_names_that() {
    let sandbox = Sandbox::new().file("Hang.roc", HANGING_TESTS);
    let mut child = sandbox.command(ROC, &["test"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert!(output.by_ref().lines().any(|line| line.unwrap().contains("Hang.roc:3:")));
    sandbox.run("sh", &["-c", &format!("kill -INT {}", child.id())]).exits(0);
    let rest = std::io::read_to_string(output).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    for part in ["running when it was interrupted", "Hang.roc:4:", "2 failed and 0 passed"] {
        assert!(rest.contains(part), "{rest}");
    }
}

#[test]
fn a_timeout_fails_only_the_test_that_hangs() {
    let sandbox = Sandbox::new().file("Hang.roc", HANGING_TESTS);
    let outcome = sandbox.roc(&["test", "--timeout", "0.1"]).exits(1);
    outcome.mentions("still running after 100ms").mentions("Hang.roc:4:").mentions("2 failed and 1 passed");
    sandbox.roc(&["test", "--timeout", "0"]).complains("above zero");
}

#[test]
fn explain_names_a_widening_that_copies() {
    let module = "\
module [shared, unique, grown]
make : U64 -> List [A, B U64]
make = |n| List.repeat(B(n), n)
same : List [A, B U64] -> List [A, B U64]
same = |tags| tags
size : List [A, B U64, C] -> U64
size = |tags| List.len(tags)
shared = |tags| (size(same(tags)), tags)
unique = |n| size(make(n))
grown = |n| [make(n), [Text(\"x\")]]
";
    let json = Sandbox::new().file("M.roc", module).roc(&["explain", "--format", "json", "M.roc"]).exits(0).stdout;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    let sites = report["sites"].as_array().unwrap().iter();
    let sites: Vec<_> = sites.map(|site| format!("{} {} {}", site["line"], site["builtin"], site["verdict"])).collect();
    assert_eq!(sites, [r#"8 "widening" "copies""#, r#"10 "widening" "copies""#]);
}

#[test]
fn explain_gives_no_advice_where_a_new_list_is_wanted() {
    let explain = |call: &str| {
        let module = format!("module [f]\nf : List U8 -> (List U8, List U8)\nf = |xs| ({call}, xs)\n");
        Sandbox::new().file("M.roc", module).roc(&["explain", "M.roc"]).exits(0).mentions("^ copies").stdout
    };
    let advice = "Read what you need";
    assert!(explain("List.set(xs, 0, 1)").contains(advice));
    assert!(!explain("List.map(xs, |x| x + 1)").contains(advice) && !explain("List.reverse(xs)").contains(advice));
}
