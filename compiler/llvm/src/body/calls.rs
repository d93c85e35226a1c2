//! Calls and returns, by the rules of [`crate::convention`].

use super::{Body, Value, concatenate};
use crate::code::{Kind, Odds, Region, Scalar, Scalars, address_of};
use crate::convention::Signature;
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

    fn call_raw(&self, target: &Target, result_pointer: Option<Scalar>, args: &[Scalar]) -> CallSiteValue<'static> {
        let Target { signature, code } = target;
        let mut passed = Vec::from_iter(result_pointer);
        for &arg in args {
            if signature.passes_in_halves(Kind::of(arg)) {
                passed.extend([0, 64].map(|shift| self.bits_from(arg, shift, Kind::WORD)));
            } else {
                passed.push(arg);
            }
        }
        self.call_site(signature.llvm(self.llvm), signature.convention as u32, *code, &passed)
    }

    pub(super) fn call_target(&self, target: &Target, args: &[Scalar]) -> Scalars {
        if !target.signature.returns_by_pointer() {
            return self.results_of(self.call_raw(target, None, args));
        }
        let call = |room| {
            self.call_raw(target, Some(room), args);
            self.load_leaves(room, target.signature.result_leaves(), Region::Unknown)
        };
        let bytes = target.signature.result_bytes();
        if self.is_cold { call(self.scratch(bytes)) } else { self.with_local(bytes, call) }
    }

    fn result_pointer(&self) -> Option<Scalar> {
        self.function.get_first_param().filter(|_| self.signature.returns_by_pointer())
    }

    /// Returns what the target returns. `reuse_frame` is [`crate::convention::TailCycles::joins`].
    pub(super) fn tail_call(&self, target: &Target, args: &[Scalar], reuse_frame: bool) {
        assert_eq!(target.signature.results, self.signature.results, "a tail call has its caller's results");
        let site = self.call_raw(target, self.result_pointer(), args);
        if reuse_frame {
            site.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
        }
        self.finish(site.try_as_basic_value().basic().as_slice());
    }

    pub(super) fn give(&self, results: &[Scalar]) {
        let Some(room) = self.result_pointer() else { return self.finish(results) };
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
