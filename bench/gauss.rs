// Solves systems of linear equations by Gaussian elimination with partial pivoting, on a list of rows.

type Matrix = Vec<Vec<f64>>;

const SIZE: usize = 120;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_system(seed: u64) -> Matrix {
    let entry = |row: u64, column: u64| {
        let roll = next_seed(seed * 1_000_003 + row * 1009 + column);
        (roll * roll % 2003) as f64 / 1000.0 - 1.0
    };
    (0..SIZE as u64).map(|row| (0..SIZE as u64 + 1).map(|column| entry(row, column)).collect()).collect()
}

fn solve(mut matrix: Matrix) -> Option<Vec<f64>> {
    for column in 0..SIZE {
        let best = (column + 1..SIZE).fold(column, |best, row| if matrix[row][column].abs() > matrix[best][column].abs() { row } else { best });
        matrix.swap(column, best);
        let (above, below) = matrix.split_at_mut(column + 1);
        let pivot_row = &above[column];
        let pivot = pivot_row[column];
        if pivot.abs() < 1e-12 {
            return None;
        }
        for row in below {
            let factor = row[column] / pivot;
            for (x, p) in row.iter_mut().zip(pivot_row) {
                *x -= factor * p;
            }
        }
    }
    let mut solution = vec![0.0; SIZE];
    for row in (0..SIZE).rev() {
        let known: f64 = (row + 1..SIZE).map(|column| matrix[row][column] * solution[column]).sum();
        solution[row] = (matrix[row][SIZE] - known) / matrix[row][row];
    }
    Some(solution)
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let solutions: Vec<_> = (1..=read_size()).filter_map(|seed| solve(random_system(seed))).collect();
    let total: f64 = solutions.iter().map(|solution| solution.iter().sum::<f64>()).sum();
    println!("solved {} total {}", solutions.len(), (total * 1000.0).round() as i64);
}
