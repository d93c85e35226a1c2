// Serves requests through a least-recently-used cache: a Dict beside a linked ring of slots.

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

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

#[derive(Default)]
struct Slot<'a> {
    key: &'a str,
    value: String,
    older: usize,
    newer: usize,
}

/// Slot 0 closes the ring: its `newer` is the oldest entry, and its `older` the newest.
struct Cache<'a> {
    index: Map<&'a str, usize>,
    slots: Vec<Slot<'a>>,
    capacity: usize,
}

impl<'a> Cache<'a> {
    fn new(capacity: usize) -> Self {
        Cache { index: Map::default(), slots: vec![Slot::default()], capacity }
    }

    fn get(&mut self, key: &str) -> Option<&str> {
        let at = *self.index.get(key)?;
        self.unlink(at);
        self.link_newest(at);
        Some(&self.slots[at].value)
    }

    fn put(&mut self, key: &'a str, value: String) {
        let slot = Slot { key, value, older: 0, newer: 0 };
        let at = if self.index.len() < self.capacity {
            self.slots.push(slot);
            self.slots.len() - 1
        } else {
            let at = self.slots[0].newer;
            self.index.remove(self.slots[at].key);
            self.unlink(at);
            self.slots[at] = slot;
            at
        };
        self.index.insert(key, at);
        self.link_newest(at);
    }

    fn unlink(&mut self, at: usize) {
        let Slot { older, newer, .. } = self.slots[at];
        self.slots[older].newer = newer;
        self.slots[newer].older = older;
    }

    fn link_newest(&mut self, at: usize) {
        let newest = self.slots[0].older;
        self.slots[at].older = newest;
        self.slots[at].newer = 0;
        self.slots[newest].newer = at;
        self.slots[0].older = at;
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let requests = generate(50_000, 42, |roll| format!("/api/v2/articles/{}/comments", roll / 9973 % (1 + roll % 9973)));
    let mut cache = Cache::new(3000);
    let (mut hits, mut bytes) = (0u64, 0);
    for _ in 0..rounds {
        for path in &requests {
            match cache.get(path) {
                Some(page) => {
                    hits += 1;
                    bytes += page.len();
                }
                None => cache.put(path, format!("<html><body>{path}</body></html>")),
            }
        }
    }
    println!("hits {hits} bytes {bytes}");
}
