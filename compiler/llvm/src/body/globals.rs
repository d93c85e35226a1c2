//! Top-level values. Each is computed at its first use and kept in static memory, beside a flag that says so.

use super::{Body, Value};
use crate::code::{Kind, Odds, Region, Scalar};
use crate::unit::{Routine, Static, private_data};
use roc_ir::GlobalId;

impl Body<'_> {
    /// The addresses of the flag and of the value.
    fn global_storage(&self, id: GlobalId) -> (Scalar, Scalar) {
        let storage = self.unit.memoized(Static::Global(id), || {
            self.unit.globals.borrow_mut().insert(id);
            let reserve =
                |bytes| private_data(self.unit.module, self.zeros(bytes), Kind::WORD.size()).as_pointer_value().into();
            [1, self.size_of(self.unit.program.globals[id].ty)].map(reserve).into_iter().collect()
        });
        (storage[0], storage[1])
    }

    pub(super) fn global(&self, id: GlobalId) -> Value {
        let (flag, value) = self.global_storage(id);
        let is_missing = self.not(self.load(Kind::BOOL, flag, Region::Globals));
        self.when(is_missing, Odds::Unlikely, || _ = self.run(Routine::ComputeGlobal(id), &[]));
        self.load_value(self.unit.program.globals[id].ty, value, Region::Globals)
    }

    pub fn define_compute_global(&self, id: GlobalId) {
        let ((flag, value), global) = (self.global_storage(id), &self.unit.program.globals[id]);
        let scalars = self.call_target(&self.target(Routine::Function(global.init)), &[]);
        self.store_value(value, &Value { ty: global.ty, scalars }, Region::Globals);
        self.store(flag, self.bool(true), Region::Globals);
        self.finish(&[]);
    }

    /// Marks every value as not computed, and first releases it if asked to.
    pub fn define_reset_globals(&self, release: bool) {
        for id in self.unit.globals.borrow().clone() {
            let ((flag, value), ty) = (self.global_storage(id), self.unit.program.globals[id].ty);
            if release && self.types.is_counted(ty) {
                let is_computed = self.load(Kind::BOOL, flag, Region::Globals);
                self.when(is_computed, Odds::Even, || self.release(&self.load_value(ty, value, Region::Globals)));
            }
            self.store(flag, self.bool(false), Region::Globals);
        }
        self.finish(&[]);
    }
}
