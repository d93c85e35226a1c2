//! Mutations that mostly keep a program's syntax, so that they get past the parser.

use std::ops::Range;

use fastrand::Rng;
use roc_can::Dialect;

use crate::words::{CLASSIC, V01};

/// `None` leaves this round to the mutations of bytes.
pub fn by_tokens(data: &[u8], seed: u32) -> Option<String> {
    let rng = &mut Rng::with_seed(seed.into());
    let mut text = std::str::from_utf8(data).ok()?.to_owned();
    let vocabulary = match roc_load::dialect_of("Main.roc".as_ref(), &text, &roc_load::Memory::new()) {
        Dialect::Classic => CLASSIC,
        Dialect::V01 => V01,
    };
    let choice = rng.u8(0..11);
    let pieces = if choice < 7 { words(&text) } else { lines(&text) };
    let target = rng.choice(&pieces)?.clone();
    let is_upper = |piece: &Range<usize>| text[piece.clone()].starts_with(char::is_uppercase);
    let alike: Vec<_> = pieces.iter().filter(|piece| is_upper(piece) == is_upper(&target)).collect();
    let (old, other) = (&text[target.clone()], &text[(*rng.choice(alike)?).clone()]);
    let new = match choice {
        0..3 => other.to_owned(),
        3 | 4 => one_of(if is_upper(&target) { vocabulary.uppercase } else { vocabulary.lowercase }, rng)?.to_owned(),
        5 => one_of(vocabulary.wrappers, rng)?.replace('§', old),
        7 => String::new(),
        8 => format!("{other}{old}"),
        9 => format!("{}{}\n{old}", &old[..old.len() - old.trim_start().len()], one_of(vocabulary.lines, rng)?),
        _ => return None,
    };
    text.replace_range(target, &new);
    Some(text)
}

fn one_of(entries: &'static str, rng: &mut Rng) -> Option<&'static str> {
    rng.choice(entries.split(';').map(str::trim).collect::<Vec<_>>())
}

fn words(text: &str) -> Vec<Range<usize>> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| range_in(text, word)).collect()
}

fn lines(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').map(|line| range_in(text, line)).collect()
}

fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
