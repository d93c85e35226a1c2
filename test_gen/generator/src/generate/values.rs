//! Expressions that build a value of a type from its parts, and the ones that end the recursion.

use super::{Generator, LARGEST_FUNCTION};
use crate::library::{FUEL, INDEX, SMALL};
use crate::model::{BOOL, Expr, Head, Kind, Literal, Num, STR, Type, U64};
use num_bigint::BigInt;

/// A string of up to 23 bytes is inline.
const STRING_LENGTHS: [usize; 14] = [0, 1, 1, 1, 2, 5, 11, 12, 22, 23, 23, 24, 25, 40];

impl Generator {
    /// A `U64` below about ten.
    pub(super) fn small(&mut self) -> Expr {
        let smalls: Vec<Expr> = self.scope.iter().filter(|it| it.is_small).map(|it| it.expr()).collect();
        let constant = Expr::count(self.random.i64(0..4));
        match self.random.choice(smalls) {
            Some(small) if self.one_in(2) => small,
            Some(small) if !self.one_in(3) => {
                let (sum, modulus) = (self.builtin("+", &U64, [small, constant]), Expr::count(self.random.i64(2..6)));
                self.builtin("%", &U64, [sum, modulus])
            }
            _ => constant,
        }
    }

    /// For a parameter, which may be [`SMALL`] or the like.
    pub(super) fn argument(&mut self, param: &Type, depth: usize) -> Expr {
        if *param == SMALL {
            self.small()
        } else if *param == FUEL {
            let parts = [self.small(), Expr::count(self.random.i64(1..8))];
            self.builtin("+", &U64, parts)
        } else if *param == INDEX {
            let input = self.scope.iter().find(|it| it.is_small).map_or(Expr::count(0), |it| it.expr());
            let divisor = Expr::count(self.random.i64(2..5));
            self.builtin("//", &U64, [input, divisor])
        } else if depth > 0 && matches!(&param.head, Head::Named(it) if !it.is_wrapper) && self.is_new(param) {
            self.construct(param, 2)
        } else if matches!(param.head, Head::Function { .. }) && !self.one_in(5) {
            self.construct(param, depth)
        } else {
            self.expression(&super::plain(param), depth)
        }
    }

    /// Whether there is room to build a value of a type that no local has.
    fn is_new(&self, ty: &Type) -> bool {
        self.size < LARGEST_FUNCTION && self.scope.iter().all(|local| local.ty != *ty)
    }

    pub(super) fn arguments(&mut self, params: &[Type], depth: usize) -> Vec<Expr> {
        let depth = share(depth, params.len());
        params.iter().map(|param| self.argument(param, depth)).collect()
    }

    pub(super) fn construct(&mut self, ty: &Type, depth: usize) -> Expr {
        match &ty.head {
            Head::Num(num) if self.one_in(2) => self.number_literal(*num).into(),
            Head::Num(num) => {
                let small = self.small();
                self.number_from(small, *num)
            }
            Head::Bool if self.one_in(6) => Literal::Bool(self.random.bool()).into(),
            Head::Bool => {
                let (operator, sides) = (self.pick(&["<", "!=", "=="]), [self.small(), self.small()]);
                self.builtin(operator, &BOOL, sides)
            }
            Head::Str => self.string(depth),
            Head::List => self.list(ty, depth),
            Head::Dict | Head::Set | Head::Iter => {
                let (name, item) = match ty.head {
                    Head::Dict => ("Dict.from_list", Head::Tuple.of(ty.parts.clone())),
                    Head::Set => ("Set.from_list", ty.parts[0].clone()),
                    _ => ("List.iter", ty.parts[0].clone()),
                };
                let list = self.leaf_or_built(&Head::List.of([item]), depth);
                self.builtin(name, ty, [list])
            }
            Head::Box => {
                let content = self.expression(&ty.parts[0], depth);
                self.builtin("Box.box", ty, [content])
            }
            Head::Tuple | Head::Record(_) => Kind::Collect.of(ty, self.arguments(&ty.parts, depth)),
            Head::Named(it) if it.is_wrapper => Kind::Wrap.of(ty, [self.expression(&it.body, depth)]),
            Head::Named(_) | Head::Union(_) | Head::Try => {
                let tags = ty.tags();
                let first = if ty.head == Head::Try { self.one_in(2) } else { depth == 0 && ty.parts.is_empty() };
                let skipped = usize::from(depth > 1 && ty.parts.is_empty());
                let (tag, payload) = if first { tags[0].clone() } else { self.pick(&tags[skipped..]) };
                let parts: Vec<_> = payload.iter().map(|it| self.leaf_or_built(it, depth.saturating_sub(1))).collect();
                Kind::Tag(tag).of(ty, parts)
            }
            Head::Function { effectful } => {
                let result = super::plain(ty.result());
                self.lambda(ty.params(), Some(&result), *effectful, |this, _| this.body(&result, depth))
            }
            Head::Variable(_) => self.local_of(ty).expect("a generic function takes a value of its variable"),
            Head::Itself => unreachable!("`tags` has replaced it"),
        }
    }

    fn leaf_or_built(&mut self, ty: &Type, depth: usize) -> Expr {
        if depth > 0 && self.one_in(2) { self.construct(ty, depth) } else { self.expression(ty, depth) }
    }

    fn list(&mut self, ty: &Type, depth: usize) -> Expr {
        let item = &ty.parts[0];
        if self.one_in(3) {
            let parts = [self.expression(item, depth), self.argument(&FUEL, 0)];
            return self.builtin("List.repeat", ty, parts);
        }
        let length = if item.size() > 3 { self.random.usize(..3) } else { self.pick(&[0, 1, 2, 3, 3, 4, 5]) };
        Kind::Collect.of(ty, self.arguments(&vec![item.clone(); length], depth))
    }

    fn string(&mut self, depth: usize) -> Expr {
        let literal = self.string_literal().into();
        match self.random.u8(..4) {
            0 => {
                let small = self.small();
                let digits = self.builtin("Num.to_str|N.to_str", &STR, [small]);
                Kind::Interpolate.of(&STR, [literal, digits])
            }
            1 if depth > 0 => Kind::Interpolate
                .of(&STR, [self.expression(&STR, depth - 1), literal, self.expression(&STR, depth - 1)]),
            _ => literal,
        }
    }

    pub(super) fn string_literal(&mut self) -> Literal {
        let (length, mut text) = (self.pick(&STRING_LENGTHS), String::new());
        while text.len() < length {
            let letters: &[char] = if length - text.len() > 2 && self.one_in(8) {
                &['é', '€', '"']
            } else {
                &['a', 'a', 'b', 'C', ' ', ',', '1']
            };
            text.push(self.pick(letters));
        }
        Literal::Str(text.into())
    }

    pub(super) fn number_literal(&mut self, num: Num) -> Literal {
        let sign = if num.is_signed() && self.one_in(3) { -1 } else { 1 };
        match self.random.u8(..10) {
            0 if num.is_float() => Literal::Float(num, self.pick(&[1e20_f32, 16_777_216.0, 1e-7, 0.1]).into()),
            0..6 if num.is_float() => Literal::Float(num, (sign * self.random.i64(..).rem_euclid(999)) as f64 / 8.0),
            0..6 if num == Num::Dec => Literal::Exact(num, BigInt::from(sign) * self.random.u64(..)),
            0 => Literal::Exact(num, num.highest() - self.random.u8(..2)),
            1 if num.is_signed() => Literal::Exact(num, num.lowest() + self.random.u8(..2)),
            1..4 => Literal::Exact(
                num,
                (sign * (BigInt::from(self.random.u128(..)) & num.highest())) >> self.random.u32(..num.bits()),
            ),
            _ => Literal::whole(num, sign * self.random.i64(0..12)),
        }
    }

    /// Converts a `U64`.
    pub(super) fn number_from(&self, count: Expr, num: Num) -> Expr {
        match num {
            Num::U64 => count,
            Num::Dec => self.builtin("Num.to_frac|N.to_dec", &Type::num(num), [count]),
            _ => self.builtin("Num.to_{t}|N.to_{t}|N.to_{t}_wrap", &Type::num(num), [count]),
        }
    }
}

/// The depth that each of so many parts gets.
fn share(depth: usize, parts: usize) -> usize {
    depth.saturating_sub(parts / 4)
}
