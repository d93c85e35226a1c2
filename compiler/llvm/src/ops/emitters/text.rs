//! Emitters for `Str`. What takes a loop is in the runtime.

use crate::code::{Kind, Odds};
use crate::ops::{Op, runtime_function};
use roc_ir::Types;
use roc_registry::Symbol;
use roc_registry::handle::{Bool, Borrow, Str, U8, U64};
use roc_runtime::abi::SHORT_STR_FLAG;
use smallvec::smallvec;

/// Where a short string's last byte starts in its last word.
const LAST_BYTE_SHIFT: u64 = 56;

pub(crate) fn str_count_utf8_bytes(op: &mut Op, text: Borrow<Str>) -> U64 {
    let text = op.text(text);
    let last_byte = op.shift_right(op.reinterpret(text.scalars[2], Kind::WORD), op.word(LAST_BYTE_SHIFT));
    let short_len = op.and(last_byte, op.word((!SHORT_STR_FLAG).into()));
    op.put(op.select(op.is_short(&text), short_len, text.scalars[1]))
}

/// Two short strings are equal exactly when their words are, since their unused bytes are zero.
pub(crate) fn str_is_eq(op: &mut Op, left: Borrow<Str>, right: Borrow<Str>) -> Bool {
    let texts @ [left, right] = &[op.text(left), op.text(right)];
    let by_words = || {
        let word = |scalar| op.reinterpret(scalar, Kind::WORD);
        let equal = left.scalars.iter().zip(&right.scalars).map(|(&left, &right)| op.equal(word(left), word(right)));
        smallvec![equal.reduce(|all, next| op.and(all, next)).expect("a string has words")]
    };
    let by_bytes = || op.call_foreign(runtime_function(Symbol::STR_SAME_BYTES), texts, Types::BOOL).scalars;
    let both_short = if op.is_cold { op.bool(false) } else { op.and(op.is_short(left), op.is_short(right)) };
    op.put(op.choose(both_short, Odds::Even, by_words, by_bytes)[0])
}

pub(crate) fn str_byte_at(op: &mut Op, text: Borrow<Str>, index: U64) -> U8 {
    let (text, index) = (op.text(text), op.get(index));
    let in_words = || {
        let word = |at: usize| op.reinterpret(text.scalars[at], Kind::WORD);
        let is_in = |words: u64| op.below(index, op.word(8 * words));
        let word = op.select(is_in(1), word(0), op.select(is_in(2), word(1), word(2)));
        let shift = op.mul(op.and(index, op.word(7)), op.word(8));
        smallvec![op.reinterpret(op.shift_right(word, shift), Kind::BYTE)]
    };
    let in_buffer = || smallvec![op.load(Kind::BYTE, op.index(text.scalars[0], index, 1), op.region_of(Types::U8))];
    op.put(op.choose(op.is_short(&text), Odds::Even, in_words, in_buffer)[0])
}
