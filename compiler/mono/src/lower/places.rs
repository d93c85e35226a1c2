//! The parts of a matched value, and patterns as flat lists of tests and bindings on them.
//!
//! Every test is "this place has these bits". What a switch cannot test directly, such as a string or a least length,
//! is a place of type `Bool`. A place is computed when it is first needed on a path.

use super::{Lowering, number_bits};
use crate::emit::Value;
use crate::types::{Ty, with_stack};
use roc_can::{Expr, ExprId, FieldPattern, LocalId, Number, Pattern, PatternId};
use roc_ir::{Constant, Operand};
use roc_registry::Symbol;
use rustc_hash::FxHashMap;

/// What is matched.
pub(super) enum Subject {
    Value(Value),
    /// A tuple that is written in place. It is built only if a pattern names the whole of it.
    Elements(Vec<Value>, Ty),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Subject,
    /// The default of an optional field that is absent.
    Default(ExprId),
    Field {
        of: Place,
        variant: u32,
        field: u32,
    },
    Length(Place),
    AtLeast {
        list: Place,
        length: usize,
    },
    Equals(Place, Operand),
    /// Counted from 0 at the front.
    Front(Place, usize),
    /// Counted from 1 at the back.
    Back(Place, usize),
    /// What is left between so many elements at the front and at the back.
    Rest(Place, usize, usize),
}

/// One pattern.
#[derive(Default)]
pub(super) struct Row {
    pub branch: usize,
    /// Last to first. A place comes up only after the tests that make it exist.
    pub tests: Vec<(Place, u128)>,
    pub bindings: Vec<(LocalId, Place, Ty)>,
}

pub(super) struct Places {
    subject: Subject,
    steps: Vec<(Step, Ty)>,
    ids: FxHashMap<Step, Place>,
    /// The places that have been computed on the current path, and in which order.
    computed: FxHashMap<Place, Value>,
    trail: Vec<Place>,
}

impl Places {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            steps: Vec::new(),
            ids: FxHashMap::default(),
            computed: FxHashMap::default(),
            trail: Vec::new(),
        }
    }

    fn place(&mut self, step: Step, ty: Ty) -> Place {
        *self.ids.entry(step).or_insert_with(|| {
            self.steps.push((step, ty));
            Place(self.steps.len() - 1)
        })
    }

    pub fn type_of(&self, place: Place) -> Ty {
        self.steps[place.0].1
    }

    /// Runs `write` on a path that others will not pass through, and forgets what it computed.
    pub fn on_a_path<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.trail.len();
        let result = write(self);
        for place in self.trail.drain(mark..) {
            self.computed.remove(&place);
        }
        result
    }
}

impl Lowering<'_, '_> {
    pub(super) fn subject(&mut self, expr: ExprId) -> Option<Subject> {
        Some(match &self.module.exprs[expr].kind {
            Expr::Tuple(elements) => Subject::Elements(self.values(elements)?, self.type_of(expr)),
            _ => Subject::Value(self.value(expr)?),
        })
    }

    /// `None` if no value of this type can match.
    pub(super) fn row(&mut self, places: &mut Places, branch: usize, pattern: PatternId) -> Option<Row> {
        let (Subject::Value(Value { ty, .. }) | Subject::Elements(_, ty)) = places.subject;
        let (mut row, root) = (Row { branch, ..Row::default() }, places.place(Step::Subject, ty));
        Flattening { lowering: self, places, row: &mut row }.pattern(pattern, root, ty)?;
        row.tests.reverse();
        Some(row)
    }

    pub(super) fn read(&mut self, places: &mut Places, place: Place) -> Option<Value> {
        if let Some(&value) = places.computed.get(&place) {
            return Some(value);
        }
        let value = with_stack(|| self.compute_place(places, place))?;
        places.computed.insert(place, value);
        places.trail.push(place);
        Some(value)
    }

    fn compute_place(&mut self, places: &mut Places, place: Place) -> Option<Value> {
        let (step, ty) = places.steps[place.0];
        Some(match step {
            Step::Subject => match &places.subject {
                Subject::Value(value) => *value,
                Subject::Elements(elements, _) => self.emit.construct(ty, 0, elements),
            },
            Step::Default(expr) => self.value(expr)?,
            Step::Field { of, variant, field } => match (places.steps[of.0].0, &places.subject) {
                (Step::Subject, Subject::Elements(elements, _)) => elements[field as usize],
                _ => {
                    let of = self.read(places, of)?.operand;
                    self.emit.push(ty, roc_ir::Expr::Project { of, variant, field })
                }
            },
            Step::Length(list) => {
                let list = self.read(places, list)?;
                self.emit.op(Symbol::LIST_LEN, &[list], ty)
            }
            Step::AtLeast { list, length } => {
                let args = [self.length(places, list)?, self.emit.u64(length)];
                self.emit.call_builtin(Symbol::NUM_IS_GTE, &args, ty)
            }
            Step::Equals(of, operand) => {
                let value = self.read(places, of)?;
                let is_text = self.emit.cx.typing.unwrapped(value.ty) == Ty::STR;
                let symbol = if is_text { Symbol::STR_IS_EQ } else { Symbol::NUM_IS_EQ };
                self.emit.op(symbol, &[value, Value { operand, ..value }], ty)
            }
            Step::Front(list, index) => {
                let args = [self.read(places, list)?, self.emit.u64(index)];
                self.emit.op(Symbol::LIST_GET_UNSAFE, &args, ty)
            }
            Step::Back(list, count) => {
                let args = [self.read(places, list)?, self.length_less(places, list, count)?];
                self.emit.op(Symbol::LIST_GET_UNSAFE, &args, ty)
            }
            Step::Rest(list, 0, 0) => self.read(places, list)?,
            Step::Rest(list, front, back) => {
                let args =
                    [self.read(places, list)?, self.emit.u64(front), self.length_less(places, list, front + back)?];
                self.emit.op(Symbol::LIST_SLICE, &args, ty)
            }
        })
    }

    fn length(&mut self, places: &mut Places, list: Place) -> Option<Value> {
        let length = places.place(Step::Length(list), Ty::U64);
        self.read(places, length)
    }

    fn length_less(&mut self, places: &mut Places, list: Place, count: usize) -> Option<Value> {
        let args = [self.length(places, list)?, self.emit.u64(count)];
        Some(self.emit.op(Symbol::NUM_SUB_WRAP, &args, Ty::U64))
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
            Pattern::Number(number) => self.number(*number, place, ty)?,
            Pattern::Bool(value) => self.row.tests.push((place, (*value).into())),
            Pattern::Str(text) => {
                let text = self.lowering.emit.str(text);
                self.require(Step::Equals(place, text.operand));
            }
            Pattern::Tag { name, payload } => {
                let variant = typing.table.variant(ty, *name)?;
                if typing.table.tags(ty).len() > 1 {
                    self.row.tests.push((place, variant.into()));
                }
                self.fields(payload, place, ty, variant)?;
            }
            Pattern::Unwrap { payload, .. } => {
                let inner = typing.payload(ty).expect("only an opaque type is unwrapped");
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

    fn number(&mut self, number: Number, place: Place, ty: Ty) -> Option<()> {
        let number_type = self.lowering.emit.cx.typing.number_type(ty);
        let bits = number_bits(number.value, number_type)?;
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
        let ty = self.lowering.emit.cx.typing.table.fields(data, variant)[field as usize];
        self.part(pattern, Step::Field { of, variant, field }, ty)
    }

    fn record_field(&mut self, field: &FieldPattern, record: Place, ty: Ty) -> Option<()> {
        if let Some(index) = self.lowering.emit.cx.typing.table.field_index(ty, field.name) {
            return self.field(field.pattern, record, ty, 0, index);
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
