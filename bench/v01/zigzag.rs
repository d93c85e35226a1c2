// Run-length codes the rows of a grid, every other one backwards, through an iterator that an `if` chooses.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

struct Run { value: u8, length: u64 }

fn scan(row: &[u8], index: usize) -> Box<dyn Iterator<Item = u8> + '_> {
    if index % 2 == 0 { Box::new(row.iter().copied()) } else { Box::new(row.iter().rev().map(|value| 3 - value)) }
}

fn encode(rows: &[Vec<u8>]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut run = Run { value: 0, length: 0 };
    for (index, row) in rows.iter().enumerate() {
        for value in scan(row, index) {
            if value == run.value {
                run.length += 1;
            } else {
                runs.push(std::mem::replace(&mut run, Run { value, length: 1 }));
            }
        }
    }
    runs.push(run);
    runs
}

fn random_row(roll: u64) -> Vec<u8> {
    generate(40, roll + 1, |r| vec![(r % 4) as u8; 1 + r as usize / 4 % 50]).concat()
}

fn main() {
    let rows = generate(500, 42, random_row);
    let mut hash = 0;
    for round in 0..read_size() as usize {
        hash = encode(&rows[round % 7..]).iter().map(|run| run.length * 4 + u64::from(run.value)).fold(hash, mix);
    }
    println!("checksum {hash}");
}
