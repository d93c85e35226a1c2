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

/// `inner` is inlined by the optimiser, and `middle` calls itself, so the chain has both kinds of frame.
const CRASHING_V01: &str = "\
inner = |n| if n > 3 crash \"too big\" else n
middle = |n, depth| if depth == 0 inner(n) + 1 else middle(n, depth - 1) // 2
outer = |ns| ns.fold(0, |sum, n| sum + middle(n, n))
main! = |args| {
\techo!(outer([1, args.len() + 4]).to_str())
\tOk({})
}
";

#[test]
fn a_crash_shows_its_chain_of_calls_however_the_program_was_compiled() {
    let sandbox = Sandbox::new().file("main.roc", CRASHING_V01);
    sandbox.roc(&["build", "main.roc", "--output", "app"]).exits(0);
    sandbox.run("strip", &["app"]).exits(0);
    let chain = |lines: u32| {
        let calls = [("inner", 1, "22"), ("middle", 2, "35"), ("middle", 2, "53 (4 times)")];
        let calls = calls.into_iter().chain([("outer.lambda", 3, "40"), ("outer", 3, "17"), ("main!", 5, "8")]);
        calls
            .map(|(name, line, rest)| format!("    in {name} at main.roc:{}:{rest}\n", line + lines))
            .collect::<String>()
    };
    sandbox.run(sandbox.path("app"), &[]).exits(1).complains(&chain(0));
    for command in ["run", "dev"] {
        sandbox.roc(&[command, "main.roc"]).exits(1).complains(&chain(0));
    }
    // The units come from the cache this time.
    sandbox.write("main.roc", format!("\n{CRASHING_V01}"));
    sandbox.roc(&["run", "main.roc"]).exits(1).complains(&chain(1));
}

#[test]
fn an_overflow_in_the_library_is_traced_in_a_classic_program_and_in_a_test() {
    let sandbox = Sandbox::with_app(
        "total = |bytes| List.sum(bytes)\n\
         report = |n| Num.to_str(total(List.repeat(200u8, n)))\n\
         main! = |args| Stdout.line!(report(List.len(args) + 1))\n\
         expect report(2) == \"\"",
    );
    let chain = ["in total at main.roc:3:17", "in report at main.roc:4:25"];
    sandbox.roc(&["run", "main.roc"]).exits(1).complains(&chain.join("\n    ")).complains("in main! at main.roc:5:29");
    sandbox.roc(&["test", "main.roc"]).exits(1).mentions(&chain.join("\n        "));
}

#[test]
fn stats_name_the_lines_that_allocate_and_move_most() {
    let program = "\
main! = |args| {
\tvar $queue = List.repeat(0.U64, 1000)
\tvar $seen = Dict.empty()
\tfor i in 0..<(args.len() + 2000) {
\t\t$seen = $seen.insert(i % 50, i)
\t\tplanted = Str.repeat(\"x\", 30 + i % 7)
\t\t$queue = $queue.drop_at(500).append(planted.count_utf8_bytes())
\t}
\techo!(($queue.sum() + $seen.len()).to_str())
\tOk({})
}
";
    let report = Sandbox::new().file("main.roc", program).roc(&["run", "--stats", "main.roc"]).exits(0).stderr;
    let first_under = |head: &str| {
        let row = report.lines().skip_while(|line| !line.trim_start().starts_with(head)).nth(1).expect(&report);
        row.split_whitespace().collect::<Vec<_>>()
    };
    assert!(matches!(first_under("allocations")[..], ["2000", _, "main.roc:6"]), "{report}");
    assert!(matches!(first_under("bytes moved")[..], [_, "2000", "main.roc:7"]), "{report}");
    assert!(report.contains("main.roc:5\n"), "the table's growth is charged to its caller:\n{report}");
}

#[test]
fn a_debugger_is_told_of_inlined_calls() {
    let sandbox = Sandbox::new().file("main.roc", CRASHING_V01);
    sandbox.roc(&["build", "main.roc", "--output", "app"]).exits(0);
    let lines = sandbox.run("objdump", &["--dwarf=decodedline", "app"]).exits(0).stdout;
    let mut rows = lines.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let address = rows.find(|row| row.starts_with(&["main.roc", "1"])).expect(&lines)[2];
    let frames = sandbox.run("addr2line", &["--inlines", "--functions", "--basenames", "-e", "app", address]).exits(0);
    frames.mentions("inner\nmain.roc:1").mentions("middle\nmain.roc:2");
}
