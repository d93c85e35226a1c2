// Groups words by their sorted letters, and looks up the words that a rack of tiles can spell.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct MulHasher(u64);

impl Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.chunks_exact(8);
        for chunk in &mut chunks {
            self.write_u64(u64::from_le_bytes(chunk.try_into().unwrap()));
        }
        self.write_u64(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Map<K, V> = HashMap<K, V, BuildHasherDefault<MulHasher>>;

type Index<'a> = Map<Vec<u8>, Vec<&'a str>>;

const LETTERS: &[u8] = b"eeeettaaooiinnsshrdlcu";

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_words(count: usize, mut seed: u64, length_of: impl Fn(u64) -> u64) -> Vec<String> {
    let mut draw = || {
        seed = next_seed(seed);
        seed
    };
    (0..count).map(|_| (0..length_of(draw())).map(|_| char::from(LETTERS[draw() as usize % LETTERS.len()])).collect()).collect()
}

fn signature(word: &str) -> Vec<u8> {
    let mut bytes = word.as_bytes().to_vec();
    bytes.sort_unstable();
    bytes
}

fn build_index(words: &[String]) -> Index<'_> {
    let mut index = Index::default();
    for word in words {
        let group = index.entry(signature(word)).or_default();
        if !group.contains(&word.as_str()) {
            group.push(word);
        }
    }
    index
}

fn playable<'a>(index: &Index<'a>, rack: &str) -> Vec<&'a str> {
    let tiles = signature(rack);
    let mut found = index.get(&tiles).cloned().unwrap_or_default();
    for position in 0..tiles.len() {
        if position == 0 || tiles[position] != tiles[position - 1] {
            if let Some(group) = index.get(&[&tiles[..position], &tiles[position + 1..]].concat()) {
                found.extend(group);
            }
        }
    }
    found
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let (mut groups, mut largest, mut plays) = (0, 0, 0);
    for round in 1..=read_size() {
        let words = random_words(30_000, round, |roll| 3 + roll % 6);
        let index = build_index(&words);
        groups += index.len();
        largest = largest.max(index.values().map(Vec::len).max().unwrap_or(0));
        plays += random_words(5000, round + 1000, |_| 7).iter().map(|rack| playable(&index, rack).len()).sum::<usize>();
    }
    println!("groups {groups} largest {largest} plays {plays}");
}
