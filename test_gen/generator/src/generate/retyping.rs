//! Loops that map a list to another type of the same bits, update it, map it back and read it.
//!
//! Such a map reuses its buffer and does nothing, so memory that is written as one type is read as another.

use super::Generator;
use crate::Dialect;
use crate::library::{FUEL, INDEX};
use crate::model::{Expr, Head, Kind, Literal, Num, Pattern, Type};

impl Generator {
    pub(super) fn retyping_loop(&mut self) {
        let num = self.pick(&Num::ALL);
        let (number, item) = (Type::num(num), self.dressed(num));
        let twin = if self.one_in(4) { self.dressed(num) } else { self.dressed(same_bits(num)) };
        let list = Head::List.of([item.clone()]);
        let result = if self.one_in(2) { number.clone() } else { Head::Tuple.of([number.clone(), list.clone()]) };
        let function = self.declare(&[FUEL, list, INDEX, INDEX, number.clone()], &result, false);
        self.implement(&function, |this, params| {
            let [fuel, list, read_at, write_at, total] = &params[..] else { unreachable!("it has five parameters") };
            let mut statements = vec![];
            let retyped = this.map_to(list.clone(), &twin);
            statements.push(this.define(retyped));
            let changed = this.changed(this.newest(), write_at, fuel);
            let restored = this.map_to(changed, &item);
            statements.push(this.define(restored));
            let list_again = this.newest();

            let read = this.fallible("List.get", &item, "OutOfBounds", [list_again.clone(), read_at.clone()]);
            let default = this.recast(Literal::whole(num, 0).into(), &item);
            let read = this.recast(read.or_else(default), &number);
            let mix = if num.is_float() { "+" } else { "Num.add_saturated|N.plus_saturated" };
            let mix = if num.is_integer() { "Num.add_wrap|N.plus_wrap" } else { mix };
            let next_total = this.builtin(mix, &number, [total.clone(), read]);
            let again =
                function.expr().call([this.one_less(fuel), list_again, read_at.clone(), write_at.clone(), next_total]);
            let base = if result == number { total.clone() } else { Expr::tuple(vec![total.clone(), list.clone()]) };
            this.while_fuelled(fuel, base, Expr::block(statements, again))
        });
        self.globals.push(function);
    }

    /// The number, or a record or a tag that holds nothing else.
    fn dressed(&mut self, num: Num) -> Type {
        match self.random.u8(..6) {
            0 => Head::Record(vec!["only".into()]).of([Type::num(num)]),
            1 => Type::union([("Only".into(), vec![Type::num(num)])]),
            _ => Type::num(num),
        }
    }

    /// Mostly a store of something that differs in each round.
    fn changed(&mut self, list: Expr, index: &Expr, fuel: &Expr) -> Expr {
        if self.one_in(4) {
            return self.updated(list, 1);
        }
        let (ty, item) = (list.ty.clone(), list.ty.parts[0].clone());
        let value = self.recast(self.number_from(fuel.clone(), number_in(&item)), &item);
        let args = [list.clone(), index.clone(), value];
        match self.dialect {
            Dialect::Classic => self.builtin("List.set", &ty, args),
            Dialect::V01 => self.fallible("List.set", &ty, "OutOfBounds", args).or_else(list),
        }
    }

    fn map_to(&mut self, list: Expr, item: &Type) -> Expr {
        let callback = self.lambda(&list.ty.parts, None, false, |this, params| this.recast(params[0].clone(), item));
        self.builtin("List.map", &Head::List.of([item.clone()]), [list, callback])
    }

    /// The same bits as another type.
    fn recast(&mut self, value: Expr, ty: &Type) -> Expr {
        const CONVERSIONS: &str = "Num.with_decimal_point|Dec.from_attos|Num.without_decimal_point|N.to_attos|\
            Num.f64_to_bits|Num.f32_to_bits|N.to_bits|Num.f64_from_bits|F64.from_bits|Num.f32_from_bits|F32.from_bits";
        let number = Type::num(number_in(ty));
        match (&value.ty.head.clone(), &ty.head) {
            _ if value.ty == *ty => value,
            (Head::Record(_), _) => self.recast(value.field(0), ty),
            (Head::Union(tags), _) => self.scoped(|this| {
                let pattern =
                    Pattern::Tag(tags[0].clone(), vec![Pattern::Bind(this.bind(&Type::num(number_in(&value.ty))))]);
                value.matching(vec![(pattern, this.recast(this.newest(), ty))])
            }),
            (_, Head::Record(_)) => Kind::Collect.of(ty, [self.recast(value, &number)]),
            (_, Head::Union(tags)) => Kind::Tag(tags[0].clone()).of(ty, [self.recast(value, &number)]),
            (Head::Num(from), Head::Num(to)) if from.is_integer() && to.is_integer() => {
                self.builtin("Num.to_{t}|N.to_{t}_wrap", ty, [value])
            }
            _ => self.builtin(CONVERSIONS, ty, [value]),
        }
    }
}

fn same_bits(num: Num) -> Num {
    match num {
        Num::Dec => Num::I128,
        Num::F32 => Num::U32,
        Num::F64 => Num::U64,
        _ => Num::ALL[num as usize ^ 1],
    }
}

fn number_in(ty: &Type) -> Num {
    ty.as_num().unwrap_or_else(|| number_in(&ty.parts[0]))
}
