//! Chains of list functions that end in a fold, and long sums whose terms are near the edge of overflowing.

use super::Generator;
use super::builtins::Callee;
use crate::library::{Bindings, SMALL};
use crate::model::{BOOL, Expr, Head, Literal, Num, STR, Type, U64};
use num_bigint::BigInt;

const STAGES: &str = "List.map|List.map_with_index|List.map2|List.join_map|List.keep_if|List.drop_if|List.keep_oks|\
    List.chunks_of|List.split_on";
const SINKS: &str = "List.walk|List.fold|List.walk_backwards|List.walk_until|List.fold_until|List.walk_try|List.fold_try|\
    List.any|List.all|List.find_first|List.contains|List.count_if|List.sum|List.len|List.keep_if";

impl Generator {
    /// The list is made in one function and consumed in the same or another, at once or under a condition.
    pub(super) fn chain(&mut self) {
        let (input, middle) = (Head::List.of([self.some_type()]), Head::List.of([self.some_type()]));
        let maker = self.declare(&[input.clone(), SMALL], &middle, false);
        self.implement(&maker, |this, params| {
            let list = this.stages(params[0].clone());
            let inner = this.lambda(&list.ty.parts, None, false, |this, _| this.construct(&middle, 1));
            this.builtin("List.join_map", &middle, [list, inner])
        });
        let user = self.declare(&[input, SMALL], &STR, false);
        self.implement(&user, |this, params| {
            let source = if this.one_in(2) { maker.expr().call(params) } else { params[0].clone() };
            let list = this.stages(source);
            let (statement, list) = (this.define(list), this.newest());
            let result = this.applied(SINKS, list);
            let shown = this.show(result);
            let value =
                if this.one_in(3) { Expr::branch(this.expression(&BOOL, 1), shown, Expr::text("no")) } else { shown };
            Expr::block(vec![statement], value)
        });
        self.globals.push(user);
    }

    fn stages(&mut self, list: Expr) -> Expr {
        (0..self.random.usize(..4)).fold(list, |list, _| self.applied(STAGES, list))
    }

    /// A call, on the list, of any row that has one of the names and can take it.
    fn applied(&mut self, names: &str, list: Expr) -> Expr {
        let found = self.shuffled(self.rows.len()).into_iter().find_map(|index| {
            let ((row, signature), mut bindings) = (self.rows[index].clone(), Bindings::default());
            let is_named = names.split('|').any(|name| name == row.name(self.dialect));
            (is_named && bindings.fit(&signature.params()[0], &list.ty)).then_some((row, signature, bindings))
        });
        let (row, signature, bindings) = found.expect("some of the rows take any list");
        let signature = self.instantiate(&signature, bindings);
        self.call(Callee::Builtin(row), &signature, None, Some(list), 1)
    }

    /// The list is long enough for the loop to run in batches.
    pub(super) fn long_sum(&mut self) {
        let num = self.pick(&[Num::I32, Num::U32, Num::I64, Num::U64]);
        let number = Type::num(num);
        let function = self.declare(&[SMALL], &number, false);
        self.implement(&function, |this, params| {
            let (spread, count) = (this.magnitude(num), Expr::count(this.random.i64(30..120)));
            let seeds = this.builtin("List.repeat", &Head::List.of([U64]), [params[0].clone(), count]);
            let scatter = this.lambda(&[U64, U64], None, false, |this, params| {
                let sum = this.builtin("Num.add_wrap|N.plus_wrap", &U64, params);
                let odd = Expr::count(this.random.i64(0..) | 1);
                let bits = this.builtin("Num.mul_wrap|N.times_wrap", &U64, [sum, odd]);
                this.builtin("%", &number, [this.number_from(bits, num), spread])
            });
            let list = this.builtin("List.map_with_index", &Head::List.of([number.clone()]), [seeds, scatter]);
            let (statement, list) = (this.define(list), this.newest());
            let step =
                this.lambda(&[number.clone(), number.clone()], None, false, |this, params| this.adding(&params, num));
            let first = this.magnitude(num);
            let total = this.builtin("List.walk|List.fold", &number, [list.clone(), first, step]);
            // The second reader keeps the map from being fused into the loop.
            let length = this.number_from(this.builtin("List.len", &U64, [list]), num);
            Expr::block(vec![statement], this.builtin("Num.bitwise_xor|N.bitwise_xor", &number, [total, length]))
        });
        self.globals.push(function);
    }

    /// The next total, from the last and an element.
    fn adding(&mut self, params: &[Expr], num: Num) -> Expr {
        let (total, item, number) = (&params[0], &params[1], Type::num(num));
        let mut term = item.clone();
        for _ in 0..self.random.usize(..3) {
            let other = if self.one_in(2) { item.clone() } else { self.magnitude(num) };
            term = match self.pick(&["+", "-", "*", "abs"]) {
                "abs" if num.is_signed() => self.builtin("Num.abs|N.abs", &number, [term]),
                "abs" => term,
                operator => self.builtin(operator, &number, [term, other]),
            };
        }
        let operator = if self.one_in(4) { "-" } else { "+" };
        let next = self.builtin(operator, &number, [total.clone(), term]);
        if self.one_in(3) {
            let threshold = self.magnitude(num);
            return Expr::branch(self.builtin("<", &BOOL, [item.clone(), threshold]), next, total.clone());
        }
        next
    }

    /// A positive number of any size that the type has room for, next to a power of two.
    fn magnitude(&mut self, num: Num) -> Expr {
        let power: BigInt = BigInt::from(2) << self.random.u32(..num.bits());
        Literal::Exact(num, (power - self.random.u8(..2)).min(num.highest())).into()
    }
}
