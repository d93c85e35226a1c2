//! What emitters need to know of a number's type.

use super::Op;
use crate::code::{Kind, Scalar};
use crate::unit::Message;
use inkwell::values::InstructionOpcode;
use roc_ir::{Type, TypeId, Wording};
use roc_registry::NumberKind;
use roc_registry::handle::Handle;

/// A `Dec` is this many times its value, as a signed 128-bit integer.
pub const DEC_ONE: u128 = 10_u128.pow(18);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Signed,
    Unsigned,
    Float,
    Dec,
}

#[derive(Clone, Copy)]
pub struct NumberType {
    pub class: Class,
    pub kind: Kind,
}

impl NumberType {
    /// Whether its bits are in two's complement.
    pub fn is_signed(self) -> bool {
        matches!(self.class, Class::Signed | Class::Dec)
    }

    /// The bits of the lowest finite value.
    pub fn lowest(self) -> u128 {
        match self.class {
            Class::Unsigned => 0,
            Class::Signed | Class::Dec => self.sign_bit(),
            Class::Float => self.highest() | self.sign_bit(),
        }
    }

    /// The bits of the highest finite value.
    pub fn highest(self) -> u128 {
        match (self.class, self.kind) {
            (Class::Float, Kind::F32) => f32::MAX.to_bits().into(),
            (Class::Float, _) => f64::MAX.to_bits().into(),
            (Class::Unsigned, _) => self.sign_bit() | (self.sign_bit() - 1),
            (Class::Signed | Class::Dec, _) => self.sign_bit() - 1,
        }
    }

    /// The same type in the table's list.
    pub fn listed(self) -> roc_registry::NumberType {
        let kind = match self.class {
            Class::Signed => NumberKind::Signed,
            Class::Unsigned => NumberKind::Unsigned,
            Class::Float => NumberKind::Float,
            Class::Dec => NumberKind::Decimal,
        };
        let mut all = roc_registry::NumberType::ALL.iter().copied();
        all.find(|ty| ty.kind() == kind && u32::from(ty.bits()) == self.kind.bits())
            .expect("the table lists every type")
    }

    fn sign_bit(self) -> u128 {
        1 << (self.kind.bits() - 1)
    }
}

impl Op<'_> {
    fn number_type(&self, ty: TypeId) -> NumberType {
        let class = match self.types[ty] {
            Type::Int(int) if int.signed => Class::Signed,
            Type::Int(_) => Class::Unsigned,
            Type::F32 | Type::F64 => Class::Float,
            Type::Dec => Class::Dec,
            _ => unreachable!("the row's type says that this is a number"),
        };
        NumberType { class, kind: self.unit.flat.leaves(ty)[0].kind }
    }

    pub fn type_of(&self, operand: impl Handle + Copy) -> NumberType {
        self.number_type(self.value(&operand).ty)
    }

    pub fn result_type(&self) -> NumberType {
        self.number_type(self.result)
    }

    pub fn wording(&self) -> Wording {
        self.unit.program.wording
    }

    /// Crashes with a message of the program's [`Wording`], which may name the type.
    pub fn crash_at_type_if(&self, condition: Scalar, message: &'static str, ty: NumberType) {
        let subject = if message.contains(Wording::TYPE) { ty.listed().name() } else { "" };
        self.fail_if(condition, Message { text: message, subject }, self.update.site);
    }

    /// The value of a `Dec` that is a constant, whole and positive.
    pub fn whole_constant(&self, dec: Scalar) -> Option<u64> {
        let half = |shift| self.known(self.resize(self.shift_right(dec, self.like(dec, shift)), Kind::WORD, false));
        let (high, low) = dec.into_int_value().is_const().then(|| half(64).zip(half(0)))??;
        let bits = u128::from(high) << 64 | u128::from(low);
        u64::try_from(bits / DEC_ONE).ok().filter(|&whole| whole > 0 && bits % DEC_ONE == 0)
    }

    /// A signed 128-bit quotient, cut toward zero. LLVM would call a general routine, so this multiplies by the
    /// reciprocal, rounded up: the error is too small for any magnitude up to 2^127 to reach the next whole number.
    pub fn divide_by_constant(&self, dividend: Scalar, divisor: u64) -> Scalar {
        if self.is_cold || divisor.is_power_of_two() {
            return self.binary(InstructionOpcode::SDiv, dividend, self.like(dividend, divisor.into()));
        }
        // The reciprocal is 2^(128 + log) / divisor, by long division in two words.
        let (log, divisor) = (divisor.ilog2(), u128::from(divisor));
        let top = 1 << (64 + log);
        let reciprocal = (((top / divisor) << 64) | (((top % divisor) << 64) / divisor)) + 1;
        let twice_as_wide = Kind::Int(2 * Kind::WIDE.bits());
        let magnitude = self.resize(self.apply("llvm.abs", &[dividend, self.bool(false)]), twice_as_wide, false);
        let product = self.mul(magnitude, self.like(magnitude, reciprocal));
        let quotient =
            self.resize(self.shift_right(product, self.like(product, (128 + log).into())), Kind::WIDE, false);
        self.select(self.is_negative(dividend), self.sub(self.like(quotient, 0), quotient), quotient)
    }

    /// The nearest float of another width.
    pub fn resize_float(&self, value: Scalar, to: Kind) -> Scalar {
        let opcode = if to == Kind::F64 { InstructionOpcode::FPExt } else { InstructionOpcode::FPTrunc };
        self.cast(opcode, value, to)
    }

    pub fn float(&self, kind: Kind, value: f64) -> Scalar {
        kind.llvm(self.llvm).into_float_type().const_float(value).into()
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument, and has one result.
    pub fn apply(&self, intrinsic: &str, args: &[Scalar]) -> Scalar {
        self.intrinsic(intrinsic, &[Kind::of(args[0])], args)[0]
    }
}
