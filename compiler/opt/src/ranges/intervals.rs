//! Writes the code that works out the lowest and the highest of each value, and picks the quick loop if all is well.
//!
//! Every step of that is itself tested. So an interval holds the true results of its operations, which then never wrap.

use super::appends::Appends;
use super::trends::{Test, Trends};
use crate::arithmetic::Arithmetic;
use crate::counters::{Loop, Step};
use crate::optimiser::Optimiser;
use crate::writer::Writer;
use roc_ir::{BlockId, Expr, FuncId, Function, Operand, TypeId, Types, Var};
use roc_registry::Symbol;
use rustc_hash::FxHashMap;

/// A counter that goes less far than this does not pay for the test.
const LEAST_SPAN: u128 = 4;

/// A longer loop gets its room as it goes. It may be meant to end in a crash, long before it would need so much.
const MOST_ROUNDS_WITH_ROOM: u128 = 1 << 24;

/// The lowest and the highest.
type Interval = [Operand; 2];

struct Intervals<'a, 'w, 'p> {
    found: &'a Loop<'a>,
    writer: Writer<'w, 'p>,
    give_up: BlockId,
    known: FxHashMap<Var, Interval>,
}

/// Gives the function's new body.
pub(super) fn choose_loop(
    optimiser: &mut Optimiser,
    found: &Loop,
    trends: &Trends,
    quick: FuncId,
    careful: FuncId,
) -> Function {
    let mut writer = Writer::over(optimiser, found.body);
    writer.builder.function.blocks[Function::ENTRY].stmts.clear();
    let give_up = writer.builder.new_block();
    let mut intervals = Intervals { found, writer, give_up, known: FxHashMap::default() };
    intervals.of_counter();
    for (&result, &test) in &trends.tests {
        match test {
            Test::Fits => _ = intervals.of(result.into()),
            Test::InBounds { index, list } | Test::Stores { index, list } => {
                let [_, highest] = intervals.of(index);
                let len = intervals.writer.op(Types::U64, Symbol::LIST_LEN, &[list]);
                intervals.require(Symbol::NUM_IS_LT, highest, len);
            }
        }
    }
    let args = intervals.with_room(&trends.appends);
    let mut writer = intervals.writer;
    writer.tail_call(quick, args);
    writer.builder.current = give_up;
    writer.tail_call(careful, writer.params());
    writer.finish()
}

impl Intervals<'_, '_, '_> {
    fn require(&mut self, comparison: Symbol, left: Operand, right: Operand) {
        self.writer.go_on_if(comparison, &[left, right], self.give_up);
    }

    fn constant_like(&mut self, other: Operand, bits: u128) -> Operand {
        self.writer.constant(self.writer.type_of(other), bits)
    }

    fn require_not_negative(&mut self, value: Operand) {
        if self.writer.is_signed(self.writer.type_of(value)) {
            let zero = self.constant_like(value, 0);
            self.require(Symbol::NUM_IS_LTE, zero, value);
        }
    }

    fn exactly(&mut self, kind: Arithmetic, left: Operand, right: Operand) -> Operand {
        self.writer.go_on_if_fits(kind.flagged(), [left, right], self.give_up)
    }

    /// The same number at another type. A cast and its way back agree on any number that both can hold.
    fn cast(&mut self, value: Operand, to: TypeId) -> Operand {
        let from = self.writer.type_of(value);
        let cast = self.writer.op(to, Symbol::NUM_INT_CAST, &[value]);
        let back = self.writer.op(from, Symbol::NUM_INT_CAST, &[cast]);
        self.require(Symbol::NUM_IS_EQ, back, value);
        self.require_not_negative(value);
        self.require_not_negative(cast);
        cast
    }

    fn of_counter(&mut self) {
        let (counter, step) = (self.found.counter, self.found.steps[&self.found.counter]);
        let (onwards, back) = directions(step);
        let ([limit, _], [zero, one]) =
            (self.of(self.found.limit), [0, 1].map(|n| self.constant_like(counter.into(), n)));
        let last = if self.found.is_inclusive { limit } else { self.exactly(back, limit, one) };
        self.known.insert(counter, from_to(step, counter.into(), last));
        let (span, least) = (self.span(), self.constant_like(last, LEAST_SPAN));
        self.require(Symbol::NUM_IS_LTE, least, span);
        // The counter must move towards its limit, and not wrap around when it passes that.
        self.require(Symbol::NUM_IS_LT, zero, step.stride);
        self.exactly(onwards, last, step.stride);
    }

    /// The quick loop's arguments.
    fn with_room(&mut self, appends: &[Appends]) -> Vec<Operand> {
        let mut args = self.writer.params();
        if appends.is_empty() {
            return args;
        }
        let span = self.span();
        let span = self.cast(span, Types::U64);
        let [one, most] = [1, MOST_ROUNDS_WITH_ROOM].map(|n| self.writer.constant(Types::U64, n));
        self.require(Symbol::NUM_IS_LT, span, most);
        let rounds = self.writer.op(Types::U64, Symbol::NUM_ADD_WRAP, &[span, one]);
        for Appends { param, results, site } in appends {
            let each = self.writer.constant(Types::U64, results.len() as u128);
            let room = self.writer.op(Types::U64, Symbol::NUM_MUL_WRAP, &[rounds, each]);
            let ty = self.writer.type_of(args[*param]);
            args[*param] = self.writer.builder.builtin(ty, Symbol::LIST_RESERVE, vec![args[*param], room], *site);
        }
        args
    }

    fn span(&mut self) -> Operand {
        let [lowest, highest] = self.known[&self.found.counter];
        self.exactly(Arithmetic::Sub, highest, lowest)
    }

    fn of(&mut self, value: Operand) -> Interval {
        let Some(var) = value.var().filter(|_| !self.found.is_passed_on(value)) else { return [value; 2] };
        if let Some(&known) = self.known.get(&var) {
            return known;
        }
        let ty = self.found.body.vars[var].ty;
        let interval = match (self.found.steps.get(&var), self.found.operation(value), self.found.definitions[var]) {
            (Some(&step), ..) => {
                let span = self.span();
                let rounds = self.cast(span, ty);
                self.require_not_negative(step.stride);
                let distance = self.exactly(Arithmetic::Mul, rounds, step.stride);
                from_to(step, value, self.exactly(directions(step).0, value, distance))
            }
            (_, Some((kind, operands)), _) => {
                let [left, right] = operands.map(|operand| self.of(operand));
                self.of_operation(kind, left, right)
            }
            (.., Some(Expr::Builtin(call))) if call.symbol == Symbol::NUM_INT_CAST => {
                self.of(call.args[0]).map(|end| self.cast(end, ty))
            }
            (.., Some(Expr::Builtin(length))) => [self.writer.op(ty, length.symbol, &length.args); 2],
            _ => unreachable!("a value with a trend is one of these"),
        };
        self.known.insert(var, interval);
        interval
    }

    fn of_operation(&mut self, kind: Arithmetic, left: Interval, mut right: Interval) -> Interval {
        if left[0] == left[1] && right[0] == right[1] {
            return [self.exactly(kind, left[0], right[0]); 2];
        } else if kind == Arithmetic::Sub {
            right.reverse();
        } else if kind == Arithmetic::Mul {
            self.require_not_negative(left[0]);
            self.require_not_negative(right[0]);
        }
        let highest = self.exactly(kind, left[1], right[1]);
        [self.exactly(kind, left[0], right[0]), highest]
    }
}

/// The operation that takes a step, and the one that takes it back.
fn directions(step: Step) -> (Arithmetic, Arithmetic) {
    if step.rises { (Arithmetic::Add, Arithmetic::Sub) } else { (Arithmetic::Sub, Arithmetic::Add) }
}

fn from_to(step: Step, first: Operand, last: Operand) -> Interval {
    if step.rises { [first, last] } else { [last, first] }
}
