//! Generated programs must give the same result with the in-place machinery on as with it off, both as they ship
//! and under the self-checks, with no leak and no wrong proof. `ALIASING_SEEDS=FIRST..END` picks other programs.

use super::generator::program;
use test_gen::{Options, Way, inspect};

const USUAL_SEEDS: &str = "0..240";

fn disagreement(seed: u64) -> Option<String> {
    let source = program(seed);
    let run = |options| inspect(&source, options).map_err(|error| error.to_string());
    let reference = run(Options { in_place: false, ..Way::Dev.options() });
    // The dev level moves and reuses too, but it has less to get wrong.
    let checked_way = if seed % 8 == 7 { Way::Dev } else { Way::Optimised };
    [checked_way, Way::Shipped].into_iter().find_map(|way| {
        let outcome = run(way.options());
        (reference.is_err() || outcome != reference).then(|| {
            let [reference, outcome] = [reference.clone(), outcome].map(|result| result.unwrap_or_else(|error| error));
            format!("seed {seed}\n\n{source}\n\nalways copying: {reference}\n\n{way:?}: {outcome}")
        })
    })
}

fn check(parity: u64) {
    let seeds = std::env::var("ALIASING_SEEDS").unwrap_or(USUAL_SEEDS.to_owned());
    let (first, end) = seeds.split_once("..").expect("the seeds are FIRST..END");
    let mut seeds = (first.parse().unwrap()..end.parse().unwrap()).filter(|seed: &u64| seed % 2 == parity);
    if let Some(report) = seeds.find_map(disagreement) {
        panic!("{report}");
    }
}

#[test]
fn even_seeds_agree() {
    check(0);
}

#[test]
fn odd_seeds_agree() {
    check(1);
}
