//! Cycles among functions.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roc_ir::{Callee, Exit, Expr, FuncId, Id, Program};

/// The strongly connected components of a graph on `0..nodes`, each before those that lead to it.
fn components(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(from, to)| (NodeIndex::new(from), NodeIndex::new(to))));
    kosaraju_scc(&graph).into_iter().map(|group| group.into_iter().map(NodeIndex::index).collect()).collect()
}

/// The functions that a body names in its statements and exits, and those that compute the top-level values it reads.
fn callees(program: &Program, id: FuncId) -> impl Iterator<Item = FuncId> {
    let body = &program.functions[id];
    let tail_calls = body.blocks.values().filter_map(|block| match block.exit {
        Exit::TailCall { callee: Callee::Function(function), .. } => Some(function),
        _ => None,
    });
    let named = body.stmts().filter_map(|stmt| match stmt.expr {
        Expr::Global(global) => Some(program.globals[global].init),
        _ => stmt.expr.function(),
    });
    named.chain(tail_calls)
}

/// Functions that call each other.
pub(crate) struct Group {
    pub members: Vec<FuncId>,
    pub is_recursive: bool,
}

/// `functions` are in order of id. Callees come before their callers.
pub(crate) fn recursive_groups(program: &Program, functions: &[FuncId]) -> Vec<Group> {
    let calls = |id: FuncId| callees(program, id).map(move |callee| (id.index(), callee.index()));
    let groups = components(program.functions.len(), functions.iter().flat_map(|&id| calls(id)));
    let group = |members: Vec<usize>| {
        let members: Vec<FuncId> = members.into_iter().map(FuncId::from_index).collect();
        functions.binary_search(&members[0]).ok()?;
        let is_recursive = members.len() > 1 || calls(members[0]).any(|(caller, callee)| caller == callee);
        Some(Group { members, is_recursive })
    };
    groups.into_iter().filter_map(group).collect()
}

impl Group {
    /// Visits each member, and again whenever a visit reports that a member which it calls has changed.
    pub fn until_stable(&self, calls: &[(FuncId, FuncId)], mut visit: impl FnMut(FuncId) -> bool) {
        let mut callers = rustc_hash::FxHashMap::<FuncId, Vec<FuncId>>::default();
        calls.iter().for_each(|&(caller, callee)| callers.entry(callee).or_default().push(caller));
        let mut pending: std::collections::BTreeSet<FuncId> = self.members.iter().copied().collect();
        while let Some(id) = pending.pop_last() {
            if visit(id) {
                pending.extend(callers.get(&id).into_iter().flatten());
            }
        }
    }

    /// Each call that the members make, as caller and callee. There are none to follow if the group is not recursive.
    pub fn calls(&self, program: &Program) -> Vec<(FuncId, FuncId)> {
        let members = self.members.iter().filter(|_| self.is_recursive);
        members.flat_map(|&id| callees(program, id).map(move |callee| (id, callee))).collect()
    }
}
