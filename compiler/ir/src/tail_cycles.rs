//! Finds the cycles of tail calls, which are the only way in which tail calls could use up the stack.

use crate::{Block, Callee, Exit, Expr, FuncId, Operand, Program, Reference};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

impl Block {
    /// What the block calls in tail position, whether or not that is an [`Exit::TailCall`] yet.
    pub fn tail_callee(&self) -> Option<Callee> {
        let values = match &self.exit {
            Exit::TailCall { callee, .. } => return Some(*callee),
            Exit::Return(values) => values,
            _ => return None,
        };
        let stmt = self.stmts.last()?;
        let Expr::Call { callee, .. } = stmt.expr else { return None };
        values.iter().copied().eq(stmt.outs.iter().map(|&out| Operand::Var(out))).then_some(callee)
    }
}

/// One end of a tail call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TailNode {
    Function(FuncId),
    /// Calling a closure may lead to any function that is made into one.
    AnyClosure,
}

impl From<FuncId> for TailNode {
    fn from(function: FuncId) -> Self {
        Self::Function(function)
    }
}

impl From<Callee> for TailNode {
    fn from(callee: Callee) -> Self {
        match callee {
            Callee::Function(function) => Self::Function(function),
            Callee::Closure(_) => Self::AnyClosure,
        }
    }
}

impl TailNode {
    fn index(self) -> NodeIndex {
        NodeIndex::new(if let Self::Function(function) = self { function.index() + 1 } else { 0 })
    }
}

/// The strongly connected components of the graph of tail calls.
pub struct TailCycles {
    components: Vec<Vec<TailNode>>,
    /// For each node, the index of its component.
    homes: Vec<usize>,
    closures: FxHashSet<FuncId>,
}

impl TailCycles {
    pub fn of(program: &Program) -> Self {
        Self::search(program, true)
    }

    /// Leaves out the cycles that pass through a closure.
    pub fn direct(program: &Program) -> Self {
        Self::search(program, false)
    }

    fn search(program: &Program, through_closures: bool) -> Self {
        let mut graph = DiGraph::<TailNode, ()>::new();
        let any_closure = graph.add_node(TailNode::AnyClosure);
        program.functions.ids().for_each(|id| _ = graph.add_node(id.into()));
        let (mut closures, mut constants) = (FxHashSet::default(), FxHashSet::default());
        for id in program.reachable() {
            let function = &program.functions[id];
            for callee in function.blocks.values().filter_map(Block::tail_callee) {
                graph.add_edge(TailNode::from(id).index(), TailNode::from(callee).index(), ());
            }
            program.each_reference(function, &mut constants, |reference| {
                if let Reference::Closure(entered) = reference
                    && through_closures
                    && closures.insert(entered)
                {
                    graph.add_edge(any_closure, TailNode::from(entered).index(), ());
                }
            });
        }
        let (mut components, mut homes) = (Vec::new(), vec![0; graph.node_count()]);
        for mut members in kosaraju_scc(&graph) {
            members.sort();
            members.iter().for_each(|member| homes[member.index()] = components.len());
            components.push(members.into_iter().map(|member| graph[member]).collect());
        }
        Self { components, homes, closures }
    }

    fn home(&self, node: impl Into<TailNode>) -> usize {
        self.homes[node.into().index().index()]
    }

    /// Whether a tail call from one to the other lies on a cycle. A function's call of itself does.
    pub fn joins(&self, caller: impl Into<TailNode>, callee: impl Into<TailNode>) -> bool {
        self.home(caller) == self.home(callee)
    }

    /// Whether the function is on a cycle that is more than its own loop.
    pub fn is_mutual(&self, function: FuncId) -> bool {
        self.components[self.home(function)].len() > 1
    }

    /// Whether a cycle enters the function as a closure.
    pub fn enters_as_closure(&self, function: FuncId) -> bool {
        self.closures.contains(&function) && self.joins(TailNode::AnyClosure, function)
    }

    /// The functions of each cycle that is more than one function's own loop, in order of id.
    pub fn mutual(&self) -> impl Iterator<Item = Vec<FuncId>> {
        let function = |node: &TailNode| if let TailNode::Function(id) = *node { Some(id) } else { None };
        let cycles = self.components.iter().filter(|members| members.len() > 1);
        cycles.map(move |members| members.iter().filter_map(function).collect())
    }
}
