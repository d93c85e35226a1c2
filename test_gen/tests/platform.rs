//! The built-in platform, on the real operating system.
//!
//! The programs in `platform/` check themselves: each ends by comparing a table of results with their expected text.

mod echo;
mod http;
mod streams;
mod v01;

use std::io::{Read, Write};
use std::net::TcpListener;

use crate::sandbox::{Outcome, Sandbox, repository};

/// A sandbox with the program `platform/NAME.roc` as its `main.roc`.
fn with_program(name: &str) -> Sandbox {
    with_programs(name, "Check")
}

fn with_programs(main: &str, checker: &str) -> Sandbox {
    let read = |name: &str| std::fs::read(repository(&format!("test_gen/tests/platform/{name}.roc"))).unwrap();
    Sandbox::new().file("main.roc", read(main)).file("Check.roc", read(checker))
}

/// Runs `main.roc` with the self-checks on, and expects it to pass and to leak nothing.
fn check(sandbox: &Sandbox, arguments: &[&str]) -> Outcome {
    sandbox.roc(&[&["run", "--dev", "--stats", "main.roc"], arguments].concat()).exits(0).complains("leaked=0")
}

#[test]
fn files_and_directories() {
    let sandbox = with_program("files").file("lines.txt", b"one\r\ntwo\n\xFFlast").file("for_others", "");
    sandbox.run("chmod", &["077", "for_others"]).exits(0);
    std::os::unix::fs::symlink("nowhere", sandbox.path("dangling")).unwrap();
    check(&sandbox, &[]);
    assert_eq!(sandbox.read("kept.txt"), "héllo");
}

#[test]
fn readers_are_closed_once_they_are_let_go() {
    let sandbox = Sandbox::with_app(
        "import pf.File\n\
         main! = |_|\n    first = File.open_reader!(\"main.roc\")?\n    \
         List.for_each_try!(List.repeat(\"main.roc\", 500), |path| File.open_reader!(path) |> Result.map_ok(|_| {}))?\n    \
         Stdout.write_bytes!(List.take_first(File.read_line!(first)?, 3))",
    );
    sandbox.run("sh", &["-c", "ulimit -n 64 && exec \"$0\" main.roc", crate::sandbox::ROC]).exits(0).prints("app");
}

#[test]
fn the_environment_and_the_clock() {
    let variables = [("NUMBERS", "1,-2,3"), ("YES", "true"), ("TMPDIR", "/var/tmp"), ("LANGUAGE", "fr_CA:fr")];
    let locale = [("LC_ALL", ""), ("LC_MESSAGES", "fr_CA.UTF-8"), ("LANG", "en_GB.UTF-8@euro")];
    let sandbox = with_program("environment").file("inner/file", "");
    check(
        &variables.iter().chain(&locale).fold(sandbox, |sandbox, (name, value)| sandbox.env(name, value)),
        &["é", ""],
    );
}

#[test]
fn child_processes() {
    check(&with_program("commands").env("INHERITED", "yes"), &[]).prints("before\nchild\nafter\n");
}

#[test]
fn urls_paths_and_dates() {
    check(&with_program("pure"), &[]);
}

#[test]
fn a_connection_to_a_server_on_loopback() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        drop(listener);
        let mut request = [0; 5];
        stream.read_exact(&mut request).unwrap();
        stream.write_all(&[&request[..], b"a,bcdef"].concat()).unwrap();
    });
    check(&with_program("tcp"), &[&port]);
}

#[test]
fn a_database() {
    check(&with_program("sqlite"), &[]);
}
