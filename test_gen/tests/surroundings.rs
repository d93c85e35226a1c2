//! What `roc` and its programs need of the machine, and what they do when it is not there.

use crate::sandbox::{Outcome, ROC, Sandbox, repository};

const HELLO: &str = "main! = |_| Stdout.line!(\"hi\")";

/// Runs a shell command in which `"$0"` is `roc`.
fn shell(sandbox: &Sandbox, command: &str) -> Outcome {
    sandbox.run("sh", &["-c", command, ROC])
}

#[test]
fn what_is_built_needs_only_the_c_library() {
    let sandbox = Sandbox::with_app(HELLO).file("One.roc", "module [one]\none : U8\none = 1\n");
    shell(&sandbox, "\"$0\" build --dev && \"$0\" build --dev --lib One.roc").exits(0);
    let headers = sandbox.run("objdump", &["-p", "main", "libone.so"]).exits(0).mentions("libc.so").stdout;
    for needed in headers.lines().filter_map(|line| line.trim().strip_prefix("NEEDED")).map(str::trim) {
        assert!(["libc.", "libm.", "libpthread.", "libdl.", "ld-"].iter().any(|it| needed.starts_with(it)), "{needed}");
    }
}

#[test]
fn a_generous_limit_on_memory_leaves_most_of_it_to_the_program() {
    let sandbox = Sandbox::with_app(
        "main! = |args| Stdout.line!(Num.to_str(List.len(List.reserve(args, 20_000_000 * List.len(args)))))",
    );
    for megabytes in (1100..=1600).step_by(100) {
        shell(&sandbox, &format!("ulimit -v {megabytes}000; \"$0\" check && \"$0\" dev")).exits(0).prints("1\n");
    }
}

/// Comes down until the system cannot even load `roc`.
#[test]
fn a_tight_limit_on_memory_gets_a_message() {
    let sandbox = Sandbox::with_app(HELLO).env("ROC_BUILD_CACHE", "/dev/null/none");
    let under = |kilobytes: u32, command| shell(&sandbox, &format!("ulimit -v {kilobytes}; exec \"$0\" {command}"));
    let limits =
        (0..300_000).rev().step_by(8_000).take_while(|&limit| matches!(under(limit, "version").code, Some(0 | 1)));
    let failures: Vec<Outcome> = limits.map(|limit| under(limit, "dev")).filter(|it| it.stdout != "hi\n").collect();
    assert!(!failures.is_empty());
    for failure in failures {
        assert!(!failure.exits(1).complains("out of memory").stderr.contains("panicked"));
    }
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_that_the_program_sees() {
    let sandbox = Sandbox::with_app("import pf.File\nmain! = |_| File.write_bytes!(List.repeat(0, 5000), \"big\")");
    sandbox.roc(&["build", "--dev"]).exits(0);
    for command in ["./main", "\"$0\" dev", "\"$0\" build --dev"] {
        shell(&sandbox, &format!("ulimit -f 1; exec {command}")).exits(1).complains("File too large");
    }
}

/// Runs `tools/setup` where the only LLVM is version 20, and apt offers this version of LLVM 19.
fn set_up(candidate: &str) -> Outcome {
    let sandbox = Sandbox::new().env("LLVM_SYS_191_PREFIX", "");
    let policy = format!("echo 'Candidate: {candidate}'");
    let stand_ins = [
        ("llvm-config", "echo 20.1.0"),
        ("llvm-config-19", "exit 1"),
        ("sudo", "exec \"$@\""),
        ("apt-get", "echo \"$@\""),
        ("apt-cache", &policy),
    ];
    for (name, script) in stand_ins {
        sandbox.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    }
    let script = "chmod +x bin/* && PATH=\"$PWD/bin:$PATH\" \"$0\"";
    sandbox.run("sh", &["-c", script, repository("tools/setup").to_str().unwrap()])
}

#[test]
fn setup_installs_llvm_19_or_says_where_to_get_it() {
    set_up("1:19.1.7-3").exits(0).mentions("llvm-19-dev");
    set_up("(none)").exits(1).complains("apt.llvm.org").prints("update -qq\n");
}
