//! How generated functions call each other. Every choice of calling convention is made here.
//!
//! A function takes its parameters' scalars, and returns its results' in registers if they fit. Otherwise its first
//! parameter points to room for them, which a tail call passes on. So a signature depends only on the scalars, and a
//! closure's on its type alone.
//!
//! The stack can grow without bound only along a cycle of tail calls. The calls within such a cycle are `musttail`
//! calls between `tailcc` functions. Any other tail call is an ordinary call, which LLVM is free to inline.

use crate::code::{Kind, Llvm, function_type};
use crate::shape::{Leaf, in_a_row};
use inkwell::types::FunctionType;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roc_ir::{Callee, Exit, FuncId, Program, Reference};
use rustc_hash::FxHashSet;

/// LLVM's numbers for its calling conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    C = 0,
    Fast = 8,
    /// The callee saves nearly all registers, so that a rare call costs the code around it nothing.
    PreserveMost = 14,
    Tail = 18,
}

/// What x86-64 returns in registers. LLVM aborts on a `musttail` call that returns more.
const RESULT_WORDS: u32 = 3;
const RESULT_FLOATS: usize = 2;

#[derive(Clone, Debug)]
pub struct Signature {
    pub convention: Convention,
    pub params: Vec<Kind>,
    pub results: Vec<Kind>,
}

impl Signature {
    pub fn returns_by_pointer(&self) -> bool {
        let (floats, others): (Vec<Kind>, Vec<Kind>) = self.results.iter().partition(|kind| kind.is_float());
        floats.len() > RESULT_FLOATS || others.into_iter().map(words).sum::<u32>() > RESULT_WORDS
    }

    /// Where each result lies behind the result pointer.
    pub fn result_leaves(&self) -> Vec<Leaf> {
        in_a_row(&self.results)
    }

    pub fn result_bytes(&self) -> u32 {
        self.results.iter().map(|&kind| 8 * words(kind)).sum()
    }

    pub fn llvm(&self, llvm: Llvm) -> FunctionType<'static> {
        let mut params = Vec::from_iter(self.returns_by_pointer().then_some(Kind::Pointer));
        for &kind in &self.params {
            params.extend(if self.passes_in_halves(kind) { vec![Kind::WORD; 2] } else { vec![kind] });
        }
        function_type(llvm, &params, if self.returns_by_pointer() { &[] } else { &self.results })
    }

    /// With a 128-bit argument on the stack, LLVM 19's `tailcc` caller and callee disagree on how much to pop.
    pub fn passes_in_halves(&self, kind: Kind) -> bool {
        self.convention == Convention::Tail && kind == Kind::WIDE
    }
}

fn words(kind: Kind) -> u32 {
    kind.size().div_ceil(8)
}

/// The cycles of a program's tail calls. `None` stands for all closures at once.
pub struct TailCycles {
    /// For each function and then for closures, the number of its cycle.
    cycles: Vec<Option<usize>>,
}

impl TailCycles {
    pub fn of(program: &Program) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        program.functions.ids().for_each(|_| _ = graph.add_node(()));
        let closures = graph.add_node(());
        let node = |function: FuncId| NodeIndex::new(function.0 as usize);
        let mut constants = FxHashSet::default();
        for id in program.reachable() {
            let function = &program.functions[id];
            program.each_reference(function, &mut constants, |reference| {
                if let Reference::Closure(to) = reference {
                    graph.add_edge(closures, node(to), ());
                }
            });
            for block in function.blocks.values() {
                match block.exit {
                    Exit::TailCall { callee: Callee::Function(to), .. } => _ = graph.add_edge(node(id), node(to), ()),
                    Exit::TailCall { callee: Callee::Closure(_), .. } => _ = graph.add_edge(node(id), closures, ()),
                    _ => {}
                }
            }
        }
        let mut cycles = vec![None; graph.node_count()];
        for (number, group) in kosaraju_scc(&graph).into_iter().enumerate().filter(|(_, group)| group.len() > 1) {
            group.into_iter().for_each(|member| cycles[member.index()] = Some(number));
        }
        Self { cycles }
    }

    fn cycle(&self, function: Option<FuncId>) -> Option<usize> {
        self.cycles[function.map_or(self.cycles.len() - 1, |function| function.0 as usize)]
    }

    pub fn convention(&self, function: Option<FuncId>) -> Convention {
        if function.is_none() || self.cycle(function).is_some() { Convention::Tail } else { Convention::Fast }
    }

    /// Whether a tail call from one to the other must reuse the frame.
    pub fn joins(&self, caller: Option<FuncId>, callee: Option<FuncId>) -> bool {
        self.cycle(caller).is_some_and(|cycle| self.cycle(callee) == Some(cycle))
    }
}
