// Searches for Pythagorean triples with nested List.join_map, as a list comprehension would.

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

fn triples(limit: u64) -> Vec<(u64, u64, u64)> {
    (1..limit + 1)
        .flat_map(|c| (1..c + 1).flat_map(move |b| (1..b + 1).map(move |a| (a, b, c))))
        .filter(|(a, b, c)| a * a + b * b == c * c)
        .collect()
}

fn main() {
    let perimeters = |limit| triples(limit).iter().map(|(a, b, c)| a + b + c).fold(0, mix);
    println!("checksum {}", (0..read_size()).fold(0, |h, round| mix(h, perimeters(80 + round % 50))));
}
