//! Loops. Each becomes a function that calls itself in tail position, as every loop in the IR is.
//!
//! The function takes the locals that the loop mentions, and gives back those that it assigns:
//!
//! ```text
//! for x in xs {                 loop = |xs, i, $sum, k|
//!     $sum = $sum + x * k           if i < len(xs) then loop(xs, i + 1, $sum + xs[i] * k, k) else ($sum)
//! }                             ($sum) = loop(xs, 0, $sum, k)
//! ```
//!
//! `loop_exits` has the other ways out. A list and a range of integers are counted through
//! directly. Anything else is stepped with `next`, which the optimiser has to see through.

use super::Lowering;
use crate::emit::{Emitter, Value, types_of};
use crate::resolve::Callable;
use crate::types::{Head, Ty};
use roc_can::{CallOrigin, Expr, ExprId, LocalId, Name, OperatorType, PROTOCOL, PatternId};
use roc_ir::{Constant, FuncId, Function, Origin};
use roc_registry::Symbol;
use std::rc::Rc;

use super::places::Subject;

const LOOP_SUFFIX: &str = ".loop";

/// Elements that are written out become parameters of the loop, up to this many, and nested this deep.
const MAX_UNLISTED: usize = 8;
const MAX_PLAIN_DEPTH: u32 = 3;

pub(super) struct Loop {
    function: FuncId,
    /// Its parameters, after the state of what it goes over.
    locals: Vec<LocalId>,
    pub assigned: Vec<LocalId>,
    /// The calls that it returns, and leaves to its caller.
    pub put_off: Vec<ExprId>,
    pub outcome: Ty,
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn endless_loop(&mut self, expr: ExprId, body: ExprId) -> Option<()> {
        self.write_loop(expr, body, &[], |this, _| {
            this.value(body)?;
            this.go_round(&[])
        })
    }

    pub(super) fn for_loop(
        &mut self,
        expr: ExprId,
        pattern: PatternId,
        iterator: ExprId,
        body: ExprId,
        effectful: bool,
    ) -> Option<()> {
        let each = |this: &mut Lowering<'_, 'a>, item| {
            this.destructure(pattern, Subject::Value(item))?;
            this.value(body)
        };
        let Expr::Call { args, .. } = &self.module.exprs[iterator].kind else { unreachable!("a `for` calls a method") };
        let source_type = self.type_of(args[0]);
        if let Some(elements) = self.few_plain_elements(args[0]).filter(|_| !effectful) {
            let state = [vec![self.emit.u64(0)], self.values(elements)?].concat();
            return self.write_loop(expr, body, &state, |this, state| this.elements_round(state[0], &state[1..], each));
        }
        if !effectful && *self.emit.cx.typing.table.head(source_type) == Head::List {
            let state = [self.value(args[0])?, self.emit.u64(0)];
            return self.write_loop(expr, body, &state, |this, state| this.list_round(state[0], state[1], each));
        }
        if let Some((bounds, inclusive)) = self.integer_range(args[0]).filter(|_| !effectful) {
            let state = self.values(bounds)?;
            return self
                .write_loop(expr, body, &state, |this, state| this.range_round(state[0], state[1], inclusive, each));
        }
        let next = if effectful { PROTOCOL.next_effectful } else { PROTOCOL.next };
        let state = [self.value(iterator)?];
        self.write_loop(expr, body, &state, |this, state| this.iterator_round(state[0], next, each))
    }

    /// The elements of a list such as `[(x - 1, y), (x + 1, y)]`, which need not be built. One of constants is static anyway.
    fn few_plain_elements(&mut self, expr: ExprId) -> Option<&'a [ExprId]> {
        let Expr::List(elements) = &self.module.exprs[expr].kind else { return None };
        let ty = self.type_of(*elements.first()?);
        let is_few = elements.len() <= MAX_UNLISTED && self.is_plain(ty, MAX_PLAIN_DEPTH);
        (is_few && !self.mentions([expr]).locals.is_empty()).then_some(&elements[..])
    }

    /// Whether it is all numbers and tags, so that to hold a value twice cannot make an update copy.
    fn is_plain(&mut self, ty: Ty, depth: u32) -> bool {
        let ty = self.emit.cx.typing.unwrapped(ty);
        let table = &self.emit.cx.typing.table;
        match table.head(ty) {
            Head::Number(_) | Head::Bool => true,
            Head::Tuple | Head::Record(_) | Head::Union(_) if depth > 0 => {
                let parts = table.parts(ty).clone();
                parts.iter().all(|&part| self.is_plain(part, depth - 1))
            }
            _ => false,
        }
    }

    /// The bounds of `a..<b` or `a..=b` on integers, and whether it is the second.
    fn integer_range(&mut self, expr: ExprId) -> Option<(&'a [ExprId], bool)> {
        let Expr::Call { callee, args, origin: CallOrigin::MethodOperator(_, OperatorType::Range) } =
            &self.module.exprs[expr].kind
        else {
            return None;
        };
        let inclusive =
            matches!(self.module.exprs[*callee].kind, Expr::Method { name, .. } if name == PROTOCOL.range_inclusive_to);
        let ty = self.type_of(args[0]);
        matches!(self.emit.cx.typing.table.head(ty), Head::Number(number) if number.is_integer())
            .then_some((args, inclusive))
    }

    fn list_round(
        &mut self,
        list: Value,
        index: Value,
        each: impl FnOnce(&mut Self, Value) -> Option<Value>,
    ) -> Option<()> {
        let length = self.emit.op(Symbol::LIST_LEN, &[list], Ty::U64);
        self.go_on_if(Symbol::NUM_IS_LT, index, length);
        let table = &mut self.emit.cx.typing.table;
        let pair = table.tuple(&[list.ty, table.parts(list.ty)[0]]);
        let taken = self.emit.call_builtin(Symbol::LIST_TAKE_IF_UNIQUE, &[list, index], pair);
        let [list, item] = [0, 1].map(|field| self.emit.project(taken, 0, field));
        each(self, item)?;
        let index = self.successor(index);
        self.go_round(&[list, index])
    }

    /// Each round takes the first of the elements, and moves the others up.
    fn elements_round(
        &mut self,
        index: Value,
        elements: &[Value],
        each: impl FnOnce(&mut Self, Value) -> Option<Value>,
    ) -> Option<()> {
        let count = self.emit.u64(elements.len());
        self.go_on_if(Symbol::NUM_IS_LT, index, count);
        each(self, elements[0])?;
        let index = self.successor(index);
        self.go_round(&[&[index], &elements[1..], &elements[..1]].concat())
    }

    fn range_round(
        &mut self,
        at: Value,
        end: Value,
        inclusive: bool,
        each: impl FnOnce(&mut Self, Value) -> Option<Value>,
    ) -> Option<()> {
        self.go_on_if(if inclusive { Symbol::NUM_IS_LTE } else { Symbol::NUM_IS_LT }, at, end);
        each(self, at)?;
        // The end may be the type's highest value, which has no successor.
        if inclusive {
            self.go_on_if(Symbol::NUM_IS_LT, at, end);
        }
        let at = self.successor(at);
        self.go_round(&[at, end])
    }

    fn iterator_round(
        &mut self,
        iterator: Value,
        next: Name,
        each: impl FnOnce(&mut Self, Value) -> Option<Value>,
    ) -> Option<()> {
        let table = &mut self.emit.cx.typing.table;
        let (item, rest) = (("item".into(), table.parts(iterator.ty)[0]), ("rest".into(), iterator.ty));
        let (one, skip) = (table.record(&[item, rest]), table.record(&[rest]));
        let step = table.union(&[("Done".into(), &[]), ("One".into(), &[one]), ("Skip".into(), &[skip])]);
        let step = self.emit.call_method(iterator.ty, next, &[iterator], step);
        let (blocks, _) = self.emit.switch(step, &[0, 1, 2]);
        let payload = |this: &mut Self, variant: u32| {
            this.emit.builder.current = blocks[variant as usize];
            let record = this.emit.project(step, variant, 0);
            this.emit.project_all(record, 0)
        };
        self.emit.builder.current = blocks[0];
        self.leave_loop();
        let skipped = payload(self, 2);
        self.go_round(&skipped);
        let found = payload(self, 1);
        each(self, found[0])?;
        self.go_round(&found[1..])
    }

    fn successor(&mut self, number: Value) -> Value {
        let one = self.emit.constant(number.ty, Constant::Scalar(1));
        self.emit.op(Symbol::NUM_ADD_WRAP, &[number, one], number.ty)
    }

    /// Leaves the loop unless the comparison holds.
    fn go_on_if(&mut self, comparison: Symbol, left: Value, right: Value) {
        let holds = self.emit.op(comparison, &[left, right], Ty::BOOL);
        let (yes, no) = self.emit.branch(holds);
        self.emit.builder.current = no;
        self.leave_loop();
        self.emit.builder.current = yes;
    }

    /// Writes the loop's function, in which `round` is given the state, and calls it.
    fn write_loop(
        &mut self,
        expr: ExprId,
        body: ExprId,
        state: &[Value],
        round: impl FnOnce(&mut Lowering<'_, 'a>, &[Value]) -> Option<()>,
    ) -> Option<()> {
        let mentions = self.mentions([body]);
        let free = self.free_among(&mentions.locals);
        let free: Vec<(LocalId, Value)> =
            free.iter().filter_map(|&(local, _)| Some((local, self.local(local)?))).collect();
        let changing = free.iter().filter(|(local, _)| mentions.assigned.binary_search(local).is_ok());
        let (assigned, values): (Vec<LocalId>, Vec<Value>) = changing.copied().unzip();
        let put_off = self.calls_to_put_off(&mentions);
        let outcome = self.outcome_type(&types_of(&values), &mentions, &put_off);
        let function = self.emit.cx.program.functions.push(Function::default());
        let this_loop = Rc::new(Loop {
            function,
            locals: free.iter().map(|&(local, _)| local).collect(),
            assigned,
            put_off,
            outcome,
        });

        self.at(expr);
        let name = format!("{}{LOOP_SUFFIX}", self.name);
        let (origin, has_site) = (if self.is_library { Origin::Library } else { Origin::Lambda }, self.emit.has_site());
        let emit = Emitter::new(self.emit.cx, &name, origin, self.emit.builder.at, outcome);
        let mut inner = Lowering::new(emit, self.frame, self.name, self.result);
        inner.innermost_loop = Some(Rc::clone(&this_loop));
        let params: Vec<Value> = state.iter().map(|value| inner.emit.param(value.ty)).collect();
        for &(local, value) in &free {
            let param = inner.emit.param(value.ty);
            inner.bind(local, param);
        }
        if has_site {
            inner.emit.site_param();
        }
        round(&mut inner, &params);
        self.emit.cx.program.functions[function] = inner.emit.builder.function;

        let outcome = self.call_loop(&this_loop, state);
        let values = self.after_loop(&this_loop, outcome);
        this_loop.assigned.iter().zip(values).for_each(|(&local, value)| self.bind(local, value));
        Some(())
    }

    pub(super) fn values_of(&mut self, locals: &[LocalId]) -> Vec<Value> {
        locals.iter().map(|&local| self.local(local).expect("a parameter has a value on every path")).collect()
    }

    fn call_loop(&mut self, target: &Loop, state: &[Value]) -> Value {
        let args = state.iter().copied().chain(self.values_of(&target.locals)).map(|value| value.operand).collect();
        let callable = if self.emit.has_site() { Callable::WithSite } else { Callable::Function };
        self.emit.invoke(callable(target.function), args, target.outcome)
    }

    pub(super) fn this_loop(&self) -> Rc<Loop> {
        self.innermost_loop.clone().expect("a loop is being written")
    }

    fn go_round(&mut self, state: &[Value]) -> Option<()> {
        let outcome = self.call_loop(&self.this_loop(), state);
        self.emit.ret(outcome);
        Some(())
    }
}
