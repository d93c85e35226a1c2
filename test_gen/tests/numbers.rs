//! Arithmetic, against models in Rust, on the edges of each type and on seeded random values.

mod fractions;
mod integers;
mod v01;
mod vectors;

use roc_driver::{Error, FromRoc, IntoRoc};
use std::fmt::Debug;
use test_gen::{WAYS, succeed};

/// Each crash is a call of its own, so only this many are tried for an operation.
const CRASHES_TRIED: usize = 40;

/// A Roc expression in `a` and `b`, and what `Inspect.to_str` should make of it, or `None` if it should crash.
type Operation<T> = (&'static str, fn(T, T) -> Option<String>);

fn check<T: IntoRoc + FromRoc + Copy + Debug>(operations: &[Operation<T>], pairs: &[(T, T)]) {
    let ty = T::roc_type(roc_driver::Dialect::Classic);
    let branch =
        |(index, (expression, _)): (usize, &Operation<T>)| format!("        {index} -> Inspect.to_str({expression})\n");
    let branches: String = operations.iter().enumerate().map(branch).collect();
    let source = format!(
        "apply : U64, {ty}, {ty} -> Str\n\
         apply = |operation, a, b|\n    when operation is\n{branches}        _ -> \"\"\n\n\
         apply_to_all = |operation, pairs| List.map(pairs, |(a, b)| apply(operation, a, b))\n"
    );
    for way in WAYS {
        let function = succeed(way.engine().function::<(u64, Vec<(T, T)>), Vec<String>>(&source), &source);
        for (index, (expression, model)) in (0..).zip(operations) {
            let context = |pair| format!("{expression} on {ty} {pair:?} in {way:?}");
            let (defined, crashing): (Vec<_>, Vec<_>) = pairs.iter().partition(|&&(a, b)| model(a, b).is_some());
            let results = succeed(function.call((index, defined.clone())), expression);
            assert_eq!(results.len(), defined.len());
            for ((a, b), result) in defined.into_iter().zip(results) {
                assert_eq!(Some(result), model(a, b), "{}", context((a, b)));
            }
            for &pair in crashing.iter().step_by(crashing.len() / CRASHES_TRIED + 1) {
                let outcome = function.call((index, vec![pair]));
                assert!(matches!(outcome, Err(Error::Crash(_))), "{} gave {outcome:?}", context(pair));
            }
        }
        succeed(function.close(), &source);
    }
}

/// Every pair of the edges, and pairs of random values of every magnitude.
fn pairs<T: Copy>(edges: &[T], mut random: impl FnMut(&mut fastrand::Rng) -> T) -> Vec<(T, T)> {
    let generator = &mut fastrand::Rng::with_seed(1);
    let edge_pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    edge_pairs.chain((0..500).map(|_| (random(generator), random(generator)))).collect()
}

/// Bits with any number of leading zeros or ones, within the lowest `width`.
fn random_bits(generator: &mut fastrand::Rng, width: u32) -> i128 {
    generator.i128(..) >> (128 - generator.u32(1..=width))
}

fn shown(value: impl ToString) -> Option<String> {
    Some(value.to_string())
}

fn truth(value: bool) -> Option<String> {
    shown(format!("Bool.{value}"))
}

fn result(value: Option<impl ToString>, error: &str) -> Option<String> {
    shown(value.map_or(format!("(Err {error})"), |value| format!("(Ok {})", value.to_string())))
}

fn ordering(order: Option<std::cmp::Ordering>) -> Option<String> {
    shown(["LT", "EQ", "GT"][order.map_or(2, |order| (order as i8 + 1) as usize)])
}
