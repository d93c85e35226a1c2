//! Emitters that turn a number into another type.

use crate::code::{Kind, Scalar};
use crate::ops::Op;
use crate::ops::number::{Class, DEC_ONE, NumberType};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};
use roc_registry::Symbol;
use roc_registry::handle::{A, Any, B, Dec, F32, F64, Frac, I128, Int, Num, Own, Str, U8, U32, U64, U128, Unique};

const TOO_BIG_FOR_DEC: &str = "Decimal conversion from Integer failed!";
const NOT_AN_INTEGER: &str = "Conversion to an integer overflowed, or its argument is NaN!";

pub(crate) fn num_int_cast(op: &mut Op, number: Int<A>) -> Int<B> {
    op.put(op.resize(op.get(number), op.result_type().kind, op.type_of(number).is_signed()))
}

pub(crate) fn num_int_bits(op: &mut Op, number: Num<Any>) -> U128 {
    op.put(match op.type_of(number).class {
        Class::Float | Class::Dec => op.constant(Kind::Int(128), 0),
        integer => op.resize(op.get(number), Kind::Int(128), integer == Class::Signed),
    })
}

pub(crate) fn num_to_f32(op: &mut Op, number: Num<Any>) -> F32 {
    op.put(to_float(op, number, Kind::F32))
}

pub(crate) fn num_to_f64(op: &mut Op, number: Num<Any>) -> F64 {
    op.put(to_float(op, number, Kind::F64))
}

pub(crate) fn num_to_frac(op: &mut Op, number: Num<Any>) -> Frac<Any> {
    let to = op.result_type();
    op.put(if to.class == Class::Dec { to_dec(op, number) } else { to_float(op, number, to.kind) })
}

fn to_float(op: &Op, number: Num<Any>, to: Kind) -> Scalar {
    let scalar = op.get(number);
    match op.type_of(number).class {
        Class::Signed => op.cast(Opcode::SIToFP, scalar, to),
        Class::Unsigned => op.cast(Opcode::UIToFP, scalar, to),
        Class::Float => op.resize_float(scalar, to),
        Class::Dec if to == Kind::F32 => op.call_runtime(Symbol::NUM_DEC_TO_F32, &[scalar], &[to])[0],
        Class::Dec => op.call_runtime(Symbol::NUM_DEC_TO_F64, &[scalar], &[to])[0],
    }
}

fn to_dec(op: &Op, number: Num<Any>) -> Scalar {
    let (from, scalar) = (op.type_of(number), op.get(number));
    match from.class {
        Class::Dec => scalar,
        Class::Float => {
            op.call_runtime(Symbol::NUM_F64_TO_DEC, &[op.resize_float(scalar, Kind::F64)], &[Kind::WIDE])[0]
        }
        Class::Signed | Class::Unsigned => {
            let (wide, most) = (op.resize(scalar, Kind::WIDE, from.is_signed()), i128::MAX as u128 / DEC_ONE);
            if from.kind == Kind::WIDE {
                let size = if from.is_signed() { op.apply("llvm.abs", &[wide, op.bool(false)]) } else { wide };
                op.crash_if(op.below(op.like(wide, most), size), TOO_BIG_FOR_DEC);
            }
            op.mul(wide, op.like(wide, DEC_ONE))
        }
    }
}

/// A way to make a fraction whole.
struct Rounding {
    intrinsic: &'static str,
    /// A `Dec` that is cut toward zero goes one up if what was cut off is at least this.
    up_from: u128,
    /// It goes one down if what was cut off is at most the negative of this.
    down_from: u128,
}

pub(crate) fn num_round(op: &mut Op, number: Frac<Any>) -> Int<Any> {
    to_integer(op, number, &Rounding { intrinsic: "llvm.round", up_from: DEC_ONE / 2, down_from: DEC_ONE / 2 })
}

pub(crate) fn num_floor(op: &mut Op, number: Frac<Any>) -> Int<Any> {
    to_integer(op, number, &Rounding { intrinsic: "llvm.floor", up_from: DEC_ONE, down_from: 1 })
}

pub(crate) fn num_ceiling(op: &mut Op, number: Frac<Any>) -> Int<Any> {
    to_integer(op, number, &Rounding { intrinsic: "llvm.ceil", up_from: 1, down_from: DEC_ONE })
}

fn to_integer(op: &Op, number: Frac<Any>, rounding: &Rounding) -> Int<Any> {
    let (scalar, to) = (op.get(number), op.result_type());
    op.put(match op.type_of(number).class {
        Class::Dec => dec_to_integer(op, scalar, rounding, to),
        _ => float_to_integer(op, op.apply(rounding.intrinsic, &[scalar]), to),
    })
}

/// The bounds are powers of two, so they are exact in either float, or else infinite.
fn float_to_integer(op: &Op, whole: Scalar, to: NumberType) -> Scalar {
    let beyond = 2_f64.powi(to.kind.bits() as i32 - i32::from(to.is_signed()));
    let (least, opcode) = if to.is_signed() { (-beyond, Opcode::FPToSI) } else { (0.0, Opcode::FPToUI) };
    let test = |predicate, bound| op.compare_floats(predicate, whole, op.float(Kind::of(whole), bound));
    op.crash_if(op.or(test(FloatPredicate::ULT, least), test(FloatPredicate::UGE, beyond)), NOT_AN_INTEGER);
    op.cast(opcode, whole, to.kind)
}

fn dec_to_integer(op: &Op, dec: Scalar, rounding: &Rounding, to: NumberType) -> Scalar {
    let one = op.like(dec, DEC_ONE);
    let cut = op.divide_by_constant(dec, DEC_ONE as u64);
    let rest = op.sub(dec, op.mul(cut, one));
    let step = |predicate, bound| op.resize(op.compare(predicate, rest, op.like(dec, bound)), Kind::WIDE, false);
    let (up, down) =
        (step(IntPredicate::SGE, rounding.up_from), step(IntPredicate::SLE, rounding.down_from.wrapping_neg()));
    let whole = op.sub(op.add(cut, up), down);
    let result = op.resize(whole, to.kind, false);
    let changed = op.not(op.equal(op.resize(result, Kind::WIDE, to.is_signed()), whole));
    op.crash_if(if to.is_signed() { changed } else { op.or(changed, op.is_negative(whole)) }, NOT_AN_INTEGER);
    result
}

pub(crate) fn num_to_str(op: &mut Op, number: Num<Any>) -> Own<Str<Unique>> {
    let (ty, scalar) = (op.type_of(number), op.get(number));
    let widened = || op.resize(scalar, Kind::WORD, ty.is_signed());
    match (ty.class, ty.kind) {
        (Class::Signed, Kind::WIDE) => op.print(Symbol::NUM_I128_TO_STR, scalar),
        (Class::Unsigned, Kind::WIDE) => op.print(Symbol::NUM_U128_TO_STR, scalar),
        (Class::Signed, _) => op.print(Symbol::NUM_I64_TO_STR, widened()),
        (Class::Unsigned, _) => op.print(Symbol::NUM_U64_TO_STR, widened()),
        (Class::Float, Kind::F32) => op.print(Symbol::NUM_F32_TO_STR, scalar),
        (Class::Float, _) => op.print(Symbol::NUM_F64_TO_STR, scalar),
        (Class::Dec, _) => op.print(Symbol::NUM_DEC_TO_STR, scalar),
    }
}

pub(crate) fn num_f32_to_bits(op: &mut Op, number: F32) -> U32 {
    op.put(op.reinterpret(op.get(number), Kind::Int(32)))
}

pub(crate) fn num_f64_to_bits(op: &mut Op, number: F64) -> U64 {
    op.put(op.reinterpret(op.get(number), Kind::WORD))
}

pub(crate) fn num_f32_from_bits(op: &mut Op, bits: U32) -> F32 {
    op.put(op.reinterpret(op.get(bits), Kind::F32))
}

pub(crate) fn num_f64_from_bits(op: &mut Op, bits: U64) -> F64 {
    op.put(op.reinterpret(op.get(bits), Kind::F64))
}

pub(crate) fn num_without_decimal_point(op: &mut Op, number: Dec) -> I128 {
    op.put(op.get(number))
}

pub(crate) fn num_with_decimal_point(op: &mut Op, number: I128) -> Dec {
    op.put(op.get(number))
}

pub(crate) fn num_f64_saturate(op: &mut Op, number: F64) -> Int<Any> {
    let to = op.result_type();
    let intrinsic = if to.is_signed() { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
    op.put(op.intrinsic(intrinsic, &[to.kind, Kind::F64], &[op.get(number)])[0])
}

pub(crate) fn num_f64_trunc(op: &mut Op, number: F64) -> F64 {
    op.put(op.apply("llvm.trunc", &[op.get(number)]))
}

pub(crate) fn num_f64_floor(op: &mut Op, number: F64) -> F64 {
    op.put(op.apply("llvm.floor", &[op.get(number)]))
}

pub(crate) fn num_type_index(op: &mut Op, witness: Num<Any>) -> U8 {
    op.put(op.constant(Kind::BYTE, op.type_of(witness).listed() as u128))
}

pub(crate) fn num_with_bits(op: &mut Op, witness: Num<A>, bits: U128) -> Num<A> {
    op.put(op.reinterpret(op.get(bits), op.type_of(witness).kind))
}
