//! Finds the loops that LLVM could vectorise but for their tests of overflow.
//!
//! Such a loop opens by comparing a counter with a limit, and has no other way out. Its rounds only fetch numbers and
//! compute with them. Each parameter stays as it is, takes equal steps, is a running sum, or is chosen by comparisons.

use crate::arithmetic::{Arithmetic, checked, int_kind, is_comparison, scalar};
use crate::counters::Loop;
use crate::effects::may_crash;
use roc_ir::{BlockId, BuiltinCall, Exit, Expr, FuncId, Function, IntKind, Operand, Program, Stmt, Var};
use roc_registry::{Implementation, Role};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most statements in a loop that is written twice.
const MAX_STMTS: usize = 60;

pub(super) struct CountedLoop<'a> {
    pub program: &'a Program,
    /// Its counter goes up by one while it is below the limit, which is the same in every round.
    pub shape: Loop<'a>,
    pub body: &'a Function,
    /// The index of the counter among the parameters.
    pub counter: usize,
    /// The parameter whose running sum each of some variables is.
    pub sums: FxHashMap<Var, Var>,
}

impl<'a> CountedLoop<'a> {
    pub fn of(program: &'a Program, id: FuncId, body: &'a Function) -> Option<Self> {
        let shape = Loop::of(program, id, body).filter(|it| !it.is_inclusive && it.ends_only_by_its_counter())?;
        let counter = body.params().iter().position(|&param| param == shape.counter)?;
        let mut found = Self { program, shape, body, counter, sums: FxHashMap::default() };
        let (limit, blocks) = (found.shape.limit, &found.shape.blocks);
        let is_test = |stmt: &Stmt| {
            let is_comparing =
                |call: &BuiltinCall| is_comparison(call) && call.args.contains(&found.shape.counter.into());
            matches!(&stmt.expr, Expr::Builtin(call) if is_comparing(call) || found.is_fixed(stmt.outs[0].into()))
        };
        let counts = found.stride(counter).is_some_and(|stride| found.scalar(stride) == Some(1));
        let fits = body.blocks[Function::ENTRY].stmts.iter().all(is_test)
            && counts
            && found.is_fixed(limit)
            && program.type_of(body, limit) == roc_ir::Types::U64
            && blocks.iter().all(|&id| !matches!(body.blocks[id].exit, Exit::Crash { .. } | Exit::Unreachable))
            && found.stmts().count() <= MAX_STMTS
            && found.stmts().all(|stmt| found.is_plain(stmt, blocks[0]));
        (fits && (0..body.params().len()).all(|index| found.classify(index))).then_some(found)
    }

    /// Those of a round, without the calls that start the next.
    pub fn stmts(&self) -> impl DoubleEndedIterator<Item = &'a Stmt> {
        self.shape.blocks.iter().flat_map(|&id| {
            let block = &self.body.blocks[id];
            &block.stmts[..block.stmts.len() - usize::from(matches!(block.exit, Exit::Return(_)))]
        })
    }

    pub fn int(&self, value: Operand) -> Option<IntKind> {
        int_kind(self.program, self.body, value)
    }

    pub fn scalar(&self, value: Operand) -> Option<u128> {
        scalar(self.program, value)
    }

    /// What a statement is, if it tests an integer for overflow.
    pub fn checked(&self, stmt: &Stmt) -> Option<Arithmetic> {
        checked(self.program, self.body, stmt)
    }

    /// Whether a value is the same in every round.
    pub fn is_fixed(&self, value: Operand) -> bool {
        let is_length = |call: &BuiltinCall| call.symbol.role() == Some(Role::Length);
        self.shape
            .is_passed_on(self.shape.call(value).filter(|call| is_length(call)).map_or(value, |call| call.args[0]))
    }

    /// Whether an index takes equal steps, by arithmetic that has no test to lose.
    fn steps_evenly(&self, index: Operand) -> bool {
        let (mut pending, mut budget) = (vec![index], 0..MAX_STMTS);
        while let Some(value) = pending.pop() {
            let param = self.body.params().iter().position(|&param| value == param.into());
            if self.is_fixed(value) || param.is_some_and(|param| self.stride(param).is_some()) {
                continue;
            }
            let call = self.shape.call(value).filter(|call| !may_crash(self.program, call));
            match call.and_then(|call| Some((Arithmetic::of(call)?, &call.args))).filter(|_| budget.next().is_some()) {
                Some((Arithmetic::Add | Arithmetic::Sub, args)) => pending.extend(args),
                Some((Arithmetic::Mul, args)) if args.iter().all(|&arg| self.is_fixed(arg)) => {}
                _ => return false,
            }
        }
        true
    }

    /// What every round adds to a parameter.
    fn stride(&self, index: usize) -> Option<Operand> {
        let step = self.shape.steps.get(&self.body.params()[index]).filter(|step| step.rises)?;
        self.shape.rounds.iter().all(|args| self.shape.call(args[index]).is_some()).then_some(step.stride)
    }

    /// Vectors have no division, and cannot fetch under a condition.
    fn is_plain(&self, stmt: &Stmt, first: BlockId) -> bool {
        let is_number = |value: Operand| {
            let is_narrow = self.int(value).is_none_or(|int| int.bits <= 64);
            is_narrow && !self.program.types.is_counted(self.program.type_of(self.body, value))
        };
        let is_plain = match &stmt.expr {
            Expr::Project { of, .. } => is_number(*of),
            Expr::Construct { .. } => true,
            Expr::Builtin(call) => match call.symbol.role() {
                Some(Role::Length) => self.is_fixed(call.args[0]),
                Some(Role::Fetch) => {
                    self.is_fixed(call.args[0])
                        && self.steps_evenly(call.args[1])
                        && self.body.blocks[first].stmts.iter().any(|it| it.outs == stmt.outs)
                }
                Some(Role::Divide) => {
                    self.scalar(call.args[1]).is_some_and(u128::is_power_of_two) && !may_crash(self.program, call)
                }
                _ => {
                    matches!(call.symbol.row().implementation, Implementation::Op(..))
                        && call.args.iter().all(|&arg| is_number(arg))
                        && (self.checked(stmt).is_some() || !may_crash(self.program, call))
                }
            },
            _ => false,
        };
        is_plain && is_number(stmt.outs[0].into())
    }

    /// Whether a parameter is of a kind that vectorises. If it is a running sum, notes the variables that hold that.
    fn classify(&mut self, index: usize) -> bool {
        let param = self.body.params()[index];
        if self.is_fixed(param.into()) {
            return true;
        }
        let (mut held, mut is_added_to, mut is_compared, mut is_read) =
            (FxHashSet::from_iter([param]), false, false, false);
        let mut passed = FxHashMap::<Var, (bool, bool)>::default();
        let mut is_reset = false;
        for &id in &self.shape.blocks {
            let block = &self.body.blocks[id];
            for (&joined, &(any, all)) in block.params.iter().filter_map(|joined| Some((joined, passed.get(joined)?))) {
                held.extend(any.then_some(joined));
                is_reset |= any && !all;
            }
            let holds = |held: &FxHashSet<Var>, value: &Operand| value.var().is_some_and(|var| held.contains(&var));
            for stmt in &block.stmts {
                let mut reads = 0;
                stmt.expr.each_operand(|operand| reads += usize::from(holds(&held, operand)));
                match &stmt.expr {
                    Expr::Call { args, .. } => {
                        is_reset |= !holds(&held, &args[index]);
                        is_read |= reads > usize::from(holds(&held, &args[index]));
                    }
                    _ if reads == 0 => {}
                    Expr::Builtin(call) if reads == 1 && self.carries_on(call, holds(&held, &call.args[0]), index) => {
                        held.insert(stmt.outs[0]);
                        is_added_to = true;
                    }
                    Expr::Builtin(call) if is_comparison(call) => is_compared = true,
                    _ => is_read = true,
                }
            }
            if let Exit::Jump(target, args) = &block.exit {
                for (arg, &joined) in args.iter().zip(&self.body.blocks[*target].params) {
                    let (any, all) = passed.entry(joined).or_insert((false, true));
                    (*any, *all) = (*any || holds(&held, arg), *all && holds(&held, arg));
                }
            }
        }
        let takes_steps = self.stride(index).is_some();
        if takes_steps {
            let steps = self.shape.rounds.iter().filter_map(|args| args[index].var());
            self.sums.extend(steps.chain([param]).map(|var| (var, param)));
        } else if is_added_to {
            self.sums.extend(held.into_iter().map(|var| (var, param)));
        }
        self.int(param.into()).is_some() && (takes_steps || (!is_read && !(is_added_to && (is_compared || is_reset))))
    }

    /// Whether a call that reads a running sum once gives the next one.
    fn carries_on(&self, call: &BuiltinCall, is_first: bool, index: usize) -> bool {
        self.stride(index).is_none() && adding(call).is_some_and(|kind| kind == Arithmetic::Add || is_first)
    }
}

/// What a call is, if it adds or subtracts, with a test or without.
pub(super) fn adding(call: &BuiltinCall) -> Option<Arithmetic> {
    Arithmetic::of(call).filter(|kind| matches!(kind, Arithmetic::Add | Arithmetic::Sub))
}
