//! Finds the types, constants and functions that would compile to the same thing, so that only the first of each is.
//!
//! `Dict.insert` at `{ id : U64, name : Str }` and at `{ age : U64, town : Str }` is one piece of machine code. Only
//! copies of one definition with the same positions are merged, so crashes and profiles name what they did before.

use super::digest::{Digest, Node, digest, firsts, graph_digests};
use super::rename::{Renaming, renamed_constant, renamed_function, renamed_type};
use crate::unit::Signatures;
use roc_ir::{ConstId, FuncId, GlobalId, Id, IdVec, Position, Program, TypeId, Types};
use rustc_hash::FxHashMap;

/// What stands for each thing.
pub struct Merged {
    pub types: IdVec<TypeId, TypeId>,
    pub constants: IdVec<ConstId, ConstId>,
    pub functions: IdVec<FuncId, FuncId>,
    /// Equal in any two programs for types of one layout.
    pub type_digests: IdVec<TypeId, Digest>,
}

impl Merged {
    pub fn of(program: &Program, reachable: &[FuncId], signatures: &Signatures) -> Self {
        let type_digests = type_digests(&program.types);
        let mut merged = Self {
            types: firsts(&type_digests).map(TypeId::from_index).collect(),
            constants: IdVec::default(),
            functions: program.functions.ids().collect(),
            type_digests: type_digests.into(),
        };
        merged.merge_constants(program);
        merged.merge_functions(program, reachable, signatures);
        // Closures of functions that have just been merged are now equal too.
        merged.merge_constants(program);
        merged
    }

    /// A constant's parts come before it.
    fn merge_constants(&mut self, program: &Program) {
        let mut first = FxHashMap::default();
        self.constants = IdVec::default();
        for id in program.constants.ids() {
            let mut labeller = Labeller { program, merged: self, edges: Vec::new() };
            let (ty, constant) =
                (program.constants.type_of(id), renamed_constant(&program.constants[id], &mut labeller));
            let key = (self.types[ty], constant, labeller.edges);
            self.constants.push(*first.entry(key).or_insert(id));
        }
    }

    fn merge_functions(&mut self, program: &Program, reachable: &[FuncId], signatures: &Signatures) {
        let rough = |id: FuncId| {
            let function = &program.functions[id];
            let first_position = function.stmts().map(|stmt| stmt.at).find(|at| !at.is_none());
            (&function.name, function.at, first_position, function.vars.len())
        };
        let mut alike = FxHashMap::<_, Vec<FuncId>>::default();
        reachable.iter().for_each(|&id| alike.entry(rough(id)).or_default().push(id));
        let values: FxHashMap<FuncId, TypeId> =
            program.globals.values().map(|global| (global.init, self.types[global.ty])).collect();
        let unlike_any = |id: FuncId| Node { label: id.0.into(), edges: Vec::new() };
        let mut nodes: Vec<Node> = program.functions.ids().map(unlike_any).collect();
        for id in alike.into_values().filter(|group| group.len() > 1).flatten() {
            let mut labeller = Labeller { program, merged: self, edges: Vec::new() };
            let body = renamed_function(&program.functions[id], &mut labeller);
            let label = digest(&(body, signatures.calling(id), values.get(&id)));
            nodes[id.index()] = Node { label, edges: labeller.edges };
        }
        self.functions = firsts(&graph_digests(&nodes)).map(FuncId::from_index).collect();
    }
}

fn type_digests(types: &Types) -> Vec<Digest> {
    let node = |id: TypeId| {
        let mut edges = Vec::new();
        let shape = renamed_type(&types[id], |part| {
            edges.push(part.index());
            Types::UNIT
        });
        let layout = types.layout(id);
        Node { label: digest(&(shape, layout.boxed, layout.recursive)), edges }
    };
    graph_digests(&types.ids().map(node).collect::<Vec<_>>())
}

/// Takes the functions that something names out of it, as the edges of a graph.
struct Labeller<'a> {
    program: &'a Program,
    merged: &'a Merged,
    edges: Vec<usize>,
}

impl Renaming for Labeller<'_> {
    fn ty(&mut self, id: TypeId) -> TypeId {
        self.merged.types[id]
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        self.merged.constants[id]
    }

    fn function(&mut self, id: FuncId) -> FuncId {
        self.edges.push(self.merged.functions[id].index());
        FuncId(0)
    }

    fn global(&mut self, id: GlobalId) -> GlobalId {
        self.function(self.program.globals[id].init);
        GlobalId(0)
    }

    fn position(&mut self, at: Position, _: bool) -> Position {
        at
    }
}
