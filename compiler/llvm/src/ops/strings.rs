//! The steps that emitters for `Str` are written in. A short string is worked on as three words in registers: to read
//! it from memory across the stores that put it there would stall the processor.

use super::Op;
use crate::body::Value;
use crate::code::{Kind, Region, Scalar};
use crate::unit::private_constant;
use inkwell::values::InstructionOpcode as Opcode;
use roc_ir::Types;
use roc_runtime::abi::{RawList, SHORT_STR_FLAG};

pub type Words = [Scalar; 3];

const SHORT_SIZE: usize = size_of::<RawList>();

/// Where a short string's last byte starts in its last word.
const LAST_BYTE_SHIFT: u64 = 56;

impl Op<'_> {
    pub fn words(&self, text: &Value) -> Words {
        [0, 1, 2].map(|index| self.reinterpret(text.scalars[index], Kind::WORD))
    }

    pub fn byte_count(&self, text: &Value) -> Scalar {
        let [_, long_len, last] = self.words(text);
        let last_byte = self.shift_right(last, self.word(LAST_BYTE_SHIFT));
        self.select(self.is_short(text), self.and(last_byte, self.word((!SHORT_STR_FLAG).into())), long_len)
    }

    /// Whether to try a quick path for short strings. Cold code has none, so that it stays small.
    pub fn are_short(&self, texts: &[Value]) -> Scalar {
        if self.is_cold {
            return self.bool(false);
        }
        texts.iter().map(|text| self.is_short(text)).reduce(|all, next| self.and(all, next)).expect("there are texts")
    }

    /// The word that holds the byte at an index.
    pub fn word_with(&self, words: Words, index: Scalar) -> Scalar {
        let is_in = |count: u64| self.below(index, self.word(8 * count));
        self.select(is_in(1), words[0], self.select(is_in(2), words[1], words[2]))
    }

    /// The bytes of three words from `start` on, and zeros after them.
    fn shift_words(&self, [first, second, third]: Words, start: Scalar) -> Words {
        let zero = self.word(0);
        let moved = [[first, second, third], [second, third, zero], [third, zero, zero], [zero; 3]];
        let moved = moved.map(|words| self.word_with(words, start));
        let bits = self.mul(start, self.word(8));
        [0, 1, 2].map(|index| self.apply("llvm.fshr", &[moved[index + 1], moved[index], bits]))
    }

    /// The short string of `len` bytes, after which the words have only zeros.
    fn short_str(&self, [first, second, third]: Words, len: Scalar) -> Value {
        let last_byte = self.or(len, self.word(SHORT_STR_FLAG.into()));
        let last = self.or(third, self.binary(Opcode::Shl, last_byte, self.word(LAST_BYTE_SHIFT)));
        Value::new(Types::STR, &[self.reinterpret(first, Kind::Pointer), second, last])
    }

    /// A part of a short string.
    pub fn short_part(&self, text: &Value, start: Scalar, len: Scalar) -> Value {
        // The mask starts `len` bytes before the end of this table's ones.
        let table = self.llvm.const_string([[u8::MAX; SHORT_SIZE], [0; SHORT_SIZE]].as_flattened(), false);
        let table = private_constant(self.unit.module, table.into(), 1);
        let mask = self.index(table, self.sub(self.word(SHORT_SIZE as u64), len), 1);
        let words = self.shift_words(self.words(text), start);
        let masked = |index: usize| {
            self.and(words[index], self.load_unaligned(Kind::WORD, self.offset(mask, 8 * index), Region::Unknown))
        };
        self.short_str([0, 1, 2].map(masked), len)
    }

    /// The part of a short string from `start` to its end, which has `len` bytes.
    pub fn short_rest(&self, text: &Value, start: Scalar, len: Scalar) -> Value {
        let [first, second, last] = self.words(text);
        let third = self.and(last, self.word((1 << LAST_BYTE_SHIFT) - 1));
        self.short_str(self.shift_words([first, second, third], start), len)
    }

    /// Lends the address of a string's first byte, whichever form it has.
    pub fn with_bytes<T>(&self, text: &Value, work: impl FnOnce(Scalar) -> T) -> T {
        self.with_local(SHORT_SIZE as u32, |local| {
            self.store_value(local, text, Region::Unknown);
            work(self.select(self.is_short(text), local, text.scalars[0]))
        })
    }
}
