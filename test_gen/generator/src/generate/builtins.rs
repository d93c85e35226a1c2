//! Calls of builtins and of earlier definitions, whose signatures are fitted to the types at hand.

use super::{Generator, Global};
use crate::library::{Bindings, Row};
use crate::model::{Expr, Head, Kind, Type};

/// Something with a signature that can be instantiated.
#[derive(Clone)]
pub enum Callee {
    Builtin(&'static Row),
    Global(Global),
}

impl Callee {
    /// Only an annotation promises that a result's unions are open.
    fn gives(&self, bindings: &mut Bindings, result: &Type, wanted: &Type) -> bool {
        match self {
            Callee::Global(global) if !global.is_annotated => bindings.fit(result, wanted),
            _ => bindings.fit_result(result, wanted),
        }
    }
}

impl Generator {
    /// A call of the dialect's row that has one of the `|`-separated names, and fits these types.
    pub(super) fn builtin(&self, names: &str, ty: &Type, args: impl IntoIterator<Item = Expr>) -> Expr {
        let args: Vec<Expr> = args.into_iter().collect();
        let fits = |(row, signature): &&(&Row, Type)| {
            let mut bindings = Bindings::default();
            names.split('|').any(|name| name == row.name(self.dialect))
                && bindings.fit_result(signature.result(), ty)
                && signature.params().iter().zip(&args).all(|(param, arg)| bindings.fit(param, &arg.ty))
        };
        let Some((row, _)) = self.rows.iter().find(fits) else { unreachable!("no row {names} gives {ty:?}") };
        Kind::Builtin(row).of(ty, args)
    }

    /// A builtin with one error, whose result is `Try(ok, [error])`.
    pub(super) fn fallible(&self, name: &str, ok: &Type, error: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        self.builtin(name, &Head::Try.of([ok.clone(), Type::union([(error.into(), Vec::new())])]), args)
    }

    /// The first callee, in a random order, that may be called here and that `accepts`.
    fn find_callee(
        &mut self,
        among_globals: bool,
        accepts: impl Fn(&Callee, &Type, &mut Bindings) -> bool,
    ) -> Option<(Callee, Type, Bindings)> {
        let count = if among_globals { self.globals.len() } else { self.rows.len() };
        // A row that takes or gives any type at all would crowd out the others.
        let fits_anything = |ty: &Type| matches!(ty.head, Head::Variable('a' | 'k' | 'q' | 's'));
        let avoids_those = !among_globals && !self.one_in(3);
        self.shuffled(count).into_iter().find_map(|index| {
            let (callee, signature) = match among_globals {
                true => (Callee::Global(self.globals[index].clone()), &self.globals[index].signature),
                false => (Callee::Builtin(self.rows[index].0), &self.rows[index].1),
            };
            let mut bindings = Bindings::default();
            let is_function = matches!(signature.head, Head::Function { .. });
            let is_avoided = avoids_those && (fits_anything(signature.result()) || fits_anything(&signature.parts[0]));
            let is_allowed = is_function && !is_avoided && (self.frame.effectful || !signature.is_effectful());
            (is_allowed && accepts(&callee, signature, &mut bindings)).then(|| (callee, signature.clone(), bindings))
        })
    }

    /// Chooses the variables that are still free, so that some local fits each parameter if one can.
    pub(super) fn instantiate(&mut self, signature: &Type, mut bindings: Bindings) -> Type {
        for param in signature.params() {
            let fitted = self.shuffled(self.scope.len()).into_iter().find_map(|index| {
                let mut tried = bindings.clone();
                let ty = &self.scope[index].ty;
                // Inference takes a function that comes out of generic code to be pure.
                (!ty.is_effectful() && tried.fit(param, ty)).then_some(tried)
            });
            bindings = fitted.filter(|_| !self.one_in(8)).unwrap_or(bindings);
        }
        for letter in ('a'..'x').filter(|&letter| signature.contains(&|head| *head == Head::Variable(letter))) {
            if bindings.get(letter).is_none() {
                let ty =
                    if letter == 'e' { self.union(3) } else { self.type_such_that(|ty| Bindings::allows(letter, ty)) };
                bindings.fit(&Type::plain(Head::Variable(letter)), &ty);
            }
        }
        signature.replace(&|head| match head {
            Head::Variable(letter @ 'a'..'x') => bindings.get(*letter).cloned(),
            _ => None,
        })
    }

    /// The result's type is the signature's unless one is `wanted`.
    pub(super) fn call(
        &mut self,
        callee: Callee,
        signature: &Type,
        wanted: Option<&Type>,
        first: Option<Expr>,
        depth: usize,
    ) -> Expr {
        let rest = self.arguments(&signature.params()[usize::from(first.is_some())..], depth);
        let (ty, args) =
            (wanted.cloned().unwrap_or_else(|| super::plain(signature.result())), first.into_iter().chain(rest));
        match callee {
            Callee::Builtin(row) => Kind::Builtin(row).of(&ty, args),
            Callee::Global(global) => {
                let function = Kind::Global(global.name).of(&super::plain(signature), []);
                Kind::Call.of(&ty, [function].into_iter().chain(args))
            }
        }
    }

    pub(super) fn call_giving(&mut self, among_globals: bool, ty: &Type, depth: usize) -> Option<Expr> {
        let (callee, signature, bindings) =
            self.find_callee(among_globals, |callee, it, bindings| callee.gives(bindings, it.result(), ty))?;
        let signature = self.instantiate(&signature, bindings);
        Some(self.call(callee, &signature, Some(ty), None, depth))
    }

    /// A call that gives a `Try` of the type, with whatever errors.
    pub(super) fn call_that_may_give(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let among_globals = self.one_in(4);
        let (callee, signature, bindings) = self.find_callee(among_globals, |_, it, bindings| {
            it.result().head == Head::Try && bindings.fit(&it.result().parts[0], ty)
        })?;
        let signature = self.instantiate(&signature, bindings);
        Some(self.call(callee, &signature, None, None, depth))
    }

    /// A call of whatever type, whose first argument is a local. It is widened at times, or to the errors that `?` could pass on.
    pub(super) fn any_call(&mut self, depth: usize) -> Option<Expr> {
        let (among_globals, subject) = (self.one_in(4), self.any_local(|ty| !ty.is_effectful())?);
        let (callee, signature, bindings) = self.find_callee(among_globals, |_, it, bindings| {
            among_globals || bindings.fit(&it.params()[0], &subject.ty) && !super::is_small(&it.params()[0])
        })?;
        let (declared, signature) = (signature.result().clone(), self.instantiate(&signature, bindings));
        let result = super::plain(signature.result());
        let wider = match &self.frame.result {
            Some(own) if own.head == Head::Try && result.head == Head::Try => {
                Head::Try.of([result.parts[0].clone(), own.parts[1].clone()])
            }
            _ => self.widened(&result, 6),
        };
        // A variable of the signature stands for the same union in the arguments, where it is closed.
        let is_written = |ty: &Type| matches!(ty.head, Head::Union(_));
        let is_open = is_written(&declared) || declared.head == Head::Try && is_written(&declared.parts[1]);
        let wanted = (is_open && callee.gives(&mut Bindings::default(), &result, &wider)).then_some(&wider);
        Some(self.call(callee, &signature, wanted, (!among_globals).then_some(subject), depth))
    }

    pub(super) fn adapter_of(&mut self, iter: Expr) -> Expr {
        let found = self.find_callee(false, |_, it, bindings| {
            it.result().head == Head::Iter
                && it.params()[0].head == Head::Iter
                && bindings.fit(&it.params()[0], &iter.ty)
        });
        let (callee, signature, bindings) = found.expect("an adapter fits every iterator");
        let signature = self.instantiate(&signature, bindings);
        self.call(callee, &signature, None, Some(iter), 1)
    }

    /// A changed version of a value, such as programs update in place. `old` may be evaluated twice.
    pub(super) fn updated(&mut self, old: Expr, depth: usize) -> Expr {
        let ty = old.ty.clone();
        if let (Head::Record(_), false) = (&ty.head, ty.parts.is_empty()) {
            let mut fields = self.shuffled(ty.parts.len());
            fields.truncate(self.random.usize(1..3));
            let values: Vec<_> = fields.iter().map(|&index| self.updated(old.clone().field(index), depth)).collect();
            return Kind::Update(fields).of(&ty, [old].into_iter().chain(values));
        }
        let found = self.find_callee(false, |_, it, bindings| {
            let result =
                if it.result().head == Head::Try && ty.head != Head::Try { &it.result().parts[0] } else { it.result() };
            !super::is_small(&it.params()[0]) && bindings.fit(&it.params()[0], &ty) && bindings.fit(result, &ty)
        });
        let Some((callee, signature, bindings)) = found else { return self.expression(&ty, depth) };
        let signature = self.instantiate(&signature, bindings);
        let call = self.call(callee, &signature, None, Some(old.clone()), depth);
        if call.ty == ty { call } else { call.or_else(old) }
    }
}
