//! Finds the *cold* functions, which are not worth optimising.
//!
//! Most run only a few times, however long the program runs: the body of `main!`, the printing of its errors, the
//! top-level values. Optimising those takes most of LLVM's time on a small program, and gains nothing that can be
//! measured. The others are so long that LLVM's time would grow with the square of their length.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roc_ir::{Block, Expr, FuncId, Function, IdVec, Lender, Program, Reference, Stmt, TypeId, Types, Var, Variant};
use roc_registry::Role;
use roc_runtime::abi::MAIN_SYMBOL;
use rustc_hash::FxHashSet;

/// A function that may run this often is optimised.
const OFTEN: u32 = 100;

/// A function is cold if one run of it can make this many counted values. Time in the allocator hides the rest.
const LONG_PATH: usize = 500;

/// The same goes for the routines that copy and free data with this many counted fields.
const MANY_FIELDS: usize = 48;

pub fn is_too_wide(types: &Types, ty: TypeId) -> bool {
    let counted = |variant: &Variant| variant.fields.iter().filter(|field| types.is_counted(field.ty)).count();
    types.data(ty).is_some_and(|data| data.variants.iter().any(|variant| counted(variant) >= MANY_FIELDS))
}

fn is_too_long(program: &Program, function: &Function) -> bool {
    let mut longest_from = IdVec::filled(0, function.blocks.len());
    for (id, block) in function.blocks.iter().rev() {
        let is_counted = |var: &Var| program.types.is_counted(function.vars[*var].ty);
        let is_read =
            |stmt: &Stmt| matches!(stmt.lender(), Some(Lender::Field { .. } | Lender::Content(_) | Lender::Program));
        let own = block.stmts.iter().filter(|stmt| !is_read(stmt) && stmt.outs.iter().any(is_counted)).count();
        longest_from[id] = own + block.exit.successors().map(|next| longest_from[next]).max().unwrap_or(0);
    }
    longest_from.get(Function::ENTRY).is_some_and(|&longest| longest >= LONG_PATH)
}

/// Each of a function's many ways out may have to release most of its many values. From here on, that makes it cold.
const MANY_RELEASES: usize = 2000;

fn is_mostly_releases(function: &Function) -> bool {
    let releases = function.stmts().filter(|stmt| matches!(stmt.expr, Expr::Release(_))).count();
    releases >= MANY_RELEASES && 2 * releases >= weight(function)
}

/// LLVM would not inline a function of this [`weight`] even into its only caller.
pub const TOO_HEAVY_TO_INLINE: usize = 1000;

/// About the number of lines in a function's IR.
pub fn weight(function: &Function) -> usize {
    function.blocks.values().map(block_weight).sum()
}

pub fn block_weight(block: &Block) -> usize {
    2 + block.stmts.len()
}

/// Whether it is an op whose emitter writes a loop.
pub fn has_loop(stmt: &Stmt) -> bool {
    matches!(&stmt.expr, Expr::Builtin(call) if call.callback.is_some() || call.symbol.role() == Some(Role::Loop))
}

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
    let is_too_big = |function| is_too_long(program, function) || is_mostly_releases(function);
    runs.iter().map(|(id, &count)| count < OFTEN || is_too_big(&program.functions[id])).collect()
}
