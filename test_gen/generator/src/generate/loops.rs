//! The statements that only 0.1 has: `var`, assignment, `for` and `while`.

use super::Generator;
use crate::library::SMALL;
use crate::model::{BOOL, Expr, Head, Kind, Pattern, Type, U64, UNIT};

impl Generator {
    pub(super) fn imperative(&mut self, depth: usize) -> Vec<Expr> {
        let mut statements = Vec::new();
        if self.assignable().is_empty() || self.one_in(4) {
            let ty = self.some_type();
            let value = self.expression(&ty, depth.min(1));
            statements.push(self.variable(&ty, value, true));
        }
        let may_loop = depth > 0 && (!self.frame.in_loop || self.one_in(3));
        match self.random.u8(..8) {
            0..3 if may_loop => statements.push(self.for_loop(depth)),
            3 | 4 if may_loop => statements.extend(self.while_loop(depth)),
            5 => statements.extend(self.capture()),
            _ => statements.push(self.assignment(depth)),
        }
        statements
    }

    fn variable(&mut self, ty: &Type, value: Expr, is_assignable: bool) -> Expr {
        let name = format!("${}", self.bind(ty));
        let local = self.scope.last_mut().expect("it was just bound");
        (local.name, local.is_assignable) = (name.into(), is_assignable);
        Kind::Var(local.name.clone()).of(&UNIT, [value])
    }

    /// Only the function that declared a variable may assign it.
    fn assignable(&self) -> Vec<usize> {
        (self.frame.first_local..self.scope.len()).filter(|&index| self.scope[index].is_assignable).collect()
    }

    /// Leaves the variable unused, so that its new value is likely to be read.
    fn assignment(&mut self, depth: usize) -> Expr {
        let index = self.pick(&self.assignable());
        let (old, target) = (self.scope[index].expr(), Pattern::Assign(self.scope[index].name.clone()));
        let value = if self.one_in(4) { self.expression(&old.ty, depth) } else { self.updated(old, depth.min(1)) };
        self.scope[index].is_used = false;
        match self.random.u8(..6) {
            0 => Expr::branch(
                self.expression(&BOOL, 1),
                Expr::block(vec![assign(target, value)], Expr::unit()),
                Expr::unit(),
            ),
            1 => {
                let ty = self.some_type();
                let pair = Expr::tuple(vec![value, self.expression(&ty, 0)]);
                assign(Pattern::Tuple(vec![target, Pattern::Bind(self.bind(&ty))]), pair)
            }
            _ => assign(target, value),
        }
    }

    /// A lambda keeps the value that the variable had before the assignment.
    fn capture(&mut self) -> [Expr; 2] {
        let index = self.pick(&self.assignable());
        let (variable, param) = (self.scope[index].expr(), self.scalar());
        let closure = self.lambda(&[param], None, false, |this, _| this.updated(variable, 0));
        [self.define(closure), self.assignment(1)]
    }

    fn loop_body(&mut self, depth: usize) -> Expr {
        let outer = std::mem::replace(&mut self.frame.in_loop, true);
        let body = self.block(0..3, depth - 1, |this| Expr::block(vec![this.assignment(1)], Expr::unit()));
        self.frame.in_loop = outer;
        body
    }

    fn for_loop(&mut self, depth: usize) -> Expr {
        let is_walkable = |ty: &Type| matches!(ty.head, Head::List | Head::Dict | Head::Set | Head::Iter);
        let local = if self.one_in(3) { None } else { self.any_local(is_walkable) };
        let is_range = local.is_none();
        let source = local.unwrap_or_else(|| {
            let (operator, bounds) = (self.pick(&["..<", "..="]), [Expr::count(self.random.i64(0..2)), self.small()]);
            self.builtin(operator, &Head::Iter.of([U64]), bounds)
        });
        let adapters = self.random.usize(..3);
        let source = (0..adapters).fold(source, |source, _| self.adapted(source));
        let item = if is_range && adapters == 0 { SMALL } else { item_of(&source.ty) };
        self.scoped(|this| Kind::For(this.irrefutable(&item)).of(&UNIT, [source, this.loop_body(depth)]))
    }

    fn adapted(&mut self, source: Expr) -> Expr {
        let iter = Head::Iter.of([item_of(&source.ty)]);
        let source = match source.ty.head {
            Head::Iter => source,
            _ => self.builtin("List.iter|Dict.iter|Set.iter", &iter, [source]),
        };
        self.adapter_of(source)
    }

    /// A counter that nothing else assigns makes it end.
    fn while_loop(&mut self, depth: usize) -> [Expr; 2] {
        let limit = self.small();
        let declaration = self.variable(&SMALL, Expr::count(0), false);
        let (counter, target) = (self.newest(), Pattern::Assign(self.scope[self.scope.len() - 1].name.clone()));
        let mut condition = self.builtin("<=", &BOOL, [counter.clone(), limit]);
        if self.one_in(3) {
            // A `break` in a condition would not say which loop it leaves.
            let outer = std::mem::replace(&mut self.frame.in_loop, false);
            condition = Kind::And.of(&BOOL, [condition, self.expression(&BOOL, 1)]);
            self.frame.in_loop = outer;
        }
        let step = assign(target, self.builtin("+", &U64, [counter, Expr::count(1)]));
        [declaration, Kind::While.of(&UNIT, [condition, Expr::block(vec![step], self.loop_body(depth))])]
    }
}

fn assign(target: Pattern, value: Expr) -> Expr {
    Kind::Let(target).of(&UNIT, [value])
}

fn item_of(collection: &Type) -> Type {
    if collection.head == Head::Dict { Head::Tuple.of(collection.parts.clone()) } else { collection.parts[0].clone() }
}
