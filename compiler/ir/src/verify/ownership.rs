//! Runs the counted form abstractly, keeping the number of references that each variable owns.

use super::{Checked, at_exit, at_statement, require};
use crate::{
    BlockId, Exit, Expr, Function, HoleStep, IdVec, Lender, Operand, Ownership, Program, Stmt, Type, Unpack, Var,
};
use std::collections::BTreeMap;

/// Holds no zeros, so that equal states compare equal.
type Counts = BTreeMap<Var, u32>;

#[derive(Clone, Default)]
enum Loan {
    /// Valid only while it owns a reference.
    #[default]
    None,
    Forever,
    From(Lender, Var),
    /// A borrowed parameter of a join point: valid while all of these are.
    Joined(Vec<Var>),
}

pub(super) fn check(program: &Program, function: &Function) -> Checked {
    let mut checker = Checker {
        program,
        function,
        loans: IdVec::filled(Loan::None, function.vars.len()),
        entries: IdVec::filled(None, function.blocks.len()),
        counts: Counts::new(),
        in_result: None,
    };
    let of_entries = function.entries().iter().flat_map(|&(_, entry)| &function.blocks[entry].params);
    let params = function.params().iter().chain(of_entries);
    for &param in params.filter(|&&param| function.vars[param].ownership == Ownership::Borrowed) {
        checker.loans[param] = Loan::Forever;
    }
    for (id, block) in function.blocks.iter() {
        checker.counts = checker.entries[id].take().unwrap_or_default();
        checker.in_result = None;
        let owned = block.params.iter().filter(|&&param| function.vars[param].ownership == Ownership::Owned);
        owned.for_each(|&param| checker.gain(param));
        for (index, stmt) in block.stmts.iter().enumerate() {
            checker.stmt(stmt).map_err(at_statement(id, index))?;
        }
        checker.exit(&block.exit).map_err(at_exit(id))?;
    }
    Ok(())
}

struct Checker<'a> {
    program: &'a Program,
    function: &'a Function,
    loans: IdVec<Var, Loan>,
    entries: IdVec<BlockId, Option<Counts>>,
    counts: Counts,
    /// From a blank to the end of its block: what has been consumed. It is part of the result, so it outlives the loop.
    in_result: Option<Vec<Var>>,
}

impl Checker<'_> {
    fn is_counted(&self, var: Var) -> bool {
        self.program.types.is_counted(self.function.vars[var].ty)
    }

    fn gain(&mut self, var: Var) {
        if self.is_counted(var) {
            *self.counts.entry(var).or_default() += 1;
        }
    }

    fn consume(&mut self, var: Var) -> Checked {
        match self.counts.remove(&var) {
            Some(1) => {}
            Some(count) => drop(self.counts.insert(var, count - 1)),
            None => require(!self.is_counted(var), || "a value is consumed that is not owned".to_owned())?,
        }
        Ok(())
    }

    /// Adds the owned variables that keep `var` alive, or fails if something has gone.
    fn owners(&self, var: Var, owners: &mut Vec<Var>) -> Checked {
        if self.counts.contains_key(&var) {
            owners.push(var);
            return Ok(());
        }
        match &self.loans[var] {
            _ if self.in_result.as_ref().is_some_and(|kept| kept.contains(&var)) => Ok(()),
            Loan::None => require(!self.is_counted(var), || "a value is read after it has gone".to_owned()),
            Loan::Forever => Ok(()),
            Loan::From(_, lender) => self.owners(*lender, owners),
            Loan::Joined(lenders) => lenders.iter().try_for_each(|&lender| self.owners(lender, owners)),
        }
    }

    /// What is borrowed must outlive what is consumed, since the receiver may free that first.
    fn use_all(&mut self, uses: &[(Operand, Ownership)]) -> Checked {
        let vars = |mode| uses.iter().filter(move |(_, how)| *how == mode).filter_map(|(operand, _)| operand.var());
        vars(Ownership::Owned).try_for_each(|var| self.consume(var))?;
        vars(Ownership::Borrowed).try_for_each(|var| self.owners(var, &mut Vec::new()))
    }

    fn stmt(&mut self, stmt: &Stmt) -> Checked {
        match &stmt.expr {
            &Expr::Retain(var) => self.owners(var, &mut Vec::new()).map(|()| self.gain(var))?,
            &Expr::Release(var) if matches!(self.program.types[self.function.vars[var].ty], Type::Hole(_)) => {
                return Err("a hole is dropped".to_owned());
            }
            &Expr::Release(var) => self.consume(var)?,
            Expr::Hole(HoleStep::Blank) => self.in_result = Some(Vec::new()),
            Expr::Unpack(unpack) => self.unpack(unpack)?,
            expr => {
                let mut uses = Vec::new();
                self.program.each_use(expr, |operand, mode| uses.push((operand, mode)));
                let consumed = uses.iter().filter(|(_, mode)| *mode == Ownership::Owned);
                self.in_result.iter_mut().for_each(|kept| kept.extend(consumed.clone().filter_map(|(it, _)| it.var())));
                if let Expr::Construct { reuse: Some(reuse), .. } = expr {
                    uses.push((reuse.token.into(), Ownership::Owned));
                }
                self.use_all(&uses)?;
            }
        }
        for &out in &stmt.outs {
            match stmt.lender().map(|lender| (lender, lender.operand().and_then(Operand::var))) {
                _ if !self.is_counted(out) => {}
                Some((lender, Some(var))) => self.loans[out] = Loan::From(lender, var),
                Some((_, None)) => self.loans[out] = Loan::Forever,
                None => self.gain(out),
            }
        }
        Ok(())
    }

    fn unpack(&mut self, unpack: &Unpack) -> Checked {
        self.consume(unpack.of)?;
        for &(field, var) in &unpack.kept {
            let wanted = Lender::Field { of: unpack.of.into(), variant: unpack.variant, field };
            let is_field = matches!(self.loans[var], Loan::From(lender, _) if lender == wanted);
            require(is_field, || "a kept variable is not that field".to_owned())?;
            self.gain(var);
        }
        require(unpack.kept.is_sorted_by(|a, b| a.0 < b.0), || "a field is kept twice".to_owned())
    }

    fn exit(&mut self, exit: &Exit) -> Checked {
        let mut uses = Vec::new();
        self.program.each_exit_use(self.function, exit, |operand, mode| uses.push((operand, mode)));
        self.use_all(&uses)?;
        if let Exit::Jump(target, args) = exit {
            self.lend_to_join(*target, args)?;
        }
        if matches!(exit, Exit::Return(_) | Exit::TailCall { .. }) {
            return require(self.counts.is_empty(), || format!("{} values leak", self.counts.len()));
        }
        exit.successors().try_for_each(|next| {
            let entry = self.entries[next].get_or_insert_with(|| self.counts.clone());
            require(*entry == self.counts, || format!("the ways into b{} own different values", next.0))
        })
    }

    fn lend_to_join(&mut self, target: BlockId, args: &[Operand]) -> Checked {
        for (&param, arg) in self.function.blocks[target].params.iter().zip(args) {
            if self.function.vars[param].ownership == Ownership::Borrowed {
                let mut owners = match std::mem::take(&mut self.loans[param]) {
                    Loan::Joined(owners) => owners,
                    _ => Vec::new(),
                };
                arg.var().into_iter().try_for_each(|var| self.owners(var, &mut owners))?;
                self.loans[param] = Loan::Joined(owners);
            }
        }
        Ok(())
    }
}
