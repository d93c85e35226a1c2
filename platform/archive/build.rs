//! Compiles `roc_host` into relocatable objects, with and without HTTP, and `roc_guest` into one more.
//!
//! The first two have the few functions that call SQLite, but not SQLite, which is a third object. The linker drops them from a
//! program that has no use for them, and so never looks for it.
//!
//! Cargo cannot make one crate depend on another's static library, so this runs Cargo again, with a target folder of
//! its own. The library is then linked into one object that has only the members in use and no debug information,
//! which is a fraction of the size and much quicker to link.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The crates that go into the objects.
const SOURCES: [&str; 10] = [
    "../effects",
    "../guest",
    "../host",
    "../http",
    "../marshal",
    "../sqlite",
    "../../builtins/layout",
    "../../builtins/macros",
    "../../builtins/registry",
    "../../builtins/runtime",
];

/// A symbol of each crate that a program may call into, which brings in the whole crate.
const ANCHORS: [&str; 4] = ["roc_start", "roc_allocate", "roc_fx_stdout_line", "roc_fx_sqlite_open"];
const HTTP_ANCHOR: &str = "roc_fx_http_send";

/// A guest may have no other library, so it also brings all that LLVM may call for an instruction that the CPU lacks.
#[rustfmt::skip]
const GUEST_ANCHORS: [&str; 29] = [
    "roc_allocate", "__divti3", "__udivti3", "__modti3", "__umodti3", "__muloti4", "__multi3",
    "__floattidf", "__floattisf", "__floatuntidf", "__floatuntisf", "__fixdfti", "__fixsfti", "__fixunsdfti", "__fixunssfti",
    "floor", "floorf", "ceil", "ceilf", "trunc", "truncf", "round", "roundf", "rint", "rintf", "fmod", "fmodf", "fma", "fmaf",
];

/// Set for this script's own compilation or for a linter, and wrong for the runtime's.
const INHERITED_SETTINGS: [&str; 2] = ["RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"];

fn main() {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}/src");
        println!("cargo::rerun-if-changed={source}/Cargo.toml");
    }
    println!("cargo::rerun-if-changed=sections.ld");
    println!("cargo::rerun-if-changed=../../Cargo.toml");
    let out = PathBuf::from(variable("OUT_DIR"));
    let is_release = variable("PROFILE") == "release";
    let profile = if is_release { "archive" } else { "archive-dev" };
    let with_http = compile(&out, "host", profile, "sqlite-apart,http");
    link(&with_http, &[&ANCHORS[..], &[HTTP_ANCHOR]].concat(), &out.join("http.o"));
    // Link-time optimisation makes all the crates one member, so in a release HTTP cannot be left out afterwards.
    let plain = if is_release { compile(&out, "host", profile, "sqlite-apart") } else { with_http };
    link(&plain, &ANCHORS, &out.join("plain.o"));
    // The one that `roc` itself links, so that its C is compiled once.
    let sqlite = Path::new(&variable("DEP_SQLITE3_LIB_DIR")).join("libsqlite3.a");
    link(&sqlite, &["sqlite3_open_v2"], &out.join("sqlite.o"));
    // It is small, and without link-time optimisation it would bring all of `core` into each link.
    let guest = compile(&out, "guest", "archive", "");
    link(&guest, &GUEST_ANCHORS, &out.join("guest.o"));
}

/// Gives the static library. The profiles are in the workspace's `Cargo.toml`.
fn compile(out: &Path, name: &str, profile: &str, features: &str) -> PathBuf {
    let target = variable("TARGET");
    // `out` is PROFILE/build/PACKAGE/out, and there is one for each of `build`, `check` and `clippy`, in each profile.
    let shared = out.ancestors().nth(4).expect("OUT_DIR is inside Cargo's target folder");
    let folder = shared.join("roc_archive");
    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["rustc", "--profile", profile, "--crate-type", "staticlib", "--manifest-path"]);
    cargo.arg(format!("../{name}/Cargo.toml"));
    cargo.args(["--features", features, "--target", &target]).arg("--target-dir").arg(&folder);
    for setting in INHERITED_SETTINGS {
        cargo.env_remove(setting);
    }
    // Built programs run on other machines, so no `target-cpu` may get in. Of all the places where Cargo looks for
    // flags, configuration files among them, this one wins.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    run(&mut cargo);
    folder.join(target).join(profile).join(format!("libroc_{name}.a"))
}

fn link(library: &Path, anchors: &[&str], object: &Path) {
    let mut link = Command::new(env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned()));
    link.args(["-r", "-nostdlib", "-Wl,--strip-debug", "-Wl,--script=sections.ld"]);
    link.args(anchors.iter().map(|symbol| format!("-Wl,--undefined={symbol}")));
    run(link.arg("-o").arg(object).arg(library));
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo sets {name}"))
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("could not start {command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}
