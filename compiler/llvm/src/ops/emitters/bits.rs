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

/// LLVM's shifts by the width or more are poison, so `beyond` stands in for them.
fn shift(op: &Op, opcode: Opcode, number: Int<A>, by: U8, beyond: Scalar) -> Int<A> {
    let (kind, by) = (op.type_of(number).kind, op.get(by));
    let shifted = op.binary(opcode, op.get(number), op.resize(by, kind, false));
    op.put(op.select(op.below(by, op.like(by, kind.bits().into())), shifted, beyond))
}

pub(crate) fn num_shift_left_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::Shl, number, by, op.like(op.get(number), 0))
}

pub(crate) fn num_shift_right_zf_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    shift(op, Opcode::LShr, number, by, op.like(op.get(number), 0))
}

pub(crate) fn num_shift_right_by(op: &mut Op, number: Int<A>, by: U8) -> Int<A> {
    let top_bit_everywhere = op.resize(op.is_negative(op.get(number)), op.type_of(number).kind, true);
    shift(op, Opcode::AShr, number, by, top_bit_everywhere)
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
