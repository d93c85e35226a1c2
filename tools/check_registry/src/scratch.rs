//! A copy of the workspace that can be edited and built.
//!
//! It builds into the real target folder, where the dependencies are already compiled. Its crates get another version,
//! so that Cargo never takes one of them for the real one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Result;

/// All that a build reads, and the guide.
const COPIED: &[&str] = &[
    "Cargo.toml",
    "Cargo.lock",
    "builtins",
    "compiler",
    "docs",
    "examples",
    "platform",
    "stdlib",
    "test_gen",
    "tools",
];

pub struct Scratch {
    root: PathBuf,
    target: PathBuf,
}

/// The executable, or what the build said when it failed.
pub type Outcome = std::result::Result<PathBuf, String>;

impl Scratch {
    pub fn copy_workspace() -> Result<Scratch> {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let target =
            env::current_exe()?.ancestors().nth(2).ok_or("this must run from Cargo's target folder")?.to_owned();
        let scratch = Scratch { root: target.join("check-registry"), target };
        if scratch.root.exists() {
            fs::remove_dir_all(&scratch.root)?;
        }
        fs::create_dir(&scratch.root)?;
        for name in COPIED {
            copy(&workspace.join(name), &scratch.root.join(name))?;
        }
        let version = env!("CARGO_PKG_VERSION");
        let section = "[workspace.package]\nversion = ";
        scratch.replace(
            "Cargo.toml",
            &format!("{section}\"{version}\""),
            &format!("{section}\"{version}-scratch\""),
        )?;
        Ok(scratch)
    }

    pub fn read(&self, file: &str) -> Result<String> {
        fs::read_to_string(self.root.join(file)).map_err(|error| format!("{file}: {error}").into())
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let path = self.root.join(file);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, text)?)
    }

    /// Replaces the one occurrence of `old`, and gives the file's text from before.
    pub fn replace(&self, file: &str, old: &str, new: &str) -> Result<String> {
        let text = self.read(file)?;
        let count = text.matches(old).count();
        if count != 1 {
            return Err(format!("{file} has this {count} times, and not once:\n{old}").into());
        }
        self.write(file, &text.replace(old, new))?;
        Ok(text)
    }

    /// Builds the crate in the folder `package`, with `program` as an example of it.
    ///
    /// To ask for an example is to build one crate with the features of the whole workspace, as `make test` has them.
    /// `--package` would choose other features, and so compile the dependencies again.
    pub fn build(&self, package: &str, program: &str) -> Result<Outcome> {
        let example = format!("scratch_{}", package.replace('/', "_"));
        self.write(&format!("{package}/examples/{example}.rs"), program)?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--offline", "--quiet", "--color", "never", "--workspace", "--example", &example]);
        cargo.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target);
        // `cargo run` set these for this tool. Some build scripts watch them, and would run again.
        let is_inherited = |name: &String| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()).filter(is_inherited) {
            cargo.env_remove(name);
        }
        let output = cargo.output()?;
        Ok(match output.status.success() {
            true => Ok(self.target.join("debug/examples").join(example)),
            false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
        })
    }
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        // Cargo goes by modification times, which `fs::copy` keeps on some systems.
        return Ok(fs::write(to, fs::read(from)?)?);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
