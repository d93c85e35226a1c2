//! `--watch`, and the progress that a long build shows.

use crate::sandbox::{ROC, Sandbox};
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching {
    child: Child,
    /// Of both streams.
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Watching {
        let ((reader, writer), (sender, lines)) = (io::pipe().unwrap(), mpsc::channel());
        let mut command = sandbox.command(ROC, args);
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Watching { child, lines }
    }

    #[track_caller]
    fn says(&self, text: &str) {
        let mut seen = Vec::new();
        while !seen.last().is_some_and(|line: &String| line.contains(text)) {
            seen.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {text:?} after {seen:#?}")));
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_running_program_is_replaced_and_ends_with_the_watcher() {
    let main = "import pf.Stdin\nimport \"data/word.txt\" as word : Str
main! = |args|\n    Stdout.line!(\"${word} ${Num.to_str(List.len(args))}\")?\n    Stdin.line!({}) |> Result.map_ok(|_| {})";
    let sandbox = Sandbox::with_app(main).file("data/word.txt", "one");
    let mut watching = Watching::start(&sandbox, &["dev", "--watch", "main.roc", "--watch"]);
    watching.says("one 2");
    sandbox.write("data/saved.tmp", "two");
    std::fs::rename(sandbox.path("data/saved.tmp"), sandbox.path("data/word.txt")).unwrap();
    watching.says("two 2");
    watching.child.kill().unwrap();
    assert_eq!(watching.lines.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn a_missing_module_is_seen_when_it_appears() {
    let sandbox = Sandbox::with_app("import Lib.Words\nmain! = |_| Stdout.line!(Lib.Words.word)");
    let watching = Watching::start(&sandbox, &["check", "--watch"]);
    watching.says("Watching");
    sandbox.write("Lib/Words.roc", "module [word]\nspare = 1\nword = \"one\"\n");
    watching.says("Words.roc:2:1");
}

#[test]
fn a_new_file_of_tests_is_run() {
    let sandbox = Sandbox::new().file("A.roc", "module []\nexpect 1 == 1\n");
    let watching = Watching::start(&sandbox, &["test", "--watch"]);
    watching.says("0 failed and 1 passed");
    sandbox.write("more/B.roc", "module []\nexpect 1 == 2\n");
    watching.says("1 failed and 1 passed");
}

#[test]
fn a_slow_build_shows_progress_only_on_a_terminal() {
    let linker = "#!/bin/sh\nsleep 1.3\n";
    let sandbox = Sandbox::with_app("main! = |_| Stdout.line!(\"ok\")").file("slow", linker).env("CC", "sh slow");
    let sandbox = sandbox.env("TERM", "xterm");
    sandbox.run("script", &["-qec", &format!("'{ROC}' build"), "/dev/null"]).exits(0).mentions("Linking");
    assert_eq!(sandbox.roc(&["build"]).exits(0).stderr, "");
}
