//! The boxes that have the host's layout, and boxed functions, which either side may make and call.

use super::blocks::BlockLayout;
use super::{Body, Value};
use crate::body::concatenate;
use crate::code::{Kind, Odds, Scalar, address_of, function_type};
use crate::convention::Convention;
use crate::unit::{HostRoutine, Routine};
use roc_ir::{HOST_WORD, HostForm, HostSignature, ShapeId, Type, TypeId};

const FUNCTION_BLOCK: BlockLayout = BlockLayout { header: 16, align: 16 };

/// The words of a boxed function's data. Between them are `on_copy` and the size of the captures.
const CALL: u32 = 0;
const ON_DROP: u32 = 1;
const CAPTURES: u32 = 4;

/// Hosts from before the release of Roc 0.1 take the captures to start two words sooner. The closure is there twice,
/// so that it is this word of the captures for both.
const CLOSURE: u32 = 2;
const CAPTURES_SIZE: u32 = (CLOSURE + 1) * HOST_WORD;

impl<'u> Body<'u> {
    pub(super) fn contents_of(&self, shape: ShapeId) -> ShapeId {
        let HostForm::Box(contents) = self.shape(shape).form else { unreachable!("a function is called, not read") };
        contents
    }

    fn signature_of(&self, shape: ShapeId) -> &'u HostSignature {
        let HostForm::Function(signature) = &self.shape(shape).form else { unreachable!("it is a boxed function") };
        signature
    }

    /// The contents are borrowed.
    pub(super) fn new_host_box(&self, shape: ShapeId, contents: &Value) -> Scalar {
        if let HostForm::Box(inner) = self.shape(shape).form {
            return self.host_block_of(inner, contents);
        }
        self.retain(contents);
        let data = self.new_host_block(FUNCTION_BLOCK, self.word((CAPTURES * HOST_WORD + CAPTURES_SIZE).into()));
        let (ty, closure) = (contents.ty, contents.scalar());
        let routines = [HostRoutine::Call(ty, shape), HostRoutine::OnDrop(ty), HostRoutine::OnCopy(ty)];
        let routines = routines.map(|routine| address_of(self.unit.routine(Routine::Host(routine))));
        self.store_words(
            data,
            [&routines[..], &[self.word(CAPTURES_SIZE.into()), closure, self.null(), closure]].concat(),
        );
        data
    }

    pub fn release_host_box(&self, shape: ShapeId, data: Scalar) {
        self.release_host_block(data, || _ = self.run(Routine::Host(HostRoutine::Free(shape)), &[data]));
    }

    pub fn define_free_host_box(&self, shape: ShapeId) {
        let [data] = self.fixed_params();
        if let HostForm::Box(contents) = self.shape(shape).form {
            self.free_host_value(None, contents, data);
        } else {
            let on_drop = self.load_word(Kind::Pointer, data, ON_DROP);
            self.when(self.is_not(on_drop, 0), Odds::Even, || {
                self.call_pointer(on_drop, &[self.word_at(data, CAPTURES), self.null()]);
            });
            self.free_host_block(FUNCTION_BLOCK, data);
        }
        self.finish(&[]);
    }

    fn call_pointer(&self, code: Scalar, pointers: &[Scalar]) {
        let ty = function_type(self.llvm, &vec![Kind::Pointer; pointers.len()], &[]);
        self.call_site(ty, Convention::C as u32, code, pointers);
    }

    /// The box is borrowed. `give_up` is handed the arguments once they have been copied.
    pub(super) fn call_boxed(
        &self,
        shape: ShapeId,
        boxed: &Value,
        args: &[Value],
        result: TypeId,
        give_up: impl FnOnce(&[Value]),
    ) -> Value {
        let (signature, data) = (self.signature_of(shape), boxed.scalar());
        let (offsets, size) = self.boundary().argument_offsets(signature);
        let room = |bytes| if bytes == 0 { self.null() } else { self.host_room(bytes) };
        let (arguments, returned, descriptor) = (room(size), room(self.shape(signature.result).size), room(HOST_WORD));
        for ((arg, &param), offset) in args.iter().zip(&signature.params).zip(offsets) {
            self.write_host(param, self.offset(arguments, offset), arg);
        }
        give_up(args);
        self.store_words(descriptor, [self.null()]);
        let (code, captures) = (self.load_word(Kind::Pointer, data, CALL), self.word_at(data, CAPTURES));
        self.call_pointer(code, &[self.null(), returned, arguments, captures, self.null(), descriptor]);
        self.take_from_host(result, signature.result, returned)
    }

    fn captured_closure(&self, ty: TypeId, captures: Scalar) -> Value {
        Value::new(ty, &[self.load_word(Kind::Pointer, captures, CLOSURE)])
    }

    /// The `call` of the boxes that the program makes of closures of this type.
    pub fn define_boxed_call(&self, ty: TypeId, shape: ShapeId) {
        let [_host, returned, arguments, captures, reuse] = self.fixed_params();
        let Type::Function { params, result } = &self.types[ty] else { unreachable!("only a closure is called") };
        let (signature, closure) = (self.signature_of(shape), self.captured_closure(ty, captures));
        self.retain(&closure);
        // The caller may hand over its count of the box. Without it, what the closure holds may be updated in place.
        self.release_host_box(shape, reuse);
        let args = params.iter().zip(&signature.params).zip(self.boundary().argument_offsets(signature).0);
        let args: Vec<_> = args
            .map(|((&ty, &param), offset)| self.take_from_host(ty, param, self.offset(arguments, offset)))
            .collect();
        let passed = concatenate([&closure].into_iter().chain(&args));
        let value = Value { ty: *result, scalars: self.call_target(&self.closure_target(&closure), &passed) };
        self.write_host(signature.result, returned, &value);
        self.release(&value);
        self.finish(&[]);
    }

    /// Their `on_drop` or `on_copy`.
    pub fn define_count_captures(&self, ty: TypeId, change: fn(&Self, &Value)) {
        let [captures] = self.fixed_params();
        change(self, &self.captured_closure(ty, captures));
        self.finish(&[]);
    }
}
