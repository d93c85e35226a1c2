//! Facts about a function's graph of blocks: order, dominance and liveness.

use crate::{Block, BlockId, Expr, Function, Id, IdVec, Operand, Stmt, Var};
use std::collections::BTreeSet;

/// A statement of a block, or with an index past them all, its exit.
pub type Place = (BlockId, usize);

impl Function {
    /// Drops the blocks that cannot be reached, and puts each of the others before its successors.
    pub fn sort_blocks(&mut self) {
        let mut seen = IdVec::filled(false, self.blocks.len());
        let mut postorder = Vec::with_capacity(self.blocks.len());
        let mut stack = vec![(Function::ENTRY, false)];
        while let Some((id, finished)) = stack.pop() {
            if finished {
                postorder.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                stack.push((id, true));
                stack.extend(self.blocks[id].exit.successors().map(|next| (next, false)));
            }
        }
        let mut renumbered = IdVec::filled(Function::ENTRY, self.blocks.len());
        for (index, &id) in postorder.iter().rev().enumerate() {
            renumbered[id] = BlockId::from_index(index);
        }
        let mut old = std::mem::take(&mut self.blocks);
        for &id in postorder.iter().rev() {
            let mut block = std::mem::take(&mut old[id]);
            block.exit.each_successor_mut(|target| *target = renumbered[*target]);
            self.blocks.push(block);
        }
    }
}

impl Stmt {
    /// Visits every variable that the statement reads, those of count operations and tokens too.
    pub fn each_var(&self, mut visit: impl FnMut(Var)) {
        self.expr.each_operand(|operand| operand.var().into_iter().for_each(&mut visit));
        match &self.expr {
            Expr::Retain(var) | Expr::Release(var) => visit(*var),
            Expr::Unpack(unpack) => visit(unpack.of),
            Expr::Construct { reuse: Some(reuse), .. } => visit(reuse.token),
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: BlockId,
    /// An ancestor, chosen so that any other is reached in a logarithmic number of steps (Myers' skew-binary lists).
    skip: BlockId,
    depth: u32,
}

/// The dominator tree. It can grow along with the function that it describes.
pub struct Dominators(IdVec<BlockId, Node>);

impl Default for Dominators {
    /// The tree of a function that has only its entry.
    fn default() -> Self {
        Self(IdVec::filled(Node { parent: Function::ENTRY, skip: Function::ENTRY, depth: 0 }, 1))
    }
}

impl Dominators {
    /// The blocks must be sorted.
    pub fn of(function: &Function) -> Self {
        let mut tree = Self::default();
        let mut parents = IdVec::filled(None, function.blocks.len());
        for (id, block) in function.blocks.iter() {
            if id != Function::ENTRY {
                tree.push(parents[id].expect("a block comes after its predecessors"));
            }
            for next in block.exit.successors() {
                parents[next] = Some(parents[next].map_or(id, |other| tree.common(other, id)));
            }
        }
        tree
    }

    /// Adds the next block, given its immediate dominator.
    pub fn push(&mut self, parent: BlockId) {
        let above = self.0[parent];
        let far = self.0[above.skip];
        let equal_strides = above.depth - far.depth == far.depth - self.0[far.skip].depth;
        self.0.push(Node { parent, skip: if equal_strides { far.skip } else { parent }, depth: above.depth + 1 });
    }

    /// The immediate dominator.
    pub fn parent(&self, block: BlockId) -> BlockId {
        self.0[block].parent
    }

    fn ancestor_at(&self, mut block: BlockId, depth: u32) -> BlockId {
        while self.0[block].depth > depth {
            let node = self.0[block];
            block = if self.0[node.skip].depth >= depth { node.skip } else { node.parent };
        }
        block
    }

    /// Whether every path to `inner` passes `outer`. A block dominates itself.
    pub fn dominates(&self, outer: BlockId, inner: BlockId) -> bool {
        self.ancestor_at(inner, self.0[outer].depth) == outer
    }

    /// The last block that dominates both.
    pub fn common(&self, a: BlockId, b: BlockId) -> BlockId {
        let depth = self.0[a].depth.min(self.0[b].depth);
        let (mut a, mut b) = (self.ancestor_at(a, depth), self.ancestor_at(b, depth));
        while a != b {
            let (left, right) = (self.0[a], self.0[b]);
            (a, b) = if left.skip == right.skip { (left.parent, right.parent) } else { (left.skip, right.skip) };
        }
        a
    }
}

/// Which of the tracked variables may still be read when each block starts, its own parameters aside.
pub struct Liveness(IdVec<BlockId, Vec<Var>>);

impl Liveness {
    /// The blocks must be sorted.
    pub fn of(function: &Function, tracked: impl Fn(Var) -> bool) -> Self {
        let mut homes = IdVec::filled(Function::ENTRY, function.vars.len());
        for (id, block) in function.blocks.iter() {
            block.defined().for_each(|var| homes[var] = id);
        }
        let mut live = IdVec::<BlockId, Vec<Var>>::filled(Vec::new(), function.blocks.len());
        for (id, block) in function.blocks.iter().rev() {
            let mut vars: Vec<Var> = block.exit.successors().flat_map(|next| &live[next]).copied().collect();
            block.stmts.iter().for_each(|stmt| stmt.each_var(|var| vars.push(var)));
            block.exit.each_operand(|operand| vars.extend(operand.var()));
            vars.retain(|&var| homes[var] != id && tracked(var));
            vars.sort();
            vars.dedup();
            live[id] = vars;
        }
        Self(live)
    }

    /// In rising order.
    pub fn at_start(&self, block: BlockId) -> &[Var] {
        &self.0[block]
    }

    pub fn is_live(&self, block: BlockId, var: Var) -> bool {
        self.0[block].binary_search(&var).is_ok()
    }

    /// The places from which to look for a later read of a variable, each as far as its block's end: the one after
    /// `place`, and then, in order, the start of each block that the variable is live into from there.
    pub fn stretches_after(&self, function: &Function, place: Place, var: Var) -> impl Iterator<Item = Place> {
        let mut pending = BTreeSet::from([(place.0, place.1 + 1)]);
        std::iter::from_fn(move || {
            let from = pending.pop_first()?;
            let successors = function.blocks[from.0].exit.successors();
            pending.extend(successors.filter(|&next| self.is_live(next, var)).map(|next| (next, 0)));
            Some(from)
        })
    }
}

impl Block {
    /// Visits every variable that the block defines or reads.
    pub fn each_var_mut(&mut self, mut visit: impl FnMut(&mut Var)) {
        let mut visit_operand = |operand: &mut Operand| {
            if let Operand::Var(var) = operand {
                visit(var);
            }
        };
        self.stmts.iter_mut().for_each(|stmt| stmt.expr.each_operand_mut(&mut visit_operand));
        self.exit.each_operand_mut(visit_operand);
        self.params.iter_mut().for_each(&mut visit);
        for stmt in &mut self.stmts {
            stmt.outs.iter_mut().for_each(&mut visit);
            match &mut stmt.expr {
                Expr::Retain(var) | Expr::Release(var) => visit(var),
                Expr::Unpack(unpack) => {
                    visit(&mut unpack.of);
                    unpack.kept.iter_mut().for_each(|(_, var)| visit(var));
                }
                Expr::Construct { reuse: Some(reuse), .. } => visit(&mut reuse.token),
                _ => {}
            }
        }
    }

    /// The block's parameters and the results of its statements.
    pub fn defined(&self) -> impl Iterator<Item = Var> {
        self.params.iter().chain(self.stmts.iter().flat_map(|stmt| &stmt.outs)).copied()
    }
}
