//! Copies a unit out of the program, with all that it names, as a [`Source`].

use super::items::Item;
use super::partition::Share;
use super::places::{self, Places};
use super::rename::{Renaming, renamed_constant, renamed_function, renamed_type};
use super::source::{LinkedBlock, LinkedFunction, Linking, Presence, Shared, Source};
use super::{Plan, Tables};
use roc_ir::{
    Block, BuiltinCall, ConstId, Constant, FuncId, Function, Global, GlobalId, Id, Operand, Position, Program, Root,
    Scope, ScopeId, Type, TypeId, Types, Var,
};
use rustc_hash::FxHashMap;

/// Room for `:LINE:COLUMN` and a NUL in any ordinary file, so that moving a line leaves the stride alone.
const LINE_AND_COLUMN: usize = 12;

pub struct Extractor<'a> {
    plan: &'a Plan<'a>,
    from: &'a Program,
    presences: FxHashMap<usize, Presence>,
    to: Program,
    linking: Linking,
    types: FxHashMap<TypeId, TypeId>,
    constants: FxHashMap<ConstId, ConstId>,
    functions: FxHashMap<FuncId, FuncId>,
    /// What each function of the copy is a copy of.
    originals: Vec<FuncId>,
    /// By the function that computes them.
    globals: FxHashMap<FuncId, GlobalId>,
    files: FxHashMap<u32, u32>,
    scopes: FxHashMap<ScopeId, ScopeId>,
    places: Places,
    sites: Vec<Position>,
    site_indices: FxHashMap<Position, usize>,
}

impl<'a> Extractor<'a> {
    pub fn new(plan: &'a Plan<'a>, share: &Share, name: String) -> Self {
        let kinds =
            [(&share.own, Presence::Own), (&share.copies, Presence::Copy), (&share.under_copies, Presence::UnderCopy)];
        let presences = kinds.iter().flat_map(|&(items, presence)| items.iter().map(move |&item| (item, presence)));
        let from = plan.program;
        let to = Program {
            types: Types::new(from.types.word()),
            wording: from.wording,
            boundary: from.boundary.clone(),
            ..Program::default()
        };
        let atomic_types = to.types.ids().filter(|ty| plan.atomic_types.contains(ty)).collect();
        let has_atomic_closures = plan.atomic_types.iter().any(|&ty| matches!(from.types[ty], Type::Function { .. }));
        let mut extractor = Self {
            plan,
            from,
            presences: presences.collect(),
            // Every table starts with the same few types.
            types: to.types.ids().map(|id| (id, id)).collect(),
            to,
            linking: Linking {
                name,
                atomic_types,
                has_atomic_closures,
                is_unoptimised: share.is_unoptimised,
                ..Linking::default()
            },
            constants: FxHashMap::default(),
            functions: FxHashMap::default(),
            originals: Vec::new(),
            globals: FxHashMap::default(),
            files: FxHashMap::default(),
            scopes: FxHashMap::default(),
            places: Places::default(),
            sites: Vec::new(),
            site_indices: FxHashMap::default(),
        };
        share.own.iter().for_each(|&item| extractor.own(item));
        extractor
    }

    fn own(&mut self, item: usize) {
        match self.plan.items.entries[item].item {
            Item::Block(id) => _ = self.constant(id),
            Item::Free(ty) => _ = self.ty(ty),
            Item::Function(id) => {
                let (function, entrances) = (self.function(id), &self.plan.entrances[item]);
                entrances.global.into_iter().for_each(|global| _ = self.global(global));
                for root in entrances.roots.iter().map(|&root| &self.from.roots[root]) {
                    let (arguments, result) = (self.ty(root.arguments), self.ty(root.result));
                    self.to.roots.push(Root { function, arguments, result, ..root.clone() });
                }
            }
        }
    }

    pub fn finish(mut self) -> (Source, Tables) {
        while let Some(&id) = self.originals.get(self.to.functions.len()) {
            let (original, here) = (&self.from.functions[id], self.to.functions.next_id());
            let mut copy = match self.linking.functions[here].presence {
                Presence::Declared => renamed_function(&declaration(original), &mut self),
                _ => renamed_function(original, &mut self),
            };
            if let Some(&charge) =
                self.plan.charges.get(id).filter(|_| self.linking.functions[here].presence != Presence::Declared)
            {
                copy.at = copy.at.or(self.real_position(charge));
            }
            self.to.functions.push(copy);
        }
        self.to.types.lay_out();
        let (sites, places) = (self.site_table(), places::table(self.from, self.places));
        let tables = Tables { unit: self.linking.name.clone(), sites, places };
        let signatures = self.plan.signatures.part(&self.originals);
        (Source { program: self.to, options: self.plan.options, signatures, linking: self.linking }, tables)
    }

    /// The sites as C strings, at a fixed distance from each other.
    fn site_table(&mut self) -> Vec<u8> {
        let texts: Vec<String> = self.sites.iter().map(|&at| self.from.describe(at)).collect();
        let usual = self.sites.iter().filter_map(|at| Some(self.from.files.get(at.file as usize)?.len()));
        let needs = usual.map(|file| file + LINE_AND_COLUMN).chain(texts.iter().map(|text| text.len() + 1));
        let stride = needs.max().unwrap_or(0);
        let mut table = vec![0; stride * texts.len()];
        for (index, text) in texts.iter().enumerate() {
            table[index * stride..][..text.len()].copy_from_slice(text.as_bytes());
        }
        self.linking.site_stride = stride;
        table
    }

    fn site_index(&mut self, at: Position) -> usize {
        *self.site_indices.entry(at).or_insert_with(|| {
            self.sites.push(at);
            self.sites.len() - 1
        })
    }

    /// The same line, in the copy's own files and scopes.
    fn real_position(&mut self, at: Position) -> Position {
        let from = self.from;
        let Some(path) = from.files.get(at.file as usize).filter(|_| !at.is_none()) else { return Position::NONE };
        let file = *self.files.entry(at.file).or_insert_with(|| {
            self.to.files.push(path.clone());
            self.to.files.len() as u32 - 1
        });
        if let Some(scope) = from.scopes.of(at).filter(|_| !self.scopes.contains_key(&at.scope)) {
            let (defined_at, call) = (self.real_position(scope.defined_at), self.real_position(scope.call));
            self.scopes
                .insert(at.scope, self.to.scopes.intern(Scope { function: scope.function.clone(), defined_at, call }));
        }
        Position { file, scope: self.scopes.get(&at.scope).copied().unwrap_or_default(), ..at }
    }

    fn shared(&self, item: Item) -> Option<Shared> {
        let index = self.plan.items.indices.get(&item)?;
        Some(Shared { symbol: self.plan.labels[*index].symbol.clone(), is_own: self.presences.contains_key(index) })
    }
}

impl Renaming for Extractor<'_> {
    fn ty(&mut self, id: TypeId) -> TypeId {
        let id = self.plan.merged.types[id];
        if let Some(&known) = self.types.get(&id) {
            return known;
        }
        let new = self.to.types.reserve();
        self.types.insert(id, new);
        let ty = renamed_type(&self.from.types[id], |part| self.ty(part));
        self.to.types.define(new, ty);
        self.linking.atomic_types.extend(self.plan.atomic_types.contains(&id).then_some(new));
        if let Some(shared) = self.shared(Item::Free(id)) {
            self.linking.frees.insert(new, shared);
        }
        new
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        let id = self.plan.merged.constants[id];
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let (ty, original) = (self.ty(self.from.constants.type_of(id)), &self.from.constants[id]);
        let shared = self.shared(Item::Block(id));
        let constant = match *original {
            Constant::Site(at) if !at.is_none() => Constant::Scalar(self.site_index(at) as u128),
            _ if shared.as_ref().is_some_and(|shared| !shared.is_own) => Constant::Scalar(self.constants.len() as u128),
            _ => renamed_constant(original, self),
        };
        let new = self.to.constants.intern(ty, constant);
        self.constants.insert(id, new);
        self.linking.blocks.extend(shared.map(|shared| (new, LinkedBlock { shared, shape: shape(original) })));
        new
    }

    fn function(&mut self, id: FuncId) -> FuncId {
        let (plan, id) = (self.plan, self.plan.merged.functions[id]);
        *self.functions.entry(id).or_insert_with(|| {
            let item = plan.items.indices[&Item::Function(id)];
            let (presence, entrances) = (self.presences.get(&item).copied().unwrap_or_default(), &plan.entrances[item]);
            let mut linked =
                LinkedFunction { symbol: plan.labels[item].symbol.clone(), presence, ..LinkedFunction::default() };
            linked.is_cold = presence != Presence::Declared && plan.traits[item].is_cold;
            if presence == Presence::Own {
                (linked.is_exported, linked.exported_closures) = (entrances.is_called, entrances.closures.clone());
            }
            self.originals.push(id);
            self.linking.functions.push(linked)
        })
    }

    fn global(&mut self, id: GlobalId) -> GlobalId {
        let Global { name, ty, init } = &self.from.globals[id];
        let (ty, init) = (self.ty(*ty), self.function(*init));
        *self.globals.entry(init).or_insert_with(|| self.to.globals.push(Global { name: name.clone(), ty, init }))
    }

    fn position(&mut self, at: Position, can_be_in_chain: bool) -> Position {
        let options = self.plan.options;
        let mut copy = if options.debug_info { self.real_position(at) } else { Position::NONE };
        if !at.is_none() && (can_be_in_chain || options.checked) {
            let place = self.places.insert_full(at).0 as u32;
            copy = copy.or(Position { line: place + 1, ..Position::NONE });
            self.linking.places.insert(copy, place);
        }
        copy
    }

    fn site(&mut self, call: &BuiltinCall) -> Operand {
        match self.plan.options.reads_site(call) {
            true => self.operand(call.site),
            false => self.to.constants.site(Position::NONE),
        }
    }
}

/// What a caller must know of a function.
fn declaration(function: &Function) -> Function {
    let params = function.params();
    let entry = Block { params: (0..params.len()).map(Var::from_index).collect(), ..Block::default() };
    Function {
        results: function.results.clone(),
        vars: params.iter().map(|&param| function.vars[param].clone()).collect(),
        blocks: vec![entry].into(),
        ..Function::default()
    }
}

fn shape(constant: &Constant) -> usize {
    match constant {
        Constant::Str(text) => text.len(),
        Constant::Bytes(bytes) => bytes.len(),
        Constant::List(elements) => elements.len(),
        Constant::Data { variant, .. } => *variant as usize,
        Constant::Scalar(_) | Constant::Closure { .. } | Constant::Site(_) => 0,
    }
}
