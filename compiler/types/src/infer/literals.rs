//! Literals, in expressions and in patterns.

use roc_can::{ExprId, Number, NumberSet, NumberValue, Numeral, PROTOCOL};
use roc_report::Span;

use super::{Checker, Context, Expected};
use crate::store::{Content, Method, Var};
use crate::{Kind, explain};

impl Checker<'_> {
    /// The type of a literal, in an expression or a pattern.
    pub(super) fn number(&mut self, number: Number, hint: Option<Var>, span: Span) -> Var {
        if let Some(suffix) = number.suffix {
            return self.store.common.number(suffix);
        }
        let (class, fitting) = match number.value {
            NumberValue::Whole { negative, magnitude, integer_only } => {
                let class = if integer_only { NumberSet::INTEGERS } else { NumberSet::ALL };
                (class, NumberSet::matching(|ty| class.contains(ty) && ty.holds(negative, magnitude)))
            }
            NumberValue::Fraction { .. } => (NumberSet::FRACTIONS, NumberSet::FRACTIONS),
        };
        if let Some((hint, known)) = hint.and_then(|hint| Some((hint, self.store.as_number(hint)?)))
            && class.contains(known)
        {
            if !fitting.contains(known) {
                self.report(explain::out_of_range(known, span));
            }
            return hint;
        }
        if class == NumberSet::ALL {
            let range = self.store.fresh_of(Kind::Range(fitting));
            self.store.named(roc_can::builtin_types::NUM, &[range])
        } else {
            let precision = self.store.fresh_of(Kind::Precision(fitting));
            self.store.number_of_precision(class == NumberSet::INTEGERS, precision)
        }
    }

    pub(super) fn numeral(&mut self, numeral: &Numeral, hint: Option<Var>, span: Span) -> Var {
        if let Some((hint, known)) = hint.and_then(|hint| Some((hint, self.store.as_number(hint)?))) {
            if !numeral.fits.contains(known) {
                self.report(explain::refused_numeral(numeral, known, span));
            }
            return hint;
        }
        let mut method = Method::uniform(PROTOCOL.from_numeral, None, span);
        method.bound.fits = numeral.fits;
        self.variable_with(method)
    }

    pub(super) fn quote(&mut self, hint: Option<Var>, span: Span) -> Var {
        hint.filter(|&hint| self.is_str(hint))
            .unwrap_or_else(|| self.variable_with(Method::uniform(PROTOCOL.from_quote, None, span)))
    }

    pub(super) fn template_literal(&mut self, holes: &[ExprId], hint: Option<Var>, span: Span) -> Var {
        let common = self.store.common;
        let (ty, item) = if hint.is_some_and(|hint| self.is_str(hint)) {
            (common.str, common.str)
        } else {
            let (ty, item) = (self.store.fresh(), self.store.fresh());
            let (pieces, items) = (self.store.list(common.str), self.store.list(item));
            let filler = self.store.function(&[items], ty, common.pure);
            let result = self.fallible(filler, "InvalidInterpolation", &[common.str]);
            let signature = self.store.function(&[pieces], result, common.pure);
            self.store.add_method(ty, Method::called(PROTOCOL.from_interpolation, signature, span));
            // A type of the program's own says what the holes must be.
            if let Some(hint) = hint.filter(|&hint| matches!(self.store.head(hint), Content::Named { .. })) {
                drop(self.store.unify(ty, hint));
                self.meet_methods();
            }
            (ty, item)
        };
        holes.iter().for_each(|&hole| self.check(hole, Expected::new(item, Context::Interpolation)));
        ty
    }

    fn is_str(&mut self, ty: Var) -> bool {
        matches!(self.store.head(ty), Content::Named { decl: roc_can::builtin_types::STR, .. })
    }

    fn variable_with(&mut self, method: Method) -> Var {
        let ty = self.store.fresh();
        self.store.add_method(ty, method);
        ty
    }
}
