//! The prototypes of the C functions that a program shares with someone's own host, on x86-64.
//!
//! LLVM leaves structs to its front end. So each value is put in memory, and then passes as its words if the registers
//! that are left can hold all of them, and else as a copy on the stack. That suits a lone number too.

use crate::code::{Kind, Llvm};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{AnyType, BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use roc_ir::{Boundary, HOST_WORD, HostSignature, Register, ShapeId};

const INTEGER_REGISTERS: usize = 6;
const FLOAT_REGISTERS: usize = 8;

pub struct CValue {
    pub shape: ShapeId,
    size: u32,
    align: u32,
    /// `None` if it goes through memory. A value of no size takes no register.
    pub registers: Option<Vec<Register>>,
}

pub struct CPrototype {
    pub params: Vec<CValue>,
    pub result: CValue,
}

pub fn register_type(llvm: Llvm, register: Register) -> BasicTypeEnum<'static> {
    match register {
        Register::Integer => Kind::WORD.llvm(llvm),
        Register::Float => Kind::F64.llvm(llvm),
        Register::Vector => llvm.f64_type().vec_type(2).into(),
    }
}

impl CPrototype {
    pub fn of(boundary: &Boundary, signature: &HostSignature) -> Self {
        let value = |shape: ShapeId| {
            let roc_ir::Shape { size, align, .. } = boundary.shapes[shape];
            CValue { shape, size, align, registers: boundary.registers(shape) }
        };
        let result = value(signature.result);
        let mut left = (INTEGER_REGISTERS - usize::from(result.registers.is_none()), FLOAT_REGISTERS);
        let mut take = |registers: &Vec<Register>| {
            let integers = registers.iter().filter(|&&register| register == Register::Integer).count();
            let after = left.0.checked_sub(integers).zip(left.1.checked_sub(registers.len() - integers));
            after.map(|after| left = after).is_some()
        };
        let params = signature.params.iter().map(|&shape| value(shape));
        let params = params.map(|param| CValue { registers: param.registers.filter(&mut take), ..param });
        Self { params: params.collect(), result }
    }

    /// A result that goes through memory is written to a first parameter.
    pub fn llvm(&self, llvm: Llvm) -> FunctionType<'static> {
        let pointer = Kind::Pointer.llvm(llvm);
        let types = |value: &CValue| {
            let registers = value.registers.as_ref()?.iter();
            Some(registers.map(|&register| register_type(llvm, register)).collect::<Vec<_>>())
        };
        let results = types(&self.result);
        let params = self.params.iter().flat_map(|param| types(param).unwrap_or_else(|| vec![pointer]));
        let params: Vec<BasicMetadataTypeEnum<'_>> =
            results.is_none().then_some(pointer).into_iter().chain(params).map(Into::into).collect();
        match results.as_deref() {
            None | Some([]) => llvm.void_type().fn_type(&params, false),
            Some([result]) => result.fn_type(&params, false),
            Some(results) => llvm.struct_type(results, false).fn_type(&params, false),
        }
    }

    /// What both the function and each call of it must say of the parameters that stand for memory.
    pub fn attributes(&self, llvm: Llvm) -> Vec<(AttributeLoc, Attribute)> {
        let result = self.result.registers.is_none().then_some((&self.result, "sret"));
        let (mut attributes, mut index) = (Vec::new(), 0);
        for (value, name) in result.into_iter().chain(self.params.iter().map(|param| (param, "byval"))) {
            if value.registers.is_none() {
                // A place on the stack is at least a word, but the caller's room for a result need not be.
                let align = if name == "byval" { value.align.max(HOST_WORD) } else { value.align };
                let bytes = llvm.i8_type().array_type(value.size).as_any_type_enum();
                let kind = llvm.create_type_attribute(Attribute::get_named_enum_kind_id(name), bytes);
                let align = llvm.create_enum_attribute(Attribute::get_named_enum_kind_id("align"), align.into());
                attributes.extend([kind, align].map(|attribute| (AttributeLoc::Param(index), attribute)));
            }
            index += value.registers.as_ref().map_or(1, Vec::len) as u32;
        }
        attributes
    }
}
