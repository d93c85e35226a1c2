//! Emitters for vectors. `lane` is there only for its type.

use crate::code::{Kind, Scalar, Vector};
use crate::ops::Op;
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;
use roc_registry::handle::{Any, Handle, Int, U8, U16, U64, U128};

fn lanes(op: &Op, lane: Int<Any>, bits: impl Handle + Copy) -> Vector {
    op.as_lanes(op.get(bits), op.type_of(lane).kind)
}

fn lane_count(op: &Op, lane: Int<Any>) -> u32 {
    Kind::WIDE.bits() / op.type_of(lane).kind.bits()
}

fn by_sign<T>(op: &Op, lane: Int<Any>, signed: T, unsigned: T) -> T {
    if op.type_of(lane).is_signed() { signed } else { unsigned }
}

fn binary(op: &Op, opcode: Opcode, left: Vector, right: Vector) -> U128 {
    op.put(op.join_lanes(op.binary(opcode, left.into(), right.into()).into_vector_value()))
}

fn intrinsic(op: &Op, name: &str, lane: Int<Any>, left: U128, right: U128) -> U128 {
    let result = op.vector_intrinsic(name, &[lanes(op, lane, left), lanes(op, lane, right)]);
    op.put(op.join_lanes(result.into_vector_value()))
}

fn compare(op: &Op, predicate: IntPredicate, lane: Int<Any>, left: U128, right: U128) -> U128 {
    let holds = op.compare_lanes(predicate, lanes(op, lane, left), lanes(op, lane, right));
    op.put(op.join_lanes(op.resize_lanes(holds, op.type_of(lane).kind, true)))
}

fn shift(op: &Op, opcode: Opcode, lane: Int<Any>, vector: U128, by: U8) -> U128 {
    let kind = op.type_of(lane).kind;
    let by = op.and(op.resize(op.get(by), kind, false), op.constant(kind, (kind.bits() - 1).into()));
    binary(op, opcode, lanes(op, lane, vector), op.splat(by, lane_count(op, lane)))
}

pub(crate) fn num_lanes_add(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::Add, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_sub(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::Sub, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_mul(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::Mul, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_and(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::And, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_or(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::Or, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_xor(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    binary(op, Opcode::Xor, lanes(op, lane, left), lanes(op, lane, right))
}

pub(crate) fn num_lanes_add_saturated(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    intrinsic(op, by_sign(op, lane, "llvm.sadd.sat", "llvm.uadd.sat"), lane, left, right)
}

pub(crate) fn num_lanes_sub_saturated(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    intrinsic(op, by_sign(op, lane, "llvm.ssub.sat", "llvm.usub.sat"), lane, left, right)
}

pub(crate) fn num_lanes_min(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    intrinsic(op, by_sign(op, lane, "llvm.smin", "llvm.umin"), lane, left, right)
}

pub(crate) fn num_lanes_max(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    intrinsic(op, by_sign(op, lane, "llvm.smax", "llvm.umax"), lane, left, right)
}

pub(crate) fn num_lanes_equal(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    compare(op, IntPredicate::EQ, lane, left, right)
}

pub(crate) fn num_lanes_above(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    compare(op, by_sign(op, lane, IntPredicate::SGT, IntPredicate::UGT), lane, left, right)
}

pub(crate) fn num_lanes_shl(op: &mut Op, lane: Int<Any>, vector: U128, by: U8) -> U128 {
    shift(op, Opcode::Shl, lane, vector, by)
}

pub(crate) fn num_lanes_shr(op: &mut Op, lane: Int<Any>, vector: U128, by: U8) -> U128 {
    shift(op, by_sign(op, lane, Opcode::AShr, Opcode::LShr), lane, vector, by)
}

pub(crate) fn num_lanes_shr_zf(op: &mut Op, lane: Int<Any>, vector: U128, by: U8) -> U128 {
    shift(op, Opcode::LShr, lane, vector, by)
}

pub(crate) fn num_lanes_splat(op: &mut Op, value: Int<Any>) -> U128 {
    op.put(op.join_lanes(op.splat(op.get(value), lane_count(op, value))))
}

pub(crate) fn num_lanes_even(op: &mut Op, lane: Int<Any>, left: U128, right: U128) -> U128 {
    let indices = (0..lane_count(op, lane)).map(|index| 2 * index);
    op.put(op.join_lanes(op.shuffle(lanes(op, lane, left), lanes(op, lane, right), indices)))
}

pub(crate) fn num_lanes_interleave(op: &mut Op, lane: Int<Any>, left: U64, right: U64) -> U128 {
    let half = lane_count(op, lane) / 2;
    let indices = (0..half).flat_map(|index| [index, half + index]);
    op.put(op.join_lanes(op.shuffle(lanes(op, lane, left), lanes(op, lane, right), indices)))
}

pub(crate) fn num_lanes_reverse(op: &mut Op, lane: Int<Any>, vector: U128) -> U128 {
    let vector = lanes(op, lane, vector);
    op.put(op.join_lanes(op.shuffle(vector, vector, (0..lane_count(op, lane)).rev())))
}

pub(crate) fn num_lanes_top_bits(op: &mut Op, lane: Int<Any>, vector: U128) -> U16 {
    let vector = lanes(op, lane, vector);
    let top_bits = op.compare_lanes(IntPredicate::SLT, vector, vector.get_type().const_zero());
    op.put(op.resize(op.join_lanes(top_bits), Kind::Int(16), false))
}

pub(crate) fn num_lanes_sum(op: &mut Op, lane: Int<Any>, vector: U128) -> U64 {
    let wide = op.resize_lanes(lanes(op, lane, vector), Kind::WORD, op.type_of(lane).is_signed());
    op.put(op.vector_intrinsic("llvm.vector.reduce.add", &[wide]))
}

pub(crate) fn num_lanes_widen(op: &mut Op, lane: Int<Any>, half: U64) -> U128 {
    let ty = op.type_of(lane);
    op.put(op.join_lanes(op.resize_lanes(lanes(op, lane, half), Kind::Int(2 * ty.kind.bits()), ty.is_signed())))
}

pub(crate) fn num_lanes_lookup(op: &mut Op, table: U128, indices: U128) -> U128 {
    let [table, indices] = [table, indices].map(|bits| op.as_lanes(op.get(bits), Kind::BYTE));
    let (count, byte) = (u128::from(table.get_type().get_size()), |value| op.constant(Kind::BYTE, value));
    let look_up = |found: Vector, lane: Scalar| {
        let index = op.lane(indices, lane);
        let entry = op.lane(table, op.and(index, byte(count - 1)));
        op.with_lane(found, lane, op.select(op.below(index, byte(count)), entry, byte(0)))
    };
    op.put(op.join_lanes((0..count).map(byte).fold(indices, look_up)))
}
