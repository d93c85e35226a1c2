//! Tests any `roc` command on any range of seeds.

use clap::Parser;
use generator::{Dialect, FUNCTIONS, Tester, Way};
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

/// Generates Roc programs, and compares what they print with what they must print
#[derive(Parser)]
struct Arguments {
    /// FIRST..END, or one seed
    #[arg(value_parser = seeds)]
    seeds: Range<u64>,
    /// The command to test. Without it, the programs are printed
    #[arg(long, value_parser = |path: &str| std::fs::canonicalize(path))]
    roc: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "classic")]
    dialect: Dialect,
    #[arg(long, value_enum, default_value = "run")]
    way: Way,
    /// How many smaller programs to try after a failure
    #[arg(long, default_value_t = 400)]
    shrinks: usize,
}

fn seeds(text: &str) -> Result<Range<u64>, std::num::ParseIntError> {
    match text.split_once("..") {
        Some((first, end)) => Ok(first.parse()?..end.parse()?),
        None => text.parse().map(|seed: u64| seed..seed.saturating_add(1)),
    }
}

fn main() -> std::io::Result<ExitCode> {
    let Arguments { seeds, roc, dialect, way, shrinks } = Arguments::parse();
    let Some(roc) = roc else {
        seeds.for_each(|seed| print!("{}", generator::source(dialect, seed)));
        return Ok(ExitCode::SUCCESS);
    };
    let (tester, mut programs, mut failed) = (Tester { roc, dialect, way, shrinks }, 0, Vec::new());
    for seed in seeds {
        if let Some(report) = tester.check(seed)? {
            println!("{report}");
            failed.push(seed);
        }
        programs += 1;
        if programs % 50 == 0 {
            eprintln!("{programs} programs so far, up to seed {seed}");
        }
    }
    println!("{programs} programs of at least {FUNCTIONS} functions each. Seeds that fail: {failed:?}");
    Ok(ExitCode::from(u8::from(!failed.is_empty())))
}
