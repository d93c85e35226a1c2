// Shortest paths in a random graph, with a binary heap in a list.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

use std::cmp::Reverse;
use std::collections::BinaryHeap;

struct Edge { to: usize, weight: u64 }

const NODE_COUNT: u64 = 20_000;

fn costs_from(graph: &[Vec<Edge>], start: usize) -> Vec<u64> {
    let mut costs = vec![u64::MAX; graph.len()];
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    costs[start] = 0;
    while let Some(Reverse((cost, node))) = heap.pop() {
        if cost > costs[node] {
            continue;
        }
        for edge in &graph[node] {
            if cost + edge.weight < costs[edge.to] {
                costs[edge.to] = cost + edge.weight;
                heap.push(Reverse((cost + edge.weight, edge.to)));
            }
        }
    }
    costs
}

fn main() {
    let edge = |r| Edge { to: (r % NODE_COUNT) as usize, weight: 1 + r / NODE_COUNT % 100 };
    let graph = generate(NODE_COUNT, 42, |roll| generate(2 + roll % 7, roll + 1, edge));
    let total_from = |node| costs_from(&graph, node).into_iter().filter(|&cost| cost != u64::MAX).sum();
    println!("checksum {}", (0..read_size() as usize).map(total_from).fold(0, mix));
}
