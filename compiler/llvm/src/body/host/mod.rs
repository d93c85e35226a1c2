//! Calls between a program and the host of someone's own platform. [`roc_ir::Boundary`] says what crosses.
//!
//! The receiver owns what it is given. So a value goes out as a copy in the host's layout, and one that comes in is
//! copied and then released as the host would release it. Boxes are not copied, only counted.

mod blocks;
mod boxes;
mod convert;

use super::{Body, Value};
use crate::c_convention::{CPrototype, CValue, register_type};
use crate::code::{Kind, Region, Scalar, Scalars, address_of};
use crate::convention::Convention;
use inkwell::values::BasicValue;
use roc_ir::{Boundary, Crossing, HOST_WORD, HostSignature, Root, Shape, ShapeId, Type, TypeId};

/// The widest that anything in a host's layout is aligned.
const MOST_ALIGNED: u32 = 16;

impl<'u> Body<'u> {
    fn boundary(&self) -> &'u Boundary {
        self.unit.program.boundary.as_ref().expect("only a program with a boundary has crossings")
    }

    fn shape(&self, id: ShapeId) -> &'u Shape {
        &self.boundary().shapes[id]
    }

    /// Stack memory for this many bytes in a host's layout, in whole words.
    fn host_room(&self, bytes: u32) -> Scalar {
        let room = self.frame_words(bytes.div_ceil(HOST_WORD));
        let alloca = room.as_instruction_value().expect("an alloca is never folded");
        alloca.set_alignment(MOST_ALIGNED).expect("an alloca has an alignment");
        room
    }

    /// Makes a hosted call that crosses.
    pub fn cross(&self, symbol: &str, crossing: &Crossing, args: &[Value], result: TypeId) -> Value {
        // Before the host runs, so that a box which the program is done with is the host's alone.
        let give_up = |args: &[Value]| {
            if self.unit.program.shares_with_host(symbol) {
                args.iter().for_each(|arg| self.release(arg));
            }
        };
        let (value, still_held) = match *crossing {
            Crossing::Function(ref signature) => (self.call_host(symbol, signature, args, result, give_up), &[][..]),
            Crossing::Call(shape) => (self.call_boxed(shape, &args[0], &args[1..], result, give_up), &args[..1]),
            Crossing::Box(shape) => (Value::new(result, &[self.new_host_box(shape, &args[0])]), args),
            Crossing::Unbox(shape) => (self.read_host(result, self.contents_of(shape), args[0].scalar()), args),
            Crossing::Value(_) => unreachable!("the program calls no constant of its own"),
        };
        give_up(still_held);
        value
    }

    fn call_host(
        &self,
        symbol: &str,
        signature: &HostSignature,
        args: &[Value],
        result: TypeId,
        give_up: impl FnOnce(&[Value]),
    ) -> Value {
        let prototype = CPrototype::of(self.boundary(), signature);
        let room = self.host_room(self.shape(signature.result).size);
        let mut passed = Vec::from_iter(prototype.result.registers.is_none().then_some(room));
        passed.extend(prototype.params.iter().zip(args).flat_map(|(param, arg)| self.send(param, arg)));
        give_up(args);
        let function = self.unit.external_as(symbol, prototype.llvm(self.llvm));
        let call = self.call_site(function.get_type(), Convention::C as u32, address_of(function), &passed);
        prototype.attributes(self.llvm).into_iter().for_each(|(place, it)| call.add_attribute(place, it));
        self.store_words(room, self.results_of(call));
        self.take_from_host(result, signature.result, room)
    }

    /// The body of the C function for a root that the platform provides.
    pub fn define_provided(&self, root: &Root, prototype: &CPrototype) {
        let mut passed = self.function.get_param_iter();
        let room = if prototype.result.registers.is_none() { passed.next() } else { None };
        let receive = |(param, field): (&CValue, &roc_ir::Field)| {
            let address = match &param.registers {
                None => passed.next().expect("the function has its prototype's parameters"),
                Some(registers) => {
                    let room = self.host_room(self.shape(param.shape).size);
                    self.store_words(room, passed.by_ref().take(registers.len()));
                    room
                }
            };
            self.owned(self.take_from_host(field.ty, param.shape, address))
        };
        let args: Vec<_> = prototype.params.iter().zip(self.types.fields(root.arguments, 0)).map(receive).collect();
        let result = Value { ty: root.result, scalars: self.call_adapted(root.function, &args) };
        let returned = match room {
            None => self.send(&prototype.result, &result),
            Some(room) => {
                self.write_host(prototype.result.shape, room, &result);
                Scalars::new()
            }
        };
        self.release(&result);
        self.finish(&returned);
    }

    /// What stands for a copy of the value in a call or a return: its words, or else its address.
    fn send(&self, form: &CValue, value: &Value) -> Scalars {
        let room = self.host_room(self.shape(form.shape).size);
        let Some(registers) = &form.registers else {
            self.write_host(form.shape, room, value);
            return [room][..].into();
        };
        // C compilers count on a narrow number having been extended.
        self.store_words(room, registers.iter().map(|&register| register_type(self.llvm, register).const_zero()));
        match self.types[value.ty] {
            Type::Int(int) if u32::from(int.bits) < Kind::WORD.bits() => {
                self.store_words(room, [self.resize(value.scalar(), Kind::WORD, int.signed)]);
            }
            _ => self.write_host(form.shape, room, value),
        }
        let load = |(index, &register)| {
            let (ty, address) = (register_type(self.llvm, register), self.word_at(room, index).into_pointer_value());
            self.builder.build_load(ty, address, "").expect("the builder is in a block")
        };
        (0..).zip(registers).map(load).collect()
    }

    fn word_at(&self, address: Scalar, index: u32) -> Scalar {
        self.offset(address, index * HOST_WORD)
    }

    fn load_word(&self, kind: Kind, address: Scalar, index: u32) -> Scalar {
        self.load(kind, self.word_at(address, index), Region::Unknown)
    }

    /// A vector is the only one, so each starts a word after the last.
    fn store_words(&self, address: Scalar, words: impl IntoIterator<Item = Scalar>) {
        (0..).zip(words).for_each(|(index, word)| self.store(self.word_at(address, index), word, Region::Unknown));
    }
}
