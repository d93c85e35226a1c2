// Breadth-first search over a Set of walls and a Dict of distances, keyed by points.

#[derive(Default, Clone)]
struct MulHasher(u64);
impl std::hash::Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.chunks_exact(8);
        for chunk in &mut chunks {
            self.write_u64(u64::from_le_bytes(chunk.try_into().unwrap()));
        }
        self.write_u64(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte.into())
    }
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    fn finish(&self) -> u64 {
        self.0
    }
}
type Fast = std::hash::BuildHasherDefault<MulHasher>;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

use std::collections::{HashMap, HashSet};
type Point = (i64, i64);
const SIDE: i64 = 200;
fn neighbours(&(x, y): &Point) -> [Point; 4] {
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
}
fn search(walls: &HashSet<Point, Fast>, start: Point) -> HashMap<Point, u64, Fast> {
    let mut distances = HashMap::default();
    distances.insert(start, 0);
    let (mut frontier, mut depth) = (vec![start], 1);
    while !frontier.is_empty() {
        let mut next = Vec::new();
        for point in frontier
            .iter()
            .flat_map(neighbours)
            .filter(|&(x, y)| x >= 0 && y >= 0 && x < SIDE && y < SIDE && !walls.contains(&(x, y)))
        {
            distances.entry(point).or_insert_with(|| {
                next.push(point);
                depth
            });
        }
        (frontier, depth) = (next, depth + 1);
    }
    distances
}
fn main() {
    let mut hash = 0;
    for seed in 0..read_size() {
        let walls = generate(10_000, seed + 1, |r| (r as i64 % SIDE, (r / 1000) as i64 % SIDE)).into_iter().collect();
        hash = mix(hash, search(&walls, (SIDE / 2, SIDE / 2)).values().sum());
    }
    println!("checksum {hash}");
}
