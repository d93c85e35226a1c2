//! Finds the functions that run only a few times, however long the program runs.
//!
//! Much of a program is such code: the body of `main!`, the printing of its errors, the top-level values. Optimising
//! it takes most of LLVM's time on a small program, and gains nothing that can be measured.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roc_ir::{BuiltinCall, Expr, FuncId, IdVec, Program, Reference};
use roc_registry::Symbol;
use roc_runtime::abi::MAIN_SYMBOL;
use rustc_hash::FxHashSet;

/// A function that may run this often is optimised.
const OFTEN: u32 = 100;

/// Whether the op's emitter writes a loop.
pub fn has_loop(call: &BuiltinCall) -> bool {
    call.callback.is_some() || call.symbol == Symbol::LIST_REPEAT
}

/// For each function, whether it runs only a few times.
pub fn cold_functions(program: &Program) -> IdVec<FuncId, bool> {
    let mut runs = IdVec::filled(0_u32, program.functions.len());
    let mut calls = DiGraph::<FuncId, ()>::new();
    program.functions.ids().for_each(|id| _ = calls.add_node(id));
    let node = |function: FuncId| NodeIndex::new(function.0 as usize);
    program.globals.values().for_each(|global| runs[global.init] = 1);
    // A host may call any other root in a loop.
    program.roots.iter().for_each(|root| runs[root.function] += if &*root.name == MAIN_SYMBOL { 1 } else { OFTEN });
    let mut constants = FxHashSet::default();
    for id in program.reachable() {
        let function = &program.functions[id];
        program.each_reference(function, &mut constants, |reference| match reference {
            Reference::Call(callee) => _ = calls.add_edge(node(id), node(callee), ()),
            Reference::Closure(callee) => runs[callee] = OFTEN,
            Reference::Global(_) => {}
        });
        let callbacks = function.stmts().filter(|stmt| matches!(stmt.expr, Expr::Builtin(_)));
        callbacks.filter_map(|stmt| stmt.expr.function()).for_each(|callback| runs[callback] = OFTEN);
    }
    for group in kosaraju_scc(&calls).into_iter().rev() {
        let is_recursive = group.len() > 1 || calls.contains_edge(group[0], group[0]);
        for member in group {
            let count = if is_recursive { OFTEN } else { runs[calls[member]].min(OFTEN) };
            runs[calls[member]] = count;
            calls.neighbors(member).for_each(|callee| runs[calls[callee]] = runs[calls[callee]].saturating_add(count));
        }
    }
    runs.values().map(|&count| count < OFTEN).collect()
}
