// Answers range queries with a generic segment tree: the best run of gains among changing prices.

const DAYS: usize = 16_384;

struct SegmentTree<T, F> { nodes: Vec<T>, width: usize, neutral: T, merge: F }

impl<T: Copy, F: Fn(T, T) -> T> SegmentTree<T, F> {
    fn new(leaves: &[T], neutral: T, merge: F) -> Self {
        let width = leaves.len();
        let mut nodes = vec![neutral; width];
        nodes.extend_from_slice(leaves);
        let mut tree = SegmentTree { nodes, width, neutral, merge };
        for index in (1..width).rev() {
            tree.refresh(index);
        }
        tree
    }

    fn refresh(&mut self, index: usize) {
        self.nodes[index] = (self.merge)(self.nodes[2 * index], self.nodes[2 * index + 1]);
    }

    fn set(&mut self, position: usize, value: T) {
        let mut index = self.width + position;
        self.nodes[index] = value;
        while index > 1 {
            index /= 2;
            self.refresh(index);
        }
    }

    fn query(&self, from: usize, until: usize) -> T {
        let (mut low, mut high) = (from + self.width, until + self.width);
        let (mut left, mut right) = (self.neutral, self.neutral);
        while low < high {
            if low % 2 == 1 {
                left = (self.merge)(left, self.nodes[low]);
            }
            if high % 2 == 1 {
                right = (self.merge)(self.nodes[high - 1], right);
            }
            low = (low + 1) / 2;
            high /= 2;
        }
        (self.merge)(left, right)
    }
}

#[derive(Clone, Copy)]
struct Run { total: i64, prefix: i64, suffix: i64, best: i64 }

fn single(change: i64) -> Run {
    Run { total: change, prefix: change.max(0), suffix: change.max(0), best: change.max(0) }
}

fn join(a: Run, b: Run) -> Run {
    Run {
        total: a.total + b.total,
        prefix: a.prefix.max(a.total + b.prefix),
        suffix: b.suffix.max(b.total + a.suffix),
        best: a.best.max(b.best).max(a.suffix + b.prefix),
    }
}

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn change_of(roll: u64) -> i64 {
    (roll % 201) as i64 - 100
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let changes: Vec<i64> = (0..DAYS as u64).map(|day| change_of(next_seed(day * day))).collect();
    let singles: Vec<Run> = changes.iter().copied().map(single).collect();
    let mut runs = SegmentTree::new(&singles, single(0), join);
    let mut lows = SegmentTree::new(&changes, i64::MAX, i64::min);
    let (mut seed, mut sum) = (42, 0);
    for _ in 0..read_size() {
        let a = next_seed(seed);
        seed = next_seed(a);
        let (one, other) = (a as usize % DAYS, seed as usize % DAYS);
        if a as usize / DAYS % 2 == 0 {
            runs.set(one, single(change_of(seed)));
            lows.set(one, change_of(seed));
        } else {
            let (from, until) = (one.min(other), one.max(other) + 1);
            sum += runs.query(from, until).best + lows.query(from, until);
        }
    }
    println!("sum {sum}");
}
