//! Atomic accesses, most of them to words that several threads use.

use super::{Code, Kind, Region, Scalar, built};
use inkwell::values::BasicValue;
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

impl Code<'_> {
    /// What was written before the word was, by whichever thread, can be read afterwards.
    pub fn load_acquiring(&self, kind: Kind, address: Scalar) -> Scalar {
        let value = self.load(kind, address, Region::Unknown);
        let load = value.as_instruction_value().expect("a load is never folded");
        load.set_atomic_ordering(AtomicOrdering::Acquire).expect("a word can be loaded atomically");
        value
    }

    /// Loads what a callee has just stored. LLVM merges no `unordered` loads into a vector's, which would have to wait until
    /// the separate stores had reached the cache.
    pub fn load_result(&self, kind: Kind, address: Scalar) -> Scalar {
        let value = self.load(kind, address, Region::Unknown);
        if let Some(load) = value.as_instruction_value().filter(|_| !self.is_cold && kind.size() == Kind::WORD.size()) {
            load.set_atomic_ordering(AtomicOrdering::Unordered).expect("a word can be loaded atomically");
        }
        value
    }

    /// Adds to a word, wrapping, and gives what it was.
    pub fn add_atomically(&self, address: Scalar, amount: i64) -> Scalar {
        let (address, amount) = (address.into_pointer_value(), self.word(amount.cast_unsigned()).into_int_value());
        built(self.builder.build_atomicrmw(AtomicRMWBinOp::Add, address, amount, AtomicOrdering::AcquireRelease)).into()
    }

    /// Stores a pointer if the place holds null, and says whether it did.
    pub fn publish(&self, address: Scalar, pointer: Scalar) -> Scalar {
        let (success, failure) = (AtomicOrdering::AcquireRelease, AtomicOrdering::Acquire);
        let both =
            built(self.builder.build_cmpxchg(address.into_pointer_value(), self.null(), pointer, success, failure));
        built(self.builder.build_extract_value(both, 1, ""))
    }
}
