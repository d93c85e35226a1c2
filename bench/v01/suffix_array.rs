// Builds the suffix array of a genome by prefix doubling, and finds its repeats with Kasai's algorithm.

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_genome(length: usize, mut seed: u64) -> Vec<u8> {
    let mut bases = Vec::new();
    while bases.len() < length {
        seed = next_seed(seed);
        let roll = seed as usize;
        if roll % 200 == 0 && bases.len() > 100 {
            let start = roll % (bases.len() - 100);
            bases.extend_from_within(start..start + 20 + roll % 79);
        } else {
            bases.push(b"ACGT"[roll / 200 % 4]);
        }
    }
    bases
}

fn suffix_array(text: &[u8]) -> (Vec<usize>, Vec<usize>) {
    let n = text.len();
    let mut order: Vec<usize> = (0..n).collect();
    let mut ranks: Vec<usize> = text.iter().map(|&byte| byte.into()).collect();
    let (mut span, mut distinct) = (1, 0);
    while distinct < n {
        let key = |start: usize| ranks[start] * (n + 256) + ranks.get(start + span).unwrap_or(&0);
        order.sort_by_key(|&start| key(start));
        let mut next = vec![0; n];
        let mut previous = 0;
        distinct = 0;
        for &start in &order {
            if key(start) != previous {
                distinct += 1;
                previous = key(start);
            }
            next[start] = distinct;
        }
        ranks = next;
        span *= 2;
    }
    (order, ranks)
}

fn common_prefixes(text: &[u8]) -> Vec<usize> {
    let (order, ranks) = suffix_array(text);
    let mut lengths = vec![0; text.len()];
    let mut shared = 0;
    for (start, &rank) in ranks.iter().enumerate() {
        if rank == 1 {
            shared = 0;
            continue;
        }
        let other = order[rank - 2];
        while start + shared < text.len() && text.get(start + shared) == text.get(other + shared) {
            shared += 1;
        }
        lengths[rank - 1] = shared;
        shared = shared.saturating_sub(1);
    }
    lengths
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let (mut longest, mut total) = (0, 0);
    for seed in 1..=read_size() {
        let lengths = common_prefixes(&random_genome(30_000, seed));
        longest = longest.max(*lengths.iter().max().unwrap());
        total += lengths.iter().sum::<usize>();
    }
    println!("longest {longest} total {total}");
}
