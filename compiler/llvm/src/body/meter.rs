//! Tells a checked heap which of the user's lines is running, so that it can charge that with what it counts.

use super::{Body, support};
use crate::code::{Kind, Region, Scalar};
use crate::unit::places_symbol;
use roc_ir::{Block, Callee, Exit, Expr, FuncId, Function, Position, Stmt};
use roc_runtime::abi::HEAP_SYMBOL;
use roc_runtime::tables::{PLACE_OFFSET, Place};

/// For one routine. It does nothing unless the heap is checked.
pub(super) struct Meter<'b> {
    body: &'b Body<'b>,
    /// The caller's place, which stands for all of the routine's code that has none.
    inherited: Option<Scalar>,
    /// What the heap is known to have been told last.
    told: Option<Position>,
}

impl<'b> Meter<'b> {
    pub fn new(body: &'b Body<'b>) -> Self {
        let inherited =
            body.unit.options.checked.then(|| body.load(Kind::Pointer, body.place_in_heap(), Region::FreeLists));
        Self { body, inherited, told: None }
    }

    pub fn start_block(&mut self) {
        self.told = None;
    }

    pub fn before(&mut self, function: &Function, stmt: &Stmt) {
        let runs_roc = matches!(stmt.expr, Expr::Call { .. } | Expr::Global(_)) || stmt.expr.function().is_some();
        let can_make_one = !matches!(stmt.expr, Expr::Project { .. });
        if runs_roc || can_make_one && stmt.outs.iter().any(|&out| self.body.types.is_counted(function.vars[out].ty)) {
            self.tell(stmt.at);
        }
        self.told = self.told.filter(|_| !runs_roc);
    }

    pub fn before_exit(&mut self, function: FuncId, block: &Block) {
        if matches!(block.exit, Exit::TailCall { callee, .. } if callee != Callee::Function(function)) {
            self.tell(block.exit_at);
        }
    }

    fn tell(&mut self, at: Position) {
        let Some(inherited) = self.inherited.filter(|_| self.told.replace(at) != Some(at)) else { return };
        let (body, linking) = (self.body, self.body.unit.linking);
        let place = linking.places.get(&at).map_or(inherited, |&index| {
            body.offset(body.unit.imported_data(&places_symbol(&linking.name)), index as usize * size_of::<Place>())
        });
        body.store(body.place_in_heap(), place, Region::FreeLists);
    }
}

impl Body<'_> {
    fn place_in_heap(&self) -> Scalar {
        self.offset(self.unit.external_data(HEAP_SYMBOL), PLACE_OFFSET)
    }

    /// Moves elements of lists, which a checked heap counts.
    pub fn move_elements(&self, to: Scalar, from: Scalar, bytes: Scalar) {
        if self.unit.options.checked {
            self.call_c(support!(roc_count_move), &[bytes], &[]);
        }
        self.move_bytes(to, from, bytes);
    }
}
