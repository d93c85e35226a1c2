//! Cycles of functions that call each other in tail position, directly and through closures.
//!
//! The members differ in how many arguments they take and how wide those are, so that some pass them on the stack.

use super::trials::joined;
use super::{Generator, Global, LARGEST_FUNCTION};
use crate::library::FUEL;
use crate::model::{BOOL, Expr, Head, Kind, Num, STR, Type, U64, UNIT};

/// LLVM turns a function that calls itself under one of these into a loop with an accumulator.
const ASSOCIATIVE: [&str; 6] = [
    "Num.max|N.max",
    "Num.min|N.min",
    "Num.max|N.max",
    "Num.add_wrap|N.plus_wrap",
    "Num.mul_wrap|N.times_wrap",
    "Num.bitwise_xor|N.bitwise_xor",
];

impl Generator {
    pub(super) fn tail_cycle(&mut self) {
        let effectful = self.one_in(2);
        let result = if self.one_in(2) { self.number() } else { self.some_type() };
        // Mostly the first member's arguments fit in registers, and the second's do not.
        let mut counts = vec![self.pick(&[0..1, 0..1, 0..3, 3..6]), self.pick(&[3..6, 7..12])];
        counts.extend(self.several(0..2, |_| 0..6));
        let declare = |count| {
            let params = [vec![FUEL], self.several(count, Self::wide_type)].concat();
            self.declare(&params, &result, effectful)
        };
        let members: Vec<Global> = counts.into_iter().map(declare).collect();
        // A router only chooses a member: it has no work of its own, so it may need no frame, and it uses no fuel.
        let router = (!self.one_in(3)).then(|| self.declare(&[FUEL], &result, effectful));
        let all: Vec<Global> = members.iter().cloned().chain(router.clone()).collect();
        for (index, member) in members.iter().enumerate() {
            self.implement(member, |this, params| this.member(member, &all[(index + 1) % all.len()], &all, &params));
        }
        if let Some(router) = &router {
            self.implement(router, |this, params| {
                let condition = this.builtin("Num.is_odd|N.is_odd", &BOOL, [params[0].clone()]);
                this.size = LARGEST_FUNCTION;
                let [first, second] = [0, 1].map(|index| this.direct_call(&members[index], &params[0]));
                Expr::branch(condition, first, second)
            });
        }
        self.globals.extend(all);
    }

    fn wide_type(&mut self) -> Type {
        match self.random.u8(..8) {
            0 | 1 => STR,
            2 => Type::num(self.pick(&[Num::I128, Num::U128, Num::Dec, Num::F64])),
            3 => self.some_type(),
            _ => self.scalar(),
        }
    }

    /// One of its calls is of `next`, which closes the cycle.
    fn member(&mut self, member: &Global, next: &Global, all: &[Global], params: &[Expr]) -> Expr {
        let (result, fuel) = (member.signature.result(), self.one_less(&params[0]));
        let mut statements = Vec::new();
        if self.frame.effectful {
            let shown = params.iter().filter(|it| it.ty.parts.is_empty() && it.ty.is_transparent()).cloned();
            let shown = shown.map(|param| self.show(param)).collect();
            statements.push(Kind::Print.of(&UNIT, [joined(&member.name, shown)]));
        }
        let base = self.expression(result, 1);
        let rest = self.block(0..2, 1, |this| {
            let mut rest = this.tail_call(next, all, &fuel);
            for _ in 0..this.random.usize(1..3) {
                let target = this.pick(all);
                let other = match result.as_num() {
                    Some(num) if num.is_integer() && this.one_in(4) => this.accumulation(member, &params[0]),
                    _ => this.tail_call(&target, all, &fuel),
                };
                let (modulus, zero) = (Expr::count(this.random.i64(2..5)), Expr::count(0));
                let remainder = this.builtin("%", &U64, [params[0].clone(), modulus]);
                rest = Expr::branch(this.builtin("==", &BOOL, [remainder, zero]), other, rest);
            }
            rest
        });
        Expr::block(statements, self.while_fuelled(&params[0], base, rest))
    }

    fn direct_call(&mut self, target: &Global, fuel: &Expr) -> Expr {
        let rest = self.arguments(&target.signature.params()[1..], 1);
        target.expr().call([fuel.clone()].into_iter().chain(rest))
    }

    fn tail_call(&mut self, target: &Global, all: &[Global], fuel: &Expr) -> Expr {
        // A narrow function is likely to be inlined at every direct call, and a closure keeps it alive.
        let is_narrow = target.signature.params().len() == 1;
        let closures_in_four = if is_narrow { 3 } else { 1 };
        if self.random.u8(..4) >= closures_in_four {
            return self.direct_call(target, fuel);
        }
        // The closures come out of a list, so the optimiser cannot tell which is called.
        let (signature, other) = (&target.signature, self.pick(all));
        let closure =
            self.lambda(signature.params(), Some(signature.result()), signature.is_effectful(), |this, params| {
                this.direct_call(&other, &params[0])
            });
        let ty = closure.ty.clone();
        let closures = Kind::Collect.of(&Head::List.of([ty.clone()]), [closure]);
        let index = self.builtin("%", &U64, [fuel.clone(), Expr::count(2)]);
        let chosen = self.fallible("List.get", &ty, "OutOfBounds", [closures, index]).or_else(target.expr());
        chosen.call([vec![fuel.clone()], self.arguments(&signature.params()[1..], 0)].concat())
    }

    /// A call of the member itself that is nearly a tail call.
    fn accumulation(&mut self, member: &Global, fuel: &Expr) -> Expr {
        let (result, half) = (member.signature.result(), self.builtin("//", &U64, [fuel.clone(), Expr::count(2)]));
        let first = if self.one_in(2) { self.direct_call(member, &half) } else { self.expression(result, 1) };
        let (operator, second) = (self.pick(&ASSOCIATIVE), self.direct_call(member, &self.one_less(fuel)));
        self.builtin(operator, result, [first, second])
    }
}
