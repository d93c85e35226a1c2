//! Expressions of a wanted type.

use super::{Generator, LARGEST_FUNCTION};
use crate::model::{BOOL, Expr, Head, Kind, Pattern, Type};

impl Generator {
    pub(super) fn expression(&mut self, ty: &Type, depth: usize) -> Expr {
        self.size += 1;
        let Some(below) = depth.checked_sub(1).filter(|_| self.size < LARGEST_FUNCTION && !ty.is_effectful()) else {
            return self.leaf(ty);
        };
        loop {
            let made = match self.random.u8(..48) {
                0..8 => self.local_or_part_of(ty),
                8..12 => Some(self.construct(ty, below)),
                12..22 => self.call_giving(false, ty, below),
                22..26 => self.local_of(ty).map(|old| self.updated(old, below)),
                26..29 => self.call_that_may_give(ty, below).map(|it| it.or_else(self.expression(ty, 0))),
                29..33 => self.call_giving(true, ty, below),
                33..36 => Some(self.choice(below, |this| this.expression(ty, below))),
                36 => Some(self.block(1..3, below, |this| this.expression(ty, below))),
                37 => Some(self.call_of_a_closure(ty, below)),
                38 => self.constant_of(ty),
                39..42 => self.propagated(ty, below),
                42 => self.exit(ty, below).map(|exit| Expr::branch(self.seldom(), exit, self.expression(ty, below))),
                _ => (*ty == BOOL)
                    .then(|| self.pick(&[Kind::And, Kind::Or]).of(ty, self.arguments(&[BOOL, BOOL], below))),
            };
            if let Some(expr) = made {
                return expr;
            }
        }
    }

    /// The body of a lambda. An effectful one always has an effect, which inference may rely on.
    pub(super) fn body(&mut self, ty: &Type, depth: usize) -> Expr {
        if self.frame.effectful {
            Expr::block(vec![self.print()], self.expression(ty, depth))
        } else {
            let least = self.random.usize(..2);
            self.expression(ty, depth.max(least))
        }
    }

    fn leaf(&mut self, ty: &Type) -> Expr {
        let has_room = self.size < LARGEST_FUNCTION;
        let found = if has_room && self.one_in(6) {
            None
        } else if has_room {
            self.local_or_part_of(ty)
        } else {
            self.local_of(ty)
        };
        found.unwrap_or_else(|| self.construct(ty, 0))
    }

    /// An `if` or a match, whose branches `branch` makes.
    pub(super) fn choice(&mut self, depth: usize, mut branch: impl FnMut(&mut Self) -> Expr) -> Expr {
        if self.one_in(2) {
            return Expr::branch(self.expression(&BOOL, depth.max(1)), branch(self), branch(self));
        }
        let has_parts =
            |ty: &Type| !ty.tags().is_empty() || matches!(ty.head, Head::List | Head::Tuple | Head::Record(_));
        let local = if self.one_in(4) { None } else { self.any_local(has_parts) };
        let subject = local.unwrap_or_else(|| {
            let ty = self.some_type();
            self.expression(&ty, depth)
        });
        self.matching(subject, branch)
    }

    /// A condition that mostly does not hold.
    pub(super) fn seldom(&mut self) -> Expr {
        let sides = [self.small(), Expr::count(self.random.i64(1..5))];
        Kind::And.of(&BOOL, [self.builtin("==", &BOOL, sides), self.expression(&BOOL, 1)])
    }

    /// A `return`, `break` or `crash`, if one may stand here.
    pub(super) fn exit(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        if self.frame.in_loop && !self.one_in(3) {
            Some(Kind::Break.of(ty, []))
        } else if self.one_in(5) {
            let message = self.name("crash", &BOOL);
            Some(Kind::Crash.of(ty, [Expr::text(&message)]))
        } else {
            self.frame.result.clone().map(|result| Kind::Return.of(ty, [self.expression(&result, depth)]))
        }
    }

    fn propagated(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let errors = self.frame.result.as_ref().filter(|result| result.head == Head::Try)?.parts[1].clone();
        let attempt = Head::Try.of([ty.clone(), errors]);
        let among_globals = self.one_in(3);
        let operand =
            self.call_giving(among_globals, &attempt, depth).unwrap_or_else(|| self.expression(&attempt, depth));
        Some(Kind::Propagate.of(ty, [operand]))
    }

    fn constant_of(&mut self, ty: &Type) -> Option<Expr> {
        self.globals.iter().find(|it| it.signature == *ty && it.name.starts_with("constant")).map(|it| it.expr())
    }

    fn call_of_a_closure(&mut self, ty: &Type, depth: usize) -> Expr {
        let closure = self.some_type();
        let closure = match closure.head {
            Head::Function { .. } if closure.result() == ty => closure,
            _ => Type::function([closure], ty.clone(), false),
        };
        self.expression(&closure, depth).call(self.arguments(closure.params(), depth))
    }

    /// A local whose type passes the test. One that nothing has used is likelier, so that little code is dead.
    pub(super) fn any_local(&mut self, test: impl Fn(&Type) -> bool) -> Option<Expr> {
        let fitting: Vec<usize> = (0..self.scope.len()).filter(|&index| test(&self.scope[index].ty)).collect();
        let unused = fitting.iter().copied().rfind(|&index| !self.scope[index].is_used);
        let index = unused.filter(|_| !self.one_in(5)).or_else(|| self.random.choice(fitting))?;
        self.scope[index].is_used = true;
        Some(self.scope[index].expr())
    }

    pub(super) fn local_of(&mut self, ty: &Type) -> Option<Expr> {
        self.any_local(|other| other == ty)
    }

    fn local_or_part_of(&mut self, ty: &Type) -> Option<Expr> {
        let effectful = self.frame.effectful;
        let mut found = self.any_local(|other| leads_to(other, ty, effectful))?;
        while found.ty != *ty {
            let ways: Vec<_> = contents(&found.ty, effectful)
                .into_iter()
                .enumerate()
                .filter(|(_, it)| leads_to(it, ty, effectful))
                .collect();
            let (index, inner) = self.pick(&ways);
            found = self.content(found, index, &inner);
        }
        Some(found)
    }

    /// One of the [`contents`] of a value.
    pub(super) fn content(&mut self, outer: Expr, index: usize, inner: &Type) -> Expr {
        // What is made here may need a content in its turn, and that must come to an end.
        self.size += 3;
        match outer.ty.head.clone() {
            Head::Tuple | Head::Record(_) => outer.field(index),
            Head::Box => self.builtin("Box.unbox", inner, [outer]),
            Head::Function { .. } => {
                let args = self.arguments(outer.ty.params(), 0);
                outer.call(args)
            }
            Head::Named(wrapper) => self.scoped(|this| {
                let pattern = Pattern::Wrapped(wrapper.name.clone(), Box::new(Pattern::Bind(this.bind(inner))));
                outer.matching(vec![(pattern, this.newest())])
            }),
            Head::List => {
                let index = self.small();
                self.fallible("List.get", inner, "OutOfBounds", [outer, index]).or_else(self.construct(inner, 0))
            }
            _ => outer.or_else(self.construct(inner, 0)),
        }
    }
}

/// The types that one step takes out of a value.
fn contents(ty: &Type, effectful: bool) -> Vec<Type> {
    match &ty.head {
        Head::Tuple | Head::Record(_) | Head::Box | Head::List => ty.parts.clone(),
        Head::Try => vec![ty.parts[0].clone()],
        Head::Function { .. } if effectful || !ty.is_effectful() => vec![ty.result().clone()],
        _ => ty.wrapper().map(|it| it.body.clone()).into_iter().collect(),
    }
}

fn leads_to(ty: &Type, wanted: &Type, effectful: bool) -> bool {
    ty == wanted || contents(ty, effectful).iter().any(|inner| leads_to(inner, wanted, effectful))
}
