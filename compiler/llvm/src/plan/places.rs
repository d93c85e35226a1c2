//! A unit's *places*: the positions that a crash or a counter may name. Like sites, they are only numbers in the unit,
//! and their table lies in the index.

use indexmap::IndexSet;
use roc_ir::{Exit, Expr, Position, Program};
use roc_registry::Failure;
use roc_runtime::tables::Place;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub type Places = IndexSet<Position, FxBuildHasher>;

/// Whether a crash can happen while this is under way.
pub fn can_be_in_chain(expr: &Expr) -> bool {
    match expr {
        Expr::Call { .. } | Expr::Global(_) => true,
        Expr::Builtin(call) => {
            call.callback.is_some() || call.symbol.row().primitive().is_some_and(|row| row.failure == Failure::Crashes)
        }
        _ => false,
    }
}

pub fn exit_can_be_in_chain(exit: &Exit) -> bool {
    matches!(exit, Exit::TailCall { .. } | Exit::Crash { .. })
}

/// The memory form of the [`Place`]s, then that of the calls that they were inlined at, and then their texts.
pub fn table(program: &Program, mut places: Places) -> Vec<u8> {
    let mut callers = Vec::new();
    while let Some(&at) = places.get_index(callers.len()) {
        let call = program.scopes.of(at).map(|scope| scope.call).filter(|call| !call.is_none());
        callers.push(call.map_or(callers.len(), |call| places.insert_full(call).0));
    }
    let (mut rows, mut texts, mut offsets) = (Vec::new(), Vec::new(), FxHashMap::<&str, usize>::default());
    for (index, (&at, caller)) in places.iter().zip(callers).enumerate() {
        let function = program.scopes.of(at).map_or("", |scope| &scope.function);
        let file = program.files.get(at.file as usize).map_or("", |file| file);
        let [function, file] = [function, file].map(|text| {
            let offset = *offsets.entry(text).or_insert_with(|| {
                texts.extend(text.bytes().chain([0]));
                texts.len() - text.len() - 1
            });
            ((places.len() - index) * size_of::<Place>() + offset) as u32
        });
        let inlined_at = (caller as u32).wrapping_sub(index as u32);
        rows.extend([function, file, at.line, at.column, inlined_at].into_iter().flat_map(u32::to_le_bytes));
    }
    [rows, texts].concat()
}
