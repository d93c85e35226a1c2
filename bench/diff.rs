// Compares two versions of a file line by line, with Myers' algorithm, and prints the patch.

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

enum Edit<'a> {
    Keep(&'a str),
    Insert(&'a str),
    Delete(&'a str),
}

fn reach(frontier: &[usize], index: usize) -> usize {
    frontier.get(index).copied().unwrap_or(0)
}

fn comes_by_insert(previous: &[usize], index: usize) -> bool {
    index == 0 || (index < previous.len() && previous[index - 1] < previous[index])
}

fn slide(old: &[String], new: &[String], mut x: usize, mut y: usize) -> usize {
    while x < old.len() && y < new.len() && old[x] == new[y] {
        x += 1;
        y += 1;
    }
    x
}

fn start_of(previous: &[usize], index: usize) -> usize {
    if comes_by_insert(previous, index) { reach(previous, index) } else { previous[index - 1] + 1 }
}

fn search(old: &[String], new: &[String]) -> (Vec<Vec<usize>>, usize) {
    let mut trace: Vec<Vec<usize>> = Vec::new();
    loop {
        let edits = trace.len();
        let previous = trace.last().map_or(&[][..], Vec::as_slice);
        let frontier = (0..edits + 1)
            .map(|index| {
                let x = start_of(previous, index);
                slide(old, new, x, x + edits - 2 * index)
            })
            .collect();
        trace.push(frontier);
        match (old.len() + edits).checked_sub(new.len()) {
            Some(twice) if twice % 2 == 0 && reach(&trace[edits], twice / 2) >= old.len() => return (trace, twice / 2),
            _ => {}
        }
    }
}

fn diff<'a>(old: &'a [String], new: &'a [String]) -> Vec<Edit<'a>> {
    let (trace, mut index) = search(old, new);
    let mut script = Vec::new();
    for (edits, frontier) in trace.iter().enumerate().rev() {
        let previous = trace[..edits].last().map_or(&[][..], Vec::as_slice);
        let x = start_of(previous, index);
        script.extend(old[x..frontier[index]].iter().rev().map(|line| Edit::Keep(line)));
        if edits == 0 {
            break;
        } else if comes_by_insert(previous, index) {
            script.push(Edit::Insert(&new[x + edits - 2 * index - 1]));
        } else {
            script.push(Edit::Delete(&old[x - 1]));
            index -= 1;
        }
    }
    script.reverse();
    script
}

fn render(edit: &Edit) -> String {
    match edit {
        Edit::Keep(line) => format!(" {line}"),
        Edit::Insert(line) => format!("+{line}"),
        Edit::Delete(line) => format!("-{line}"),
    }
}

fn random_line(roll: u64) -> String {
    match roll % 5 {
        0 => "}".to_owned(),
        1 => format!("    return total_{};", roll % 13),
        _ => format!("    let value_{} = compute(input, {});", roll % 97, roll % 89),
    }
}

fn revise(lines: &[String], mut roll: u64) -> Vec<String> {
    let mut revised = Vec::new();
    for line in lines {
        roll = next_seed(roll);
        match roll % 16 {
            0 => {}
            1 => revised.extend([line.clone(), random_line(roll)]),
            2 => revised.push(random_line(roll)),
            _ => revised.push(line.clone()),
        }
    }
    revised
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let old = generate(2000, 42, random_line);
    let mut hash = 0;
    for round in 0..rounds {
        let patch = diff(&old, &revise(&old, round + 1)).iter().map(render).collect::<Vec<_>>().join("\n");
        hash = patch.bytes().fold(hash, |acc, byte| mix(acc, u64::from(byte)));
    }
    println!("checksum {hash}");
}
