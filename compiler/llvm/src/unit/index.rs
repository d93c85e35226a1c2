//! The index: the object that holds what is about the whole program, and what moves whenever a line does.

use super::{Routine, Unit, function_names, share};
use crate::code::Scalar;
use crate::plan::Tables;

/// The symbol of the texts of a unit's sites.
pub fn sites_symbol(unit: &str) -> String {
    format!("sites.{unit}")
}

impl Unit<'_> {
    pub(super) fn define_index(&self, tables: &[Tables]) {
        self.define([Routine::ReleaseGlobals, Routine::ForgetGlobals]);
        for Tables { unit, sites } in tables.iter().filter(|tables| !tables.sites.is_empty()) {
            let texts = super::private_data(self.module, Scalar::from(self.llvm.const_string(sites, false)), 1);
            texts.set_constant(true);
            share(texts, &sites_symbol(unit));
        }
        function_names::list_tables(self, tables.iter().map(|tables| &*tables.unit));
    }
}
