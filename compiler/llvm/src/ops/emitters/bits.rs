//! Emitters for the bits of integers.

use crate::code::{Kind, Scalar};
use crate::ops::Op;
use inkwell::values::InstructionOpcode as Opcode;
use roc_registry::handle::{A, Int, U8};

pub(crate) fn num_bitwise_and(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.and(op.get(left), op.get(right)))
}

pub(crate) fn num_bitwise_or(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.or(op.get(left), op.get(right)))
}

pub(crate) fn num_bitwise_xor(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.xor(op.get(left), op.get(right)))
}

pub(crate) fn num_bitwise_not(op: &mut Op, number: Int<A>) -> Int<A> {
    op.put(op.not(op.get(number)))
}

/// x86-64 takes the amount of a narrower shift modulo this too. Classic's shifts do as it does, on every processor.
const LEAST_MODULUS: u32 = 32;

/// Shifts by the count modulo the number's width, or modulo `least_modulus` if that is more. LLVM's shifts by the width
/// or more are poison, so then the number is shifted as a wider one, and cut again.
fn shift(op: &Op, opcode: Opcode, number: Int<A>, by: U8, least_modulus: u32) -> Int<A> {
    let kind = op.type_of(number).kind;
    let wide = Kind::Int(kind.bits().max(least_modulus));
    let by = op.and(op.resize(op.get(by), wide, false), op.constant(wide, (wide.bits() - 1).into()));
    let shifted = op.binary(opcode, op.resize(op.get(number), wide, opcode == Opcode::AShr), by);
    op.put(op.resize(shifted, kind, false))
}

pub(crate) fn num_shift_left_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::Shl, number, by, LEAST_MODULUS)
}

pub(crate) fn num_shift_right_zf_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::LShr, number, by, LEAST_MODULUS)
}

pub(crate) fn num_shift_right_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::AShr, number, by, LEAST_MODULUS)
}

pub(crate) fn num_shl_wrap(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::Shl, number, by, 0)
}

pub(crate) fn num_shr_zf_wrap(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::LShr, number, by, 0)
}

pub(crate) fn num_shr_wrap(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, if op.type_of(number).is_signed() { Opcode::AShr } else { Opcode::LShr }, number, by, 0)
}

fn count(op: &Op, intrinsic: &str, args: &[Scalar]) -> U8 {
    op.put(op.resize(op.apply(intrinsic, args), Kind::BYTE, false))
}

pub(crate) fn num_count_leading_zero_bits(op: &mut Op, number: Int<A>) -> U8 {
    count(op, "llvm.ctlz", &[op.get(number), op.bool(false)])
}

pub(crate) fn num_count_trailing_zero_bits(op: &mut Op, number: Int<A>) -> U8 {
    count(op, "llvm.cttz", &[op.get(number), op.bool(false)])
}

pub(crate) fn num_count_one_bits(op: &mut Op, number: Int<A>) -> U8 {
    count(op, "llvm.ctpop", &[op.get(number)])
}
