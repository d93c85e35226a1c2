//! The signatures of a program's functions and closures, by the rules of [`crate::convention`].

use crate::code::Kind;
use crate::convention::{Convention, Signature, argument_room};
use crate::flat::FlatTypes;
use roc_ir::{BlockId, Callee, Exit, Expr, FuncId, Function, Operand, Program, TailCycles, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How a function with several [entries](Function::entries) takes their parameters. The entries share parameters of
/// one kind, and those that only its own tail calls reach take none.
#[derive(Default)]
pub struct EntryParams {
    /// The first picks the entry.
    pub kinds: Vec<Kind>,
    /// For each entry that is called, which of `kinds` hold its scalars.
    pub positions: BTreeMap<BlockId, Vec<usize>>,
}

impl EntryParams {
    fn add(&mut self, entry: BlockId, scalars: &[Kind]) {
        if self.kinds.is_empty() {
            self.kinds.push(Kind::WORD);
        }
        let mut search_from = BTreeMap::<Kind, usize>::new();
        let mut place = |&kind: &Kind| {
            let from = search_from.entry(kind).or_insert(1);
            let position = (*from..self.kinds.len()).find(|&index| self.kinds[index] == kind).unwrap_or_else(|| {
                self.kinds.push(kind);
                self.kinds.len() - 1
            });
            *from = position + 1;
            position
        };
        self.positions.entry(entry).or_insert_with(|| scalars.iter().map(&mut place).collect());
    }
}

pub struct Signatures {
    pub tail_cycles: TailCycles,
    entries: FxHashMap<FuncId, EntryParams>,
    /// [`Signature::tail_room`], by results, which no tail call changes.
    tail_rooms: FxHashMap<Vec<Kind>, u32>,
}

impl Signatures {
    pub fn of(program: &Program, flat: &FlatTypes<'_>) -> Self {
        let (entries, tail_rooms) = (entry_params(program, flat), FxHashMap::default());
        let mut signatures = Self { tail_cycles: TailCycles::of(program), entries, tail_rooms };
        for id in signatures.tail_cycles.mutual().flatten().collect::<Vec<_>>() {
            let (function, own) = (&program.functions[id], signatures.function(program, flat, id));
            let closure_rooms = function.blocks.values().filter_map(|block| {
                let Exit::TailCall { callee: Callee::Closure(closure), args } = &block.exit else { return None };
                let types = [closure].into_iter().chain(args).map(|&arg| program.type_of(function, arg));
                Some(argument_room(&flat.kinds(types)))
            });
            let room = signatures.tail_rooms.entry(own.results).or_default();
            *room = closure_rooms.fold(argument_room(&own.params), u32::max).max(*room);
        }
        signatures
    }

    pub fn function(&self, program: &Program, flat: &FlatTypes<'_>, id: FuncId) -> Signature {
        let function = &program.functions[id];
        let params = match self.entries.get(&id) {
            Some(shared) => shared.kinds.clone(),
            None => kinds_of(flat, function, function.params()),
        };
        let results = flat.kinds(function.results.iter().copied());
        let tail_room = self.tail_rooms.get(&results).copied().filter(|_| self.tail_cycles.is_mutual(id));
        Signature { convention: Convention::Fast, params, results, tail_room }
    }

    /// A closure's code takes the closure itself before the arguments.
    pub fn closure(&self, params: &[Kind], results: Vec<Kind>) -> Signature {
        let tail_room = self.tail_rooms.get(&results).copied();
        Signature { convention: Convention::Fast, params: [&[Kind::Pointer], params].concat(), results, tail_room }
    }

    /// Nothing for a function with one entry.
    pub fn entry_params(&self, id: FuncId) -> Option<&EntryParams> {
        self.entries.get(&id)
    }
}

pub fn kinds_of(flat: &FlatTypes<'_>, function: &Function, vars: &[Var]) -> Vec<Kind> {
    flat.kinds(vars.iter().map(|&var| function.vars[var].ty))
}

fn entry_params(program: &Program, flat: &FlatTypes<'_>) -> FxHashMap<FuncId, EntryParams> {
    let mut all = FxHashMap::<FuncId, EntryParams>::default();
    let mut note_call = |id: FuncId, args: &[Operand]| {
        if let Some(entry) = program.entry_for(id, args) {
            let callee = &program.functions[id];
            all.entry(id).or_default().add(entry, &kinds_of(flat, callee, &callee.blocks[entry].params));
        }
    };
    for caller in program.reachable() {
        for block in program.functions[caller].blocks.values() {
            for stmt in &block.stmts {
                if let Expr::Call { callee: Callee::Function(id), args } = &stmt.expr {
                    note_call(*id, args);
                }
            }
            if let Exit::TailCall { callee: Callee::Function(id), args } = &block.exit
                && *id != caller
            {
                note_call(*id, args);
            }
        }
    }
    all
}
