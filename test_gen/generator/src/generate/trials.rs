//! Trials, which call a unit's functions, and the code that shows a value of any type.

use super::builtins::Callee;
use super::{Generator, Global};
use crate::Dialect;
use crate::library::{Bindings, SMALL};
use crate::model::{Expr, Head, Kind, Name, Pattern, STR, Type, UNIT};

impl Generator {
    /// Of the functions from `first` on. It shows an argument afterwards at times, which must not have changed.
    pub(super) fn trial(&mut self, first: usize) {
        let functions = self.globals.split_off(first);
        let signature = Type::function([SMALL], UNIT, true);
        let trial = Global { name: self.name("trial", &signature), signature, is_annotated: true };
        self.implement(&trial, |this, _| {
            this.frame.result = None;
            let mut statements = Vec::new();
            for function in functions.iter().rev().take(2) {
                let signature = this.instantiate(&function.signature, Bindings::default());
                let kept = Some(this.pick(signature.params()))
                    .filter(|ty| !ty.is_generic() && !ty.is_effectful() && this.one_in(3));
                let kept = kept.map(|ty| {
                    let value = this.construct(&ty, 2);
                    statements.push(this.define(value));
                    this.newest()
                });
                let call = this.call(Callee::Global(function.clone()), &signature, None, None, 1);
                let shown = [call].into_iter().chain(kept).map(|value| this.show(value)).collect();
                statements.push(Kind::Print.of(&UNIT, [joined(&function.name, shown)]));
            }
            Expr::block(statements, Expr::unit())
        });
        self.program.trials.push(trial.name);
        self.globals.extend(functions);
    }

    /// A `Str` that depends on all of the value. A closure is shown by what it gives for some arguments.
    pub(super) fn show(&mut self, value: Expr) -> Expr {
        let ty = value.ty.clone();
        let list_of = |item: Type| Head::List.of([item]);
        let inner = match &ty.head {
            Head::Str => return value,
            Head::Num(_) => return self.builtin("Num.to_str|N.to_str", &STR, [value]),
            _ if ty.is_transparent() => return self.inspect(value),
            Head::Named(declaration) if !declaration.is_wrapper => {
                return self.shower(&ty, &declaration.name).call([value]);
            }
            Head::Union(_) | Head::Try => return self.show_tags(value),
            Head::List => {
                let each = self.lambda(&ty.parts, None, false, |this, item| this.show(item[0].clone()));
                let texts = self.builtin("List.map", &list_of(STR), [value, each]);
                return self.builtin("Str.join_with", &STR, [texts, Expr::text(";")]);
            }
            Head::Tuple | Head::Record(_) => {
                return self.scoped(|this| {
                    let (statement, whole) = (this.define(value), this.newest());
                    let fields = (0..ty.parts.len()).map(|index| this.show(whole.clone().field(index))).collect();
                    Expr::block(vec![statement], joined("parts", fields))
                });
            }
            Head::Dict => self.builtin("Dict.to_list", &list_of(Head::Tuple.of(ty.parts.clone())), [value]),
            Head::Iter => self.builtin("List.from_iter", &list_of(ty.parts[0].clone()), [value]),
            _ => self.content(value, 0, ty.wrapper().map_or_else(|| ty.result(), |it| &it.body)),
        };
        self.show(inner)
    }

    /// The table offers this only for types with `==`, but it takes floats too.
    fn inspect(&self, value: Expr) -> Expr {
        let name = if self.dialect == Dialect::Classic { "Inspect.to_str" } else { "Str.inspect" };
        Expr { parts: vec![value], ..self.builtin(name, &STR, []) }
    }

    fn show_tags(&mut self, value: Expr) -> Expr {
        let branch = |(tag, payload): (Name, Vec<Type>)| {
            self.scoped(|this| {
                let (patterns, fields): (_, Vec<_>) =
                    payload.iter().map(|ty| (Pattern::Bind(this.bind(ty)), this.newest())).unzip();
                let shown = joined(&tag, fields.into_iter().map(|field| this.show(field)).collect());
                (Pattern::Tag(tag, patterns), shown)
            })
        };
        let branches = value.ty.tags().into_iter().map(branch).collect();
        value.matching(branches)
    }

    /// The function that shows a recursive union, which is defined when it is first needed.
    fn shower(&mut self, ty: &Type, name: &str) -> Expr {
        let signature = Type::function([ty.clone()], STR, false);
        let shower = Global { name: format!("show_{}", name.to_lowercase()).into(), signature, is_annotated: true };
        if self.program.definitions.iter().all(|it| it.name != shower.name) {
            let (index, outer) = (self.program.definitions.len(), std::mem::take(&mut self.scope));
            self.add(&shower, Expr::unit());
            let lambda =
                self.lambda(shower.signature.params(), None, false, |this, params| this.show_tags(params[0].clone()));
            self.program.definitions[index].value = lambda;
            self.scope = outer;
        }
        shower.expr()
    }
}

/// `label(part part)`.
pub fn joined(label: &str, parts: Vec<Expr>) -> Expr {
    let spaced = parts.into_iter().flat_map(|part| [Expr::text(" "), part]).skip(1);
    Kind::Interpolate.of(&STR, [Expr::text(&format!("{label}("))].into_iter().chain(spaced).chain([Expr::text(")")]))
}
