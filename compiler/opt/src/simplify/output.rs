//! The function being built, and what is known of its values.
//!
//! A value whose type is split is always a constant or a known `Construct`: whatever else yields one is taken apart at
//! once and put together again. So its fields are there to forward, and the whole is not kept alive by a late read.

use super::Simplifier;
use crate::summary::size_of;
use roc_ir::{
    BlockId, Builder, Callee, ConstId, Constant, Dominators, Expr, FuncId, Function, IdVec, Name, Operand, Position,
    TypeId, Types, Var,
};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// A lookup looks back over this many places where the same thing was learnt.
const LOOK_BACK: usize = 4;

#[derive(Clone)]
enum Built {
    Data(u32, Vec<Operand>),
    Closure(FuncId, Vec<Operand>),
    List(Vec<Operand>),
}

/// Things that hold from some block on, in all that it dominates.
struct Scoped<K, V>(FxHashMap<K, Vec<(BlockId, V)>>);

impl<K: Hash + Eq, V: Clone> Scoped<K, V> {
    fn get(&self, key: &K, dominators: &Dominators, block: BlockId) -> Option<V> {
        let mut recent = self.0.get(key)?.iter().rev().take(LOOK_BACK);
        recent.find(|(home, _)| dominators.dominates(*home, block)).map(|(_, value)| value.clone())
    }

    fn insert(&mut self, key: K, block: BlockId, value: V) {
        self.0.entry(key).or_default().push((block, value));
    }
}

pub(super) struct Output {
    pub builder: Builder,
    pub dominators: Dominators,
    /// Counts dead statements too.
    pub size: usize,
    built: IdVec<Var, Option<Built>>,
    named_at_depth: IdVec<Var, Option<usize>>,
    computed: Scoped<Expr, Operand>,
    called: Scoped<Expr, Vec<Operand>>,
    cases: Scoped<Var, u128>,
}

impl Output {
    pub fn like(body: &Function, results: Vec<TypeId>) -> Self {
        let mut builder = Builder::new(body.name.clone(), body.origin, body.at, results);
        builder.function.handed_back = body.handed_back;
        Self {
            builder,
            dominators: Dominators::default(),
            size: 0,
            built: IdVec::default(),
            named_at_depth: IdVec::default(),
            computed: Scoped(FxHashMap::default()),
            called: Scoped(FxHashMap::default()),
            cases: Scoped(FxHashMap::default()),
        }
    }

    pub fn finish(self) -> Function {
        self.builder.function
    }

    pub fn new_block(&mut self, dominator: BlockId) -> BlockId {
        self.dominators.push(dominator);
        self.builder.new_block()
    }

    /// Library code has no position of its own, and takes the last one of the user's on its path.
    pub fn move_to(&mut self, at: Position) {
        let last = &mut self.builder.function.blocks[self.builder.current].exit_at;
        *last = at.or(*last);
        self.builder.at = *last;
    }

    pub fn learn_case(&mut self, value: Operand, case: u128) {
        if let Operand::Var(var) = value {
            self.cases.insert(var, self.builder.current, case);
        }
    }

    fn built(&self, value: Operand) -> Option<&Built> {
        self.built.get(value.var()?)?.as_ref()
    }
}

fn all_constant(operands: &[Operand]) -> Option<Vec<ConstId>> {
    operands.iter().map(|operand| operand.constant()).collect()
}

impl Simplifier<'_, '_> {
    pub(super) fn type_of(&self, value: Operand) -> TypeId {
        self.optimiser.program.type_of(&self.out.builder.function, value)
    }

    fn constant(&self, value: Operand) -> Option<&Constant> {
        value.constant().map(|id| &self.optimiser.program.constants[id])
    }

    /// The case that a switch on this value takes, in this block.
    pub(super) fn known_case(&self, value: Operand, block: BlockId) -> Option<u128> {
        match (self.constant(value), self.out.built(value)) {
            (Some(Constant::Scalar(bits)), _) => Some(*bits),
            (Some(Constant::Data { variant, .. }), _) | (_, Some(Built::Data(variant, _))) => Some((*variant).into()),
            _ => self.out.cases.get(&value.var()?, &self.out.dominators, block),
        }
    }

    pub(super) fn known_field(&self, of: Operand, variant: u32, field: u32) -> Option<Operand> {
        match (self.constant(of), self.out.built(of)) {
            (Some(Constant::Data { variant: built, fields }), _) if *built == variant => {
                Some(fields[field as usize].into())
            }
            (_, Some(Built::Data(built, fields))) if *built == variant => Some(fields[field as usize]),
            _ => None,
        }
    }

    pub(super) fn known_closure(&self, value: Operand) -> Option<(FuncId, Vec<Operand>)> {
        match (self.constant(value), self.out.built(value)) {
            (Some(Constant::Closure { function, captures }), _) => {
                Some((*function, captures.iter().map(|&capture| capture.into()).collect()))
            }
            (_, Some(Built::Closure(function, captures))) => Some((*function, captures.clone())),
            _ => None,
        }
    }

    /// Those of a literal that is not a constant.
    pub(super) fn known_elements(&self, list: Operand) -> Option<&[Operand]> {
        if let Built::List(elements) = self.out.built(list)? { Some(elements) } else { None }
    }

    fn push(&mut self, ty: TypeId, expr: Expr, built: Option<Built>) -> Operand {
        let value = self.out.builder.push(ty, expr);
        let function = &self.out.builder.function;
        let stmt = function.blocks[self.out.builder.current].stmts.last().expect("just pushed");
        self.out.size += size_of(self.optimiser.program, function, stmt);
        *self.out.built.reach(stmt.outs[0]) = built;
        value
    }

    /// Emits an expression of whose value nothing is known.
    pub(super) fn fresh(&mut self, ty: TypeId, expr: Expr) -> Operand {
        let whole = self.push(ty, expr, None);
        if !self.optimiser.program.types.is_split(ty) {
            return whole;
        }
        let fields = self.project_all(whole, 0);
        self.construct(ty, 0, fields)
    }

    /// As [`Self::fresh`], unless the same expression has been evaluated on every path to here.
    pub(super) fn shared(&mut self, ty: TypeId, expr: Expr) -> Operand {
        let (block, key) = (self.out.builder.current, self.without_sites(&expr));
        // Equal operands do not settle the type of a conversion's result.
        match self.out.computed.get(&key, &self.out.dominators, block).filter(|&value| self.type_of(value) == ty) {
            Some(value) => value,
            None => {
                let value = self.fresh(ty, expr);
                self.out.computed.insert(key, block, value);
                value
            }
        }
    }

    pub(super) fn earlier(&mut self, expr: &Expr) -> Option<Operand> {
        let key = self.without_sites(expr);
        self.out.computed.get(&key, &self.out.dominators, self.out.builder.current)
    }

    /// As [`Self::shared`], for a call, which must have no effect.
    pub(super) fn shared_call(&mut self, results: &[TypeId], callee: Callee, args: Vec<Operand>) -> Vec<Operand> {
        let (block, key) = (self.out.builder.current, self.without_sites(&Expr::Call { callee, args: args.clone() }));
        self.out.called.get(&key, &self.out.dominators, block).unwrap_or_else(|| {
            let values = self.out.builder.call(results, callee, args);
            self.out.called.insert(key, block, values.clone());
            values
        })
    }

    /// If the first of two evaluations did not crash, the second would not, so their sites may differ.
    fn without_sites(&mut self, expr: &Expr) -> Expr {
        let mut key = expr.clone();
        if matches!(expr, Expr::Builtin(_) | Expr::Call { .. }) {
            let nowhere = self.optimiser.program.constants.site(Position::NONE);
            key.each_operand_mut(|operand| {
                if self.type_of(*operand) == Types::SITE {
                    *operand = nowhere;
                }
            });
        }
        key
    }

    pub(super) fn construct(&mut self, ty: TypeId, variant: u32, fields: Vec<Operand>) -> Operand {
        match all_constant(&fields) {
            Some(fields) => self.optimiser.program.constants.intern(ty, Constant::Data { variant, fields }).into(),
            None => {
                let built = Built::Data(variant, fields.clone());
                self.push(ty, Expr::Construct { variant, fields, reuse: None, lender: None }, Some(built))
            }
        }
    }

    pub(super) fn list(&mut self, ty: TypeId, elements: Vec<Operand>) -> Operand {
        match all_constant(&elements) {
            Some(elements) => self.optimiser.program.constants.intern(ty, Constant::List(elements)).into(),
            None => self.push(ty, Expr::List(elements.clone()), Some(Built::List(elements))),
        }
    }

    pub(super) fn closure(&mut self, ty: TypeId, function: FuncId, captures: Vec<Operand>) -> Operand {
        self.optimiser.capture_counts.insert(function, captures.len());
        match all_constant(&captures) {
            Some(captures) => {
                self.optimiser.program.constants.intern(ty, Constant::Closure { function, captures }).into()
            }
            None => {
                let built = Built::Closure(function, captures.clone());
                self.push(ty, Expr::Closure { function, captures }, Some(built))
            }
        }
    }

    /// The first read of a counted value reads all its fields, so that it can die before any of them is updated.
    pub(super) fn project(&mut self, of: Operand, variant: u32, field: u32) -> Operand {
        self.known_field(of, variant, field)
            .or_else(|| self.earlier(&Expr::Project { of, variant, field }))
            .unwrap_or_else(|| self.project_all(of, variant)[field as usize])
    }

    pub(super) fn project_all(&mut self, of: Operand, variant: u32) -> Vec<Operand> {
        let types: Vec<TypeId> =
            self.optimiser.program.types.fields(self.type_of(of), variant).iter().map(|field| field.ty).collect();
        let project = |(field, ty)| {
            self.known_field(of, variant, field)
                .unwrap_or_else(|| self.shared(ty, Expr::Project { of, variant, field }))
        };
        (0..).zip(types).map(project).collect()
    }

    pub(super) fn split_all(&mut self, values: &[Operand]) -> Vec<Operand> {
        let mut parts = Vec::with_capacity(values.len());
        for &value in values {
            if self.optimiser.program.types.is_split(self.type_of(value)) {
                let fields = self.project_all(value, 0);
                parts.extend(self.split_all(&fields));
            } else {
                parts.push(value);
            }
        }
        parts
    }

    pub(super) fn assemble(&mut self, ty: TypeId, parts: &mut impl Iterator<Item = Operand>) -> Operand {
        if !self.optimiser.program.types.is_split(ty) {
            return parts.next().expect("a split value has a part for each field");
        }
        let types: Vec<TypeId> = self.optimiser.program.types.children(ty).collect();
        let fields = types.into_iter().map(|field| self.assemble(field, parts)).collect();
        self.construct(ty, 0, fields)
    }

    pub(super) fn new_param(&mut self, ty: TypeId) -> Operand {
        let types = self.optimiser.program.types.split(&[ty]);
        let parts: Vec<Operand> =
            types.into_iter().map(|part| self.out.builder.param(Function::ENTRY, part, None).into()).collect();
        self.assemble(ty, &mut parts.into_iter())
    }

    /// Gives a value the user's name for it, and the fields of a record names such as `state.seen`. The first name
    /// stays, unless it is from inside an inlined call whose caller has a variable for the value too.
    pub(super) fn name(&mut self, value: Operand, name: &Name) {
        let Some(var) = value.var() else { return };
        let named_at = self.out.named_at_depth.reach(var);
        if named_at.is_some_and(|depth| depth <= self.depth || name.contains('.')) {
            return;
        }
        *named_at = Some(self.depth);
        self.out.builder.function.vars[var].name = Some(name.clone());
        let (types, ty) = (&self.optimiser.program.types, self.out.builder.function.vars[var].ty);
        if let (true, Some(Built::Data(_, values))) = (types.is_split(ty), self.out.built(value)) {
            let label = |(index, field): (usize, &roc_ir::Field)| match &field.name {
                Some(field) => Name::from(format!("{name}.{field}")),
                None => Name::from(format!("{name}.{index}")),
            };
            let named: Vec<_> = values.iter().copied().zip(types.fields(ty, 0).iter().enumerate().map(label)).collect();
            named.iter().for_each(|(value, name)| self.name(*value, name));
        }
    }
}
