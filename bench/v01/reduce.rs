// Integer statistics over sliding windows of two signals.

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

fn summarise(xs: &[i32], ys: &[i32]) -> i64 {
    let total: i32 = xs.iter().sum();
    let positive = xs.iter().filter(|&&x| x > 0).count();
    let peak = ys.iter().copied().max().unwrap_or(0);
    let dot: i32 = xs.iter().zip(ys).map(|(x, y)| x * y).sum();
    let distance: i32 = xs.iter().zip(ys).map(|(x, y)| (x - y).abs()).sum();
    let gains: i32 = ys.iter().filter(|&&y| y > 10).sum();
    i64::from(total + peak + dot + distance + gains) + positive as i64
}
fn main() {
    let signal = |seed| generate(8192, seed, |r| (r % 201) as i32 - 100);
    let (left, right) = (signal(1), signal(2));
    let hash = (0..read_size() as usize)
        .fold(0, |h, i| mix(h, summarise(&left[i % 4096..][..4096], &right[i * 7 % 4096..][..4096]) as u64));
    println!("checksum {hash}");
}
