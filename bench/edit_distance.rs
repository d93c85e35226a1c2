// Levenshtein distances between all pairs of some words, a row at a time.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

fn next_row(above: &[u64], letter: u8, word: &[u8]) -> Vec<u64> {
    let mut row = Vec::with_capacity(above.len());
    row.push(above[0] + 1);
    for (index, &other) in word.iter().enumerate() {
        let replace = above[index] + u64::from(letter != other);
        let delete = above[index + 1] + 1;
        let insert = row[index] + 1;
        row.push(replace.min(delete).min(insert));
    }
    row
}

fn distance(from: &[u8], to: &[u8]) -> u64 {
    let first_row: Vec<u64> = (0..=to.len() as u64).collect();
    from.iter().fold(first_row, |above, &letter| next_row(&above, letter, to))[to.len()]
}

fn main() {
    let words = generate(read_size(), 42, |roll| generate(16 + roll % 32, roll + 1, |r| (r % 4) as u8 + b'a'));
    let hash = words.iter().fold(0, |h, from| mix(h, words.iter().map(|to| distance(from, to)).sum()));
    println!("checksum {hash}");
}
