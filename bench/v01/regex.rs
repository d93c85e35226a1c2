// Compiles regular expressions to automata and searches lines by simulating all their states at once.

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

#[derive(Clone)]
enum Regex {
    Between(u8, u8),
    Sequence(Vec<Regex>),
    Either(Box<Regex>, Box<Regex>),
    Star(Box<Regex>),
}

enum State {
    Consume(u8, u8, usize),
    Split(usize, usize),
    Accept,
}

fn literal(text: &str) -> Regex {
    Regex::Sequence(text.bytes().map(|byte| Regex::Between(byte, byte)).collect())
}

fn one_or_more(regex: Regex) -> Regex {
    Regex::Sequence(vec![regex.clone(), Regex::Star(Box::new(regex))])
}

/// Puts the states of `regex` in front of `start`, and gives the new start.
fn compile(regex: &Regex, states: &mut Vec<State>, start: usize) -> usize {
    match regex {
        Regex::Between(low, high) => {
            states.push(State::Consume(*low, *high, start));
            states.len() - 1
        }
        Regex::Sequence(parts) => parts.iter().rfold(start, |next, part| compile(part, states, next)),
        Regex::Either(one, other) => {
            let split = State::Split(compile(one, states, start), compile(other, states, start));
            states.push(split);
            states.len() - 1
        }
        Regex::Star(inner) => {
            let head = states.len();
            states.push(State::Accept);
            states[head] = State::Split(compile(inner, states, head), start);
            head
        }
    }
}

struct Threads {
    active: Vec<usize>,
    seen_at: Vec<usize>,
}

impl Threads {
    fn add(&mut self, states: &[State], id: usize, position: usize) {
        if self.seen_at[id] == position {
            return;
        }
        self.seen_at[id] = position;
        match states[id] {
            State::Split(one, other) => {
                self.add(states, one, position);
                self.add(states, other, position);
            }
            _ => self.active.push(id),
        }
    }
}

/// Where the earliest match ends.
fn find(states: &[State], start: usize, line: &str) -> Option<usize> {
    let mut threads = Threads { active: Vec::new(), seen_at: vec![usize::MAX; states.len()] };
    let mut current = Vec::new();
    threads.add(states, start, 0);
    for (position, byte) in line.bytes().enumerate() {
        std::mem::swap(&mut current, &mut threads.active);
        threads.active.clear();
        for &id in &current {
            match states[id] {
                State::Accept => return Some(position),
                State::Consume(low, high, next) if (low..=high).contains(&byte) => threads.add(states, next, position + 1),
                _ => {}
            }
        }
        threads.add(states, start, position + 1);
    }
    threads.active.contains(&0).then_some(line.len())
}

fn patterns() -> [Regex; 3] {
    let word = || one_or_more(Regex::Between(b'a', b'z'));
    let number = || one_or_more(Regex::Between(b'0', b'9'));
    let either = |one, other| Regex::Either(Box::new(literal(one)), Box::new(literal(other)));
    [
        Regex::Sequence(vec![word(), literal("@"), word(), either(".com", ".org")]),
        Regex::Sequence(vec![number(), literal("."), number(), literal("."), number()]),
        Regex::Sequence(vec![either("error", "warning"), Regex::Star(Box::new(Regex::Between(b' ', b'~'))), literal("disk")]),
    ]
}

fn random_word(roll: u64) -> String {
    match roll % 40 {
        0 => "admin@example.org".to_owned(),
        1 => format!("v1.{}.7", roll % 31),
        2 => "error".to_owned(),
        3 => "disk".to_owned(),
        4..=6 => (roll % 10_000).to_string(),
        _ => String::from_utf8(generate(2 + roll % 7, roll + 1, |r| b'a' + (r % 26) as u8)).unwrap(),
    }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let lines = generate(2000, 42, |roll| generate(12, roll + 1, random_word).join(" "));
    let patterns = patterns();
    let mut hash = 0;
    for round in 0..rounds as usize {
        for pattern in &patterns {
            let mut states = vec![State::Accept];
            let start = compile(pattern, &mut states, 0);
            for line in lines.iter().skip(round) {
                hash = mix(hash, find(&states, start, line).unwrap_or(0) as u64);
            }
        }
    }
    println!("checksum {hash}");
}
