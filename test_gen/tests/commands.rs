//! The commands' flags, output and exit codes.

use crate::sandbox::{ROC, Sandbox};
use pretty_assertions::assert_str_eq;

fn echo() -> Sandbox {
    Sandbox::with_app("import pf.Arg\nmain! = |args| Stdout.line!(List.map(args, Arg.display) |> Str.join_with(\" \"))")
}

/// What `roc test` prints for a module with this body, from line 2, without the time that it took.
fn test_report(body: &str) -> String {
    let report = Sandbox::new().file("A.roc", format!("module []\n{body}\n")).roc(&["test", "A.roc"]).exits(1).stdout;
    report[..report.rfind(" in ").unwrap()].to_owned()
}

#[test]
fn all_that_follows_the_file_is_the_programs() {
    let sandbox = echo();
    for (line, expected) in [
        ("dev", "main.roc"),
        ("dev -- a --stats", "main.roc a --stats"),
        ("dev main.roc --help -x", "main.roc --help -x"),
        ("dev main.roc -- -- a", "main.roc -- a"),
        ("run --dev main.roc a -- b", "main.roc a -- b"),
        ("--dev main.roc test", "main.roc test"),
        ("main.roc --version", "main.roc --version"),
    ] {
        sandbox.roc(&line.split(' ').collect::<Vec<_>>()).exits(0).prints(&format!("{expected}\n"));
    }
}

#[test]
fn mistakes_on_the_command_line_say_what_is_wrong() {
    let sandbox = echo().file("Lib.roc", "module []\n");
    for (line, complaint) in [
        ("biuld", "build"),
        ("check --fast", "--fast"),
        ("run missing.roc", "missing.roc"),
        ("test missing.roc", "missing.roc"),
        ("run Lib.roc", "not an app"),
        ("build --dev --output main.roc", "source file"),
        ("builtins List.keep_fi", "did you mean `List.keep_if`"),
    ] {
        sandbox.roc(&line.split(' ').collect::<Vec<_>>()).exits(1).prints("").complains(complaint);
    }
}

#[test]
fn check_tells_errors_from_warnings() {
    for (body, code) in [("x = 1", 0), ("x = 1\nspare = 2", 2), ("x = y\nspare = 2", 1)] {
        let outcome = Sandbox::new().file("main.roc", format!("module [x]\n{body}\n")).roc(&["check"]).exits(code);
        assert!(outcome.stdout.is_empty() && !outcome.stderr.contains('\x1b'), "{outcome:?}");
        assert_eq!(outcome.stderr.contains("main.roc:"), code != 0);
    }
}

#[test]
fn nothing_runs_after_an_error() {
    let sandbox = Sandbox::with_app("wrong : Str\nwrong = 1\nmain! = |_| Stdout.line!(\"ran\")");
    sandbox.roc(&["run"]).exits(1).prints("").complains("main.roc:4:9");
    sandbox.roc(&["build"]).exits(1);
    assert!(!sandbox.path("main").exists());
}

#[test]
fn only_dev_runs_inline_expects() {
    let sandbox = Sandbox::with_app(
        "main! = |args|\n    count = List.len(args)\n    expect count == 9\n    Stdout.line!(\"on\")",
    );
    sandbox.roc(&["dev"]).exits(1).prints("on\n").complains("main.roc:5:5").complains("count = 1");
    sandbox.roc(&["run"]).exits(0).prints("on\n");
}

#[test]
fn build_writes_beside_the_source_or_where_it_is_told() {
    let sandbox = echo();
    for (flags, program) in
        [(&[][..], "./main"), (&["--output", "out/app"], "./out/app"), (&["-o", "out"], "./out/main")]
    {
        sandbox.roc(&[&["build", "--dev"], flags].concat()).exits(0).prints("");
        sandbox.run("sh", &["-c", &format!("{program} a")]).exits(0).prints(&format!("{program} a\n"));
    }
    sandbox.env("CC", "no_such_cc").roc(&["build", "--dev"]).exits(1).complains("`no_such_cc`, the C compiler");
}

#[test]
fn build_prints_each_stage() {
    let sandbox = Sandbox::new().file("A.roc", "module [twice]\ntwice : U8 -> U8\ntwice = |n| n + n\n");
    for (stage, text) in
        [("types", "twice : U8 -> U8"), ("mono", "twice"), ("opt", "Num.add"), ("ir", "Num.add"), ("llvm", "define ")]
    {
        sandbox.roc(&["build", "--emit", stage, "--time", "A.roc"]).exits(0).mentions(text).complains("total");
    }
}

#[test]
fn a_failure_shows_both_sides_and_the_local_names() {
    let report = test_report("expect\n    words = [\"a\", \"b\"]\n    count = List.len(words)\n    count + 1 == 2");
    for part in
        ["A.roc:2:1", "left:  3\n    right: 2\n", "words = [\"a\", \"b\"]\n", "count = 2\n", "1 failed and 0 passed"]
    {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

#[test]
fn long_values_get_a_diff() {
    let report =
        test_report("all = List.range({ start: At(0), end: Before(1000) })\nexpect all == List.set(all, 500, -1)");
    let diff = report.split_once("(- left, + right):\n\n").unwrap().1;
    let expected = [
        "      ... 498 the same",
        "      498,",
        "      499,",
        "    - 500,",
        "    + -1,",
        "      501,",
        "      502,",
        "      ... 497 the same",
        "",
        "1 failed and 0 passed",
    ];
    assert_str_eq!(diff, expected.join("\n"));
}

#[test]
fn a_crash_an_overflow_or_an_inline_expect_fails_one_test() {
    let report = test_report(
        "table = List.repeat(Str.repeat(\"x\", 40), 2)\n\
         sink = |n| Num.max(sink(n + 1), n)\n\
         positive = |n|\n    expect n > 0\n    n\n\
         expect List.len(table) == 2 and crash \"gave up\"\n\
         expect sink(0) == 0\n\
         expect positive(-4) == -4\n\
         expect List.last(table) == Ok(Str.repeat(\"x\", 40))",
    );
    for part in ["gave up", "stack overflow in `sink`", "A.roc:5:5 failed", "n = -4", "3 failed and 1 passed"] {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

#[test]
fn a_folder_runs_each_expect_once() {
    let importer = "module []\nimport Shared\n# doubling\nexpect Shared.one * 2 == 2\n";
    let sandbox = Sandbox::new()
        .file("src/A.roc", importer)
        .file("src/B.roc", importer)
        .file("src/Shared.roc", "module [one]\none = 1\nexpect one == 1\n")
        .file("src/deep/C.roc", "module []\nexpect Bool.true\n")
        .file("src/.hidden/D.roc", "broken");
    for (args, summary) in [
        (&["test"][..], "0 failed and 4 passed in "),
        (&["test", "src/A.roc"], "0 failed and 2 passed in "),
        (&["test", "src", "--filter", "doubling"], "0 failed and 2 passed in "),
        (&["test", "--filter", "C.roc:2"], "0 failed and 1 passed in "),
        (&["test", "--no-run"], "4 compiled in "),
    ] {
        sandbox.roc(args).exits(0).mentions(summary);
    }
    sandbox.roc(&["test", "--filter", "nothing"]).exits(2).complains("no `expect` that matches");
    sandbox.write("src/Broken.roc", "module []\nexpect missing\n");
    sandbox.roc(&["test"]).exits(1).complains("src/Broken.roc:2:8").mentions("0 failed and 4 passed");
}

#[test]
fn builtins_are_found_by_either_spelling() {
    let sandbox = Sandbox::new();
    let row =
        sandbox.roc(&["builtins", "List.keepIf"]).exits(0).mentions("the op ListKeepIf").mentions("example:").stdout;
    assert!(row.starts_with("List.keep_if : List "), "{row}");
    let (row, _) = row.split_once("\n\n").unwrap();
    sandbox.roc(&["builtins", "List"]).mentions(row).mentions("List.fold : List(item), state,");
    sandbox.roc(&["builtins", "U8.plus"]).mentions("U8.plus : U8, U8 -> U8").mentions("classic name:   Num.add");
    sandbox.roc(&["builtins", "!="]).mentions("in 0.1 Roc means !a.is_eq(b)");
    sandbox.roc(&["builtins", "-"]).mentions("means Num.neg(a)").mentions("means Num.sub(a, b)");
    assert!(!sandbox.roc(&["builtins"]).mentions(row).stdout.contains("List.#"));
}

#[test]
fn help_version_and_completions() {
    let sandbox = Sandbox::new();
    sandbox.roc(&["version"]).exits(0).prints(concat!("roc ", env!("CARGO_PKG_VERSION"), "\n"));
    for command in ["run", "dev", "build", "check", "test", "explain", "format", "repl", "docs", "builtins"] {
        sandbox.roc(&[command, "--help"]).exits(0).mentions(&format!("Examples:\n  roc {command}"));
    }
    let complete =
        "source <(\"$0\" completions bash); COMP_WORDS=(roc bu); COMP_CWORD=1; _roc roc bu roc; echo ${COMPREPLY[*]}";
    sandbox.run("bash", &["-c", complete, ROC]).exits(0).prints("build bundle builtins\n");
}

#[test]
fn a_library_is_named_after_its_module() {
    let sandbox = Sandbox::new().file("src/Sums.roc", "module [twice]\ntwice : U8 -> U8\ntwice = |n| n + n\n");
    sandbox.roc(&["build", "--lib", "--dev", "src/Sums.roc"]).exits(0);
    assert!(sandbox.path("src/libsums.so").exists() && sandbox.read("src/sums.h").contains("twice"));
}

#[test]
fn a_limit_on_memory_a_full_disk_and_a_compiler_with_arguments_are_met() {
    let sandbox = Sandbox::with_app("main! = |_| Stdout.line!(\"hi\")").file("Broken.roc", "(");
    let shell = |script: &str| sandbox.run("sh", &["-c", script, crate::sandbox::ROC]);
    shell("ulimit -v 1000000; \"$0\" dev").exits(0).prints("hi\n");
    shell("CC='env cc' \"$0\" build --dev && ./main").exits(0).prints("hi\n");
    for command in ["--help", "version", "format --stdout main.roc", "dev"] {
        shell(&format!("\"$0\" {command} >/dev/full")).exits(1).complains("could not write to standard output");
    }
    shell("\"$0\" format Broken.roc 2>/dev/full").exits(1);
}
