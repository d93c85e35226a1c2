//! Top-level values. Each is computed at its first use and kept in static memory, beside a flag that says so.
//!
//! For someone's own host the flag is a pointer to the value instead. Threads that find it null all compute the value, and
//! the first to finish publishes its own. So none waits for another, which might have crashed.

use super::{Body, Value};
use crate::code::{Kind, Odds, Region, Scalar};
use crate::plan::Presence;
use crate::target::WORD;
use crate::unit::{Routine, Static, private_data, share};
use roc_ir::GlobalId;
use smallvec::smallvec;

impl Body<'_> {
    /// The addresses of the flag and of the value.
    fn global_storage(&self, id: GlobalId) -> (Scalar, Scalar) {
        let global = &self.unit.program.globals[id];
        let flag = self.unit.memoized(Static::Global(id), || {
            let linked = &self.unit.linking.functions[global.init];
            let symbol = format!("value.{}", linked.symbol);
            if linked.presence != Presence::Own {
                return smallvec![self.unit.imported_data(&symbol)];
            }
            let word = Kind::WORD.size();
            let storage = private_data(self.unit.module, self.zeros(word + self.size_of(global.ty)), word);
            share(storage, &symbol);
            smallvec![storage.as_pointer_value().into()]
        })[0];
        (flag, self.offset(flag, Kind::WORD.size()))
    }

    pub(super) fn global(&self, id: GlobalId) -> Value {
        let (flag, value) = self.global_storage(id);
        if self.is_guest() {
            let published = self.load_acquiring(Kind::Pointer, flag);
            let compute = || {
                self.run(Routine::ComputeGlobal(id), &[]);
                smallvec![self.load_acquiring(Kind::Pointer, flag)]
            };
            let cell = self.choose(self.is(published, 0), Odds::Unlikely, compute, || smallvec![published])[0];
            return self.load_value(
                self.unit.program.globals[id].ty,
                self.offset(cell, WORD.cell_header()),
                Region::CellField,
            );
        }
        let is_missing = self.not(self.load(Kind::BOOL, flag, Region::Globals));
        self.when(is_missing, Odds::Unlikely, || _ = self.run(Routine::ComputeGlobal(id), &[]));
        self.load_value(self.unit.program.globals[id].ty, value, Region::Globals)
    }

    pub fn define_compute_global(&self, id: GlobalId) {
        let ((flag, value), global) = (self.global_storage(id), &self.unit.program.globals[id]);
        let scalars = self.call_target(&self.target(Routine::Function(global.init)), &[]);
        let computed = Value { ty: global.ty, scalars };
        if self.is_guest() {
            self.publish_global(flag, &computed);
        } else {
            self.store_value(value, &computed, Region::Globals);
            self.store(flag, self.bool(true), Region::Globals);
        }
        self.finish(&[]);
    }

    fn publish_global(&self, place: Scalar, value: &Value) {
        let size = WORD.cell_header() + self.size_of(value.ty).next_multiple_of(WORD.bytes());
        let cell = self.allocate(size);
        self.store_value(self.offset(cell, WORD.cell_header()), value, Region::CellField);
        self.when(self.not(self.publish(place, cell)), Odds::Unlikely, || {
            self.release(value);
            self.deallocate(cell, size);
        });
    }

    /// Marks every value as not computed, and first releases it if asked to.
    pub fn define_reset_globals(&self, release: bool) {
        // Only a checked heap counts its leaks.
        for id in self.unit.program.globals.ids().filter(|_| !release || self.unit.options.checked) {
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
