// Peels clouds of points into nested convex hulls, with Andrew's monotone chain.

use std::collections::HashSet;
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

type Set<T> = HashSet<T, BuildHasherDefault<MulHasher>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Point { x: i64, y: i64 }

impl std::ops::Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Point {
    fn cross(self, other: Point) -> i64 {
        self.x * other.y - self.y * other.x
    }
}

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_cloud(count: usize, mut seed: u64) -> Vec<Point> {
    let mut draw = || {
        seed = next_seed(seed);
        (seed % 100_000) as i64
    };
    (0..count).map(|_| Point { x: draw(), y: draw() }).collect()
}

fn half<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain: Vec<Point> = Vec::new();
    for &point in points {
        while matches!(chain[..], [.., a, b] if (b - a).cross(point - a) <= 0) {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

fn double_area(corners: &[Point]) -> i64 {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum()
}

fn layers(mut remaining: Vec<Point>) -> Vec<Vec<Point>> {
    remaining.sort();
    let mut layers = Vec::new();
    while remaining.len() >= 3 {
        let mut corners = half(remaining.iter());
        corners.extend(half(remaining.iter().rev()));
        let taken: Set<Point> = corners.iter().copied().collect();
        remaining.retain(|point| !taken.contains(point));
        layers.push(corners);
    }
    layers
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let (mut depth, mut area) = (0, 0);
    for seed in 1..=read_size() {
        let onion = layers(random_cloud(2000, seed));
        depth += onion.len();
        area += onion.iter().map(|corners| double_area(corners)).sum::<i64>();
    }
    println!("layers {depth} area {area}");
}
