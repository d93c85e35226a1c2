// Finds the cycles among modules with Tarjan's algorithm, and the depth of each in the build order.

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

const NODE_COUNT: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unvisited,
    OnStack(usize),
    Done(usize),
}

struct Search {
    marks: Vec<Mark>,
    stack: Vec<usize>,
    components: Vec<Vec<usize>>,
}

/// Gives the lowest place on the stack that `node` reaches.
fn visit(graph: &[Vec<usize>], search: &mut Search, node: usize) -> usize {
    let place = search.stack.len();
    search.marks[node] = Mark::OnStack(place);
    search.stack.push(node);
    let mut low = place;
    for &target in &graph[node] {
        match search.marks[target] {
            Mark::Unvisited => low = low.min(visit(graph, search, target)),
            Mark::OnStack(other) => low = low.min(other),
            Mark::Done(_) => {}
        }
    }
    if low == place {
        let members = search.stack.split_off(place);
        for &member in &members {
            search.marks[member] = Mark::Done(search.components.len());
        }
        search.components.push(members);
    }
    low
}

fn find_components(graph: &[Vec<usize>]) -> Search {
    let mut search = Search { marks: vec![Mark::Unvisited; graph.len()], stack: Vec::new(), components: Vec::new() };
    for node in 0..graph.len() {
        if search.marks[node] == Mark::Unvisited {
            visit(graph, &mut search, node);
        }
    }
    search
}

/// Each component comes after those that it depends on.
fn depths(graph: &[Vec<usize>], search: &Search) -> Vec<u64> {
    let mut depths = Vec::new();
    for members in &search.components {
        let mut depth = 0;
        for &member in members {
            for &target in &graph[member] {
                match search.marks[target] {
                    Mark::Done(other) if other < depths.len() => depth = u64::max(depth, depths[other] + 1),
                    _ => {}
                }
            }
        }
        depths.push(depth);
    }
    depths
}

/// Most imports are of earlier modules, and a few are of the next ones.
fn random_graph(seed: u64) -> Vec<Vec<usize>> {
    let target = |node: usize, r: usize| if r % 7 == 0 { (node + r % 11).min(NODE_COUNT - 1) } else { node.saturating_sub(r % 53) };
    let rolls = generate(NODE_COUNT as u64, seed, |roll| roll);
    rolls.into_iter().enumerate().map(|(node, roll)| generate(1 + roll % 6, roll + 1, |r| target(node, r as usize))).collect()
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let graphs = generate(4, 42, |roll| random_graph(roll + 1));
    let mut hash = 0;
    for round in 0..rounds as usize {
        let graph = &graphs[round % 4];
        let search = find_components(graph);
        hash = depths(graph, &search).into_iter().fold(mix(hash, search.components.len() as u64), mix);
    }
    println!("checksum {hash}");
}
