//! The facts of constants, of new data and of top-level values.

use super::sweep::Sweep;
use crate::cause::{Blame, Cause};
use crate::fact::{Allocated, Fact, LITERAL, SHARED};
use crate::leaves::{Leaves, Part};
use roc_ir::{ConstId, Constant, Expr, GlobalId, Operand, Stmt};

impl Sweep<'_> {
    pub fn constant(&mut self, id: ConstId) -> Vec<Fact> {
        let (program, leaves) = (self.program, self.leaves_of(id.into()));
        let has_block = match &program.constants[id] {
            Constant::Data { variant, fields } if !leaves.is_pointer => {
                let fields: Vec<Operand> = fields.iter().map(|&field| field.into()).collect();
                return self.construct(&leaves, *variant, &fields);
            }
            // A short string is inline, and so shares nothing.
            Constant::Str(text) => text.len() > program.types.word().short_str_capacity(),
            Constant::Bytes(bytes) => !bytes.is_empty(),
            Constant::Closure { .. } => true,
            other => !other.parts().is_empty(),
        };
        vec![Fact::needing(if has_block { LITERAL } else { 0 }); leaves.len()]
    }

    /// A top-level value keeps all that was allocated for it, and is otherwise as good as a literal. So in
    /// `{ seen: Set.empty({}), squares: List.map(…) }`, which must be computed, only `squares` is shared.
    pub fn global(&self, id: GlobalId) -> Vec<Fact> {
        let global = &self.program.globals[id];
        let shared = Fact::shared(Blame::certain(Cause::TopLevel(global.name.clone())));
        let kept = |computed: &Fact| match computed.allocated {
            _ if computed.needs & SHARED != 0 => shared.clone(),
            Allocated::Buffer => shared.clone(),
            // To build a cell anew is not to copy a collection.
            Allocated::Cell => Fact::needing(LITERAL),
            Allocated::Nothing => Fact::needing(computed.needs & LITERAL),
        };
        self.signatures[global.init].results.iter().map(kept).collect()
    }

    /// The facts of the one result of a statement that neither borrows nor calls a function.
    pub fn new_value(&mut self, stmt: &Stmt) -> Vec<Fact> {
        let leaves = self.leaves_of(stmt.outs[0].into());
        match &stmt.expr {
            Expr::Builtin(call) => self.builtin(stmt, call),
            Expr::Construct { variant, fields, .. } => self.construct(&leaves, *variant, fields),
            Expr::List(elements) => {
                let mut whole = vec![Fact::default(); leaves.len()];
                whole[0] = Fact::fresh(Allocated::Buffer);
                elements.iter().for_each(|&element| meet_part(&mut whole, &leaves.content(), &self.facts(element)));
                whole
            }
            Expr::Hosted { symbol, .. } if self.program.shares_with_host(symbol) => {
                vec![Fact::shared(Blame::possible(Cause::Host)); leaves.len()]
            }
            Expr::Hosted { .. } => vec![Fact::fresh(Allocated::Buffer); leaves.len()],
            _ => vec![Fact::shared(Blame::possible(Cause::Closure)); leaves.len()],
        }
    }

    /// New data's own cell is unique, and so are the fields of the variants that it is not.
    fn construct(&mut self, leaves: &Leaves, variant: u32, fields: &[Operand]) -> Vec<Fact> {
        let mut whole = vec![Fact::default(); leaves.len()];
        if leaves.is_pointer {
            whole[0] = Fact::fresh(Allocated::Cell);
        }
        for (index, &field) in (0..).zip(fields) {
            let facts = self.facts(field);
            if !facts.is_empty() {
                meet_part(&mut whole, &leaves.field(variant, index), &facts);
            }
        }
        whole
    }
}

pub(super) fn meet_part(whole: &mut [Fact], part: &Part, facts: &[Fact]) {
    match part {
        Part::At(range) => whole[range.clone()].iter_mut().zip(facts).for_each(|(leaf, fact)| leaf.meet(fact)),
        Part::Merged(leaf) => whole[*leaf].meet(&Fact::all(facts)),
    }
}

/// The facts of a part that has `count` leaves.
pub(super) fn read_part(whole: &[Fact], part: &Part, count: usize) -> Vec<Fact> {
    match part {
        Part::At(range) => whole[range.clone()].to_vec(),
        Part::Merged(leaf) => vec![whole[*leaf].clone(); count],
    }
}
