//! Vectors of integers. They exist only inside an op, whose operands and results are integers with the same bits. LLVM
//! cancels the casts between one op and the next.

use super::{Code, Kind, Scalar, built};
use inkwell::IntPredicate;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::VectorType;
use inkwell::values::{InstructionOpcode as Opcode, VectorValue};

pub type Vector = VectorValue<'static>;

impl Code<'_> {
    fn vector_type(&self, lane: Kind, count: u32) -> VectorType<'static> {
        lane.llvm(self.llvm).into_int_type().vec_type(count)
    }

    /// An integer's bits as lanes, the lowest first.
    pub fn as_lanes(&self, bits: Scalar, lane: Kind) -> Vector {
        let ty = self.vector_type(lane, Kind::of(bits).bits() / lane.bits());
        built(self.builder.build_bit_cast(bits, ty, "")).into_vector_value()
    }

    /// The reverse of [`Self::as_lanes`].
    pub fn join_lanes(&self, vector: Vector) -> Scalar {
        let ty = vector.get_type();
        let bits = ty.get_size() * ty.get_element_type().into_int_type().get_bit_width();
        self.cast(Opcode::BitCast, vector.into(), Kind::Int(bits))
    }

    pub fn splat(&self, value: Scalar, count: u32) -> Vector {
        let single = self.as_lanes(value, Kind::of(value));
        self.shuffle(single, single, (0..count).map(|_| 0))
    }

    /// The lanes at these indices, in the two vectors joined.
    pub fn shuffle(&self, first: Vector, second: Vector, indices: impl Iterator<Item = u32>) -> Vector {
        let mask: Vec<_> = indices.map(|index| self.llvm.i32_type().const_int(index.into(), false)).collect();
        built(self.builder.build_shuffle_vector(first, second, VectorType::const_vector(&mask), ""))
    }

    /// The index must be that of a lane.
    pub fn lane(&self, vector: Vector, index: Scalar) -> Scalar {
        built(self.builder.build_extract_element(vector, index.into_int_value(), ""))
    }

    pub fn with_lane(&self, vector: Vector, index: Scalar, value: Scalar) -> Vector {
        built(self.builder.build_insert_element(vector, value, index.into_int_value(), ""))
    }

    /// Gives lanes of one bit.
    pub fn compare_lanes(&self, predicate: IntPredicate, left: Vector, right: Vector) -> Vector {
        built(self.builder.build_int_compare(predicate, left, right, ""))
    }

    pub fn resize_lanes(&self, vector: Vector, to: Kind, signed: bool) -> Vector {
        let ty = self.vector_type(to, vector.get_type().get_size());
        built(self.builder.build_int_cast_sign_flag(vector, ty, signed, ""))
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument, and has one result.
    pub fn vector_intrinsic(&self, name: &str, args: &[Vector]) -> Scalar {
        let overloads = [args[0].get_type().into()];
        let function = Intrinsic::find(name).and_then(|intrinsic| intrinsic.get_declaration(self.module, &overloads));
        let args: Vec<Scalar> = args.iter().map(|&arg| arg.into()).collect();
        self.call(function.expect("LLVM has the intrinsic"), &args)[0]
    }
}
