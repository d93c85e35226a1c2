//! The parts of a matched value.
//!
//! Every test is "this place has these bits". What a switch cannot test directly, such as a string or a least length,
//! is a place of type `Bool`. A place is computed when it is first needed on a path.

use super::Lowering;
use crate::emit::Value;
use crate::types::{Ty, with_stack};
use roc_can::{Expr, ExprId, PROTOCOL};
use roc_ir::Operand;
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
pub(super) enum Step {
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
    /// Whether it is this literal, of a type of the program's own.
    EqualsLiteral(Place, ExprId),
    /// What this row gives for a string and a constant one.
    Text(Symbol, Place, Operand),
    /// An optional field, as a `Try` of this type.
    Optional(Place, Ty),
    /// A record of those fields that this type has.
    Fields(Place, Ty),
    /// Counted from 0 at the front.
    Front(Place, usize),
    /// Counted from 1 at the back.
    Back(Place, usize),
    /// What is left between so many elements at the front and at the back.
    Rest(Place, usize, usize),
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

    pub fn place(&mut self, step: Step, ty: Ty) -> Place {
        *self.ids.entry(step).or_insert_with(|| {
            self.steps.push((step, ty));
            Place(self.steps.len() - 1)
        })
    }

    pub fn root(&mut self) -> (Place, Ty) {
        let (Subject::Value(Value { ty, .. }) | Subject::Elements(_, ty)) = self.subject;
        (self.place(Step::Subject, ty), ty)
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
            Step::EqualsLiteral(of, literal) => {
                let sides = [self.read(places, of)?, self.value(literal)?];
                self.emit.call_method(sides[1].ty, PROTOCOL.is_eq, &sides, ty)
            }
            Step::Text(symbol, of, operand) => {
                let args = [Value { ty: Ty::STR, ..self.read(places, of)? }, Value { operand, ty: Ty::STR }];
                self.emit.call_builtin(symbol, &args, ty)
            }
            Step::Optional(field, _) => {
                let stored = self.read(places, field)?;
                self.emit.widen(stored, ty)
            }
            Step::Fields(record, _) => {
                let (record, kept) = (self.read(places, record)?, self.emit.cx.typing.unwrapped(ty));
                let fields = self.emit.cx.typing.table.field_names(kept).to_vec().into_iter().map(|name| {
                    let index = self.field_index(record.ty, name);
                    self.emit.project(record, 0, index)
                });
                let fields: Vec<Value> = fields.collect();
                self.emit.construct(ty, 0, &fields)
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
