//! Calls: of functions, by their inferred signatures, and of builtins, by the signatures in their rows.
//!
//! A reference that is retained only for a call is taken back after it. Here `xs` is shared while `peek` runs, and
//! unique again at the update, because no result of `peek` could hold it:
//!
//! ```text
//! retain %xs
//! %n = call peek(%xs)
//! %ys = List.set(%xs, 0, %n)
//! ```

use super::sweep::Sweep;
use super::values::{meet_part, read_part};
use super::{Call, Update};
use crate::cause::{Blame, Cause};
use crate::fact::{Allocated, Fact, LITERAL, TRACKED_LEAVES, leaf_bit};
use crate::leaves::{Leaf, Part};
use crate::sites::reusable_argument;
use roc_ir::{BuiltinCall, Callback, Callee, FuncId, Operand, Ownership, Stmt, TypeId, Types, Var};
use roc_registry::{Attr, Mode, Param, UniqType};
use rustc_hash::FxHashMap;

/// What each attribute variable of a row stands for: a fact for each leaf of the type that it marks.
type Bindings = FxHashMap<u8, Vec<Fact>>;

/// A leaf of a variable that was lent to a call.
type Lent = (Var, usize);

impl Sweep<'_> {
    /// Returns the leaves of the results.
    pub fn call(&mut self, callee: Callee, args: &[Operand], results: &[TypeId]) -> Vec<Fact> {
        let leaves = self.all_leaves(results);
        let mut consumed = Vec::new();
        let (facts, lent) = match callee {
            Callee::Closure(closure) => {
                consumed.extend(args.iter().copied().chain([closure]));
                (vec![Fact::shared(Blame::possible(Cause::Closure)); leaves.len()], Vec::new())
            }
            Callee::Function(id) => {
                let modes: Vec<Ownership> = self.program.modes(id).collect();
                consumed.extend(
                    args.iter().zip(&modes).filter(|(_, mode)| **mode == Ownership::Owned).map(|(&arg, _)| arg),
                );
                let arguments = args.iter().flat_map(|&arg| self.facts(arg)).collect();
                let lent = self.retained_by(id, args, |index| modes[index] == Ownership::Borrowed);
                (self.record_call(id, arguments, args), lent)
            }
        };
        self.after_call(&consumed, lent, &leaves, &facts);
        facts
    }

    fn all_leaves(&mut self, types: &[TypeId]) -> Vec<Leaf> {
        types.iter().flat_map(|&ty| self.leaves(ty).all.clone()).collect()
    }

    fn results_of(&self, callee: FuncId, arguments: &[Fact]) -> Vec<Fact> {
        self.signatures[callee].results.iter().map(|result| result.given(arguments)).collect()
    }

    fn record_call(&mut self, callee: FuncId, arguments: Vec<Fact>, operands: &[Operand]) -> Vec<Fact> {
        let results = self.results_of(callee, &arguments);
        let sites = operands.iter().copied().filter(|&operand| self.program.type_of(self.body, operand) == Types::SITE);
        self.found.calls.push(Call { place: self.place, callee, arguments, sites: sites.collect() });
        results
    }

    /// The leaves of the lent arguments that the callee may keep in its results.
    fn retained_by(&mut self, callee: FuncId, args: &[Operand], is_lent: impl Fn(usize) -> bool) -> Vec<Lent> {
        let (mut lent, mut next) = (Vec::new(), 0);
        let modes: Vec<Ownership> = self.program.modes(callee).collect();
        for (index, &arg) in args.iter().enumerate() {
            let count = self.leaves_of(arg).len();
            let retains = self.signatures[callee].retains;
            let is_kept = |leaf: &usize| {
                modes[index] == Ownership::Owned
                    || next + leaf >= TRACKED_LEAVES
                    || retains & leaf_bit(next + leaf) != 0
            };
            if let Some(var) = arg.var().filter(|_| is_lent(index)) {
                lent.extend((0..count).filter(is_kept).map(|leaf| (var, leaf)));
            }
            next += count;
        }
        lent
    }

    /// Takes back the references that were retained for the call alone. They, and what was lent, are then as unique as
    /// before, provided that each result which could hold them is unique.
    fn after_call(&mut self, consumed: &[Operand], mut lent: Vec<Lent>, leaves: &[Leaf], results: &[Fact]) {
        if let Some((retained, _)) = &self.retained {
            let times = |var: Var| consumed.iter().filter(|&&operand| operand == var.into()).count();
            let all_went_in =
                retained.iter().all(|&var| retained.iter().filter(|&&other| other == var).count() <= times(var));
            if let Some((retained, before)) = self.retained.take_if(|_| all_went_in) {
                self.state = before;
                for var in retained {
                    lent.extend((0..self.leaves_of(var.into()).len()).map(|leaf| (var, leaf)));
                }
            }
        }
        for (var, index) in lent {
            let own = self.leaves_of(var.into());
            let types = &self.program.types;
            let holders = leaves.iter().zip(results).filter(|(leaf, fact)| {
                fact.needs & !LITERAL != 0 && self.table.may_alias(types, own.all[index], **leaf)
            });
            let held = Fact::all(holders.map(|(_, fact)| fact));
            // What lies below a leaf follows it, so all of that is covered too.
            let below = match own.all[index] {
                Leaf::Block(ty) => self.leaves(ty).len(),
                Leaf::Below(_) => 1,
            };
            if held.needs != 0 {
                self.share(var, index..index + below, &held);
            }
        }
    }

    pub fn builtin(&mut self, stmt: &Stmt, call: &BuiltinCall) -> Vec<Fact> {
        let (primitive, result) = (call.primitive(), self.body.vars[stmt.outs[0]].ty);
        let unknown = Fact::shared(Blame::possible(Cause::Builtin { symbol: call.symbol, at: stmt.at }));
        let (mut bindings, mut consumed, mut lent) = (Bindings::default(), Vec::new(), Vec::new());
        for (arg, param) in call.params() {
            let mut facts = self.facts(arg);
            if param.mode == Mode::Borrow {
                lent.extend(arg.var().into_iter().flat_map(|var| (0..facts.len()).map(move |leaf| (var, leaf))));
                facts.fill(unknown.clone());
            } else {
                consumed.push(arg);
            }
            if param.mode == Mode::Update {
                let site = reusable_argument(self.program, self.body, stmt, call).map(|_| call.site);
                self.found.updates.push(Update { place: self.place, fact: facts[0].clone(), site });
            }
            self.bind(&param.ty, self.program.type_of(self.body, arg), &facts, &mut bindings);
        }
        let signature = primitive.params.iter().find_map(|param| match param.ty {
            UniqType::Function(params, result) => Some((params, result)),
            _ => None,
        });
        if let Some((callback, signature)) = call.callback.as_ref().zip(signature) {
            self.callback(stmt, callback, signature, &mut bindings);
            lent.extend(self.retained_by(callback.function, &callback.captures, |_| true));
        }
        let mut facts = self.instantiate(&primitive.result, result, &bindings, &unknown);
        let leaves = self.all_leaves(&[result]);
        self.after_call(&consumed, lent, &leaves, &facts);
        // A row does not say whether it allocates.
        facts.iter_mut().for_each(|fact| fact.allocated = Allocated::Buffer);
        facts
    }

    /// Runs the callback on what the bindings give it until its results add nothing to them.
    fn callback(
        &mut self,
        stmt: &Stmt,
        callback: &Callback,
        (params, result): (&[Param], &UniqType),
        bindings: &mut Bindings,
    ) {
        let mut captured = Vec::new();
        for &capture in &callback.captures {
            let name = capture.var().and_then(|var| self.body.vars[var].name.clone());
            let fact = Fact::shared(Blame::certain(Cause::Captured { name, at: stmt.at }));
            let facts = self.facts(capture);
            captured.extend(if capture.var().is_some() { vec![fact; facts.len()] } else { facts });
        }
        let callee = &self.program.functions[callback.function];
        let total: usize = callee.params().iter().map(|&param| self.leaves(callee.vars[param].ty).len()).sum();
        loop {
            let mut arguments = captured.clone();
            for param in params.iter().filter(|param| param.mode != Mode::Borrow) {
                if let UniqType::Var(Attr::Var(name)) = param.ty {
                    arguments.extend(bindings.get(&name).into_iter().flatten().cloned());
                }
            }
            if arguments.len() != total {
                arguments.truncate(captured.len());
                arguments.resize(total, Fact::shared(Blame::possible(Cause::Borrowed { name: None, at: stmt.at })));
            }
            let results = self.results_of(callback.function, &arguments);
            if !matches!(*result, UniqType::Var(Attr::Var(name)) if meet_binding(bindings, name, &results)) {
                self.record_call(callback.function, arguments, &callback.captures);
                return;
            }
        }
    }

    /// The parts of a value that a row's type names, each with its type and where its leaves are.
    fn parts<'s>(&mut self, declared: &'s UniqType, ty: TypeId) -> Vec<(&'s UniqType, TypeId, Part)> {
        let (leaves, children) = (self.leaves(ty), self.program.types.children(ty));
        let parts: Vec<&UniqType> = match declared {
            UniqType::List(_, inner) | UniqType::Box(_, inner) => vec![inner],
            UniqType::Tuple(parts) => parts.iter().collect(),
            _ => Vec::new(),
        };
        let counted =
            (0..).zip(parts.into_iter().zip(children)).filter(|(_, (_, ty))| self.program.types.is_counted(*ty));
        counted.map(|(index, (part, ty))| (part, ty, leaves.field(0, index))).collect()
    }

    fn bind(&mut self, declared: &UniqType, ty: TypeId, facts: &[Fact], bindings: &mut Bindings) {
        match *declared {
            UniqType::Var(Attr::Var(name)) => _ = meet_binding(bindings, name, facts),
            UniqType::Str(Attr::Var(name)) | UniqType::List(Attr::Var(name), _) | UniqType::Box(Attr::Var(name), _) => {
                meet_binding(bindings, name, &facts[..1]);
            }
            _ => {}
        }
        let own = facts.first().filter(|_| self.leaves(ty).is_pointer);
        for (inner, inner_ty, part) in self.parts(declared, ty) {
            let mut inner_facts = read_part(facts, &part, self.leaves(inner_ty).len());
            inner_facts.iter_mut().for_each(|fact| own.into_iter().for_each(|own| fact.meet(own)));
            self.bind(inner, inner_ty, &inner_facts, bindings);
        }
    }

    /// A variable that no input binds marks values that do not exist, such as the elements of an empty list.
    fn instantiate(&mut self, declared: &UniqType, ty: TypeId, bindings: &Bindings, unknown: &Fact) -> Vec<Fact> {
        let count = self.leaves(ty).len();
        let mut facts = match *declared {
            UniqType::Var(attr) | UniqType::Str(attr) | UniqType::List(attr, _) | UniqType::Box(attr, _) => {
                match attr {
                    Attr::Unique => vec![Fact::default(); count],
                    Attr::Shared => vec![unknown.clone(); count],
                    Attr::Var(name) => match bindings.get(&name) {
                        Some(bound) if bound.len() == count => bound.clone(),
                        bound => vec![Fact::all(bound.into_iter().flatten()); count],
                    },
                }
            }
            UniqType::Tuple(_) => vec![Fact::default(); count],
            UniqType::Scalar(_) | UniqType::Function(..) => vec![unknown.clone(); count],
        };
        for (inner, inner_ty, part) in self.parts(declared, ty) {
            meet_part(&mut facts, &part, &self.instantiate(inner, inner_ty, bindings, unknown));
        }
        facts
    }
}

/// Returns whether the binding gained a need.
fn meet_binding(bindings: &mut Bindings, name: u8, facts: &[Fact]) -> bool {
    let bound = bindings.entry(name).or_insert_with(|| vec![Fact::default(); facts.len()]);
    let before: Vec<_> = bound.iter().map(|fact| fact.needs).collect();
    if bound.len() == facts.len() {
        bound.iter_mut().zip(facts).for_each(|(old, new)| old.meet(new));
    } else {
        *bound = vec![Fact::all(bound.iter().chain(facts))];
    }
    !bound.iter().map(|fact| fact.needs).eq(before)
}
