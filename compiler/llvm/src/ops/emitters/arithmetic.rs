//! Emitters for arithmetic and comparisons.

use crate::code::{Kind, Odds, Scalar, Scalars};
use crate::ops::Op;
use crate::ops::number::{Class, NumberType};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};
use roc_ir::Wording;
use roc_registry::Symbol;
use roc_registry::handle::{A, Any, Bool, Frac, Int, Num};
use smallvec::smallvec;

/// An operation that can overflow.
struct Overflowing {
    float: Opcode,
    signed: &'static str,
    unsigned: &'static str,
    /// The runtime's row for `Dec`s, if their bits cannot be treated as integers. A whole factor needs none.
    dec: Option<Symbol>,
    integer_message: fn(Wording) -> &'static str,
    dec_message: &'static str,
}

const ADD: Overflowing = Overflowing {
    float: Opcode::FAdd,
    signed: "llvm.sadd.with.overflow",
    unsigned: "llvm.uadd.with.overflow",
    dec: None,
    integer_message: |wording| wording.addition_overflow,
    dec_message: "Decimal addition overflowed!",
};

const SUB: Overflowing = Overflowing {
    float: Opcode::FSub,
    signed: "llvm.ssub.with.overflow",
    unsigned: "llvm.usub.with.overflow",
    dec: None,
    integer_message: |wording| wording.subtraction_overflow,
    dec_message: "Decimal subtraction overflowed!",
};

const MUL: Overflowing = Overflowing {
    float: Opcode::FMul,
    signed: "llvm.smul.with.overflow",
    unsigned: "llvm.umul.with.overflow",
    dec: Some(Symbol::NUM_DEC_MUL),
    integer_message: |wording| wording.multiplication_overflow,
    dec_message: "Decimal multiplication overflowed!",
};

impl Overflowing {
    /// The result, and whether it overflowed.
    fn flagged(&self, op: &Op, left: Num<A>, right: Num<A>) -> (Num<A>, Bool) {
        let (NumberType { class, kind }, args) = (op.type_of(left), [op.get(left), op.get(right)]);
        let results = match (class, self.dec) {
            (Class::Dec, Some(row)) => match args.map(|factor| op.whole_constant(factor).map(u128::from)) {
                [_, Some(whole)] => op.intrinsic(self.signed, &[kind], &[args[0], op.constant(kind, whole)]),
                [Some(whole), None] => op.intrinsic(self.signed, &[kind], &[args[1], op.constant(kind, whole)]),
                [None, None] => op.call_runtime(row, &args, &[kind, Kind::BOOL]),
            },
            (Class::Signed | Class::Dec, _) => op.intrinsic(self.signed, &[kind], &args),
            (Class::Unsigned, _) => match args.map(|factor| self.small_factor(op, factor)) {
                [_, Some(factor)] => times_constant(op, args[0], factor),
                [Some(factor), None] => times_constant(op, args[1], factor),
                [None, None] => op.intrinsic(self.unsigned, &[kind], &args),
            },
            (Class::Float, _) => {
                let result = op.binary(self.float, args[0], args[1]);
                let size = op.apply("llvm.fabs", &[result]);
                smallvec![result, op.compare_floats(FloatPredicate::UEQ, size, op.float(kind, f64::INFINITY))]
            }
        };
        (op.put(results[0]), op.put(results[1]))
    }

    /// An operand of a product, if it is a constant above zero that fits a word.
    fn small_factor(&self, op: &Op, operand: Scalar) -> Option<u64> {
        let is_product = self.float == Opcode::FMul && Kind::of(operand).bits() <= u64::BITS;
        is_product.then(|| op.known(operand)).flatten().filter(|&factor| factor > 0)
    }

    fn checked(&self, op: &Op, left: Num<A>, right: Num<A>) -> Num<A> {
        let message = match op.type_of(left).class {
            Class::Float => return op.put(op.binary(self.float, op.get(left), op.get(right))),
            Class::Dec => self.dec_message,
            Class::Signed | Class::Unsigned => (self.integer_message)(op.wording()),
        };
        let (result, overflowed) = self.flagged(op, left, right);
        op.crash_if(op.get(overflowed), message);
        result
    }
}

/// An unsigned product, and whether it overflowed. A comparison tells, where LLVM would make the double-width product.
fn times_constant(op: &Op, number: Scalar, factor: u64) -> Scalars {
    let most = (u64::MAX >> (u64::BITS - Kind::of(number).bits())) / factor;
    smallvec![op.mul(number, op.like(number, factor.into())), op.below(op.like(number, most.into()), number)]
}

pub(crate) fn num_add(op: &mut Op, left: Num<A>, right: Num<A>) -> Num<A> {
    ADD.checked(op, left, right)
}

pub(crate) fn num_sub(op: &mut Op, left: Num<A>, right: Num<A>) -> Num<A> {
    SUB.checked(op, left, right)
}

pub(crate) fn num_mul(op: &mut Op, left: Num<A>, right: Num<A>) -> Num<A> {
    MUL.checked(op, left, right)
}

pub(crate) fn num_add_overflow(op: &mut Op, left: Num<A>, right: Num<A>) -> (Num<A>, Bool) {
    ADD.flagged(op, left, right)
}

pub(crate) fn num_sub_overflow(op: &mut Op, left: Num<A>, right: Num<A>) -> (Num<A>, Bool) {
    SUB.flagged(op, left, right)
}

pub(crate) fn num_mul_overflow(op: &mut Op, left: Num<A>, right: Num<A>) -> (Num<A>, Bool) {
    MUL.flagged(op, left, right)
}

pub(crate) fn num_add_wrap(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.add(op.get(left), op.get(right)))
}

pub(crate) fn num_sub_wrap(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.sub(op.get(left), op.get(right)))
}

pub(crate) fn num_mul_wrap(op: &mut Op, left: Int<A>, right: Int<A>) -> Int<A> {
    op.put(op.mul(op.get(left), op.get(right)))
}

pub(crate) fn num_neg(op: &mut Op, number: Num<A>) -> Num<A> {
    let (ty, number) = (op.type_of(number), op.get(number));
    let (overflows, message) = match ty.class {
        Class::Float => return op.put(op.negate_float(number)),
        Class::Dec => (op.is(number, ty.lowest()), "Decimal negation overflow!"),
        Class::Signed => (op.is(number, ty.lowest()), op.wording().negation_overflow),
        Class::Unsigned => (op.is_not(number, 0), "Integer negation overflowed because its argument is unsigned"),
    };
    op.crash_if(overflows, message);
    op.put(op.sub(op.like(number, 0), number))
}

pub(crate) fn num_abs(op: &mut Op, number: Num<A>) -> Num<A> {
    let (ty, scalar) = (op.type_of(number), op.get(number));
    let message = match ty.class {
        Class::Unsigned => return number,
        Class::Float => return op.put(op.apply("llvm.fabs", &[scalar])),
        Class::Dec => "Decimal absolute value overflow!",
        Class::Signed => op.wording().absolute_overflow,
    };
    op.crash_if(op.is(scalar, ty.lowest()), message);
    op.put(op.apply("llvm.abs", &[scalar, op.bool(true)]))
}

pub(crate) fn num_div_trunc(op: &mut Op, dividend: Int<A>, divisor: Int<A>) -> Int<A> {
    let (ty, dividend, divisor) = (op.type_of(dividend), op.get(dividend), op.get(divisor));
    op.crash_at_type_if(op.is(divisor, 0), op.wording().division_by_zero, ty);
    if !ty.is_signed() {
        return op.put(op.binary(Opcode::UDiv, dividend, divisor));
    }
    op.when(op.is(divisor, u128::MAX), Odds::Unlikely, || {
        op.crash_if(op.is(dividend, ty.lowest()), op.wording().division_overflow)
    });
    op.put(op.binary(Opcode::SDiv, dividend, divisor))
}

pub(crate) fn num_rem(op: &mut Op, dividend: Int<A>, divisor: Int<A>) -> Int<A> {
    let (ty, dividend, divisor) = (op.type_of(dividend), op.get(dividend), op.get(divisor));
    op.crash_at_type_if(op.is(divisor, 0), op.wording().remainder_by_zero, ty);
    if !ty.is_signed() {
        return op.put(op.binary(Opcode::URem, dividend, divisor));
    }
    // The processor faults on the lowest value by -1.
    let (zero, divide) = (|| smallvec![op.like(dividend, 0)], || smallvec![op.binary(Opcode::SRem, dividend, divisor)]);
    op.put(op.choose(op.is(divisor, u128::MAX), Odds::Unlikely, zero, divide)[0])
}

pub(crate) fn num_div(op: &mut Op, dividend: Frac<A>, divisor: Frac<A>) -> Frac<A> {
    let args = [op.get(dividend), op.get(divisor)];
    op.put(match op.type_of(dividend).class {
        Class::Dec => match op.whole_constant(args[1]) {
            Some(whole) => op.divide_by_constant(args[0], whole),
            None => op.call_runtime(Symbol::NUM_DEC_DIV, &args, &[Kind::WIDE])[0],
        },
        _ => op.binary(Opcode::FDiv, args[0], args[1]),
    })
}

pub(crate) fn num_sqrt(op: &mut Op, number: Frac<A>) -> Frac<A> {
    op.put(match op.type_of(number).class {
        Class::Dec => op.call_runtime(Symbol::NUM_DEC_SQRT, &[op.get(number)], &[Kind::WIDE])[0],
        _ => op.apply("llvm.sqrt", &[op.get(number)]),
    })
}

pub(crate) fn num_is_int(op: &mut Op, number: Num<Any>) -> Bool {
    op.put(op.bool(matches!(op.type_of(number).class, Class::Signed | Class::Unsigned)))
}

pub(crate) fn num_is_dec(op: &mut Op, number: Num<Any>) -> Bool {
    op.put(op.bool(op.type_of(number).class == Class::Dec))
}

pub(crate) fn num_lowest(op: &mut Op, witness: Num<A>) -> Num<A> {
    op.put(op.like(op.get(witness), op.type_of(witness).lowest()))
}

pub(crate) fn num_highest(op: &mut Op, witness: Num<A>) -> Num<A> {
    op.put(op.like(op.get(witness), op.type_of(witness).highest()))
}

/// Compares by whichever of the predicates, for signed, unsigned and floating-point numbers, suits the type.
fn compare(op: &Op, left: Num<A>, right: Num<A>, predicates: (IntPredicate, IntPredicate, FloatPredicate)) -> Bool {
    let (signed, unsigned, float) = predicates;
    let (class, left, right) = (op.type_of(left).class, op.get(left), op.get(right));
    op.put(match class {
        Class::Signed | Class::Dec => op.compare(signed, left, right),
        Class::Unsigned => op.compare(unsigned, left, right),
        Class::Float => op.compare_floats(float, left, right),
    })
}

pub(crate) fn num_is_eq(op: &mut Op, left: Num<A>, right: Num<A>) -> Bool {
    compare(op, left, right, (IntPredicate::EQ, IntPredicate::EQ, FloatPredicate::OEQ))
}

pub(crate) fn num_is_lt(op: &mut Op, left: Num<A>, right: Num<A>) -> Bool {
    compare(op, left, right, (IntPredicate::SLT, IntPredicate::ULT, FloatPredicate::OLT))
}

pub(crate) fn num_is_lte(op: &mut Op, left: Num<A>, right: Num<A>) -> Bool {
    compare(op, left, right, (IntPredicate::SLE, IntPredicate::ULE, FloatPredicate::OLE))
}

pub(crate) fn num_is_gt(op: &mut Op, left: Num<A>, right: Num<A>) -> Bool {
    compare(op, left, right, (IntPredicate::SGT, IntPredicate::UGT, FloatPredicate::OGT))
}

pub(crate) fn num_is_gte(op: &mut Op, left: Num<A>, right: Num<A>) -> Bool {
    compare(op, left, right, (IntPredicate::SGE, IntPredicate::UGE, FloatPredicate::OGE))
}
