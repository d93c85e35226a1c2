//! What a `var` holds at a point in the code. It needs no storage: where paths with different values meet, it becomes a
//! parameter of the join point.
//!
//! This is the construction of Braun et al., "Simple and Efficient Construction of Static Single Assignment Form",
//! without its hard half: the graph has no cycles, and all the ways into a block are known before it is written.

use super::Lowering;
use crate::emit::Value;
use crate::types::with_stack;
use roc_can::LocalId;
use roc_ir::{BlockId, Exit};

impl Lowering<'_, '_> {
    /// The value of a local here. `None` for a generalised one, and for a `var` that some path has not assigned.
    pub(super) fn local(&mut self, local: LocalId) -> Option<Value> {
        let value = *self.locals.get(&local)?;
        if self.module.locals[local].mutable { self.variable_in(self.emit.builder.current, local) } else { Some(value) }
    }

    fn variable_in(&mut self, block: BlockId, local: LocalId) -> Option<Value> {
        if let Some(&value) = self.variables.get(&(block, local)) {
            return Some(value);
        }
        let sources = self.emit.sources(block).to_vec();
        let brought = sources.iter().map(|&source| with_stack(|| self.variable_in(source, local)));
        let brought: Vec<Value> = brought.collect::<Option<_>>()?;
        let mut value = *brought.first()?;
        if brought.iter().any(|other| other.operand != value.operand) {
            value = self.emit.block_param(block, value.ty);
            self.name_operand(local, value);
            for (source, brought) in sources.into_iter().zip(brought) {
                let Exit::Jump(_, args) = &mut self.emit.builder.function.blocks[source].exit else {
                    unreachable!("paths meet only by jumping")
                };
                args.push(brought.operand);
            }
        }
        self.variables.insert((block, local), value);
        Some(value)
    }
}
