// Conway's Life on a torus, with a short list of neighbours for each cell.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

const SIDE: i64 = 128;

fn is_alive(cells: &[bool], (x, y): (i64, i64)) -> bool {
    let index = (y + SIDE) % SIDE * SIDE + (x + SIDE) % SIDE;
    cells.get(index as usize).copied().unwrap_or(false)
}

fn around(x: i64, y: i64) -> [(i64, i64); 8] {
    [(x - 1, y - 1), (x, y - 1), (x + 1, y - 1), (x - 1, y), (x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)]
}

fn step(cells: &[bool]) -> Vec<bool> {
    let next = |(index, &alive): (usize, &bool)| {
        let neighbours = around(index as i64 % SIDE, index as i64 / SIDE).into_iter().filter(|&at| is_alive(cells, at)).count();
        neighbours == 3 || (alive && neighbours == 2)
    };
    cells.iter().enumerate().map(next).collect()
}

fn main() {
    let mut cells = generate((SIDE * SIDE) as u64, 42, |roll| roll % 3 == 0);
    let mut hash = 0;
    for _ in 0..read_size() {
        hash = mix(hash, cells.iter().filter(|&&alive| alive).count() as u64);
        cells = step(&cells);
    }
    println!("checksum {hash}");
}
