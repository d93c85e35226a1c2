//! How generated functions call each other. Every choice of calling convention is made here.
//!
//! A function takes its parameters' scalars, and returns its results' in registers if they fit. Otherwise its first
//! parameter points to *room* for them in a caller's frame.
//!
//! # Tail calls
//!
//! The stack can grow without bound only along a cycle of tail calls, and [`roc_ir::make_loops`] leaves only the cycles
//! that pass through a closure. The calls within one are `musttail`; any other tail call is an ordinary call.
//!
//! LLVM 19 miscompiles tail calls that change the size of the arguments on the stack, so here none has any. The
//! functions on a cycle, and the code of every closure with the same results, have one *uniform* prototype: the room and
//! [`UNIFORM_WORDS`] words. Further words of arguments go through the room, which the callee reads before it does
//! anything else. The last call that was not a tail call provides the room, big enough for every call that can follow.

use crate::code::{Kind, Llvm, function_type};
use crate::flat::{Leaf, in_a_row};
use inkwell::types::FunctionType;

/// LLVM's numbers for its calling conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    C = 0,
    Fast = 8,
    /// The callee saves nearly all registers, so that a rare call costs the code around it nothing.
    ///
    /// Such a function must itself make a call of another convention. Otherwise it need not save RCX, and LLVM 19 pops
    /// into that register to align the stack.
    PreserveMost = 14,
}

/// What x86-64 returns in registers. LLVM aborts on a `musttail` call that returns more.
const RESULT_WORDS: u32 = 3;
const RESULT_FLOATS: usize = 2;

/// With the room, these fill x86-64's six registers for arguments. AArch64 has eight.
pub const UNIFORM_WORDS: usize = 5;

#[derive(Clone, Debug)]
pub struct Signature {
    pub convention: Convention,
    pub params: Vec<Kind>,
    pub results: Vec<Kind>,
    /// Only with the uniform prototype: the bytes of room that the callee's tail calls may need for their arguments.
    pub tail_room: Option<u32>,
}

impl Signature {
    pub fn new(convention: Convention, params: &[Kind], results: &[Kind]) -> Self {
        Self { convention, params: params.into(), results: results.into(), tail_room: None }
    }

    pub fn is_uniform(&self) -> bool {
        self.tail_room.is_some()
    }

    pub fn returns_by_pointer(&self) -> bool {
        let (floats, others): (Vec<Kind>, Vec<Kind>) = self.results.iter().partition(|kind| kind.is_float());
        floats.len() > RESULT_FLOATS || words(&others) > RESULT_WORDS
    }

    pub fn takes_room(&self) -> bool {
        self.is_uniform() || self.returns_by_pointer()
    }

    /// Where each result lies in the room.
    pub fn result_leaves(&self) -> Vec<Leaf> {
        in_a_row(&self.results)
    }

    /// Arguments and results share the room, since a function has read the one before it writes the other.
    pub fn room_bytes(&self) -> u32 {
        let results = if self.returns_by_pointer() { Kind::WORD.size() * words(&self.results) } else { 0 };
        self.tail_room.map_or(results, |tail_room| results.max(tail_room).max(argument_room(&self.params)))
    }

    pub fn llvm(&self, llvm: Llvm) -> FunctionType<'static> {
        let mut params = Vec::from_iter(self.takes_room().then_some(Kind::Pointer));
        params.extend(if self.is_uniform() { &[Kind::WORD; UNIFORM_WORDS] } else { &self.params[..] });
        function_type(llvm, &params, if self.returns_by_pointer() { &[] } else { &self.results })
    }
}

/// The words that scalars take, when each starts a new one.
pub fn words(kinds: &[Kind]) -> u32 {
    kinds.iter().map(|kind| kind.size().div_ceil(Kind::WORD.size())).sum()
}

/// The bytes of room that these arguments take under the uniform prototype.
pub fn argument_room(params: &[Kind]) -> u32 {
    Kind::WORD.size() * words(params).saturating_sub(UNIFORM_WORDS as u32)
}
