//! Calls the functions of Calls.roc through an `Engine`, and then, as calls 5 to 9, their twins in Rust.

#[path = "../serve.rs"]
mod serve;

use roc_driver::{Engine, Error};
use std::hint::black_box;

fn main() -> Result<(), Error> {
    let (numbers, text): (Vec<u64>, _) = ((0..serve::size() as u64).collect(), "a".repeat(serve::size()));
    let (floats, words) = (vec![1.5; serve::size()], vec!["word-123456"; serve::size()]);
    let mut engine = Engine::new().importing_from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/library/hosts"));
    engine.define("import Calls")?;
    let add = engine.function::<(u64, u64), u64>("Calls.add")?;
    let largest = engine.function::<(&[u64],), u64>("Calls.largest")?;
    let shout = engine.function::<(&str,), String>("Calls.shout")?;
    let halve = engine.function::<(&[f64],), Vec<f64>>("Calls.halve")?;
    let shout_each = engine.function::<(&[&str],), Vec<String>>("Calls.shout_each")?;
    let calls: [&dyn Fn(u64) -> Result<u64, Error>; 10] = [
        &|turn| add.call((turn, 1)),
        &|_| largest.call((&numbers,)),
        &|_| Ok(shout.call((&text,))?.len() as u64),
        &|_| Ok(halve.call((&floats,))?.len() as u64),
        &|_| Ok(shout_each.call((&words,))?.len() as u64),
        &|turn| Ok(turn + 1),
        &|_| Ok(numbers.iter().copied().max().unwrap_or(0)),
        &|_| Ok(black_box(text.to_ascii_uppercase()).len() as u64),
        &|_| Ok(black_box(Vec::from_iter(floats.iter().map(|x| x / 2.0))).len() as u64),
        &|_| Ok(black_box(Vec::from_iter(words.iter().map(|word| word.to_ascii_uppercase()))).len() as u64),
    ];
    serve::serve(|call, repeats| (0..repeats).map(|turn| calls[call](turn).expect("no call crashes")).sum());
    Ok(())
}
