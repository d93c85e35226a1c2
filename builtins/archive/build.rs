//! Compiles `roc_host` into relocatable objects, with and without HTTP.
//!
//! Cargo cannot make one crate depend on another's static library, so this runs Cargo again, with a target folder of
//! its own. The library is then linked into one object that has only the members in use and no debug information,
//! which is a fraction of the size and much quicker to link.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folders beside this one that go into the objects.
const SOURCES: [&str; 4] = ["host", "http", "registry", "runtime"];

/// Set for this script's own compilation or for a linter, and wrong for the runtime's.
const INHERITED_SETTINGS: [&str; 4] =
    ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"];

fn main() {
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../{source}/src");
        println!("cargo::rerun-if-changed=../{source}/Cargo.toml");
    }
    let out = PathBuf::from(variable("OUT_DIR"));
    build(&out, "", "3", &out.join("plain.o"));
    // Optimising TLS takes most of a minute, which only a release of `roc` is worth.
    build(&out, "http", if variable("PROFILE") == "release" { "3" } else { "0" }, &out.join("http.o"));
}

fn build(out: &Path, features: &str, opt_level: &str, object: &Path) {
    let target = variable("TARGET");
    // `out` is PROFILE/build/PACKAGE/out, and there is one for each of `build`, `check` and `clippy`, in each profile.
    let shared = out.ancestors().nth(4).expect("OUT_DIR is inside Cargo's target folder");
    let folder = shared.join("roc_archive");
    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["rustc", "--release", "--crate-type", "staticlib", "--manifest-path", "../host/Cargo.toml"]);
    cargo.args(["--features", features, "--target", &target]).arg("--target-dir").arg(&folder);
    for (setting, value) in
        [("OPT_LEVEL", opt_level), ("LTO", "fat"), ("CODEGEN_UNITS", "1"), ("PANIC", "abort"), ("DEBUG", "false")]
    {
        cargo.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    for setting in INHERITED_SETTINGS {
        cargo.env_remove(setting);
    }
    run(&mut cargo);
    let mut link = Command::new(env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned()));
    link.args(["-r", "-nostdlib", "-Wl,--strip-debug", "-Wl,--undefined=roc_start", "-Wl,--script=discard.ld", "-o"])
        .arg(object);
    run(link.arg(folder.join(target).join("release/libroc_host.a")));
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo sets {name}"))
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("could not start {command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}
