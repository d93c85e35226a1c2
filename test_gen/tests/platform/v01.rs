//! `platform "cli"` in Roc 0.1. The programs in `v01/` check themselves, as the classic ones do.

use super::{check, http, with_programs};
use crate::sandbox::Sandbox;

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
    let broken = with_app("import pf.Signal\nmain! = |_| {\n\tx = [1].len()\n\tOk(x +)\n}");
    broken.roc(&["check", "main.roc"]).exits(1).complains("`Signal` is not supported").complains("main.roc:5:");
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
