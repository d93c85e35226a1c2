//! Says which of a loop's integers have a range that can be worked out before it starts, and which tests that settles.

use super::appends::{Appends, appends};
use crate::arithmetic::{checked, int_kind, is_comparison, scalar};
use crate::counters::Loop;
use roc_ir::{BlockId, Exit, Expr, Function, IdVec, Operand, Program, Stmt, Var};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// A second copy of a loop pays if it saves a test for each so many statements.
const STMTS_PER_TEST: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trend {
    /// The same in every round.
    Fixed,
    /// Made from counters.
    Varying,
}

/// What the quick loop takes for granted. A list is a parameter, or a constant, that the real one is no shorter than.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// A checked operation does not overflow.
    Fits,
    /// A comparison with a length is true.
    InBounds { index: Operand, list: Operand },
    /// A store is in bounds.
    Stores { index: Operand, list: Operand },
}

pub(super) struct Trends {
    /// By the result of the statement that makes each.
    pub tests: BTreeMap<Var, Test>,
    pub appends: Vec<Appends>,
}

struct Sweep<'a> {
    program: &'a Program,
    found: &'a Loop<'a>,
    trends: FxHashMap<Var, Trend>,
    /// The parameter that each list is made from, by updates that do not shorten it.
    sources: FxHashMap<Var, Var>,
    tests: BTreeMap<Var, Test>,
}

impl Trends {
    /// Gives nothing if too little would be saved.
    pub fn of(program: &Program, found: &Loop) -> Option<Self> {
        let (body, sources) = (found.body, sources(program, found));
        let mut sweep = Sweep { program, found, trends: FxHashMap::default(), sources, tests: BTreeMap::new() };
        // Only a stride of one tells how many rounds there are, which the range of any other counter follows from.
        let counts_rounds = scalar(program, found.steps[&found.counter].stride) == Some(1);
        for &param in body.params().iter().filter(|&&param| sweep.is_narrow_integer(param)).collect::<Vec<_>>() {
            if found.is_passed_on(param.into()) {
                sweep.trends.insert(param, Trend::Fixed);
            } else if param == found.counter || (counts_rounds && found.steps.contains_key(&param)) {
                sweep.trends.insert(param, Trend::Varying);
            }
        }
        // The opening statements also run once the counter is out of its range, so they keep their tests.
        body.blocks[Function::ENTRY].stmts.iter().for_each(|stmt| _ = sweep.note_trend(stmt));
        sweep.trend(found.limit).filter(|&trend| trend == Trend::Fixed)?;
        sweep.rounds();

        let is_step = |var: Var| found.rounds.iter().any(|args| args.contains(&var.into()));
        let saves = |&(&var, test): &(&Var, &Test)| match *test {
            Test::Fits => sweep.trends[&var] == Trend::Varying && !is_step(var),
            Test::InBounds { index, .. } | Test::Stores { index, .. } => sweep.trend(index) == Some(Trend::Varying),
        };
        let appends = if counts_rounds { appends(found) } else { Vec::new() };
        let saved = sweep.tests.iter().filter(saves).count() + appends.iter().map(|it| it.results.len()).sum::<usize>();
        (saved * STMTS_PER_TEST >= found.stmts().count()).then_some(Self { tests: sweep.tests, appends })
    }
}

impl Sweep<'_> {
    fn is_narrow_integer(&self, var: Var) -> bool {
        int_kind(self.program, self.found.body, var.into()).is_some_and(|int| int.bits <= 64)
    }

    fn trend(&self, value: Operand) -> Option<Trend> {
        value.var().map_or(Some(Trend::Fixed), |var| self.trends.get(&var).copied())
    }

    fn note_trend(&mut self, stmt: &Stmt) -> Option<Trend> {
        let out = *stmt.outs.first().filter(|&&out| self.is_narrow_integer(out))?;
        let trend = match (self.found.operation(out.into()), self.found.call(out.into())) {
            (Some((_, [left, right])), _) => self.trend(left)?.max(self.trend(right)?),
            (_, Some(call)) if call.symbol == Symbol::NUM_INT_CAST => {
                int_kind(self.program, self.found.body, call.args[0]).filter(|int| int.bits <= 64)?;
                self.trend(call.args[0])?
            }
            (_, Some(call)) if call.symbol.role() == Some(Role::Length) && self.found.is_passed_on(call.args[0]) => {
                Trend::Fixed
            }
            _ => return None,
        };
        self.trends.insert(out, trend);
        Some(trend)
    }

    /// Code that the program itself guards by comparing a counter is likely to be out of range without that, as in
    /// `if i > 0 then i - 1`. To take it for granted would only send the loop the careful way.
    fn rounds(&mut self) {
        let body = self.found.body;
        let mut is_guarded = IdVec::filled(true, body.blocks.len());
        is_guarded[self.found.blocks[0]] = false;
        for &id in &self.found.blocks {
            let block = &body.blocks[id];
            if !is_guarded[id] {
                block.stmts.iter().for_each(|stmt| self.note_test(stmt));
            }
            match block.exit {
                Exit::Switch { on, .. } if !is_guarded[id] && self.compares_counter(on) => {
                    self.rejoining(id).into_iter().for_each(|join| is_guarded[join] = false);
                }
                _ => block.exit.successors().for_each(|next| is_guarded[next] &= is_guarded[id]),
            }
        }
    }

    /// The first block that all paths from a branch lead to, if they do not end before.
    fn rejoining(&self, branch: BlockId) -> Option<BlockId> {
        let blocks = &self.found.body.blocks;
        let mut pending: BTreeSet<_> = blocks[branch].exit.successors().collect();
        while pending.len() > 1 {
            let next = pending.pop_first()?;
            blocks[next].exit.successors().next()?;
            pending.extend(blocks[next].exit.successors());
        }
        pending.pop_first()
    }

    fn compares_counter(&self, condition: Operand) -> bool {
        self.found.call(condition).is_some_and(|call| match call.symbol.role() {
            _ if condition.var().is_some_and(|var| self.tests.contains_key(&var)) => false,
            Some(Role::Not) => self.compares_counter(call.args[0]),
            role if is_comparison(call) || role == Some(Role::Equal) => {
                let trends: Option<Vec<Trend>> = call.args.iter().map(|&arg| self.trend(arg)).collect();
                trends.is_some_and(|trends| trends.contains(&Trend::Varying))
            }
            _ => false,
        })
    }

    fn note_test(&mut self, stmt: &Stmt) {
        let (trend, Expr::Builtin(call)) = (self.note_trend(stmt), &stmt.expr) else { return };
        let test = match call.symbol.role() {
            Some(Role::LessThan) => self
                .found
                .call(call.args[1])
                .filter(|length| length.symbol.role() == Some(Role::Length))
                .and_then(|length| self.indexed(length.args[0], call.args[0]))
                .map(|list| Test::InBounds { index: call.args[0], list }),
            Some(Role::Store) if call.symbol != Symbol::LIST_SET_UNSAFE => {
                self.indexed(call.args[0], call.args[1]).map(|list| Test::Stores { index: call.args[1], list })
            }
            _ => trend.and(checked(self.program, self.found.body, stmt)).map(|_| Test::Fits),
        };
        self.tests.extend(test.map(|test| (stmt.outs[0], test)));
    }

    /// The list to measure beforehand, if the index has a range. The tests around elements with counts stay, since
    /// `move_out` has yet to see them.
    fn indexed(&self, list: Operand, index: Operand) -> Option<Operand> {
        let types = &self.program.types;
        types.element(self.program.type_of(self.found.body, list)).filter(|&element| !types.is_counted(element))?;
        self.trend(index)?;
        list.var().map_or(Some(list), |var| self.sources.get(&var).map(|&source| source.into()))
    }
}

fn sources(program: &Program, found: &Loop) -> FxHashMap<Var, Var> {
    let body = found.body;
    let lists = body.params().iter().filter(|&&param| program.types.element(body.vars[param].ty).is_some());
    let mut sources: FxHashMap<Var, Option<Var>> = lists.map(|&param| (param, Some(param))).collect();
    let source = |sources: &FxHashMap<Var, Option<Var>>, list: Operand| *sources.get(&list.var()?)?;
    for block in body.blocks.values() {
        for stmt in &block.stmts {
            if let Expr::Builtin(call) = &stmt.expr
                && matches!(call.symbol.role(), Some(Role::Store | Role::Append | Role::Reserve))
            {
                sources.insert(stmt.outs[0], source(&sources, call.args[0]));
            }
        }
        if let Exit::Jump(target, args) = &block.exit {
            for (&arg, &param) in args.iter().zip(&body.blocks[*target].params) {
                let passed = source(&sources, arg);
                sources
                    .entry(param)
                    .and_modify(|so_far| *so_far = so_far.filter(|_| *so_far == passed))
                    .or_insert(passed);
            }
        }
    }
    let comes_round = |list: Var| {
        let index = body.params().iter().position(|&param| param == list).expect("a source is a parameter");
        found.rounds.iter().all(|args| source(&sources, args[index]) == Some(list))
    };
    sources.iter().filter_map(|(&list, &source)| Some((list, source.filter(|&source| comes_round(source))?))).collect()
}
