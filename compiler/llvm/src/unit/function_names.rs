//! The symbols of Roc functions, and the tables by which the runtime names them after a crash.

use super::call_table::{self, END_OF_CODE};
use super::{Unit, c_string, places_symbol, private_constant, share};
use crate::code::{Kind, Llvm, address_of, function_type};
use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;
use roc_runtime::abi::UNITS_SYMBOL;
use rustc_hash::FxHashMap;

const PREFIX: &str = "roc.";

pub fn function_symbol(name: &str) -> String {
    format!("{PREFIX}{name}")
}

/// What the user calls a function: its symbol without the prefix, or the numbers that LLVM adds. Empty for a helper.
pub fn display_name(function: FunctionValue<'_>) -> String {
    let symbol = function.get_name().to_string_lossy();
    let mut name = symbol.strip_prefix(PREFIX).unwrap_or_default();
    while let Some((stem, _)) = name.rsplit_once('.').filter(|(_, last)| last.parse::<u64>().is_ok()) {
        name = stem;
    }
    name.to_owned()
}

pub fn defined_functions(module: &Module<'static>) -> impl Iterator<Item = FunctionValue<'static>> {
    module.get_functions().filter(|function| function.get_first_basic_block().is_some())
}

fn table_symbol(unit: &str) -> String {
    format!("tables.{unit}")
}

/// Adds the list of all units' tables, which is a [`roc_runtime::tables::Units`].
pub(super) fn list_tables<'a>(index: &Unit<'_>, units: impl Iterator<Item = &'a str>) {
    let tables: Vec<_> = units.map(|unit| index.imported_data(&table_symbol(unit))).collect();
    let first = private_constant(index.module, index.llvm.const_struct(&tables, false).into(), Kind::WORD.size());
    let count = index.llvm.i64_type().const_int(tables.len() as u64, false);
    let list = index.llvm.const_struct(&[first, count.into()], false);
    let global = index.module.add_global(list.get_type(), None, UNITS_SYMBOL);
    global.set_initializer(&list);
    global.set_constant(true);
}

/// Adds a unit's [`roc_runtime::tables::UnitTables`]. This follows optimisation, since a function whose address is taken cannot be changed or removed.
pub fn add_tables(llvm: Llvm, module: &Module<'static>, unit: &str) {
    let mut texts = FxHashMap::default();
    let mut rows = Vec::new();
    for function in defined_functions(module) {
        // Left alone, LLVM would put cold functions elsewhere, and the tables take the code to be in one piece.
        function.set_section(Some(".text"));
        let name = *texts.entry(display_name(function)).or_insert_with_key(|name| c_string(llvm, module, name));
        rows.push(llvm.const_struct(&[address_of(function), name], false));
    }
    let end = address_of(end_of_code(llvm, module));
    rows.push(llvm.const_struct(&[end, Kind::Pointer.llvm(llvm).const_zero()], false));
    let names = private_constant(module, rows[0].get_type().const_array(&rows).into(), Kind::WORD.size());
    let symbol = places_symbol(unit);
    let places =
        module.get_global(&symbol).unwrap_or_else(|| module.add_global(llvm.i8_type().array_type(0), None, &symbol));
    let [calls, places] = [call_table::placeholder(llvm, module), places].map(|table| table.as_pointer_value().into());
    let tables = llvm.const_struct(&[names, end, calls, places], false);
    let global = module.add_global(tables.get_type(), None, "");
    share(global, &table_symbol(unit));
    global.set_initializer(&tables);
    global.set_constant(true);
}

/// An empty function behind all the others.
fn end_of_code(llvm: Llvm, module: &Module<'static>) -> FunctionValue<'static> {
    let function = module.add_function(END_OF_CODE, function_type(llvm, &[], &[]), Some(Linkage::Internal));
    let builder = llvm.create_builder();
    builder.position_at_end(llvm.append_basic_block(function, ""));
    builder.build_return(None).expect("the builder is in a block");
    function
}
