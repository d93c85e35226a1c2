//! Generated programs must give the same result with the in-place machinery on as with it off, both as they ship
//! and under the self-checks, with no leak and no wrong proof. `ALIASING_SEEDS=FIRST..END` picks other programs.

use super::classic::CLASSIC;
use super::generator::{Dialect, program};
use super::v01::V01;
use crate::sandbox::Sandbox;
use test_gen::{Level, Options, Way, inspect};

/// Gives what a program shows, or else what went wrong.
type Runner = fn(&str, Options) -> Result<String, String>;

fn in_an_engine(source: &str, options: Options) -> Result<String, String> {
    inspect(source, options).map_err(|error| error.to_string())
}

fn as_an_app(source: &str, options: Options) -> Result<String, String> {
    let flags = [
        (options.level == Level::Dev, "--dev"),
        (options.self_check, "--self-check"),
        (!options.in_place, "--no-in-place"),
    ];
    let flags: Vec<&str> = flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)).collect();
    let outcome = Sandbox::new().file("main.roc", source).roc(&[&["run"], &flags[..], &["main.roc"]].concat());
    if outcome.code == Some(0) { Ok(outcome.stdout) } else { Err(outcome.stderr) }
}

fn disagreement(seed: u64, source: &str, run: Runner) -> Option<String> {
    let reference = run(source, Options { in_place: false, ..Way::Dev.options() });
    // The dev level moves and reuses too, but it has less to get wrong.
    let checked_way = if seed % 8 == 7 { Way::Dev } else { Way::Optimised };
    [checked_way, Way::Shipped].into_iter().find_map(|way| {
        let outcome = run(source, way.options());
        (reference.is_err() || outcome != reference).then(|| {
            let [reference, outcome] = [reference.clone(), outcome].map(|result| result.unwrap_or_else(|error| error));
            format!("seed {seed}\n\n{source}\n\nalways copying: {reference}\n\n{way:?}: {outcome}")
        })
    })
}

fn check(dialect: &'static Dialect, run: Runner, usual_seeds: &str, parity: u64) {
    let seeds = std::env::var("ALIASING_SEEDS").unwrap_or(usual_seeds.to_owned());
    let (first, end) = seeds.split_once("..").expect("the seeds are FIRST..END");
    let mut seeds = (first.parse().unwrap()..end.parse().unwrap()).filter(|seed: &u64| seed % 2 == parity);
    if let Some(report) = seeds.find_map(|seed| disagreement(seed, &program(dialect, seed), run)) {
        panic!("{report}");
    }
}

fn check_classic(parity: u64) {
    check(&CLASSIC, in_an_engine, "0..160", parity);
}

fn check_v01(parity: u64) {
    check(&V01, as_an_app, "0..48", parity);
}

#[test]
fn even_classic_seeds_agree() {
    check_classic(0);
}

#[test]
fn odd_classic_seeds_agree() {
    check_classic(1);
}

#[test]
fn even_v01_seeds_agree() {
    check_v01(0);
}

#[test]
fn odd_v01_seeds_agree() {
    check_v01(1);
}
