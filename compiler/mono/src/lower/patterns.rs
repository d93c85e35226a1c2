//! Patterns as flat lists of tests and bindings on places.

use super::Lowering;
use super::literals::number_bits;
use super::places::{Place, Places, Step};
use crate::types::{Head, Ty, with_stack};
use roc_can::{Expr, ExprId, FieldPattern, LocalId, NumberValue, Pattern, PatternId};
use roc_ir::Constant;
use roc_registry::Symbol;

/// One pattern.
#[derive(Default)]
pub(super) struct Row {
    pub branch: usize,
    /// Last to first. A place comes up only after the tests that make it exist.
    pub tests: Vec<(Place, u128)>,
    pub bindings: Vec<(LocalId, Place, Ty)>,
}

impl Lowering<'_, '_> {
    /// `None` if no value of this type can match.
    pub(super) fn row(&mut self, places: &mut Places, branch: usize, pattern: PatternId) -> Option<Row> {
        let (mut row, (root, ty)) = (Row { branch, ..Row::default() }, places.root());
        Flattening { lowering: self, places, row: &mut row }.pattern(pattern, root, ty)?;
        row.tests.reverse();
        Some(row)
    }
}

struct Flattening<'f, 's, 'a> {
    lowering: &'f mut Lowering<'s, 'a>,
    places: &'f mut Places,
    row: &'f mut Row,
}

impl Flattening<'_, '_, '_> {
    /// `ty` is that of the place, less the opaque wrappers that the patterns around this one have taken off.
    fn pattern(&mut self, pattern: PatternId, place: Place, ty: Ty) -> Option<()> {
        let typing = &mut self.lowering.emit.cx.typing;
        match &self.lowering.module.patterns[pattern].kind {
            Pattern::Wildcard => {}
            Pattern::Bind(local) => self.row.bindings.push((*local, place, ty)),
            Pattern::As { pattern, local } => {
                self.row.bindings.push((*local, place, ty));
                self.pattern(*pattern, place, ty)?;
            }
            Pattern::Number(number) => self.number(number.value, place, ty)?,
            Pattern::Bool(value) => self.row.tests.push((place, (*value).into())),
            Pattern::Str(text) => self.text(text, place),
            Pattern::Literal(literal) => self.literal(*literal, place)?,
            Pattern::Captures { prefix, captures } => self.captures(prefix, captures, place)?,
            Pattern::Exact { pattern, rest } => {
                self.pattern(*pattern, place, ty)?;
                if let Some(rest) = *rest {
                    let others = self.type_of(rest);
                    self.part(rest, Step::Fields(place, others), others)?;
                }
            }
            Pattern::Tag { name, payload } => {
                let ty = typing.unwrapped(ty);
                let variant = typing.table.variant(ty, *name)?;
                if typing.table.tags(ty).len() > 1 {
                    self.row.tests.push((place, variant.into()));
                }
                self.fields(payload, place, ty, variant)?;
            }
            Pattern::Unwrap { payload, .. } => {
                // A row may stand for the nominal type, and then has nothing to take off.
                let inner = typing.payload(ty).unwrap_or(ty);
                self.pattern(*payload, place, inner)?;
            }
            Pattern::Tuple(elements) => self.fields(elements, place, ty, 0)?,
            Pattern::Record(fields) => fields.iter().try_for_each(|field| self.record_field(field, place, ty))?,
            Pattern::List { before, rest, after } => self.list(before, *rest, after, place, ty)?,
            Pattern::Error(_) => unreachable!("a program with errors is not compiled"),
        }
        Some(())
    }

    fn part(&mut self, pattern: PatternId, step: Step, ty: Ty) -> Option<()> {
        let place = self.places.place(step, ty);
        with_stack(|| self.pattern(pattern, place, ty))
    }

    fn require(&mut self, condition: Step) {
        self.row.tests.push((self.places.place(condition, Ty::BOOL), 1));
    }

    fn type_of(&mut self, pattern: PatternId) -> Ty {
        self.lowering.emit.cx.typing.instantiate(self.lowering.frame, self.lowering.types.patterns[pattern])
    }

    fn text(&mut self, text: &str, place: Place) {
        let text = self.lowering.emit.str(text);
        self.require(Step::Equals(place, text.operand));
    }

    fn literal(&mut self, literal: ExprId, place: Place) -> Option<()> {
        let ty = self.lowering.type_of(literal);
        match (self.lowering.module.literal(literal), self.lowering.emit.cx.typing.table.head(ty)) {
            (Expr::Numeral(numeral), Head::Number(_)) => self.number(numeral.value, place, ty)?,
            (Expr::Quote(text), Head::Str) => self.text(text, place),
            _ => self.require(Step::EqualsLiteral(place, literal)),
        }
        Some(())
    }

    fn captures(&mut self, prefix: &str, captures: &[(PatternId, Box<str>)], mut rest: Place) -> Option<()> {
        if !prefix.is_empty() {
            let prefix = self.lowering.emit.str(prefix).operand;
            self.require(Step::Text(Symbol::STR_STARTS_WITH, rest, prefix));
            rest = self.places.place(Step::Text(Symbol::STR_DROP_PREFIX, rest, prefix), Ty::STR);
        }
        let table = &mut self.lowering.emit.cx.typing.table;
        let halves = table.record(&[("after".into(), Ty::STR), ("before".into(), Ty::STR)]);
        let outcome = table.fallible(halves, "NotFound", &[]);
        let found = self.lowering.emit.variant(outcome, "Ok".into()).expect("a `Try` has `Ok`");
        for (position, (capture, text)) in captures.iter().enumerate() {
            if text.is_empty() && position + 1 == captures.len() {
                return self.pattern(*capture, rest, Ty::STR);
            }
            let text = self.lowering.emit.str(text).operand;
            let split = self.places.place(Step::Text(Symbol::STR_SPLIT_FIRST, rest, text), outcome);
            self.row.tests.push((split, found.into()));
            let pair = self.places.place(Step::Field { of: split, variant: found, field: 0 }, halves);
            self.field(*capture, pair, halves, 0, 1)?;
            rest = self.places.place(Step::Field { of: pair, variant: 0, field: 0 }, Ty::STR);
        }
        self.text("", rest);
        Some(())
    }

    fn number(&mut self, number: NumberValue, place: Place, ty: Ty) -> Option<()> {
        let number_type = self.lowering.emit.cx.typing.number_type(ty);
        let bits = number_bits(number, number_type)?;
        if number_type.is_integer() {
            self.row.tests.push((place, bits));
        } else {
            let constant = self.lowering.emit.constant(ty, Constant::Scalar(bits));
            self.require(Step::Equals(place, constant.operand));
        }
        Some(())
    }

    fn fields(&mut self, patterns: &[PatternId], of: Place, data: Ty, variant: u32) -> Option<()> {
        patterns.iter().zip(0..).try_for_each(|(&pattern, field)| self.field(pattern, of, data, variant, field))
    }

    fn field(&mut self, pattern: PatternId, of: Place, data: Ty, variant: u32, field: u32) -> Option<()> {
        let ty = self.lowering.emit.field_types(data, variant)[field as usize];
        self.part(pattern, Step::Field { of, variant, field }, ty)
    }

    fn record_field(&mut self, field: &FieldPattern, record: Place, ty: Ty) -> Option<()> {
        if let Some(index) = self.lowering.emit.field_index(ty, field.name) {
            let stored = self.lowering.emit.field_types(ty, 0)[index as usize];
            if self.lowering.emit.cx.typing.table.optional_content(stored).is_none() {
                return self.field(field.pattern, record, ty, 0, index);
            }
            let stored = self.places.place(Step::Field { of: record, variant: 0, field: index }, stored);
            let read_as = self.type_of(field.pattern);
            return self.part(field.pattern, Step::Optional(stored, read_as), read_as);
        }
        let default = field.default.expect("a field that is absent has a default");
        let ty = self.lowering.type_of(default);
        self.part(field.pattern, Step::Default(default), ty)
    }

    /// The rest is bound last: taking it may be the list's last use, and then it stays unique.
    fn list(
        &mut self,
        before: &[PatternId],
        rest: Option<PatternId>,
        after: &[PatternId],
        list: Place,
        ty: Ty,
    ) -> Option<()> {
        let (element, length) = (self.lowering.emit.cx.typing.table.parts(ty)[0], before.len() + after.len());
        match rest {
            None => self.row.tests.push((self.places.place(Step::Length(list), Ty::U64), length as u128)),
            Some(_) if length > 0 => self.require(Step::AtLeast { list, length }),
            Some(_) => {}
        }
        for (index, &pattern) in before.iter().enumerate() {
            self.part(pattern, Step::Front(list, index), element)?;
        }
        for (index, &pattern) in after.iter().enumerate() {
            self.part(pattern, Step::Back(list, after.len() - index), element)?;
        }
        rest.into_iter().try_for_each(|rest| self.part(rest, Step::Rest(list, before.len(), after.len()), ty))
    }
}
