use super::check;
use crate::sandbox::{ROC, Sandbox};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

const SIGTERM: i32 = 15;

/// An app whose `main!` is these lines.
fn app(lines: &[&str]) -> Sandbox {
    let imports =
        ["Stdin", "Stderr", "Sleep", "Tty", "Cmd", "File"].into_iter().filter(|name| lines.concat().contains(name));
    let imports: String = imports.map(|name| format!("import pf.{name}\n")).collect();
    Sandbox::with_app(&format!("{imports}main! = |_|\n    {}", lines.join("\n    ")))
}

/// Runs a shell command in which `"$0"` is `roc`.
fn shell(sandbox: &Sandbox, command: &str) -> crate::sandbox::Outcome {
    sandbox.run("sh", &["-c", command, ROC])
}

#[test]
fn reading_lines_and_bytes() {
    let long = "x".repeat(100_000);
    let sandbox = app(&[
        "lines = [Stdin.line!({}), Stdin.line!({}), Stdin.line!({})]",
        "long = Str.count_utf8_bytes(Stdin.line!({})?)",
        "sizes = (long, List.len(Stdin.bytes!({})?) + List.len(Stdin.read_to_end!({})?))",
        "Stdout.write!(Inspect.to_str((lines, sizes, Stdin.line!({}), Stdin.bytes!({}))))",
    ]);
    let input = [b"a\r\n\n\xFF\n", format!("{long}\n{long}").as_bytes()].concat();
    let lines = r#"[(Ok "a"), (Ok ""), (Err (StdinErr (Other "stream did not contain valid UTF-8")))]"#;
    check(&sandbox.stdin(input), &[]).prints(&format!("({lines}, (100000, 100000), (Err EndOfFile), (Ok []))"));
}

#[test]
fn a_prompt_is_flushed_before_the_program_waits() {
    let sandbox =
        app(&["Stdout.line!(\"name?\")?", "Stdout.line!(Stdin.line!({})?)?", "Sleep.millis!(600_000)", "Ok({})"]);
    let mut command = sandbox.command(ROC, &["dev", "main.roc"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let prompt = lines.next();
    child.stdin.take().unwrap().write_all(b"no newline").unwrap();
    let echo = lines.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((prompt.as_deref(), echo.as_deref()), (Some("name?"), Some("no newline")));
}

#[test]
fn the_two_streams_stay_in_order() {
    let sandbox = app(&[
        "Stdout.write!(\"1 \")?",
        "Stderr.write!(\"2 \")?",
        "Stdout.write_bytes!(['3', ' '])?",
        "Err(Exit(9, \"4\"))",
    ]);
    shell(&sandbox, "\"$0\" dev main.roc 2>&1").exits(9).prints("1 2 3 4\n");
}

#[test]
fn any_other_error_is_shown() {
    let outcome = app(&["Stdout.line!(\"\")?", "Err(Failed(1, \"why\"))"]).roc(&["dev", "main.roc"]).exits(1);
    assert_eq!(outcome.stderr, "\nProgram exited with error:\n\n❌ Failed 1 \"why\"\n");
}

#[test]
fn lost_output_fails_the_program() {
    let sandbox = app(&["Stdout.line!(\"buffered\")"]);
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "program"]).exits(0);
    for program in ["\"$0\" dev main.roc", "./program"] {
        shell(&sandbox, &format!("{program} >/dev/full"))
            .exits(1)
            .complains("could not write to standard output: No space");
    }
}

#[test]
fn a_closed_pipe_is_an_error_that_the_program_sees() {
    let sandbox = app(&["List.for_each_try!(List.repeat(\"a line\", 1_000_000), Stdout.line!)"]);
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "program"]).exits(0);
    for program in ["\"$0\" dev main.roc", "./program"] {
        shell(&sandbox, &format!("{program} | head -1")).prints("a line\n").complains("StdoutErr BrokenPipe");
    }
}

/// The program makes a file to say that it has printed, which flushes nothing, and then computes or sleeps.
#[test]
fn a_signal_to_end_loses_no_output() {
    let sandbox = app(&[
        "Stdout.line!(\"buffered\")?",
        "sleeps = File.exists!(\"ready\")?",
        "File.write_utf8!(\"ready\", \"ready\")?",
        "spin = |n| if n == 0 then {} else spin(Num.bitwise_or(Num.mul_wrap(n, 3), 1))",
        "Ok(if sleeps then Sleep.millis!(600_000) else spin(1))",
    ]);
    sandbox.roc(&["build", "--dev", "main.roc", "--output", "program"]).exits(0);
    let built = sandbox.command(sandbox.path("program"), &[]);
    for mut command in [built, sandbox.command(ROC, &["dev"])] {
        for _ in ["computing", "sleeping"] {
            let child = command.stdout(Stdio::piped()).spawn().unwrap();
            let script = format!("until [ -s ready ]; do sleep 0.01; done; : >ready; kill {}", child.id());
            shell(&sandbox, &script).exits(0);
            let output = child.wait_with_output().unwrap();
            assert_eq!((&output.stdout[..], output.status.signal()), (&b"buffered\n"[..], Some(SIGTERM)));
        }
        std::fs::remove_file(sandbox.path("ready")).unwrap();
    }
}

/// The first write fills the pipe, which nobody reads.
#[test]
fn a_stalled_reader_does_not_change_the_signal() {
    let sandbox = app(&[
        "Stdout.write_bytes!(List.repeat(0, 65536))?",
        "Stdout.line!(\"buffered\")?",
        "File.write_utf8!(\"ready\", \"ready\")?",
        "spin = |n| if n == 0 then {} else spin(Num.bitwise_or(Num.mul_wrap(n, 3), 1))",
        "Ok(spin(1))",
    ]);
    let mut child = sandbox.command(ROC, &["dev"]).stdout(Stdio::piped()).spawn().unwrap();
    shell(&sandbox, &format!("until [ -s ready ]; do sleep 0.01; done; kill {}", child.id())).exits(0);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
}

#[test]
fn raw_mode_ends_with_the_program() {
    let sandbox = app(&[
        "Stdout.write!(\"\")?",
        "Tty.enable_raw_mode!({})",
        "Cmd.exec!(\"stty\", [\"-a\"])?",
        "crash \"in raw mode\"",
    ]);
    let session = format!("'{ROC}' dev main.roc; stty -a");
    let output = sandbox.run("script", &["--quiet", "--command", &session, "/dev/null"]).stdout;
    let (during, after) = output.split_once("in raw mode").expect(&output);
    assert!(during.contains("-icanon") && after.contains(" icanon"), "{output}");
}
