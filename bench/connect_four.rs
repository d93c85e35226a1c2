// Plays Connect Four against itself, by alpha-beta search over immutable boards.

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Player {
    Red,
    Yellow,
}

#[derive(Clone, Copy)]
struct Board {
    cells: [Option<Player>; 42],
    heights: [i64; 7],
    turn: Player,
}

const COLUMNS: [i64; 7] = [3, 2, 4, 1, 5, 0, 6];
const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

impl Board {
    fn height(&self, column: i64) -> i64 {
        self.heights[column as usize]
    }

    fn play(mut self, column: i64) -> Board {
        self.cells[(self.height(column) * 7 + column) as usize] = Some(self.turn);
        self.heights[column as usize] += 1;
        self.turn = if self.turn == Player::Red { Player::Yellow } else { Player::Red };
        self
    }

    fn run_length(&self, column: i64, row: i64, dx: i64, dy: i64) -> i64 {
        let (x, y) = (column + dx, row + dy);
        if (0..7).contains(&x) && (0..6).contains(&y) && self.cells[(y * 7 + x) as usize] == Some(self.turn) {
            1 + self.run_length(x, y, dx, dy)
        } else {
            0
        }
    }

    fn wins(&self, column: i64) -> bool {
        let row = self.height(column);
        DIRECTIONS.iter().any(|&(dx, dy)| self.run_length(column, row, dx, dy) + self.run_length(column, row, -dx, -dy) >= 3)
    }

    fn evaluate(&self) -> i64 {
        let mut total = 0;
        for (index, cell) in self.cells.iter().enumerate() {
            let worth = 7 - ((index % 7) as i64 - 3).abs() - ((index / 7) as i64 - 2).abs();
            if let Some(player) = *cell {
                total += if player == self.turn { worth } else { -worth };
            }
        }
        total
    }

    fn moves(&self) -> impl Iterator<Item = i64> + '_ {
        COLUMNS.into_iter().filter(|&column| self.height(column) < 6)
    }

    /// The score and the column of the best move.
    fn search(&self, depth: i64, alpha: i64, beta: i64) -> (i64, i64) {
        if let Some(column) = self.moves().find(|&column| self.wins(column)) {
            return (1000 + depth, column);
        }
        if depth == 0 || self.moves().next().is_none() {
            return (self.evaluate(), -1);
        }
        let mut best = (alpha, -1);
        for column in self.moves() {
            let score = -self.play(column).search(depth - 1, -beta, -best.0).0;
            if score >= beta {
                return (score, column);
            } else if score > best.0 {
                best = (score, column);
            }
        }
        best
    }
}

fn play_out(mut board: Board, mut hash: u64) -> u64 {
    loop {
        let (score, column) = board.search(6, -10_000, 10_000);
        hash = mix(hash, (score + 10_000 + column) as u64);
        if column < 0 || board.wins(column) {
            return hash;
        }
        board = board.play(column);
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let empty = Board { cells: [None; 42], heights: [0; 7], turn: Player::Red };
    let opening = |round: u64| generate(4, round + 1, |roll| (roll % 7) as i64).into_iter().fold(empty, Board::play);
    println!("checksum {}", (0..rounds).fold(0, |hash, round| play_out(opening(round), hash)));
}
