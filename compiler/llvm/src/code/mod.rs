//! A short way to write LLVM instructions. Nothing in this module knows about Roc.
//!
//! Every LLVM object here claims the `'static` lifetime, which keeps a lifetime parameter out of every signature in
//! the crate. It really lives as long as its context, which [`with_context`] ends.

mod atomics;
mod control;
mod memory;
mod vectors;

pub use control::{Join, Odds, no_values};
pub use memory::{Metadata, Region};
pub use vectors::Vector;

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::module::Module;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::{
    BasicMetadataValueEnum, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode as Opcode,
};
use inkwell::{AddressSpace, FloatPredicate, IntPredicate};
use smallvec::SmallVec;
use std::cell::Cell;

pub type Scalar = BasicValueEnum<'static>;
pub type Scalars = SmallVec<[Scalar; 3]>;
pub type Label = inkwell::basic_block::BasicBlock<'static>;
pub type Llvm = &'static Context;

/// Runs `work` in a new context.
///
/// # Safety
/// No LLVM object may outlive the call.
pub unsafe fn with_context<T>(work: impl FnOnce(Llvm) -> T) -> T {
    let context = Context::create();
    // SAFETY: the caller promises that nothing made from this reference is used once `work` has returned.
    work(unsafe { std::mem::transmute::<&Context, Llvm>(&context) })
}

/// The type of a [`Scalar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Int(u32),
    F32,
    F64,
    Pointer,
}

impl Kind {
    pub const BOOL: Kind = Kind::Int(1);
    pub const BYTE: Kind = Kind::Int(8);
    pub const WORD: Kind = Kind::Int(64);
    pub const WIDE: Kind = Kind::Int(128);

    pub fn of(scalar: Scalar) -> Kind {
        match scalar.get_type() {
            BasicTypeEnum::IntType(ty) => Kind::Int(ty.get_bit_width()),
            BasicTypeEnum::FloatType(ty) if ty == ty.get_context().f32_type() => Kind::F32,
            BasicTypeEnum::FloatType(_) => Kind::F64,
            _ => Kind::Pointer,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Kind::Int(bits) => bits,
            Kind::F32 => 32,
            Kind::F64 | Kind::Pointer => 64,
        }
    }

    /// The bytes that it takes in memory.
    pub fn size(self) -> u32 {
        self.bits().div_ceil(8)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Kind::F32 | Kind::F64)
    }

    pub fn llvm(self, llvm: Llvm) -> BasicTypeEnum<'static> {
        match self {
            Kind::Int(bits) => {
                let ty = bits.try_into().ok().and_then(|bits| llvm.custom_width_int_type(bits).ok());
                ty.expect("an integer has at least one bit").into()
            }
            Kind::F32 => llvm.f32_type().into(),
            Kind::F64 => llvm.f64_type().into(),
            Kind::Pointer => llvm.ptr_type(AddressSpace::default()).into(),
        }
    }
}

/// The type of a function that returns its results in registers.
pub fn function_type(llvm: Llvm, params: &[Kind], results: &[Kind]) -> FunctionType<'static> {
    let params: Vec<BasicMetadataTypeEnum<'_>> = params.iter().map(|kind| kind.llvm(llvm).into()).collect();
    let results: Vec<_> = results.iter().map(|kind| kind.llvm(llvm)).collect();
    match results[..] {
        [] => llvm.void_type().fn_type(&params, false),
        [result] => result.fn_type(&params, false),
        _ => llvm.struct_type(&results, false).fn_type(&params, false),
    }
}

/// Adds attributes that have no value, by their names in LLVM assembly.
pub fn add_attributes(llvm: Llvm, function: FunctionValue<'static>, place: AttributeLoc, names: &[&str]) {
    for name in names {
        function.add_attribute(place, llvm.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0));
    }
}

pub fn address_of(function: FunctionValue<'static>) -> Scalar {
    function.as_global_value().as_pointer_value().into()
}

/// Whether it is what [`Code::undefined`] gives.
pub fn is_undefined(scalar: Scalar) -> bool {
    match scalar {
        Scalar::IntValue(value) => value.is_undef(),
        Scalar::FloatValue(value) => value.is_undef(),
        Scalar::PointerValue(value) => value.is_undef(),
        _ => false,
    }
}

fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the builder is in a block, and the operands have the right types")
}

/// Appends instructions to one function. Arithmetic on constants gives a constant and appends nothing.
pub struct Code<'a> {
    pub llvm: Llvm,
    pub function: FunctionValue<'static>,
    pub builder: Builder<'static>,
    module: &'a Module<'static>,
    metadata: &'a Metadata,
    /// Whether the function is written to compile quickly rather than to run quickly.
    pub is_cold: bool,
    /// Stack memory that is shared by the calls of this function, and its size in words.
    scratch: Cell<Option<(Scalar, u32)>>,
}

/// Defines a method for each instruction with two operands of one type.
macro_rules! binary_instructions {
    ($($name:ident $opcode:ident,)*) => {$(
        pub fn $name(&self, left: Scalar, right: Scalar) -> Scalar {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

impl<'a> Code<'a> {
    /// Starts the body of `function`.
    pub fn new(
        llvm: Llvm,
        module: &'a Module<'static>,
        metadata: &'a Metadata,
        function: FunctionValue<'static>,
        is_cold: bool,
    ) -> Self {
        let builder = llvm.create_builder();
        builder.position_at_end(llvm.append_basic_block(function, ""));
        Self { llvm, function, builder, module, metadata, is_cold, scratch: Cell::new(None) }
    }

    /// The constant with these bits, cut to the width of `kind`.
    pub fn constant(&self, kind: Kind, bits: u128) -> Scalar {
        let ty = Kind::Int(kind.bits()).llvm(self.llvm).into_int_type();
        self.reinterpret(ty.const_int_arbitrary_precision(&[bits as u64, (bits >> 64) as u64]).into(), kind)
    }

    /// The constant with these bits and the type of `other`.
    pub fn like(&self, other: Scalar, bits: u128) -> Scalar {
        self.constant(Kind::of(other), bits)
    }

    pub fn word(&self, value: u64) -> Scalar {
        self.llvm.i64_type().const_int(value, false).into()
    }

    pub fn bool(&self, value: bool) -> Scalar {
        self.llvm.bool_type().const_int(value.into(), false).into()
    }

    pub fn null(&self) -> Scalar {
        Kind::Pointer.llvm(self.llvm).const_zero()
    }

    /// A constant array of zero bytes.
    pub fn zeros(&self, bytes: u32) -> Scalar {
        self.llvm.i8_type().array_type(bytes).const_zero().into()
    }

    /// Any bits. This is not poison, which would spread to whatever shares a word with it.
    pub fn undefined(&self, kind: Kind) -> Scalar {
        match kind.llvm(self.llvm) {
            BasicTypeEnum::IntType(ty) => ty.get_undef().into(),
            BasicTypeEnum::FloatType(ty) => ty.get_undef().into(),
            pointer => pointer.into_pointer_type().get_undef().into(),
        }
    }

    /// The value of an integer constant of at most 64 bits.
    pub fn known(&self, scalar: Scalar) -> Option<u64> {
        scalar.into_int_value().get_zero_extended_constant()
    }

    pub fn binary(&self, opcode: Opcode, left: Scalar, right: Scalar) -> Scalar {
        built(self.builder.build_binop(opcode, left, right, ""))
    }

    binary_instructions! { add Add, sub Sub, mul Mul, and And, or Or, xor Xor, shift_right LShr, }

    /// An unsigned sum that cannot overflow.
    pub fn add_in_range(&self, left: Scalar, right: Scalar) -> Scalar {
        built(self.builder.build_int_nuw_add(left.into_int_value(), right.into_int_value(), "")).into()
    }

    pub fn not(&self, value: Scalar) -> Scalar {
        self.xor(value, self.like(value, u128::MAX))
    }

    pub fn negate_float(&self, value: Scalar) -> Scalar {
        built(self.builder.build_float_neg(value.into_float_value(), "")).into()
    }

    /// Compares two integers or two pointers.
    pub fn compare(&self, predicate: IntPredicate, left: Scalar, right: Scalar) -> Scalar {
        built(match left {
            Scalar::PointerValue(left) => {
                self.builder.build_int_compare(predicate, left, right.into_pointer_value(), "")
            }
            _ => self.builder.build_int_compare(predicate, left.into_int_value(), right.into_int_value(), ""),
        })
        .into()
    }

    pub fn equal(&self, left: Scalar, right: Scalar) -> Scalar {
        self.compare(IntPredicate::EQ, left, right)
    }

    pub fn is(&self, value: Scalar, bits: u128) -> Scalar {
        self.equal(value, self.like(value, bits))
    }

    pub fn is_not(&self, value: Scalar, bits: u128) -> Scalar {
        self.compare(IntPredicate::NE, value, self.like(value, bits))
    }

    /// Unsigned "less than".
    pub fn below(&self, left: Scalar, right: Scalar) -> Scalar {
        self.compare(IntPredicate::ULT, left, right)
    }

    pub fn is_negative(&self, value: Scalar) -> Scalar {
        self.compare(IntPredicate::SLT, value, self.like(value, 0))
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, left: Scalar, right: Scalar) -> Scalar {
        built(self.builder.build_float_compare(predicate, left.into_float_value(), right.into_float_value(), "")).into()
    }

    pub fn select(&self, condition: Scalar, yes: Scalar, no: Scalar) -> Scalar {
        built(self.builder.build_select(condition.into_int_value(), yes, no, ""))
    }

    pub fn cast(&self, opcode: Opcode, value: Scalar, to: Kind) -> Scalar {
        built(self.builder.build_cast(opcode, value, to.llvm(self.llvm), ""))
    }

    /// Cuts an integer, or extends it.
    pub fn resize(&self, value: Scalar, to: Kind, signed: bool) -> Scalar {
        let to = to.llvm(self.llvm).into_int_type();
        built(self.builder.build_int_cast_sign_flag(value.into_int_value(), to, signed, "")).into()
    }

    /// The same bits as another kind, cut or filled with zeros at the top.
    pub fn reinterpret(&self, value: Scalar, to: Kind) -> Scalar {
        let integer = match Kind::of(value) {
            from if from == to => return value,
            Kind::Int(_) => value,
            Kind::Pointer => self.cast(Opcode::PtrToInt, value, Kind::WORD),
            float => self.cast(Opcode::BitCast, value, Kind::Int(float.bits())),
        };
        let integer = self.resize(integer, Kind::Int(to.bits()), false);
        match to {
            Kind::Int(_) => integer,
            Kind::Pointer => self.cast(Opcode::IntToPtr, integer, to),
            Kind::F32 | Kind::F64 => self.cast(Opcode::BitCast, integer, to),
        }
    }

    /// Calls an intrinsic, at the types that it is overloaded on.
    pub fn intrinsic(&self, name: &str, overloads: &[Kind], args: &[Scalar]) -> Scalars {
        let overloads: Vec<_> = overloads.iter().map(|kind| kind.llvm(self.llvm)).collect();
        let function = Intrinsic::find(name).and_then(|intrinsic| intrinsic.get_declaration(self.module, &overloads));
        self.call(function.expect("LLVM has the intrinsic"), args)
    }

    pub fn call(&self, function: FunctionValue<'static>, args: &[Scalar]) -> Scalars {
        let site = self.call_site(function.get_type(), function.get_call_conventions(), address_of(function), args);
        self.results_of(site)
    }

    pub fn call_site(
        &self,
        ty: FunctionType<'static>,
        convention: u32,
        code: Scalar,
        args: &[Scalar],
    ) -> CallSiteValue<'static> {
        let args: SmallVec<[BasicMetadataValueEnum<'_>; 8]> = args.iter().map(|&arg| arg.into()).collect();
        let site = built(self.builder.build_indirect_call(ty, code.into_pointer_value(), &args, ""));
        site.set_call_convention(convention);
        site
    }

    pub fn results_of(&self, site: CallSiteValue<'static>) -> Scalars {
        match site.try_as_basic_value().basic() {
            Some(Scalar::StructValue(all)) => (0..all.get_type().count_fields())
                .map(|index| built(self.builder.build_extract_value(all, index, "")))
                .collect(),
            result => result.into_iter().collect(),
        }
    }
}
