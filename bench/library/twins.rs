//! The twin of Inputs.roc. bench/run writes `calls.rs` from calls.txt.
#![allow(unused)]

mod serve;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::hint::black_box;

/// A quick hasher, as a program that cares for speed would choose.
#[derive(Default, Clone)]
struct MulHasher(u64);

impl Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte.into())
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64)
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Table<K, V> = HashMap<K, V, BuildHasherDefault<MulHasher>>;
type Dict<K> = Table<K, u64>;
type Set = HashSet<u64, BuildHasherDefault<MulHasher>>;

struct Input {
    size: usize,
    numbers: Vec<u64>,
    others: Vec<u64>,
    sorted: Vec<u64>,
    ones: Vec<u64>,
    indices: Vec<usize>,
    absent: u64,
    narrow: Vec<i32>,
    floats: Vec<f64>,
    bytes: Vec<u8>,
    same_bytes: Vec<u8>,
    units16: Vec<u16>,
    units32: Vec<u32>,
    utf16: Vec<u8>,
    utf16_be: Vec<u8>,
    utf32: Vec<u8>,
    utf32_be: Vec<u8>,
    lists: Vec<Vec<u64>>,
    byte_lists: Vec<Vec<u8>>,
    words: Vec<String>,
    same_words: Vec<String>,
    lines: Vec<String>,
    absent_line: String,
    digits: Vec<String>,
    absent_word: String,
    padded: Vec<String>,
    integers: Vec<String>,
    fractions: Vec<String>,
    text: String,
    upper_text: String,
    json: String,
    pairs: Vec<(u64, u64)>,
    dict: Dict<u64>,
    same_dict: Dict<u64>,
    other_dict: Dict<u64>,
    word_dict: Dict<String>,
    line_dict: Dict<String>,
    bytes_set: Table<Vec<u8>, ()>,
    set: Set,
    other_set: Set,
}

fn random(size: usize, seed: u64) -> Vec<u64> {
    let next = |n: &u64| Some(n * 48_271 % 2_147_483_647);
    std::iter::successors(Some(seed * 123_456_789), next).skip(1).take(size).collect()
}

fn each<T>(numbers: &[u64], make: impl Fn(u64) -> T) -> Vec<T> {
    numbers.iter().copied().map(make).collect()
}

fn input(size: usize, seed: u64) -> Input {
    let (numbers, others) = (random(size, seed + 1), random(size, seed + 11));
    let words = each(&numbers, |n| format!("word-{}", n % 1_000_000));
    let (bytes, pairs) = (each(&numbers, |n| b'a' + (n % 26) as u8), each(&numbers, |n| (n, n % 100)));
    let as_line = |word: &String| format!("{word} and enough text to need a buffer ");
    let half_shared = [&numbers[..size / 2], &others[size / 2..]].concat();
    let marked = || [0xFEFF].into_iter().chain(bytes.iter().map(|&byte| u16::from(byte)));
    Input {
        size,
        ones: vec![1; size],
        indices: each(&numbers, |n| n as usize % size),
        units16: marked().skip(1).collect(),
        units32: marked().skip(1).map(u32::from).collect(),
        utf16: marked().flat_map(u16::to_le_bytes).collect(),
        utf16_be: marked().flat_map(u16::to_be_bytes).collect(),
        utf32: marked().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        utf32_be: marked().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        lists: each(&numbers, |n| vec![n, n + 1]),
        byte_lists: words.iter().map(|word| word.clone().into()).collect(),
        same_words: words.clone(),
        lines: words.iter().map(as_line).collect(),
        absent_line: as_line(&format!("word-500{seed}0x")),
        digits: each(&numbers, |n| (n % 128).to_string()),
        same_dict: pairs.iter().rev().copied().collect(),
        other_dict: half_shared.iter().map(|&n| (n, n % 100)).collect(),
        line_dict: words.iter().map(|word| (as_line(word), 1)).collect(),
        bytes_set: words.iter().map(|word| (word.clone().into(), ())).collect(),
        sorted: changed(&numbers, |all| all.sort()),
        absent: 3_000_000_000 + seed,
        narrow: each(&numbers, |n| (n % 1000) as i32),
        floats: each(&numbers, |n| (n % 100_000) as f64 / 7.0),
        same_bytes: bytes.clone(),
        absent_word: format!("word-500{seed}0x"),
        padded: words.iter().map(|word| format!(" {word}  ")).collect(),
        integers: each(&numbers, |n| n.to_string()),
        fractions: each(&numbers, |n| format!("{}.{}", n % 1000, n % 97)),
        text: words.join(","),
        upper_text: words.join(",").to_ascii_uppercase(),
        json: format!("{numbers:?}"),
        dict: pairs.iter().copied().collect(),
        word_dict: words.iter().map(|word| (word.clone(), 1)).collect(),
        set: numbers.iter().copied().collect(),
        other_set: half_shared.into_iter().collect(),
        numbers,
        others,
        bytes,
        words,
        pairs,
    }
}

fn changed<T: Clone>(value: &T, change: impl FnOnce(&mut T)) -> T {
    let mut copy = value.clone();
    change(&mut copy);
    copy
}

fn count<T>(list: Vec<T>, turn: u64, measure: impl Fn(&T) -> usize) -> u64 {
    (list.len() + black_box(list.as_slice()).get(turn as usize % 4).map_or(0, measure)) as u64
}

fn seen<T: Copy + Into<u64>>(list: Vec<T>, turn: u64) -> u64 {
    count(list, turn, |&item| item.into() as usize)
}

fn total<T>(list: &[T], measure: impl Fn(&T) -> u64) -> u64 {
    list.iter().fold(0, |sum, item| sum.wrapping_add(measure(item)))
}

fn length(text: impl AsRef<str>) -> u64 {
    text.as_ref().len() as u64 + u64::from(text.as_ref().starts_with('w'))
}

fn ends(list: &[u64]) -> u64 {
    list.len() as u64 + list.last().unwrap_or(&0)
}

fn mix(state: u64, n: u64) -> u64 {
    state.wrapping_mul(31).wrapping_add(n)
}

fn below(n: u64, limit: u64) -> Result<u64, u64> {
    if n < limit { Ok(n) } else { Err(n) }
}

fn mix_try(state: u64, n: u64, limit: u64) -> Result<u64, u64> {
    Ok(mix(state, below(n, limit)?))
}

fn from_utf16(units: impl Iterator<Item = u16>) -> Option<String> {
    char::decode_utf16(units).map(Result::ok).collect()
}

fn from_utf16_lossy(units: impl Iterator<Item = u16>) -> String {
    char::decode_utf16(units).map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_utf32(units: impl Iterator<Item = u32>) -> Option<String> {
    units.map(char::from_u32).collect()
}

fn from_utf32_lossy(units: impl Iterator<Item = u32>) -> String {
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// A positive number with a point, times 10^18.
fn attos(text: &str) -> Option<i128> {
    let (whole, fraction) = text.split_once('.')?;
    let scale = 10_i128.pow(18_u32.checked_sub(fraction.len() as u32)?);
    whole.parse::<i128>().ok()?.checked_mul(10_i128.pow(18))?.checked_add(fraction.parse::<i128>().ok()? * scale)
}

fn leading_number(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn leading_fraction(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'.').count()]
}

fn entries(dict: Dict<u64>) -> u64 {
    dict.len() as u64 + dict.get(&1).unwrap_or(&0)
}

fn members(set: Set) -> u64 {
    set.len() as u64 + u64::from(set.contains(&1))
}

#[inline(never)]
fn repeat(inputs: &[Input], repeats: u64, call: impl Fn(&Input, u64) -> u64) -> u64 {
    (0..repeats).fold(0, |sum, turn| sum.wrapping_add(call(&inputs[turn as usize % 4], turn)))
}

fn main() {
    let inputs: Vec<Input> = (0..4).map(|seed| input(serve::size(), seed)).collect();
    let calls: &[fn(&[Input], u64) -> u64] = &include!(env!("CALLS"));
    serve::serve(|call, repeats| calls[call](&inputs, repeats));
}
