//! The flags that several commands share.

use clap::{Args, ValueEnum};
use roc_load::PackageOptions;
use roc_pipeline::{Level, Options};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The flags of every command that compiles.
#[derive(Args)]
pub struct Common {
    /// Print what each stage took
    #[arg(long)]
    pub time: bool,
    /// The app or package whose header names the packages [default: the nearest main.roc]
    #[arg(long, value_name = "FILE")]
    pub main: Option<PathBuf>,
    /// Neither read nor write the build cache
    #[arg(long)]
    pub no_cache: bool,
    /// Say more: `roc test` lists the tests that pass
    #[arg(long)]
    pub verbose: bool,
    /// The most threads to compile on; by default, one for each core
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The platform's target to build for [default: its first that suits this machine]
    #[arg(long, value_name = "NAME", value_parser = target_name)]
    pub target: Option<String>,
    /// Use the package NEW wherever a header names OLD. Each is a URL or the path of a main file
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], help_heading = "Packages")]
    replace_dep: Vec<String>,
    /// The most that one bundle may take when unpacked; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = PackageOptions::DEFAULT.max_package_mb, help_heading = "Packages")]
    max_package_mb: u32,
    /// The same for all the bundles that one direct dependency brings in
    #[arg(long, value_name = "N", default_value_t = PackageOptions::DEFAULT.max_transitive_mb, help_heading = "Packages")]
    max_transitive_mb: u32,
    /// Verify the IR after each pass, and report a leak, a double free or a wrong proof as a compiler bug
    #[arg(long, help_heading = "For work on the compiler")]
    pub self_check: bool,
    /// Turn off reuse and the proofs of uniqueness
    #[arg(long, help_heading = "For work on the compiler")]
    pub no_in_place: bool,
}

impl Common {
    pub fn packages(&self) -> PackageOptions {
        PackageOptions {
            replacements: self.replace_dep.as_chunks().0.to_vec(),
            max_package_mb: self.max_package_mb,
            max_transitive_mb: self.max_transitive_mb,
        }
    }

    pub fn options(&self, level: Level) -> Options {
        Options { level, in_place: !self.no_in_place, self_check: self.self_check, ..Options::default() }
    }
}

#[derive(Args)]
pub struct Speed {
    /// Compile as quickly as possible, for slower code
    #[arg(long, conflicts_with = "optimize")]
    pub dev: bool,
    /// Optimise fully
    #[arg(long)]
    pub optimize: bool,
    /// `speed` and `size` mean --optimize, and the others --dev
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["dev", "optimize"])]
    opt: Option<Opt>,
}

impl Speed {
    pub fn level(&self, default: Level) -> Level {
        match (self.dev, self.optimize, self.opt) {
            (true, ..) | (.., Some(Opt::Dev | Opt::Interpreter)) => Level::Dev,
            (_, true, _) | (.., Some(Opt::Size | Opt::Speed)) => Level::Full,
            _ => default,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Opt {
    Dev,
    Interpreter,
    Size,
    Speed,
}

fn target_name(name: &str) -> Result<String, String> {
    let known = roc_load::target_names().find(|known| known == name);
    known.ok_or_else(|| "Roc has no such target; its names are like `x64musl` and `x64glibc`".to_owned())
}
