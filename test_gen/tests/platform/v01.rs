//! `platform "cli"` in Roc 0.1. The programs in `v01/` check themselves, as the classic ones do.

use super::{check, http, with_programs};
use crate::sandbox::{ROC, Sandbox};

fn with_program(name: &str) -> Sandbox {
    with_programs(&format!("v01/{name}"), "v01/Check")
}

fn with_app(rest: &str) -> Sandbox {
    Sandbox::new().file("main.roc", format!("app [main!] {{ pf: platform \"cli\" }}\n{rest}"))
}

#[test]
fn the_console_and_the_ways_to_end() {
    let sandbox = with_program("console").file("input", b"one\r\n\xFF\nlast");
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "app"]).exits(0);
    let run = |script: &str| sandbox.run("sh", &["-c", script]);
    run("./app lines <input").exits(0).prints("one\nbad byte 0\nlast\nErr(EndOfInput)\n");
    run("./app name").exits(0).prints("./app\n");
    run("./app exit").exits(7).prints("");
    run("./app interrupted").exits(130);
    run("./app replace").exits(0).prints("before\nafter\n");
    run("./app other é")
        .exits(1)
        .complains("Program exited with error: Unknown([OsStr.unix(\"other\"), OsStr.unix(\"é\")])\n");
}

#[test]
fn the_text_of_an_app_decides_its_dialect() {
    let prints = |rest: &str, text: &str| drop(with_app(rest).roc(&["run", "--dev", "main.roc"]).exits(0).prints(text));
    // Both parsers accept this. In classic Roc the arguments start with the program's name.
    let both = "import pf.Stdout\nmain! = |args| Stdout.write!(Str.repeat(\"x\", List.len(args)))";
    prints(both, "x");
    prints(&format!("import pf.OsStr\n{both}"), "");
    prints("import pf.Stdout\nmain! = |args| {\n\tStdout.write!(args.len().to_str())?\n\tOk({})\n}", "0");
    let broken = with_app("import pf.Signals\nmain! = |_| {\n\tx = [1].len()\n\tOk(x +)\n}");
    broken.roc(&["check", "main.roc"]).exits(1).complains("no module `Signals`").complains("main.roc:5:");
}

#[test]
fn the_program_in_the_manual() {
    let app = &crate::manual::blocks("docs/platform.md")[0];
    Sandbox::new().file("main.roc", app).roc(&["dev"]).exits(0).prints("Hello,\nWorld!\n");
}

#[test]
fn files_readers_and_writers() {
    let sandbox = with_program("files").env("GREETING", "héllo");
    check(&sandbox, &[]);
    assert_eq!(sandbox.read("at_exit.txt"), "flushed");
}

#[test]
fn child_processes() {
    check(&with_program("commands"), &[]).prints("before\nchild\ntee\nafter\n");
}

#[test]
fn a_client_and_a_server_on_loopback() {
    check(&with_program("tcp"), &[]);
}

#[test]
fn requests_and_redirects() {
    check(&with_program("http"), &[&http::serve()]);
}

#[test]
fn responses_that_are_read_a_piece_at_a_time() {
    check(&with_program("streaming"), &[]);
}

#[test]
fn urls_paths_and_times() {
    check(&with_program("pure"), &[]);
}

#[test]
fn a_client_and_a_server_on_a_unix_socket() {
    check(&with_program("unix_sockets"), &[]);
}

#[test]
fn a_caught_signal_ends_each_kind_of_wait() {
    let script = "mkfifo input; \"$0\" dev main.roc <>input";
    with_program("signals").run("sh", &["-c", script, ROC]).exits(143).prints("done\n");
}

#[test]
fn queries_decoders_and_transactions() {
    check(&with_program("sqlite"), &[]);
}

#[test]
fn a_database_keeps_its_rows_between_runs() {
    let sandbox = Sandbox::new().file("main.roc", &crate::manual::blocks("docs/platform.md")[1]);
    let hostile = "'); DROP TABLE notes; --";
    sandbox.roc(&["dev", "main.roc", hostile]).exits(0).prints(&format!("1: {hostile}\n"));
    sandbox.roc(&["build", "main.roc", "--output", "app"]).exits(0);
    sandbox.run(sandbox.path("app"), &["é"]).exits(0).prints(&format!("1: {hostile}\n2: é\n"));
}

#[test]
fn a_program_links_only_what_it_uses() {
    let sandbox = with_app("import pf.Http\nimport pf.Sqlite\nimport pf.OsStr\nmain! = |_| Ok({})");
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "app"]).exits(0);
    let symbols = sandbox.run("nm", &["app"]).exits(0).mentions("roc_main").stdout;
    assert!(!symbols.contains("sqlite3_") && !symbols.contains("rustls"));
}

#[test]
fn a_value_that_would_not_be_bound_is_an_error() {
    let queries = ["'${v}'", "[${v}]", "1 -- ${v}", "/* ${v} */", "?, ${v}"];
    let lines = queries.map(|query| format!("\tdb.execute!(\"SELECT {query}\")?\n")).concat();
    let start = "import pf.Sqlite\nmain! = |_| {\n\t(db, v) = (Sqlite.open_in_memory!()?, Null)\n";
    let outcome = with_app(&format!("{start}{lines}\tOk({{}})\n}}")).roc(&["check", "main.roc"]).exits(1);
    let outcome = outcome.complains("inside SQL quotes").complains("cannot also have a `?`");
    (5..10).fold(outcome, |outcome, line| outcome.complains(&format!("main.roc:{line}:")));
}
