//! Patterns, and exhaustive matches. A pattern's names stay in scope until the caller ends it.

use super::Generator;
use crate::model::{BOOL, Expr, Head, Kind, Literal, Pattern, Type};

impl Generator {
    /// Some branches that may fail, and then either one for each tag or one for all that is left.
    pub(super) fn matching(&mut self, subject: Expr, mut body: impl FnMut(&mut Self) -> Expr) -> Expr {
        let (ty, mut patterns, mut parts) = (subject.ty.clone(), Vec::new(), vec![subject]);
        let mut branch = |this: &mut Self, guarded: bool, pattern: &dyn Fn(&mut Self) -> Pattern| {
            this.scoped(|this| {
                patterns.push(pattern(this));
                parts.push(if guarded { this.expression(&BOOL, 1) } else { Expr::always() });
                parts.push(body(this));
            })
        };
        let tags = ty.tags();
        let by_tag = (1..5).contains(&tags.len()) && !self.one_in(4);
        for _ in 0..self.random.usize(..2) + usize::from(!by_tag) {
            let guarded = self.one_in(2);
            branch(self, guarded, &|this| this.alternatives(&ty).unwrap_or_else(|| this.refutable(&ty, 2)));
        }
        if by_tag {
            for (tag, payload) in tags {
                branch(self, false, &|this| {
                    Pattern::Tag(tag.clone(), payload.iter().map(|it| this.irrefutable(it)).collect())
                });
            }
        } else {
            branch(self, false, &|this| this.name_or_any(&ty));
        }
        Kind::Match(patterns).of(&parts[2].ty.clone(), parts)
    }

    fn name_or_any(&mut self, ty: &Type) -> Pattern {
        if self.one_in(4) { Pattern::Any } else { Pattern::Bind(self.bind(ty)) }
    }

    pub(super) fn irrefutable(&mut self, ty: &Type) -> Pattern {
        let taken_apart = if self.one_in(2) { self.product(ty, &|this, ty| this.irrefutable(ty)) } else { None };
        taken_apart.unwrap_or_else(|| self.name_or_any(ty))
    }

    /// A pattern for a tuple, a record or a wrapper.
    pub(super) fn product(&mut self, ty: &Type, part: &dyn Fn(&mut Self, &Type) -> Pattern) -> Option<Pattern> {
        match &ty.head {
            Head::Tuple => Some(Pattern::Tuple(ty.parts.iter().map(|ty| part(self, ty)).collect())),
            Head::Record(names) if !names.is_empty() => {
                let fields = self.shuffled(names.len()).into_iter().take(self.random.usize(1..4));
                let (names, parts) = fields.map(|index| (names[index].clone(), part(self, &ty.parts[index]))).unzip();
                Some(Pattern::Record(names, parts))
            }
            _ => ty.wrapper().map(|it| Pattern::Wrapped(it.name.clone(), Box::new(part(self, &it.body)))),
        }
    }

    fn alternatives(&mut self, ty: &Type) -> Option<Pattern> {
        let tags = ty.tags();
        (tags.len() > 2 && self.one_in(3)).then(|| {
            let chosen = self.shuffled(tags.len()).into_iter().take(2).map(|index| tags[index].clone());
            Pattern::Either(chosen.map(|(tag, payload)| Pattern::Tag(tag, vec![Pattern::Any; payload.len()])).collect())
        })
    }

    fn refutable(&mut self, ty: &Type, depth: usize) -> Pattern {
        let part = |this: &mut Self, ty: &Type| match depth.checked_sub(1) {
            Some(below) if this.one_in(2) => this.refutable(ty, below),
            _ => this.name_or_any(ty),
        };
        let tags = ty.tags();
        let pattern = match ty.head {
            Head::Num(num) if num.is_integer() => Pattern::Literal(self.number_literal(num)),
            Head::Str => Pattern::Literal(self.string_literal()),
            Head::Bool => Pattern::Literal(Literal::Bool(self.random.bool())),
            Head::List => {
                let mut items = self.several(0..3, |this| part(this, &ty.parts[0]));
                let rest = (!self.one_in(3)).then(|| self.random.usize(..=items.len()));
                if let Some(index) = rest {
                    items.insert(index, self.name_or_any(ty));
                }
                Pattern::List(rest, items)
            }
            _ if !tags.is_empty() => {
                let (tag, payload) = self.pick(&tags);
                Pattern::Tag(tag, payload.iter().map(|ty| part(self, ty)).collect())
            }
            _ => return self.product(ty, &part).unwrap_or_else(|| self.name_or_any(ty)),
        };
        if self.one_in(8) { Pattern::As(Box::new(pattern), self.bind(ty)) } else { pattern }
    }
}
