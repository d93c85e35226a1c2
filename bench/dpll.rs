// Solves random 3-SAT formulas by DPLL, simplifying the list of clauses at each assignment.

type Clause = Vec<i32>;

const VARIABLE_COUNT: u64 = 50;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_formula(mut seed: u64) -> Vec<Clause> {
    let mut draw = || {
        seed = next_seed(seed);
        let variable = (1 + seed % VARIABLE_COUNT) as i32;
        if seed / 1000 % 2 == 0 { variable } else { -variable }
    };
    (0..213).map(|_| vec![draw(), draw(), draw()]).collect()
}

fn assign(clauses: &mut Vec<Clause>, literal: i32) {
    clauses.retain(|clause| !clause.contains(&literal));
    for clause in clauses {
        clause.retain(|&other| other != -literal);
    }
}

fn solve(mut clauses: Vec<Clause>, trail: &mut Vec<i32>) -> bool {
    loop {
        let literal = match clauses.iter().min_by_key(|clause| clause.len()).map(Vec::as_slice) {
            None => return true,
            Some([]) => return false,
            Some(&[unit]) => unit,
            Some(&[literal, ..]) => {
                let depth = trail.len();
                let mut attempt = clauses.clone();
                assign(&mut attempt, literal);
                trail.push(literal);
                if solve(attempt, trail) {
                    return true;
                }
                trail.truncate(depth);
                -literal
            }
        };
        assign(&mut clauses, literal);
        trail.push(literal);
    }
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let (mut satisfiable, mut checksum) = (0, 0);
    for index in 1..=read_size() {
        let mut trail = Vec::new();
        if solve(random_formula(index * 7919), &mut trail) {
            satisfiable += 1;
            checksum += trail.iter().sum::<i32>();
        }
    }
    println!("satisfiable {satisfiable}");
    println!("checksum {checksum}");
}
