//! Calls and returns, by the rules of [`crate::convention`].

use super::{Body, Value, concatenate};
use crate::code::{Kind, Odds, Region, Scalar, Scalars, address_of};
use crate::convention::{Signature, UNIFORM_WORDS, words};
use crate::passes;
use crate::unit::Routine;
use inkwell::values::{CallSiteValue, LLVMTailCallKind};
use roc_ir::{FuncId, Ownership, Root};

/// Something that can be called.
pub(super) struct Target {
    pub signature: Signature,
    pub code: Scalar,
}

/// An argument from code that was written without knowing what the callee borrows.
#[derive(Clone)]
pub struct Argument {
    pub value: Value,
    /// A `Bool`: whether the caller gives up a reference.
    pub owned: Scalar,
}

impl Body<'_> {
    pub(super) fn target(&self, routine: Routine) -> Target {
        Target { signature: routine.signature(self.unit), code: address_of(self.unit.routine(routine)) }
    }

    fn room(&self) -> Option<Scalar> {
        self.function.get_first_param().filter(|_| self.signature.takes_room())
    }

    /// Where a word of the arguments lies under the uniform prototype, unless it is in a register.
    fn place_in_room(&self, room: Scalar, word: usize) -> Option<Scalar> {
        word.checked_sub(UNIFORM_WORDS).map(|index| self.offset(room, index * Kind::WORD.size() as usize))
    }

    /// The routine's parameters, without the room. They must be read before anything else is done.
    pub(super) fn params(&self) -> Scalars {
        let passed: Scalars = self.function.get_param_iter().skip(self.signature.takes_room().into()).collect();
        let Some(room) = self.room().filter(|_| self.signature.is_uniform()) else { return passed };
        let mut incoming = (0..).map(|word| match self.place_in_room(room, word) {
            Some(address) => self.load(Kind::WORD, address, Region::Unknown),
            None => passed[word],
        });
        let param = |&kind: &Kind| {
            let pieces = (0..words(&[kind])).zip(&mut incoming);
            let add = |whole, (index, word)| Some(self.with_bits(whole, kind, index * Kind::WORD.bits(), word));
            pieces.fold(None, add).expect("a scalar is at least one word")
        };
        self.signature.params.iter().map(param).collect()
    }

    /// Puts arguments into the uniform prototype, and gives the words that go in registers.
    fn pass_uniformly(&self, room: Scalar, args: &[Scalar]) -> Vec<Scalar> {
        let words_of = |&arg: &Scalar| {
            (0..words(&[Kind::of(arg)])).map(move |index| self.bits_from(arg, index * Kind::WORD.bits(), Kind::WORD))
        };
        let mut registers = vec![self.undefined(Kind::WORD); UNIFORM_WORDS];
        for (index, word) in args.iter().flat_map(words_of).enumerate() {
            match self.place_in_room(room, index) {
                Some(address) => self.store(address, word, Region::Unknown),
                None => registers[index] = word,
            }
        }
        registers
    }

    /// `room` is there exactly if the target takes it.
    fn call_raw(&self, target: &Target, room: Option<Scalar>, args: &[Scalar]) -> CallSiteValue<'static> {
        let Target { signature, code } = target;
        let mut passed = Vec::from_iter(room);
        match room.filter(|_| signature.is_uniform()) {
            Some(room) => passed.extend(self.pass_uniformly(room, args)),
            None => passed.extend(args),
        }
        self.call_site(signature.llvm(self.llvm), signature.convention as u32, *code, &passed)
    }

    pub(super) fn call_target(&self, target: &Target, args: &[Scalar]) -> Scalars {
        let signature = &target.signature;
        let call = |room| {
            let site = self.call_raw(target, signature.takes_room().then_some(room), args);
            match signature.returns_by_pointer() {
                true => self.load_results(room, &signature.result_leaves()),
                false => self.results_of(site),
            }
        };
        match signature.room_bytes() {
            0 => call(self.null()),
            bytes if self.is_cold => call(self.scratch(bytes)),
            bytes => self.with_local(bytes, call),
        }
    }

    /// Returns what the target returns. A call that lies on a cycle of tail calls must reuse the frame.
    pub(super) fn tail_call(&self, target: &Target, args: &[Scalar], reuse_frame: bool) {
        assert_eq!(target.signature.results, self.signature.results, "a tail call has its caller's results");
        if target.signature.is_uniform() && !reuse_frame {
            return self.give(&self.call_target(target, args));
        }
        let site = self.call_raw(target, self.room().filter(|_| target.signature.takes_room()), args);
        if reuse_frame {
            assert!(self.signature.is_uniform() && target.signature.is_uniform(), "a cycle has one prototype");
            site.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
            passes::protect_tail_calls(self.llvm, self.function);
        }
        self.finish(site.try_as_basic_value().basic().as_slice());
    }

    pub(super) fn give(&self, results: &[Scalar]) {
        let Some(room) = self.room().filter(|_| self.signature.returns_by_pointer()) else {
            return self.finish(results);
        };
        self.store_leaves(room, self.signature.result_leaves(), results, Region::Unknown);
        self.finish(&[]);
    }

    pub fn owned(&self, value: Value) -> Argument {
        Argument { value, owned: self.bool(true) }
    }

    pub fn borrowed(&self, value: Value) -> Argument {
        Argument { value, owned: self.bool(false) }
    }

    /// How the function holds each part of its parameters, once they are fully split.
    fn ownerships(&self, function: FuncId) -> Vec<Ownership> {
        let function = &self.unit.program.functions[function];
        let params = function.params().iter().map(|&param| &function.vars[param]);
        params.flat_map(|param| vec![param.ownership; self.types.split(&[param.ty]).len()]).collect()
    }

    /// Calls a function, retaining what it owns and we do not, and releasing what we own and it does not.
    pub fn call_adapted(&self, function: FuncId, args: &[Argument]) -> Scalars {
        let split = |arg: &Argument| {
            let (parts, owned) = (self.types.split(&[arg.value.ty]), arg.owned);
            self.deal(parts, &arg.value.scalars).into_iter().map(move |value| Argument { value, owned })
        };
        let parts: Vec<_> = args.iter().flat_map(split).zip(self.ownerships(function)).collect();
        let counted =
            |mode| parts.iter().filter(move |(arg, held)| *held == mode && self.types.is_counted(arg.value.ty));
        for (arg, _) in counted(Ownership::Owned) {
            self.when(self.not(arg.owned), Odds::Even, || self.retain(&arg.value));
        }
        let results = self
            .call_target(&self.target(Routine::Function(function)), &concatenate(args.iter().map(|arg| &arg.value)));
        for (arg, _) in counted(Ownership::Borrowed) {
            self.when(arg.owned, Odds::Even, || self.release(&arg.value));
        }
        results
    }

    pub fn define_root(&self, root: &Root) {
        let [arguments, result] = self.fixed_params();
        let tuple = self.load_value(root.arguments, arguments, Region::Unknown);
        let args: Vec<_> = self.take_fields(&tuple).into_iter().map(|value| self.owned(value)).collect();
        let scalars = self.call_adapted(root.function, &args);
        self.store_value(result, &Value { ty: root.result, scalars }, Region::Unknown);
        self.finish(&[]);
    }
}
