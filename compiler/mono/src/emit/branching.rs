//! Paths that part and meet again.

use super::{Emitter, Value, operands};
use crate::types::Head;
use roc_ir::{BlockId, Exit, Position};

/// A path that has reached a join point, whose last block has no exit yet.
pub(crate) struct Arrival {
    block: BlockId,
    at: Position,
    values: Vec<Value>,
}

impl Emitter<'_, '_> {
    /// The blocks that lead to this one. If there are several, each ends in a jump.
    pub fn sources(&self, block: BlockId) -> &[BlockId] {
        self.sources.get(block).map_or(&[], Vec::as_slice)
    }

    fn lead_to(&mut self, targets: impl IntoIterator<Item = BlockId>) {
        targets.into_iter().for_each(|target| self.sources.reach(target).push(self.builder.current));
    }

    /// Ends the block with a test of a `Bool`. Returns the blocks for true and for false.
    pub fn branch(&mut self, condition: Value) -> (BlockId, BlockId) {
        let (yes, no) = self.builder.branch(condition.operand);
        self.lead_to([yes, no]);
        (yes, no)
    }

    /// Goes on where the `Bool` is true. Returns the block for false.
    pub fn require(&mut self, condition: Value) -> BlockId {
        let (yes, no) = self.branch(condition);
        self.builder.current = yes;
        no
    }

    /// Ends the block with a test of a union, an integer or a `Bool`. Returns a block for each case, and one for all
    /// other values if there are any.
    pub fn switch(&mut self, on: Value, cases: &[u128]) -> (Vec<BlockId>, Option<BlockId>) {
        let ty = self.cx.typing.unwrapped(on.ty);
        let exhaustive = match self.cx.typing.table.head(ty) {
            Head::Union(tags) => cases.len() == tags.len(),
            Head::Bool => cases.len() == 2,
            _ => false,
        };
        if exhaustive && cases.len() <= 1 {
            return (vec![self.builder.current; cases.len()], None);
        }
        let blocks: Vec<BlockId> = cases.iter().map(|_| self.builder.new_block()).collect();
        let default = (!exhaustive).then(|| self.builder.new_block());
        self.lead_to(blocks.iter().copied().chain(default));
        let cases = cases.iter().copied().zip(blocks.iter().copied()).collect();
        self.builder.exit(Exit::Switch { on: on.operand, cases, default });
        (blocks, default)
    }

    /// Writes the code for each variant of some data, in a block of its own. Records and tuples have one variant.
    pub fn for_each_variant(&mut self, data: Value, mut write: impl FnMut(&mut Self, u32)) {
        let ty = self.cx.typing.unwrapped(data.ty);
        let (Head::Union(_) | Head::Bool) = self.cx.typing.table.head(ty) else { return write(self, 0) };
        let cases: Vec<u128> = (0..self.cx.typing.table.tags(ty).len() as u128).collect();
        for (block, variant) in self.switch(data, &cases).0.into_iter().zip(0..) {
            self.builder.current = block;
            write(self, variant);
        }
    }

    /// Leaves the current block open, to be ended by [`Self::join`].
    pub fn arrival(&self, values: Vec<Value>) -> Arrival {
        Arrival { block: self.builder.current, at: self.builder.at, values }
    }

    /// Goes on where the paths meet, with the values that they bring. `None` if there is no path.
    pub fn join(&mut self, mut arrivals: Vec<Arrival>) -> Option<Vec<Value>> {
        if arrivals.len() <= 1 {
            let only = arrivals.pop()?;
            self.builder.current = only.block;
            return Some(only.values);
        }
        let join = self.builder.new_block();
        let values = arrivals[0].values.iter().map(|value| self.block_param(join, value.ty)).collect();
        for Arrival { block, at, values } in arrivals {
            self.sources.reach(join).push(block);
            let block = &mut self.builder.function.blocks[block];
            (block.exit, block.exit_at) = (Exit::Jump(join, operands(&values)), at);
        }
        self.builder.current = join;
        Some(values)
    }

    /// As [`Self::join`], for open blocks that bring nothing.
    pub fn merge(&mut self, blocks: Vec<BlockId>) -> Option<()> {
        let at = self.builder.at;
        self.join(blocks.into_iter().map(|block| Arrival { block, at, values: Vec::new() }).collect()).map(drop)
    }
}
