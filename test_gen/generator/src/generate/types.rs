//! Chooses types.

use super::{Generator, is_rigid};
use crate::Dialect;
use crate::model::{BOOL, Declaration, Head, Name, Num, STR, Type, U64, UNIT};
use std::rc::Rc;

/// The errors of builtins, so that `?` can pass those on.
const ERRORS: [&str; 5] = ["OutOfBounds", "Overflow", "ListWasEmpty", "NotFound", "KeyNotFound"];

impl Generator {
    pub(super) fn choose_types(&mut self) {
        self.tags = ERRORS.into_iter().map(|name| (name.into(), Vec::new())).collect();
        for name in ["Amber", "Blue", "Coral", "Dune", "Ember", "Fern"] {
            let payload = self.several(0..3, |this| this.new_type(0));
            self.tags.push((name.into(), payload));
        }
        for index in 0..8 {
            let ty = match index {
                0 | 1 => Head::List.of([self.new_type(index)]),
                3 => self.recursive_union(),
                5 => self.wrapper(),
                6 => self.record(9..18, 0),
                _ => self.new_type(2),
            };
            self.palette.push(ty);
        }
    }

    /// Mostly a type that is in use already.
    pub(super) fn some_type(&mut self) -> Type {
        let local = self.random.choice(&self.scope).map(|local| local.ty.clone());
        match (self.random.u8(..12), local.filter(|ty| !ty.is_effectful() && ty.size() < 30)) {
            (0..4, Some(ty)) => ty,
            (4, Some(ty)) if ty.contains(&is_rigid) => Head::List.of([ty]),
            (0..8, _) => self.pick(&self.palette.clone()),
            (8, _) => self.new_type(1),
            _ => self.scalar(),
        }
    }

    pub(super) fn number(&mut self) -> Type {
        if self.one_in(3) { U64 } else { Type::num(self.pick(&Num::ALL)) }
    }

    pub(super) fn scalar(&mut self) -> Type {
        match self.random.u8(..8) {
            0 => BOOL,
            1 | 2 => STR,
            _ => self.number(),
        }
    }

    pub(super) fn type_such_that(&mut self, fits: impl Fn(&Type) -> bool) -> Type {
        loop {
            let ty = self.some_type();
            if fits(&ty) {
                return ty;
            }
        }
    }

    fn new_type(&mut self, depth: usize) -> Type {
        let Some(below) = depth.checked_sub(1) else {
            return if self.one_in(6) { Head::List.of([self.scalar()]) } else { self.scalar() };
        };
        let part = |this: &mut Self| match this.random.choice(&this.palette).filter(|ty| ty.size() < 6).cloned() {
            Some(ty) if this.one_in(3) => ty,
            _ => {
                let depth = this.random.usize(..=below);
                this.new_type(depth)
            }
        };
        let key = |this: &mut Self| Some(part(this)).filter(Type::has_equality).unwrap_or(STR);
        match self.random.u8(..15) {
            0 | 1 => Head::List.of([part(self)]),
            2 | 3 => Head::Dict.of([key(self), part(self)]),
            4 => Head::Set.of([key(self)]),
            5 => Head::Box.of([part(self)]),
            6 => Head::Tuple.of(self.several(2..4, part)),
            7 | 8 => self.record(1..5, below),
            9 => self.union(2),
            10 | 11 => Head::Try.of([part(self), self.union(2)]),
            12 if self.dialect == Dialect::V01 => Head::Iter.of([part(self)]),
            _ => Type::function(self.several(1..3, part), part(self), false),
        }
    }

    /// The fields are not in the order of their names, which is the order of inspection.
    fn record(&mut self, width: std::ops::Range<usize>, depth: usize) -> Type {
        let parts = self.several(width, |this| this.new_type(depth));
        let names = self.shuffled(parts.len()).into_iter().map(|index| format!("p{index}").into());
        Head::Record(names.collect()).of(parts)
    }

    /// Has each of the program's tags one time in `odds`, and is never empty.
    pub(super) fn union(&mut self, odds: u32) -> Type {
        let seed = Type::union([self.pick(&self.tags.clone())]);
        self.widened(&seed, odds)
    }

    /// The union, or the errors of the `Try`, with further tags. The program's tags keep one order in every union.
    pub(super) fn widened(&mut self, ty: &Type, odds: u32) -> Type {
        match &ty.head {
            Head::Try => Head::Try.of([ty.parts[0].clone(), self.widened(&ty.parts[1], odds)]),
            Head::Union(_) if ty.tags().iter().all(|tag| self.tags.contains(tag)) => {
                let tags = self.tags.clone().into_iter();
                Type::union(tags.filter(|tag| ty.tags().contains(tag) || self.one_in(odds)))
            }
            _ => ty.clone(),
        }
    }

    fn recursive_union(&mut self) -> Type {
        let itself = Type::plain(Head::Itself);
        let mut payloads = vec![self.several(0..3, |this| this.new_type(0))];
        payloads.extend(self.several(1..4, |this| {
            let mut payload = this.several(0..3, |this| this.new_type(0));
            payload.extend(this.several(1..3, |this| match this.random.u8(..10) {
                0 | 1 => Head::List.of([itself.clone()]),
                2 => Head::Record(vec!["next".into(), "mark".into()]).of([itself.clone(), this.scalar()]),
                3 => Type::function([this.scalar()], itself.clone(), false),
                _ => itself.clone(),
            }));
            this.random.shuffle(&mut payload);
            payload
        }));
        let tags: Vec<_> = payloads.into_iter().map(|payload| (self.name("Node", &UNIT), payload)).collect();
        self.named("Tree", false, Type::union(tags))
    }

    fn wrapper(&mut self) -> Type {
        let body = self.new_type(1);
        self.named("Wrapper", true, body)
    }

    fn named(&mut self, stem: &str, is_wrapper: bool, body: Type) -> Type {
        let name: Name = self.name(stem, &UNIT);
        let declaration = Rc::new(Declaration { name, is_wrapper, body });
        self.program.declarations.push(declaration.clone());
        Type::plain(Head::Named(declaration))
    }
}
