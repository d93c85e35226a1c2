//! Literals, at the type that specialisation gives them.
//!
//! One of a builtin type is a constant. One of a type of the program's own is a global, which calls the type's
//! `from_numeral`, `from_quote` or `from_interpolation` once.

use super::{Captures, Code, Lowering, SourceFunction};
use crate::emit::{Emitter, Value};
use crate::resolve::{Item, Resolved};
use crate::types::{FrameId, Head, Ty};
use crate::worklist::{Job, Specializer};
use indexmap::IndexMap;
use roc_can::builtin_types::v01::NUMERAL;
use roc_can::{Expr, ExprId, ModuleId, Number, NumberType, NumberValue, Numeral, PROTOCOL};
use roc_ir::{FuncId, Function, GlobalId, Operand, Origin, Position};
use roc_report::{Diagnostic, Span};

const DEC_ONE: u128 = 10u128.pow(18);

#[derive(Default)]
pub(crate) struct Literals {
    converted: IndexMap<(ModuleId, ExprId, Ty), GlobalId>,
    /// The function of [`crate::Entry::Literals`], which is written last.
    root: Option<FuncId>,
}

impl Specializer<'_> {
    /// A literal, or a crash if a generic function has put it at a type that cannot hold it.
    pub fn number(&mut self, number: Number, ty: Ty) -> Resolved {
        let number_type = self.typing.number_type(ty);
        match number_bits(number.value, number_type) {
            Some(bits) => {
                let erased = self.erase(ty);
                Resolved { item: Item::Constant(self.program.constants.scalar(erased, bits)), ty }
            }
            None => self.crash(&format!("Overflow: this literal does not fit in {number_type:?}"), ty),
        }
    }

    /// The checker has seen that it fits, unless a generic function was used before its body was checked.
    pub fn numeral(&mut self, numeral: &Numeral, ty: Ty, span: Span) -> Operand {
        let number = self.typing.number_type(ty);
        let bits = number_bits(numeral.value, number).filter(|_| numeral.fits.contains(number)).unwrap_or_else(|| {
            let problem = Diagnostic::error(format!("This number does not fit in `{number:?}`"), span);
            self.refuse(problem.note("Its function is generic, and is used at that type."));
            0
        });
        let erased = self.erase(ty);
        self.program.constants.scalar(erased, bits)
    }

    /// What converting the literal gives: its value, or for one with holes, a function from theirs to that.
    pub fn converted_type(&mut self, frame: FrameId, literal: ExprId) -> Ty {
        let checked = self.typing.module(frame);
        let ty = self.typing.instantiate(frame, checked.types.exprs[literal]);
        let Expr::Template { holes, .. } = &checked.module.exprs[literal].kind else { return ty };
        let item = self.typing.instantiate(frame, checked.types.exprs[holes[0]]);
        let items = self.typing.table.list(item);
        self.typing.table.function(&[items], ty)
    }

    fn converted(&mut self, frame: FrameId, literal: ExprId) -> (GlobalId, Ty) {
        let (module, ty) = (&self.typing.module(frame).module, self.converted_type(frame, literal));
        if let Some(&global) = self.literals.converted.get(&(module.id, literal, ty)) {
            return (global, ty);
        }
        let (name, span, code) = ("literal".into(), module.exprs[literal].span, Code::Literal(literal));
        let source = SourceFunction { frame, name, span, origin: Origin::Lambda, code, captures: Captures::default() };
        let global =
            roc_ir::Global { name: name.as_str().into(), ty: self.erase(ty), init: self.enqueue(Job::Source(source)) };
        let global = self.program.globals.push(global);
        self.literals.converted.insert((module.id, literal, ty), global);
        (global, ty)
    }

    pub fn start_literals_root(&mut self) -> FuncId {
        for checked in self.checked.modules() {
            let (graph, frame) = (&checked.types.graph, self.typing.new_frame(checked.module.id, None));
            for (id, node) in checked.module.exprs.iter() {
                let is_known = |expr| !graph.is_generic(checked.types.exprs[expr]);
                let is_literal = match &node.kind {
                    Expr::Numeral(_) | Expr::Quote(_) => true,
                    Expr::Template { holes, .. } => is_known(holes[0]),
                    _ => false,
                };
                let ty = &graph[graph.unalias(checked.types.exprs[id])];
                if is_literal
                    && is_known(id)
                    && matches!(ty, roc_types::Type::Named { decl, .. } if !decl.module.is_stdlib())
                {
                    self.converted(frame, id);
                }
            }
        }
        *self.literals.root.insert(self.program.functions.push(Function::default()))
    }

    pub fn finish_literals_root(&mut self) {
        let Some(root) = self.literals.root else { return };
        let converted = std::mem::take(&mut self.literals.converted);
        let mut emit = Emitter::new(self, "literals", Origin::Library, Position::NONE, Ty::UNIT);
        converted.into_iter().for_each(|((_, _, ty), global)| _ = emit.push(ty, roc_ir::Expr::Global(global)));
        let unit = emit.unit();
        emit.ret(unit);
        self.program.functions[root] = emit.builder.function;
    }
}

impl Lowering<'_, '_> {
    /// A numeral, or a string with no holes.
    pub(super) fn literal(&mut self, expr: ExprId) -> Value {
        let (node, ty) = (&self.module.exprs[expr], self.type_of(expr));
        match (&node.kind, self.emit.cx.typing.table.head(ty)) {
            (Expr::Numeral(numeral), Head::Number(_)) => {
                Value { operand: self.emit.cx.numeral(numeral, ty, node.span), ty }
            }
            (Expr::Quote(text), Head::Str) => self.emit.str(text),
            _ => self.converted(expr),
        }
    }

    pub(super) fn template_literal(&mut self, expr: ExprId, pieces: &[Box<str>], holes: &[ExprId]) -> Option<Value> {
        let values = self.values(holes)?;
        if self.type_of(expr) == Ty::STR {
            // The checker refuses such a use, but a generic function that nothing calls is analysed at its defaults.
            if values.iter().any(|value| value.ty != Ty::STR) {
                let message = self.emit.str("Only a `Str` can be interpolated");
                self.emit.crash(message.operand);
                return None;
            }
            let texts: Vec<Option<Value>> =
                pieces.iter().map(|piece| (!piece.is_empty()).then(|| self.emit.str(piece))).collect();
            let mut values = values.into_iter();
            return Some(self.concatenate(
                expr,
                texts.into_iter().flat_map(|text| text.into_iter().chain(values.next())).collect(),
            ));
        }
        let (filler, item) = (self.converted(expr), self.type_of(holes[0]));
        let values = self.emit.list(item, &values);
        Some(self.emit.call_closure(filler, &[values]))
    }

    fn converted(&mut self, literal: ExprId) -> Value {
        let (global, ty) = self.emit.cx.converted(self.frame, literal);
        self.at(literal);
        self.emit.push(ty, roc_ir::Expr::Global(global))
    }

    /// The body of the function that computes a literal's global.
    pub(super) fn convert_literal(&mut self, literal: ExprId) -> Option<()> {
        let (method, refusal, source) = match &self.module.exprs[literal].kind {
            Expr::Numeral(numeral) => {
                let ty = self.emit.cx.typing.table.intern(Head::Opaque(NUMERAL), []);
                (PROTOCOL.from_numeral, "InvalidNumeral", Value { ty, ..self.emit.str(&numeral.decimal) })
            }
            Expr::Quote(text) => (PROTOCOL.from_quote, "BadQuotedBytes", self.emit.str(text)),
            Expr::Template { pieces, .. } => {
                let pieces: Vec<Value> = pieces.iter().map(|piece| self.emit.str(piece)).collect();
                (PROTOCOL.from_interpolation, "InvalidInterpolation", self.emit.list(Ty::STR, &pieces))
            }
            _ => unreachable!("only a literal is converted"),
        };
        let (receiver, outcome) =
            (self.type_of(literal), self.emit.cx.typing.table.fallible(self.result, refusal, &[Ty::STR]));
        let outcome = self.emit.call_method(receiver, method, &[source], outcome);
        let accepted = self.emit.variant(outcome.ty, "Ok".into());
        self.emit.for_each_variant(outcome, |emit, variant| {
            let payload = emit.project(outcome, variant, 0);
            if Some(variant) == accepted {
                emit.ret(payload);
            } else {
                let message = emit.project(payload, 0, 0);
                emit.crash(message.operand);
            }
        });
        Some(())
    }
}

/// The bits of a literal, with zeros above the width of its type. `None` if it does not fit.
pub(super) fn number_bits(value: NumberValue, ty: NumberType) -> Option<u128> {
    match value {
        NumberValue::Whole { negative, magnitude, .. } => {
            ty.holds(negative, magnitude).then(|| whole_bits(negative, magnitude, ty))
        }
        NumberValue::Fraction { f32, f64, dec } => match ty {
            NumberType::F32 => Some(f32.to_bits().into()),
            NumberType::F64 => Some(f64.to_bits().into()),
            NumberType::Dec => dec.map(i128::cast_unsigned),
            _ => None,
        },
    }
}

fn whole_bits(negative: bool, magnitude: u128, ty: NumberType) -> u128 {
    let signed = |magnitude: u128| if negative { magnitude.wrapping_neg() } else { magnitude };
    match ty {
        NumberType::U8 | NumberType::I8 => (signed(magnitude) as u8).into(),
        NumberType::U16 | NumberType::I16 => (signed(magnitude) as u16).into(),
        NumberType::U32 | NumberType::I32 => (signed(magnitude) as u32).into(),
        NumberType::U64 | NumberType::I64 => (signed(magnitude) as u64).into(),
        NumberType::U128 | NumberType::I128 => signed(magnitude),
        NumberType::Dec => signed(magnitude * DEC_ONE),
        NumberType::F32 => (if negative { -(magnitude as f32) } else { magnitude as f32 }).to_bits().into(),
        NumberType::F64 => (if negative { -(magnitude as f64) } else { magnitude as f64 }).to_bits().into(),
    }
}
