//! The symbols of Roc functions, and the table by which a stack overflow names one.

use super::{Unit, c_string, private_constant, share};
use crate::code::{Kind, Llvm, address_of, function_type};
use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;
use roc_runtime::abi::FUNCTION_NAMES_SYMBOL;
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
    format!("names.{unit}")
}

/// Adds the list of all units' tables, which is a [`roc_runtime::abi::NameTables`].
pub(super) fn list_tables<'a>(index: &Unit<'_>, units: impl Iterator<Item = &'a str>) {
    let tables: Vec<_> = units.map(|unit| index.imported_data(&table_symbol(unit))).collect();
    let first = private_constant(index.module, index.llvm.const_struct(&tables, false).into(), Kind::WORD.size());
    let count = index.llvm.i64_type().const_int(tables.len() as u64, false);
    let list = index.llvm.const_struct(&[first, count.into()], false);
    let global = index.module.add_global(list.get_type(), None, FUNCTION_NAMES_SYMBOL);
    global.set_initializer(&list);
    global.set_constant(true);
}

/// Adds a unit's table. This follows optimisation, since a function whose address is taken cannot be changed or removed.
pub fn add_function_names(llvm: Llvm, module: &Module<'static>, unit: &str) {
    let mut texts = FxHashMap::default();
    let mut rows = Vec::new();
    for function in defined_functions(module) {
        let name = *texts.entry(display_name(function)).or_insert_with_key(|name| c_string(llvm, module, name));
        rows.push(llvm.const_struct(&[address_of(function), name], false));
    }
    let end = llvm.const_struct(&[address_of(end_of_code(llvm, module)), Kind::Pointer.llvm(llvm).const_zero()], false);
    rows.push(end);
    let rows = end.get_type().const_array(&rows);
    let table = module.add_global(rows.get_type(), None, "");
    share(table, &table_symbol(unit));
    table.set_initializer(&rows);
    table.set_constant(true);
}

/// An empty function behind all the others.
fn end_of_code(llvm: Llvm, module: &Module<'static>) -> FunctionValue<'static> {
    let function = module.add_function("helper.end", function_type(llvm, &[], &[]), Some(Linkage::Internal));
    let builder = llvm.create_builder();
    builder.position_at_end(llvm.append_basic_block(function, ""));
    builder.build_return(None).expect("the builder is in a block");
    function
}
