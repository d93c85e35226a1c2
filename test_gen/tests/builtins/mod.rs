//! Each row of the registry does what it says.

mod costs;
mod dec_model;
mod dict_model;
mod eight_bits;
mod examples;
mod list_model;
mod sharing;
mod sort_model;
mod str_model;

use fastrand::Rng;
use pretty_assertions::assert_eq;
use roc_driver::{Arguments, FromRoc};
use std::fmt::Debug;
use test_gen::{WAYS, succeed};

const CASES: u64 = 400;

/// Requires the Roc function `source` to give what `model` gives, on seeded arguments, without a leak.
#[track_caller]
fn agrees<A, R>(source: &str, arguments: impl Fn(&mut Rng) -> A, model: impl Fn(A) -> R)
where
    A: Arguments + Clone + Debug,
    R: FromRoc + PartialEq + Debug,
{
    for way in WAYS {
        let function = succeed(way.engine().function::<A, R>(source), source);
        for seed in 0..CASES {
            let case = arguments(&mut Rng::with_seed(seed));
            let context = format!("in {way:?}, on {case:?}:\n{source}");
            assert_eq!(succeed(function.call(case.clone()), &context), model(case), "{context}");
        }
        succeed(function.close(), source);
    }
}

/// Mostly short, so that edge cases are common, and sometimes of up to `longest` items.
fn some<T>(rng: &mut Rng, longest: usize, mut item: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let limit = [longest.min(3), longest.min(12), longest][rng.usize(..3)];
    (0..rng.usize(..=limit)).map(|_| item(rng)).collect()
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
