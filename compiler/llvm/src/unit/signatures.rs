//! The signatures of a program's functions and closures, by the rules of [`crate::convention`].

use crate::code::Kind;
use crate::convention::{Convention, Signature, argument_room};
use crate::flat::FlatTypes;
use roc_ir::{BlockId, Callee, Constant, Exit, Expr, FuncId, Function, IdVec, Operand, Program, TailCycles, Var};
use std::collections::{BTreeMap, BTreeSet};

/// How a function with several [entries](Function::entries) takes their parameters. The entries share parameters of
/// one kind, and those that only its own tail calls reach take none.
#[derive(Clone, Default, Hash)]
pub struct EntryParams {
    /// The first picks the entry.
    pub kinds: Vec<Kind>,
    /// For the number of each entry that is called, which of `kinds` hold its scalars.
    pub positions: BTreeMap<u128, Vec<usize>>,
}

impl EntryParams {
    fn add(&mut self, entry: u128, scalars: &[Kind]) {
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
        let positions = scalars.iter().map(&mut place).collect();
        self.positions.insert(entry, positions);
    }
}

/// What the rest of the program decides of how a function is called.
#[derive(Clone, Default, Hash)]
pub struct Calling {
    /// Nothing for a function with one entry.
    pub entries: Option<EntryParams>,
    /// Whether it is on a cycle of tail calls that is more than its own loop. All those pass through a closure.
    pub is_on_cycle: bool,
    /// Whether such a cycle enters it as a closure.
    pub is_closure_on_cycle: bool,
}

#[derive(Hash)]
pub struct Signatures {
    callings: IdVec<FuncId, Calling>,
    /// [`Signature::tail_room`], by results, which no tail call changes.
    tail_rooms: BTreeMap<Vec<Kind>, u32>,
}

impl Signatures {
    pub fn of(program: &Program, reachable: &[FuncId], flat: &FlatTypes<'_>) -> Self {
        let cycles = TailCycles::of(program);
        let calling = |id| Calling {
            entries: None,
            is_on_cycle: cycles.is_mutual(id),
            is_closure_on_cycle: cycles.enters_as_closure(id),
        };
        let mut signatures =
            Self { callings: program.functions.ids().map(calling).collect(), tail_rooms: BTreeMap::new() };
        for (id, number, entry) in called_entries(program, reachable) {
            let function = &program.functions[id];
            let shared = signatures.callings[id].entries.get_or_insert_default();
            shared.add(number, &kinds_of(flat, function, &function.blocks[entry].params));
        }
        for id in cycles.mutual().flatten() {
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

    /// For a program of these functions alone, in this order.
    pub fn part(&self, functions: &[FuncId]) -> Self {
        let callings = functions.iter().map(|&id| self.callings[id].clone()).collect();
        Self { callings, tail_rooms: self.tail_rooms.clone() }
    }

    pub fn function(&self, program: &Program, flat: &FlatTypes<'_>, id: FuncId) -> Signature {
        let function = &program.functions[id];
        let params = match &self.callings[id].entries {
            Some(shared) => shared.kinds.clone(),
            None => kinds_of(flat, function, function.params()),
        };
        let results = flat.kinds(function.results.iter().copied());
        let tail_room = self.tail_rooms.get(&results).copied().filter(|_| self.callings[id].is_on_cycle);
        Signature { convention: Convention::Fast, params, results, tail_room }
    }

    /// A closure's code takes the closure itself before the arguments.
    pub fn closure(&self, params: &[Kind], results: Vec<Kind>) -> Signature {
        let tail_room = self.tail_rooms.get(&results).copied();
        Signature { convention: Convention::Fast, params: [&[Kind::Pointer], params].concat(), results, tail_room }
    }

    pub fn calling(&self, id: FuncId) -> &Calling {
        &self.callings[id]
    }

    /// Whether a tail call from one function to another may lie on a cycle.
    pub fn is_on_cycle(&self, caller: FuncId, callee: Callee) -> bool {
        let leads_back = if let Callee::Function(id) = callee { self.callings[id].is_on_cycle } else { true };
        self.callings[caller].is_on_cycle && leads_back
    }
}

pub fn kinds_of(flat: &FlatTypes<'_>, function: &Function, vars: &[Var]) -> Vec<Kind> {
    flat.kinds(vars.iter().map(|&var| function.vars[var].ty))
}

/// The number with which a call picks an entry, if its callee has several.
pub fn entry_number(program: &Program, args: &[Operand]) -> Option<u128> {
    if let Constant::Scalar(number) = program.constants[args.first()?.constant()?] { Some(number) } else { None }
}

fn called_entries(program: &Program, reachable: &[FuncId]) -> BTreeSet<(FuncId, u128, BlockId)> {
    let mut all = BTreeSet::new();
    let mut note_call = |id: FuncId, args: &[Operand]| {
        let entry = entry_number(program, args).zip(program.entry_for(id, args));
        all.extend(entry.map(|(number, entry)| (id, number, entry)));
    };
    for &caller in reachable {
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
