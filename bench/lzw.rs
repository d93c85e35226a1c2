// Compresses text with LZW and expands it again, with a dictionary of prefix codes.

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

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

const TABLE_LIMIT: usize = 4096;

fn compress(bytes: &[u8]) -> Vec<u16> {
    let Some((&first, rest)) = bytes.split_first() else { return Vec::new() };
    let mut table: Map<(u16, u8), u16> = Map::default();
    let mut current = u16::from(first);
    let mut codes = Vec::new();
    for &byte in rest {
        if let Some(&code) = table.get(&(current, byte)) {
            current = code;
        } else {
            let next_code = 256 + table.len();
            if next_code < TABLE_LIMIT {
                table.insert((current, byte), next_code as u16);
            }
            codes.push(current);
            current = u16::from(byte);
        }
    }
    codes.push(current);
    codes
}

fn expand(codes: &[u16]) -> Vec<u8> {
    let mut entries: Vec<Vec<u8>> = (0..=255).map(|byte| vec![byte]).collect();
    let mut previous: Option<usize> = None;
    let mut output = Vec::new();
    for &code in codes {
        let code = usize::from(code);
        if let Some(previous) = previous.filter(|_| entries.len() < TABLE_LIMIT) {
            let first = entries.get(code).unwrap_or(&entries[previous])[0];
            entries.push([&entries[previous][..], &[first]].concat());
        }
        output.extend_from_slice(&entries[code]);
        previous = Some(code);
    }
    output
}

fn random_text(seed: u64) -> Vec<u8> {
    let words = generate(300, 7, |roll| {
        let mut word = generate(2 + roll % 7, roll + 1, |r| b'a' + (r % 26) as u8);
        word.push(b' ');
        word
    });
    generate(30_000, seed, |roll| &words[(roll / 300 % (1 + roll % 300)) as usize][..]).concat()
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let text = random_text(42);
    let mut hash = 0;
    for round in 0..rounds as usize {
        let input = &text[round..];
        let codes = compress(input);
        assert!(expand(&codes) == input, "round trip failed");
        hash = codes.iter().fold(hash, |acc, &code| mix(acc, u64::from(code)));
    }
    println!("checksum {hash}");
}
