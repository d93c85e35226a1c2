//! Blocks and their statements.

use super::Generator;
use crate::Dialect;
use crate::model::{BOOL, Expr, Head, Kind, STR, Type, UNIT};
use std::ops::Range;

impl Generator {
    pub(super) fn block(&mut self, count: Range<usize>, depth: usize, value: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.scoped(|this| {
            let statements = this.several(count, |this| this.statements(depth)).concat();
            Expr::block(statements, value(this))
        })
    }

    /// One statement, or a few that belong together.
    fn statements(&mut self, depth: usize) -> Vec<Expr> {
        if self.dialect == Dialect::V01 && self.size < super::LARGEST_FUNCTION && self.one_in(2) {
            return self.imperative(depth);
        }
        loop {
            let made = match self.random.u8(..20) {
                0..9 => self.any_call(depth.min(1)).map(|call| self.named_call(call)),
                9..11 => self.any_local(|ty| !ty.is_effectful()).map(|old| {
                    let new = self.updated(old, depth);
                    self.define(new)
                }),
                11..14 => Some(self.definition(depth)),
                14 | 15 => self.exit(&UNIT, depth).map(|exit| Expr::branch(self.seldom(), exit, Expr::unit())),
                _ if !self.frame.effectful => None,
                16 => Some(self.effectful_closure(depth)),
                17 => Some(Expr::branch(self.expression(&BOOL, 1), self.print(), Expr::unit())),
                _ => Some(self.print()),
            };
            if let Some(statement) = made {
                return vec![statement];
            }
        }
    }

    fn named_call(&mut self, call: Expr) -> Expr {
        let errors = |ty: &Type| (ty.head == Head::Try).then(|| ty.parts[1].clone());
        if errors(&call.ty).is_some() && errors(&call.ty) == self.frame.result.as_ref().and_then(errors) {
            return self.define(Kind::Propagate.of(&call.ty.parts[0].clone(), [call]));
        }
        self.define(call)
    }

    fn definition(&mut self, depth: usize) -> Expr {
        let ty = self.some_type();
        let value = self.expression(&ty, depth);
        match self.product(&ty, &|this, ty| this.irrefutable(ty)) {
            Some(pattern) => Kind::Let(pattern).of(&UNIT, [value]),
            None => self.define(value),
        }
    }

    fn effectful_closure(&mut self, depth: usize) -> Expr {
        let ty = Type::function([self.some_type()], self.some_type(), true);
        let closure = self.construct(&ty, depth);
        self.define(closure)
    }

    pub(super) fn print(&mut self) -> Expr {
        let shown = self.any_local(|ty| ty.is_transparent() && ty.size() < 4).map(|local| self.show(local));
        let label = Expr::text(&format!("{} ", self.name("effect", &UNIT)));
        Kind::Print.of(&UNIT, [Kind::Interpolate.of(&STR, [label].into_iter().chain(shown))])
    }
}
