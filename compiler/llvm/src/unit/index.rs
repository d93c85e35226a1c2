//! The index: the object that holds what is about the whole program, and what moves whenever a line does.

use super::{Routine, Unit, function_names, share};
use crate::code::Scalar;
use crate::plan::Tables;
use roc_runtime::tables::Place;

/// The symbol of the texts of a unit's sites.
pub fn sites_symbol(unit: &str) -> String {
    format!("sites.{unit}")
}

pub fn places_symbol(unit: &str) -> String {
    format!("places.{unit}")
}

impl Unit<'_> {
    pub(super) fn define_index(&self, tables: &[Tables]) {
        self.define([Routine::ReleaseGlobals, Routine::ForgetGlobals]);
        for Tables { unit, sites, places } in tables {
            for (symbol, bytes) in [(sites_symbol(unit), sites), (places_symbol(unit), places)] {
                let contents = Scalar::from(self.llvm.const_string(bytes, true));
                let table = super::private_data(self.module, contents, align_of::<Place>() as u32);
                table.set_constant(true);
                share(table, &symbol);
            }
        }
        function_names::list_tables(self, tables.iter().map(|tables| &*tables.unit));
    }
}
