//! What users of Roc 0.1 type, and the commands that do not speak it.

use crate::sandbox::Sandbox;

const HELLO: &str = "main!  =  |_args| Ok(echo!(\"hi\"))\nexpect 12 // 2 * 3 == 18.U8\n";

#[test]
fn upstreams_flags_work_in_both_dialects() {
    let target = format!("--target={}v1glibc", if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" });
    for sandbox in [Sandbox::new().file("main.roc", HELLO), Sandbox::with_app("main! = |_| Stdout.write!(\"hi\")")] {
        let flags = ["--opt=interpreter", "--no-cache", "--no-color", "--jobs=4", "--verbose", &target];
        sandbox.roc(&[&flags[..], &["main.roc"]].concat()).exits(0).prints("hi");
        assert!(!sandbox.cache_home().join("roc/build").exists());
        sandbox.roc(&["build", "--target=wasm32"]).exits(1).complains("only for this machine");
    }
}

#[test]
fn opt_chooses_the_level() {
    let sandbox = Sandbox::with_app("main! = |args|\n    expect List.is_empty(args)\n    Stdout.write!(\"\")");
    for (level, code) in [("dev", 1), ("interpreter", 1), ("size", 0), ("speed", 0)] {
        sandbox.roc(&["run", &format!("--opt={level}")]).exits(code);
    }
}

#[test]
fn no_color_holds_on_a_terminal() {
    let sandbox = Sandbox::new().file("main.roc", "x = nope\n");
    let is_coloured = |flag| {
        let command = format!("'{}' check {flag}", crate::sandbox::ROC);
        sandbox.run("script", &["--quiet", "--command", &command, "/dev/null"]).mentions("nope").stdout.contains('\x1b')
    };
    assert_eq!(["", "--no-color"].map(is_coloured), [true, false]);
}

#[test]
fn tests_come_from_type_modules_loose_files_and_packages_by_path() {
    let sandbox = Sandbox::new()
        .file("lib/main.roc", "package [Two] {}\n")
        .file("lib/Two.roc", "Two :: [].{\n\ttwo = 2.U8\n\texpect two == 2\n}\n")
        .file("app/main.roc", "app [] { lib: \"../lib/main.roc\" }\nimport lib.Two\nexpect Two.two > 1\n")
        .file("loose.roc", "expect 1.U8 < 2\n");
    for (path, count) in [("lib/Two.roc", 1), ("lib/main.roc", 1), ("loose.roc", 1), ("app/main.roc", 2), (".", 3)] {
        sandbox.roc(&["test", path]).exits(0).mentions(&format!("0 failed and {count} passed"));
    }
    sandbox.roc(&["test", "--verbose", "loose.roc"]).mentions("passed: loose.roc:1:1\n");
}
