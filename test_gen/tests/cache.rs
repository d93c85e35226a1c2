//! The build cache: a hit skips the compiler, and nothing makes it give a stale or a wrong result.

use crate::sandbox::{ROC, Sandbox};
use pretty_assertions::assert_eq;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const MAIN: &str =
    "import Words\nimport \"mark.txt\" as mark : Str\nmain! = |_| Stdout.line!(\"${Words.word}${mark}\")";

fn project() -> Sandbox {
    Sandbox::with_app(MAIN).file("Words.roc", "module [word]\nword = \"one\"\n").file("mark.txt", "!")
}

/// For [`project`], they are the app and its one unit.
fn entries(sandbox: &Sandbox) -> Vec<PathBuf> {
    entries_in(&sandbox.cache_home().join("roc/build"))
}

pub fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|path| !path.ends_with("tally.roc-cache")).collect()
}

/// Runs the program and says whether that took a compilation.
#[track_caller]
fn compiles(sandbox: &Sandbox, expected: &str) -> bool {
    sandbox.roc(&["dev", "--time"]).exits(0).prints(expected).stderr.contains("check")
}

#[test]
fn an_unchanged_program_is_not_even_parsed() {
    let sandbox = project();
    assert!(compiles(&sandbox, "one!\n"));
    sandbox.write("mark.txt", "!");
    let timings = sandbox.roc(&["dev", "--time"]).prints("one!\n").stderr;
    let stages: Vec<&str> = timings.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(stages, ["cache", "load", "total"]);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3, "nothing is left beside the source");
}

#[test]
fn an_edit_is_seen_whatever_its_size_and_time() {
    let sandbox = project();
    compiles(&sandbox, "one!\n");
    let edits = [
        ("Words.roc", "one", "two", "two!\n"),
        ("mark.txt", "!", "?", "two?\n"),
        ("main.roc", "line!", "write!", "two?"),
    ];
    for (name, old, new, expected) in edits {
        let modified = fs::metadata(sandbox.path(name)).unwrap().modified().unwrap();
        sandbox.write(name, sandbox.read(name).replace(old, new));
        File::open(sandbox.path(name)).unwrap().set_modified(modified).unwrap();
        assert!(compiles(&sandbox, expected));
    }
    fs::remove_file(sandbox.path("Words.roc")).unwrap();
    sandbox.roc(&["dev"]).exits(1).prints("");
}

#[test]
fn a_link_that_leads_elsewhere_is_seen() {
    let sandbox = Sandbox::new();
    for release in ["old", "new"] {
        let main = "app [main!] { pf: platform \"cli\" }\nimport pf.Stdout\nimport \"../name\" as name : Str\n";
        sandbox.write(&format!("{release}/app/main.roc"), format!("{main}main! = |_| Stdout.write!(name)\n"));
        sandbox.write(&format!("{release}/name"), release);
        sandbox.run("ln", &["-sfn", &format!("{release}/app"), "current"]).exits(0);
        sandbox.roc(&["dev", "current/main.roc"]).exits(0).prints(release);
    }
}

#[test]
fn flags_folders_and_compilers_have_entries_of_their_own() {
    let sandbox = project();
    compiles(&sandbox, "one!\n");
    sandbox.roc(&["dev", "--stats"]).prints("one!\n").complains("leaked=0");
    sandbox.roc(&["run", "--time"]).complains("check");
    let other = project().file("mark.txt", ".").env("XDG_CACHE_HOME", sandbox.cache_home().to_str().unwrap());
    assert!(compiles(&other, "one.\n"));
    assert!(!compiles(&sandbox, "one!\n"));
    sandbox.run("cp", &[ROC, "another_roc"]).exits(0);
    sandbox.run(sandbox.path("another_roc"), &["dev", "--time"]).prints("one!\n").complains("check");
}

#[test]
fn warnings_are_repeated_on_a_hit() {
    let sandbox = Sandbox::with_app("spare = 1\nmain! = |_| Stdout.line!(\"ok\")");
    let first = sandbox.roc(&["dev"]).exits(0).complains("main.roc:3:1");
    assert_eq!(sandbox.roc(&["dev"]).exits(0).stderr, first.stderr);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let sandbox = project();
    compiles(&sandbox, "one!\n");
    for entry in &entries(&sandbox) {
        let whole = fs::read(entry).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        for damaged in [&[], &whole[..whole.len() / 2], &flipped[..]] {
            fs::write(entry, damaged).unwrap();
            assert!(compiles(&sandbox, "one!\n"));
            assert!(!compiles(&sandbox, "one!\n"));
        }
    }
}

#[test]
fn entries_are_private_and_one_that_is_not_is_ignored() {
    let sandbox = project();
    compiles(&sandbox, "one!\n");
    let entry = &entries(&sandbox)[0];
    for path in [entry, entry.parent().unwrap()] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
    fs::set_permissions(entry, Permissions::from_mode(0o666)).unwrap();
    assert!(compiles(&sandbox, "one!\n"));
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let sandbox = project().env("ROC_BUILD_CACHE", "mark.txt/under_a_file");
    assert_eq!(sandbox.roc(&["dev"]).exits(0).prints("one!\n").stderr, "");
}

#[test]
fn a_run_that_cannot_write_its_entry_goes_on_and_does_no_harm() {
    let sandbox = project();
    sandbox.run("sh", &["-c", "ulimit -f 1; exec \"$0\" dev", ROC]).exits(0).prints("one!\n");
    assert!(entries(&sandbox).iter().all(|entry| entry.file_name().unwrap().len() > 64), "no part of one is left");
    assert!(compiles(&sandbox, "one!\n"));
    assert!(!compiles(&sandbox, "one!\n"));
}

#[test]
fn runs_at_the_same_time_agree() {
    let sandbox = project();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| compiles(&sandbox, "one!\n"));
        }
    });
    assert_eq!(entries(&sandbox).len(), 2);
    assert!(!compiles(&sandbox, "one!\n"));
}
