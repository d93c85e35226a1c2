//! The formatter and the documentation site, through the command.

use crate::sandbox::{Sandbox, repository};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

const MESSY: &str = "module [a]\na  =  [1,2] # kept\n";
const TIDY: &str = "module [a]\n\na = [1, 2] # kept\n";

#[test]
fn format_checks_prints_and_replaces() {
    let sandbox = Sandbox::new().file("sub/A.roc", MESSY).file("notes.txt", MESSY).stdin(MESSY);
    sandbox.roc(&["format", "--check"]).exits(1).mentions("-a  =  [1,2] # kept\n+\n+a = [1, 2] # kept\n");
    sandbox.roc(&["format", "--stdout", "sub/A.roc"]).exits(0).prints(TIDY);
    sandbox.roc(&["format", "--stdin"]).exits(0).prints(TIDY);
    assert_eq!(sandbox.read("sub/A.roc"), MESSY);

    sandbox.write("Broken.roc", "module []\na  =  (\n");
    sandbox.roc(&["format"]).exits(1).complains("Broken.roc:2:7");
    assert_eq!(["sub/A.roc", "notes.txt"].map(|name| sandbox.read(name)), [TIDY, MESSY]);
    sandbox.roc(&["format", "--check", "sub"]).exits(0).prints("");
}

#[test]
fn format_keeps_links_and_permissions_and_goes_on_after_a_problem() {
    let sandbox = Sandbox::new().file("ReadOnly.roc", MESSY).file("script", MESSY);
    fs::set_permissions(sandbox.path("ReadOnly.roc"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(sandbox.path("script"), fs::Permissions::from_mode(0o751)).unwrap();
    symlink(sandbox.path("script"), sandbox.path("link")).unwrap();

    sandbox.roc(&["format", "Absent.roc", "ReadOnly.roc", "link"]).exits(1).complains("Absent").complains("read-only");
    assert_eq!(["ReadOnly.roc", "script"].map(|name| sandbox.read(name)), [MESSY, TIDY]);
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(fs::metadata(sandbox.path("script")).unwrap().permissions().mode() & 0o777, 0o751);
}

#[test]
fn format_gives_each_file_its_own_dialect() {
    let app = "app [main!] { pf: platform \"absent/main.roc\" }\nmain! = |_| { x = 1  Ok(x) }\n";
    let sandbox = Sandbox::new().file("A.roc", MESSY).file("B.roc", "B::[].{b=1}").file("main.roc", app);
    sandbox.roc(&["fmt"]).exits(0);
    assert_eq!(["A.roc", "B.roc"].map(|name| sandbox.read(name)), [TIDY, "B :: [].{\n\tb = 1\n}\n"]);
    assert!(sandbox.read("main.roc").ends_with("{\n\tx = 1\n\tOk(x)\n}\n"));

    let only_just_v01 = "app [main!] { pf: platform \"cli\" }\nmain! = |_| {}->Ok\n";
    Sandbox::new().stdin(only_just_v01).roc(&["fmt", "--stdin"]).exits(1).complains("would be read as classic Roc");
}

/// The formatter itself refuses a result that has another tree or other comments, or that a second pass would change.
#[test]
fn every_case_can_be_formatted() {
    let outcome = Sandbox::new().working_in(&repository("test_gen/cases")).roc(&["format", "--stdout"]);
    assert!(!outcome.stderr.contains("compiler bug"), "{}", outcome.stderr);
    assert!(outcome.stdout.lines().count() > 5_000);
}

#[test]
fn docs_writes_a_site_only_for_a_program_that_checks() {
    let sandbox = Sandbox::new().file("A.roc", "module [a]\n## The *first*.\na = \"\"\n").file("B.roc", "module [b]\n");
    sandbox.roc(&["docs", "B.roc"]).exits(1).complains("B.roc:1:9");
    assert!(!sandbox.path("generated-docs").exists());
    sandbox.roc(&["docs", "A.roc"]).exits(0);
    assert!(sandbox.read("generated-docs/A.html").contains("The <em>first</em>."));
    sandbox.roc(&["docs", "--stdlib", "--output", "library"]).exits(0);
    assert!(sandbox.read("library/List.html").contains("id=\"walk\""));
    sandbox.roc(&["docs", "--stdlib", "--dialect", "0.1", "--output", "library"]).exits(0);
    assert!(sandbox.read("library/List.html").contains("id=\"fold\""));
}
