// Dynamic programming in one table, which is read and written in nested loops.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

struct Item { weight: usize, value: u64 }

fn best_value(items: &[Item], capacity: usize) -> u64 {
    let mut best = vec![0; capacity + 1];
    for item in items {
        for room in (item.weight..=capacity).rev() {
            best[room] = best[room].max(best[room - item.weight] + item.value);
        }
    }
    best[capacity]
}

fn main() {
    let mut hash = 0;
    for round in 1..=read_size() {
        let items = generate(200, round, |roll| Item { weight: 1 + roll as usize % 300, value: roll / 300 % 1000 });
        hash = mix(hash, best_value(&items, 10_000 + round as usize));
    }
    println!("checksum {hash}");
}
