//! Inserts the count operations, in one forward sweep over each function.
//!
//! A field or an element starts out *borrowed* from what it was read from, at no cost. It is retained only when it is
//! consumed, or when its lender is about to go. An owned value is released right after its last use; if it is data
//! whose fields are still needed it is unpacked instead, which hands them over and may keep its cell for reuse.
//!
//! ```text
//! fn rename(%cell: Chain, borrow %name: Str)
//!     %tail = %cell.Cons.1                                # borrowed from `cell`
//!   + %token = unpack %cell as Cons keeping (1: %tail)    # its last use: `tail` is now owned, the old name released
//!   + retain %name                                        # borrowed, and about to be consumed
//!     %new = Cons(%name, %tail) in %token unchanged (1)
//!     return %new
//! ```
//!
//! The invariant: every live variable is owned, with exactly one reference, or borrowed through a chain of lenders that
//! ends at an owned variable, a borrowed parameter, a global or a constant.

mod joins;
mod reuse;

pub(crate) use reuse::ReusableSizes;

use reuse::Token;
use roc_ir::{
    BlockId, Dominators, Exit, Expr, FuncId, Function, IdVec, Lender, Liveness, Operand, Ownership, Position, Program,
    Stmt, Unpack, Var,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BTreeSet;

pub(crate) fn insert_counts(program: &mut Program, functions: &[FuncId], in_place: bool) {
    for &id in functions {
        let body = program.functions[id].clone();
        roc_bug::working_on(&body.name);
        program.functions[id] = Counter::new(program, &body, in_place).run();
    }
    program.types.lay_out();
}

/// What is held at one point of a path.
#[derive(Clone, Default)]
struct Held {
    owned: BTreeSet<Var>,
    tokens: Vec<Token>,
}

struct Counter<'a> {
    program: &'a mut Program,
    body: &'a Function,
    out: Function,
    in_place: bool,
    liveness: Liveness,
    dominators: Dominators,
    sizes: ReusableSizes,
    lenders: IdVec<Var, Option<Lender>>,
    borrowers: IdVec<Var, Vec<Var>>,
    /// The blocks from which on the variant of a variable is known.
    variants: FxHashMap<Var, Vec<(BlockId, u32)>>,
    /// What each block that leads to an unvisited one holds at its end.
    ways_in: IdVec<BlockId, Vec<(BlockId, Held)>>,
    held: Held,
    /// The variables that are assigned and will be read again.
    live: FxHashSet<Var>,
    block: BlockId,
    /// Of the next statement in the input.
    index: usize,
    at: Position,
}

impl<'a> Counter<'a> {
    fn new(program: &'a mut Program, body: &'a Function, in_place: bool) -> Self {
        let mut out = body.clone();
        out.blocks.values_mut().for_each(|block| block.stmts.clear());
        Self {
            liveness: Liveness::of(body, |var| program.types.is_counted(body.vars[var].ty)),
            dominators: Dominators::of(body),
            sizes: ReusableSizes::of(program, body),
            lenders: IdVec::filled(None, body.vars.len()),
            borrowers: IdVec::filled(Vec::new(), body.vars.len()),
            variants: FxHashMap::default(),
            ways_in: IdVec::filled(Vec::new(), body.blocks.len()),
            held: Held::default(),
            live: FxHashSet::default(),
            block: Function::ENTRY,
            index: 0,
            at: body.at,
            program,
            body,
            out,
            in_place,
        }
    }

    fn run(mut self) -> Function {
        for (id, block) in self.body.blocks.iter() {
            self.enter(id);
            let mut last_reads = FxHashMap::default();
            for (index, stmt) in block.stmts.iter().enumerate() {
                stmt.each_var(|var| _ = last_reads.insert(var, index));
            }
            block.exit.each_operand(|operand| last_reads.extend(operand.var().map(|var| (var, usize::MAX))));
            let survivors = block.exit.successors().flat_map(|next| self.liveness.at_start(next));
            last_reads.extend(survivors.map(|&var| (var, usize::MAX)));
            self.live = self.liveness.at_start(id).iter().copied().collect();
            self.live.extend(block.params.iter().filter(|param| last_reads.contains_key(param)));
            self.at = block.stmts.first().map_or(block.exit_at, |stmt| stmt.at);
            self.release_dead(self.held.owned.clone());
            self.release_spare_tokens();
            for stmt in &block.stmts {
                self.stmt(stmt, &last_reads);
            }
            self.at = block.exit_at;
            self.exit(&block.exit);
        }
        self.out
    }

    fn counted(&self, operand: Operand) -> Option<Var> {
        operand.var().filter(|&var| self.program.types.is_counted(self.body.vars[var].ty))
    }

    fn emit(&mut self, outs: SmallVec<[Var; 2]>, expr: Expr) {
        self.out.blocks[self.block].stmts.push(Stmt { outs, expr, at: self.at });
    }

    fn retain(&mut self, var: Var) {
        self.emit(SmallVec::new(), Expr::Retain(var));
    }

    fn own(&mut self, var: Var) {
        if self.held.owned.insert(var) {
            self.retain(var);
        }
    }

    fn lend(&mut self, var: Var, lender: Lender) {
        self.lenders[var] = Some(lender);
        if let Some(of) = lender.operand().and_then(Operand::var) {
            self.borrowers[of].push(var);
        }
    }

    fn stmt(&mut self, stmt: &Stmt, last_reads: &FxHashMap<Var, usize>) {
        self.at = stmt.at;
        let mut uses = Vec::new();
        self.program.each_use(&stmt.expr, |operand, mode| uses.extend(self.counted(operand).map(|var| (var, mode))));
        if let (false, Expr::Builtin(call)) = (self.in_place, &stmt.expr) {
            uses.extend(call.updated().and_then(Operand::var).map(|var| (var, Ownership::Borrowed)));
        }
        uses.iter().filter(|(var, _)| last_reads[var] == self.index).for_each(|(var, _)| _ = self.live.remove(var));
        self.hand_over(&uses);
        self.index += 1;
        let mut expr = stmt.expr.clone();
        match &mut expr {
            Expr::Construct { variant, fields, reuse, .. } => *reuse = self.take_token(stmt.outs[0], *variant, fields),
            Expr::Project { of: Operand::Var(of), variant, .. } => self.learn_variant(*of, self.block, *variant),
            _ => {}
        }
        self.emit(stmt.outs.clone(), expr);
        for &out in &stmt.outs {
            match stmt.lender() {
                Some(lender) => self.lend(out, lender),
                None => self.held.owned.extend(self.counted(out.into())),
            }
            self.live.extend(self.counted(out.into()).filter(|out| last_reads.contains_key(out)));
        }
        self.release_dead(uses.into_iter().map(|(var, _)| var).chain(stmt.outs.iter().copied()));
        self.release_spare_tokens();
    }

    /// Provides a reference for each use that consumes one: the variable's own if this is its last use.
    fn hand_over(&mut self, uses: &[(Var, Ownership)]) {
        let of_mode = |wanted| uses.iter().filter(move |&&(_, mode)| mode == wanted).map(|&(var, _)| var);
        let only_lent: Vec<Var> = of_mode(Ownership::Borrowed).filter(|&var| self.live.insert(var)).collect();
        let mut moved = Vec::new();
        for var in of_mode(Ownership::Owned) {
            if !self.live.contains(&var) && self.held.owned.remove(&var) {
                moved.push(var);
            } else {
                self.retain(var);
            }
        }
        moved.into_iter().for_each(|var| self.secure_borrowers(var));
        only_lent.iter().for_each(|var| _ = self.live.remove(var));
    }

    /// Makes owners of the live variables that are borrowed from this one, which is about to go.
    fn secure_borrowers(&mut self, lender: Var) {
        for borrower in self.borrowers[lender].clone() {
            if self.live.contains(&borrower) {
                self.own(borrower);
            } else if !self.held.owned.contains(&borrower) {
                self.secure_borrowers(borrower);
            }
        }
    }

    /// Whether the variable is borrowed, and it or something borrowed from it will be read again.
    fn is_loan_needed(&self, var: Var) -> bool {
        !self.held.owned.contains(&var)
            && (self.live.contains(&var) || self.borrowers[var].iter().any(|&borrower| self.is_loan_needed(borrower)))
    }

    fn release_dead(&mut self, vars: impl IntoIterator<Item = Var>) {
        // A crash gives up the whole heap.
        if matches!(self.body.blocks[self.block].exit, Exit::Crash { .. } | Exit::Unreachable) {
            return;
        }
        for var in vars {
            if !self.live.contains(&var) && self.held.owned.remove(&var) {
                self.release(var);
            }
        }
    }

    fn release(&mut self, var: Var) {
        let Some(variant) = self.known_variant(var) else {
            self.secure_borrowers(var);
            return self.emit(SmallVec::new(), Expr::Release(var));
        };
        let mut kept: Vec<(u32, Var)> = Vec::new();
        for borrower in self.borrowers[var].clone() {
            match self.lenders[borrower] {
                _ if !self.is_loan_needed(borrower) => {}
                Some(Lender::Field { field, .. }) if kept.iter().all(|&(other, _)| other != field) => {
                    kept.push((field, borrower));
                }
                _ if self.live.contains(&borrower) => self.own(borrower),
                _ => self.secure_borrowers(borrower),
            }
        }
        kept.sort();
        let token = self.offer_token(var, variant);
        let fields: Vec<Var> = kept.iter().map(|&(_, field)| field).collect();
        if !self.program.types.fields(self.body.vars[var].ty, variant).is_empty() {
            self.emit(
                token.into_iter().collect(),
                Expr::Unpack(Unpack { of: var, variant, kept, proved_unique: false }),
            );
        } else {
            self.emit(SmallVec::new(), Expr::Release(var));
        }
        self.held.owned.extend(&fields);
        self.release_dead(fields);
    }

    fn learn_variant(&mut self, var: Var, block: BlockId, variant: u32) {
        let known = self.variants.entry(var).or_default();
        if known.last() != Some(&(block, variant)) {
            known.push((block, variant));
        }
    }

    fn known_variant(&self, var: Var) -> Option<u32> {
        let mut known = self.variants.get(&var)?.iter().rev();
        known.find(|&&(block, _)| self.dominators.dominates(block, self.block)).map(|&(_, variant)| variant)
    }

    fn exit(&mut self, exit: &Exit) {
        if let Exit::Return(_) | Exit::TailCall { .. } = exit {
            let mut uses = Vec::new();
            self.program.each_exit_use(self.body, exit, |operand, mode| {
                uses.extend(self.counted(operand).map(|var| (var, mode)));
            });
            self.live.clear();
            self.hand_over(&uses);
            assert!(self.held.owned.is_empty(), "only what outlives a function is lent to its tail call");
        }
        let held = std::mem::take(&mut self.held);
        exit.successors().for_each(|next| self.ways_in[next].push((self.block, held.clone())));
    }
}
