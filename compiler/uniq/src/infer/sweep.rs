//! Runs one function abstractly, block by block.

use super::blame::Blame;
use super::{Signature, Update};
use crate::fact::{Cause, Fact, LITERAL, leaf_bit};
use crate::leaves::{Part, Shape, Shapes};
use roc_ir::{
    BlockId, ConstId, Constant, Exit, Expr, FuncId, Function, IdVec, Lender, Liveness, Operand, Ownership, Place,
    Program, Stmt, TypeId, Unpack, Var,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::Range;
use std::rc::Rc;

/// Strings of up to this many bytes are inline, and so share nothing.
const SHORT_STR: usize = 23;

/// The facts of the variables that own a reference, and of the borrowed parameters. It forks at each branch.
pub(super) type State = im_rc::HashMap<Var, Vec<Fact>, FxBuildHasher>;

/// What a variable that owns nothing is borrowed from.
#[derive(Clone)]
pub(super) enum Loan {
    Part(Var, Part),
    /// A borrowed join parameter: some part of one of these.
    AnyOf(Vec<Var>),
    Static(Fact),
}

pub(super) struct Sweep<'a> {
    pub program: &'a Program,
    pub signatures: &'a IdVec<FuncId, Signature>,
    pub shapes: &'a mut Shapes,
    pub body: &'a Function,
    pub loans: IdVec<Var, Option<Loan>>,
    pub state: State,
    /// The variables that were retained since the last other statement, and the state before the first of them.
    pub retained: Option<(Vec<Var>, State)>,
    pub place: Place,
    pub found: Signature,
    /// For a variable that was retained to be stored: the value that it was stored in.
    holders: FxHashMap<Var, Var>,
    blame: Blame<'a>,
}

pub(super) fn sweep(
    program: &Program,
    signatures: &IdVec<FuncId, Signature>,
    shapes: &mut Shapes,
    id: FuncId,
) -> Signature {
    let body = &program.functions[id];
    let liveness = Liveness::of(body, |var| program.types.is_counted(body.vars[var].ty));
    let mut sweep = Sweep {
        program,
        signatures,
        shapes,
        body,
        loans: IdVec::filled(None, body.vars.len()),
        state: State::default(),
        retained: None,
        place: (Function::ENTRY, 0),
        found: Signature { results: vec![Fact::default(); signatures[id].results.len()], ..Signature::default() },
        holders: FxHashMap::default(),
        blame: Blame::new(program, body, &liveness),
    };
    let mut entries = IdVec::<BlockId, Option<State>>::filled(None, body.blocks.len());
    entries[Function::ENTRY] = Some(sweep.entry_state());
    for (id, block) in body.blocks.iter() {
        sweep.state = entries[id].take().expect("a block comes after its predecessors");
        for (index, stmt) in block.stmts.iter().enumerate() {
            sweep.place = (id, index);
            sweep.stmt(stmt);
        }
        sweep.place = (id, block.stmts.len());
        sweep.exit(&block.exit, &liveness, &mut entries);
        sweep.retained = None;
    }
    sweep.found
}

impl Sweep<'_> {
    pub fn shape(&mut self, ty: TypeId) -> Rc<Shape> {
        self.shapes.of(&self.program.types, ty)
    }

    pub fn shape_of(&mut self, operand: Operand) -> Rc<Shape> {
        self.shape(self.program.type_of(self.body, operand))
    }

    /// Each parameter with the index of its first leaf, and the number of its leaves.
    fn param_leaves(&mut self) -> Vec<(Var, usize, usize)> {
        let mut next = 0;
        let leaves = self.body.params().iter().map(|&param| {
            let count = self.shape_of(param.into()).leaves.len();
            next += count;
            (param, next - count, count)
        });
        leaves.filter(|&(_, _, count)| count > 0).collect()
    }

    fn entry_state(&mut self) -> State {
        let facts = |(param, first, count)| {
            (param, (first..first + count).map(|leaf| Fact::needing(leaf_bit(leaf))).collect::<Vec<_>>())
        };
        self.param_leaves().into_iter().map(facts).collect()
    }

    /// The facts of an operand. What is only borrowed is held by its lender too, so nothing is promised of it.
    pub fn facts(&mut self, operand: Operand) -> Vec<Fact> {
        let count = self.shape_of(operand).leaves.len();
        match operand {
            _ if count == 0 => Vec::new(),
            Operand::Const(id) => self.constant(id),
            Operand::Var(var) => {
                let mut facts =
                    self.state.get(&var).cloned().unwrap_or_else(|| vec![Fact::shared(Cause::Limit); count]);
                if self.holders.get(&var).is_some_and(|&holder| self.blame.next_read(holder, self.place).is_some()) {
                    facts.iter_mut().for_each(|fact| fact.is_certain = fact.cause.is_some());
                }
                facts
            }
        }
    }

    fn constant(&mut self, id: ConstId) -> Vec<Fact> {
        let (program, shape) = (self.program, self.shape_of(id.into()));
        let has_block = match &program.constants[id] {
            Constant::Data { variant, fields } if !shape.is_pointer => {
                let fields: Vec<Operand> = fields.iter().map(|&field| field.into()).collect();
                return self.construct(&shape, *variant, &fields);
            }
            Constant::Str(text) => text.len() > SHORT_STR,
            Constant::Bytes(bytes) => !bytes.is_empty(),
            Constant::Closure { .. } => true,
            other => !other.parts().is_empty(),
        };
        vec![Fact::needing(if has_block { LITERAL } else { 0 }); shape.leaves.len()]
    }

    /// The facts of new data. Its own block is unique, and so are the fields of the variants that it is not.
    fn construct(&mut self, shape: &Shape, variant: u32, fields: &[Operand]) -> Vec<Fact> {
        let mut whole = vec![Fact::default(); shape.leaves.len()];
        for (index, &field) in (0..).zip(fields) {
            let facts = self.facts(field);
            if !facts.is_empty() {
                meet_part(&mut whole, &shape.field(variant, index), &facts);
            }
        }
        whole
    }

    pub fn define(&mut self, var: Var, facts: Vec<Fact>) {
        if !facts.is_empty() {
            self.state.insert(var, facts.into_iter().map(Fact::later).collect());
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match (&stmt.expr, stmt.lender()) {
            (&Expr::Retain(var), _) => return self.retain(var),
            (Expr::Unpack(unpack), _) => self.unpack(unpack),
            (Expr::Release(_) | Expr::VariantOf(_), _) => {}
            (_, Some(lender)) => self.borrow(stmt, lender),
            (Expr::Call { callee, args }, None) => {
                let types: Vec<TypeId> = stmt.outs.iter().map(|&out| self.body.vars[out].ty).collect();
                let mut results = self.call(*callee, args, &types).into_iter();
                for &out in &stmt.outs {
                    let count = self.shape_of(out.into()).leaves.len();
                    self.define(out, results.by_ref().take(count).collect());
                }
            }
            (expr, None) => {
                let shape = self.shape_of(stmt.outs[0].into());
                self.note_holder(expr, stmt.outs[0]);
                let facts = match expr {
                    Expr::Builtin(call) => self.builtin(stmt, call),
                    Expr::Construct { variant, fields, .. } => self.construct(&shape, *variant, fields),
                    Expr::List(elements) => {
                        let mut whole = vec![Fact::default(); shape.leaves.len()];
                        elements
                            .iter()
                            .for_each(|&element| meet_part(&mut whole, &shape.content(), &self.facts(element)));
                        whole
                    }
                    Expr::Hosted { .. } => vec![Fact::default(); shape.leaves.len()],
                    _ => vec![Fact::shared(Cause::Closure); shape.leaves.len()],
                };
                self.define(stmt.outs[0], facts);
            }
        }
        self.end_retains();
    }

    fn note_holder(&mut self, expr: &Expr, result: Var) {
        let stored = match expr {
            Expr::Builtin(call) if call.updated().is_some() && call.callback.is_none() => &call.args[1..],
            Expr::Construct { fields: operands, .. }
            | Expr::List(operands)
            | Expr::Closure { captures: operands, .. } => operands,
            _ => &[],
        };
        let retained = self.retained.iter().flat_map(|(vars, _)| vars);
        self.holders.extend(retained.filter(|&&var| stored.contains(&var.into())).map(|&var| (var, result)));
    }

    fn borrow(&mut self, stmt: &Stmt, lender: Lender) {
        if !self.program.types.is_counted(self.body.vars[stmt.outs[0]].ty) {
            return;
        }
        self.loans[stmt.outs[0]] = Some(match (lender, &stmt.expr) {
            (Lender::Field { of: Operand::Var(of), variant, field }, _) => {
                Loan::Part(of, self.shape_of(of.into()).field(variant, field))
            }
            (Lender::Content(Operand::Var(of)), _) => Loan::Part(of, self.shape_of(of.into()).content()),
            (_, &Expr::Global(global)) => {
                Loan::Static(Fact::shared(Cause::TopLevel(self.program.globals[global].name.clone())))
            }
            _ => Loan::Static(Fact::needing(LITERAL)),
        });
    }

    fn unpack(&mut self, unpack: &Unpack) {
        let (shape, whole) = (self.shape_of(unpack.of.into()), self.facts(unpack.of.into()));
        if shape.is_pointer {
            self.found.updates.push(Update { place: self.place, fact: whole[0].clone(), site: None });
        }
        for &(field, var) in &unpack.kept {
            let count = self.shape_of(var.into()).leaves.len();
            let mut facts = read_part(&whole, &shape.field(unpack.variant, field), count);
            facts.iter_mut().filter(|_| shape.is_pointer).for_each(|fact| fact.meet(&whole[0]));
            self.define(var, facts);
        }
    }

    fn retain(&mut self, var: Var) {
        self.retained.get_or_insert_with(|| (Vec::new(), self.state.clone())).0.push(var);
        let shared = self.blame.retain(var, self.place, &self.loans, &self.state);
        let count = self.shape_of(var.into()).leaves.len();
        self.share(var, 0..count, &shared);
        self.state.insert(var, vec![shared; count]);
    }

    /// Records that these leaves of a variable have gained the needs of `fact`, in whatever holds the variable.
    pub fn share(&mut self, var: Var, leaves: Range<usize>, fact: &Fact) {
        self.share_through(var, leaves, fact, &mut FxHashSet::default());
    }

    fn share_through(&mut self, var: Var, leaves: Range<usize>, fact: &Fact, joins_seen: &mut FxHashSet<Var>) {
        if let Some(facts) = self.state.get_mut(&var) {
            return facts[leaves].iter_mut().for_each(|leaf| leaf.meet(&fact.clone().later()));
        }
        match self.loans[var].clone() {
            Some(Loan::Part(of, Part::At(range))) => {
                self.share_through(of, range.start + leaves.start..range.start + leaves.end, fact, joins_seen)
            }
            Some(Loan::Part(of, Part::Merged(leaf))) => self.share_through(of, leaf..leaf + 1, fact, joins_seen),
            Some(Loan::AnyOf(lenders)) if joins_seen.insert(var) => {
                for lender in lenders {
                    let count = self.shape_of(lender.into()).leaves.len();
                    self.share_through(lender, 0..count, fact, joins_seen);
                }
            }
            Some(Loan::AnyOf(_) | Loan::Static(_)) | None => {}
        }
    }

    /// After the statement that they were for, the references of the last retains are no longer sure to be held.
    fn end_retains(&mut self) {
        for var in self.retained.take().into_iter().flat_map(|(vars, _)| vars) {
            self.state.get_mut(&var).into_iter().flatten().for_each(|fact| fact.is_certain = false);
        }
    }

    fn exit(&mut self, exit: &Exit, liveness: &Liveness, entries: &mut IdVec<BlockId, Option<State>>) {
        let results = match exit {
            Exit::Return(values) => values.iter().flat_map(|&value| self.facts(value)).collect(),
            Exit::TailCall { callee, args } => self.call(*callee, args, &self.body.results),
            Exit::Jump(target, args) => return self.jump(*target, args, liveness, &mut entries[*target]),
            _ => return exit.successors().for_each(|next| entries[next] = Some(self.state.clone())),
        };
        self.found.results.iter_mut().zip(results).for_each(|(all, result)| all.meet(&result.later()));
        for (param, first, _) in self.param_leaves() {
            if self.body.vars[param].ownership == Ownership::Borrowed {
                let changed = (first..).zip(&self.state[&param]).filter(|&(leaf, fact)| fact.needs != leaf_bit(leaf));
                self.found.retains |= changed.fold(0, |all, (leaf, _)| all | leaf_bit(leaf));
            }
        }
    }

    fn jump(&mut self, target: BlockId, args: &[Operand], liveness: &Liveness, entry: &mut Option<State>) {
        let borrowed =
            self.body.params().iter().filter(|&&param| self.body.vars[param].ownership == Ownership::Borrowed);
        let carried = liveness.at_start(target).iter().chain(borrowed);
        let later = |facts: &[Fact]| facts.iter().cloned().map(Fact::later).collect::<Vec<_>>();
        let mut state: State = carried.filter_map(|&var| Some((var, later(self.state.get(&var)?)))).collect();
        for (&param, &arg) in self.body.blocks[target].params.iter().zip(args) {
            if self.body.vars[param].ownership == Ownership::Borrowed {
                let loan = self.loans[param].get_or_insert(Loan::AnyOf(Vec::new()));
                if let Loan::AnyOf(lenders) = loan {
                    lenders.extend(arg.var());
                }
            } else if self.program.types.is_counted(self.body.vars[param].ty) {
                state.insert(param, later(&self.facts(arg)));
            }
        }
        // A variable that only some ways hold is borrowed from here on, and its lender knows what happened to it.
        *entry = Some(match entry.take() {
            None => state,
            Some(other) => state.intersection_with(other, |mut facts, others| {
                facts.iter_mut().zip(&others).for_each(|(fact, other)| fact.meet(other));
                facts
            }),
        });
    }
}

pub(super) fn meet_part(whole: &mut [Fact], part: &Part, facts: &[Fact]) {
    match part {
        Part::At(range) => whole[range.clone()].iter_mut().zip(facts).for_each(|(leaf, fact)| leaf.meet(fact)),
        Part::Merged(leaf) => whole[*leaf].meet(&Fact::all(facts)),
    }
}

/// The facts of a part that has `count` leaves.
pub(super) fn read_part(whole: &[Fact], part: &Part, count: usize) -> Vec<Fact> {
    match part {
        Part::At(range) => whole[range.clone()].to_vec(),
        Part::Merged(leaf) => vec![whole[*leaf].clone(); count],
    }
}
