//! Hashes that are the same in every run, and wide enough to stand for what was hashed.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

pub type Digest = u128;

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes are read, not this")
    }
}

pub fn digest(value: &impl Hash) -> Digest {
    let mut bytes = Bytes(Vec::with_capacity(256));
    value.hash(&mut bytes);
    Digest::from_le_bytes(blake3::hash(&bytes.0).as_bytes().as_chunks().0[0])
}

/// A node of a graph: all that it says itself, and the nodes that it names, in order.
pub struct Node {
    pub label: Digest,
    pub edges: Vec<usize>,
}

/// A digest for each node, of all that it leads to. It does not depend on how the nodes are numbered, and two nodes
/// that share one cannot be told apart by following their edges.
pub fn graph_digests(nodes: &[Node]) -> Vec<Digest> {
    let mut graph = DiGraph::<(), ()>::new();
    nodes.iter().for_each(|_| _ = graph.add_node(()));
    for (from, node) in nodes.iter().enumerate() {
        node.edges.iter().for_each(|&to| _ = graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ()));
    }
    let mut digests = vec![0; nodes.len()];
    for group in kosaraju_scc(&graph) {
        let group: Vec<usize> = group.into_iter().map(NodeIndex::index).collect();
        // The group's own members are all zero at first. Each round tells more of them apart, until one does not.
        let mut kinds = vec![0];
        loop {
            let next = |&member: &usize| {
                let Node { label, edges } = &nodes[member];
                if edges.is_empty() {
                    return *label;
                }
                digest(&(label, edges.iter().map(|&edge| digests[edge]).collect::<Vec<_>>()))
            };
            let mut round: Vec<Digest> = group.iter().map(next).collect();
            group.iter().zip(&round).for_each(|(&member, &new)| digests[member] = new);
            round.sort_unstable();
            round.dedup();
            if std::mem::replace(&mut kinds, round).len() == kinds.len() {
                break;
            }
        }
        if group.len() > 1 {
            let whole = digest(&kinds);
            group.iter().for_each(|&member| digests[member] = digest(&(digests[member], whole)));
        }
    }
    digests
}

/// For each digest, the index of the first that equals it.
pub fn firsts(digests: &[Digest]) -> impl Iterator<Item = usize> {
    let mut first = FxHashMap::default();
    digests.iter().enumerate().map(move |(index, digest)| *first.entry(digest).or_insert(index))
}

#[cfg(test)]
mod tests {
    use super::{Node, firsts, graph_digests};

    fn classes(nodes: &[(u128, &[usize])]) -> Vec<usize> {
        let nodes: Vec<_> = nodes.iter().map(|&(label, edges)| Node { label, edges: edges.into() }).collect();
        firsts(&graph_digests(&nodes)).collect()
    }

    #[test]
    fn equal_cycles_agree_however_they_are_numbered() {
        assert_eq!(classes(&[(1, &[1]), (2, &[0]), (2, &[3]), (1, &[2])]), [0, 1, 1, 0]);
    }

    #[test]
    fn a_difference_at_the_far_side_of_a_cycle_is_seen() {
        let (first, second) =
            ([(1, &[1][..]), (1, &[2]), (1, &[3]), (2, &[0])], [(1, &[5][..]), (1, &[6]), (1, &[7]), (3, &[4])]);
        assert_eq!(classes(&[first, second].concat()), [0, 1, 2, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn the_order_of_edges_counts() {
        assert_eq!(classes(&[(1, &[]), (2, &[]), (3, &[0, 1]), (3, &[1, 0]), (3, &[0, 1])]), [0, 1, 2, 3, 2]);
    }
}
