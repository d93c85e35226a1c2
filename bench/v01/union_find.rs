// Joins random pairs in a forest of disjoint sets, whose methods each give the forest back.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

struct Forest { parents: Vec<usize>, sizes: Vec<u64>, trees: u64 }

impl Forest {
    fn new(count: u64) -> Forest {
        Forest { parents: (0..count as usize).collect(), sizes: vec![1; count as usize], trees: count }
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            let grandparent = self.parents[self.parents[node]];
            self.parents[node] = grandparent;
            node = grandparent;
        }
        node
    }

    fn join(&mut self, one: usize, other: usize) {
        let (a, b) = (self.root(one), self.root(other));
        if a == b {
            return;
        }
        let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        self.parents[small] = large;
        self.sizes[large] += self.sizes[small];
        self.trees -= 1;
    }
}

const NODE_COUNT: u64 = 50_000;

fn main() {
    let pairs = generate(150_000, 42, |roll| ((roll % NODE_COUNT) as usize, (roll / 7919 % NODE_COUNT) as usize));
    let mut hash = 0;
    for round in 0..read_size() as usize {
        let mut forest = Forest::new(NODE_COUNT);
        for &(one, other) in pairs.iter().skip(round * 100) {
            forest.join(one, other);
        }
        hash = mix(mix(hash, forest.trees), forest.sizes.iter().copied().max().unwrap_or(0));
    }
    println!("checksum {hash}");
}
