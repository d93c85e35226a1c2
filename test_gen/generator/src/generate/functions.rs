//! The ordinary kinds of top-level definition.

use super::{Generator, Global, RIGID};
use crate::evaluate;
use crate::library::{FUEL, SMALL};
use crate::model::{BOOL, Expr, Head, Kind, Pattern, Type, U64};

impl Generator {
    pub(super) fn constants(&mut self) {
        for ty in self.several(1..4, |this| this.type_such_that(|ty| !ty.parts.is_empty())) {
            let value = self.expression(&ty, 1);
            if evaluate::has_value(&self.program, &value) && !matches!(ty.head, Head::Function { .. }) {
                let constant = Global { name: self.name("constant", &ty), signature: ty, is_annotated: true };
                self.add(&constant, value);
                self.globals.push(constant);
            }
        }
    }

    /// Each function has a small number that the optimiser does not know, and makes other values from it.
    fn parameters(&mut self, small: Type, effectful: bool) -> Vec<Type> {
        let mut params = self.several(1..4, Self::some_type);
        params.insert(self.random.usize(..2), small);
        if self.one_in(6) {
            let holder = self.pick(&[Head::List.of([RIGID]), Type::function([RIGID], RIGID, false)]);
            params.extend([RIGID, holder]);
        }
        if effectful && self.one_in(3) {
            params.push(Type::function([self.scalar()], self.scalar(), true));
        }
        params
    }

    fn result_for(&mut self, params: &[Type]) -> Type {
        let param = super::plain(&self.pick(params));
        let ty = if param.is_effectful() || self.one_in(2) { self.some_type() } else { param };
        match self.random.u8(..8) {
            0..2 => Head::Try.of([ty, self.union(2)]),
            2 => self.union(4),
            _ => ty,
        }
    }

    /// An effectful function starts with an effect, which inference may rely on.
    pub(super) fn function_body(&mut self, most_statements: usize, value: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let first = self.frame.effectful.then(|| self.print());
        Expr::block(first.into_iter().collect(), self.block(most_statements / 2..most_statements + 1, 2, value))
    }

    /// Its result's type comes first, so it can return early.
    pub(super) fn function_for_a_result(&mut self) {
        let effectful = self.one_in(4);
        let params = self.parameters(SMALL, effectful);
        let result = self.result_for(&params);
        let function = self.declare(&params, &result, effectful);
        self.implement(&function, |this, _| this.function_body(4, |this| this.expression(&result, 3)));
        self.globals.push(function);
    }

    /// It gives all the locals that it has not used, so none of its work is dead.
    pub(super) fn function_of_its_locals(&mut self) {
        let effectful = self.one_in(5);
        let params = self.parameters(SMALL, effectful);
        let lambda = self.lambda(&params, None, effectful, |this, _| {
            this.function_body(7, |this| {
                let locals = this.scope[params.len()..].iter().filter(|it| !it.is_used && !it.ty.is_effectful());
                let mut parts: Vec<Expr> = locals.map(|local| local.expr()).collect();
                parts.extend(this.any_local(|ty| !ty.is_effectful()));
                if parts.len() == 1 { parts.remove(0) } else { Expr::tuple(parts) }
            })
        });
        let function = self.declare(&params, lambda.ty.result(), effectful);
        self.add(&function, lambda);
        self.globals.push(function);
    }

    /// `if fuel == 0 then base else rest`.
    pub(super) fn while_fuelled(&self, fuel: &Expr, base: Expr, rest: Expr) -> Expr {
        Expr::branch(self.builtin("==", &BOOL, [fuel.clone(), Expr::count(0)]), base, rest)
    }

    pub(super) fn one_less(&self, fuel: &Expr) -> Expr {
        self.builtin("-", &U64, [fuel.clone(), Expr::count(1)])
    }

    /// The arguments for a recursive call: the old ones, of which some are changed.
    fn next_arguments(&mut self, params: &[Type], old: &[Expr]) -> Vec<Expr> {
        let next = |(param, old): (&Type, &Expr)| match self.random.u8(..4) {
            _ if *param == FUEL => self.one_less(old),
            _ if super::is_small(param) || param.is_effectful() => old.clone(),
            0 => old.clone(),
            1 => self.expression(param, 1),
            _ => self.updated(old.clone(), 1),
        };
        params.iter().zip(old).map(next).collect()
    }

    /// A loop, or a recursion that goes on with the result of the call or puts it in a tag.
    pub(super) fn recursion_on_fuel(&mut self) {
        let effectful = self.one_in(6);
        let params = self.parameters(FUEL, effectful);
        let result = if self.one_in(5) { self.tree() } else { self.result_for(&params) };
        let function = self.declare(&params, &result, effectful);
        self.implement(&function, |this, old| {
            let fuel = &old[params.iter().position(|param| *param == FUEL).expect("it was put there")];
            let base = this.expression(&result, 1);
            let rest = this.function_body(2, |this| {
                let call = function.expr().call(this.next_arguments(&params, &old));
                let holders: Vec<_> =
                    result.tags().into_iter().filter(|(_, payload)| payload.contains(&result)).collect();
                if let Some((tag, payload)) = this.random.choice(holders) {
                    let mut parts = this.arguments(&payload, 0);
                    parts[payload.iter().rposition(|ty| *ty == result).expect("it was chosen for that")] = call;
                    Kind::Tag(tag).of(&result, parts)
                } else if this.one_in(3) {
                    Expr::block(vec![this.define(call)], this.updated(this.newest(), 1))
                } else {
                    call
                }
            });
            this.while_fuelled(fuel, base, rest)
        });
        self.globals.push(function);
    }

    fn tree(&self) -> Type {
        let is_tree = |ty: &&Type| matches!(&ty.head, Head::Named(it) if !it.is_wrapper);
        self.palette.iter().find(is_tree).expect("every program has a recursive union").clone()
    }

    /// Calls itself on the children of each node, and so folds or rebuilds a tree.
    pub(super) fn recursion_on_union(&mut self) {
        let (tree, params) = (self.tree(), self.parameters(SMALL, false));
        let result = if self.one_in(2) { tree.clone() } else { self.result_for(&params) };
        let function = self.declare(&[std::slice::from_ref(&tree), &params].concat(), &result, false);
        self.implement(&function, |this, old| {
            let branch = |(tag, payload): (_, Vec<Type>)| {
                this.scoped(|this| {
                    let (patterns, fields): (_, Vec<_>) =
                        payload.iter().map(|ty| (Pattern::Bind(this.bind(ty)), this.newest())).unzip();
                    let (mut statements, mut rebuilt) = (Vec::new(), Vec::new());
                    for field in fields {
                        if field.ty == tree {
                            let args = [vec![field], this.next_arguments(&params, &old[1..])].concat();
                            statements.push(this.define(function.expr().call(args)));
                            rebuilt.push(this.newest());
                        } else {
                            rebuilt.push(if this.one_in(2) { this.updated(field, 1) } else { field });
                        }
                    }
                    let rebuilds = result == tree && !this.one_in(4);
                    let value = if rebuilds {
                        Kind::Tag(Clone::clone(&tag)).of(&tree, rebuilt)
                    } else {
                        this.expression(&result, 2)
                    };
                    (Pattern::Tag(tag, patterns), Expr::block(statements, value))
                })
            };
            old[0].clone().matching(tree.tags().into_iter().map(branch).collect())
        });
        self.globals.push(function);
    }
}
