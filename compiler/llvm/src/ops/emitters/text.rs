//! Emitters for `Str`. What takes a loop is in the runtime.

use crate::body::Value;
use crate::code::{Kind, Odds, Region, Scalar, Scalars};
use crate::ops::strings::Words;
use crate::ops::{Op, runtime_function};
use inkwell::IntPredicate;
use roc_ir::Types;
use roc_registry::Symbol;
use roc_registry::handle::{Bool, Borrow, I8, List, Own, Str, U, U8, U64};
use roc_runtime::abi::{RawList, SHORT_STR_CAPACITY};
use smallvec::smallvec;

pub(crate) fn str_count_utf8_bytes(op: &mut Op, text: Borrow<Str>) -> U64 {
    op.put(op.byte_count(&op.value(&text)))
}

pub(crate) fn str_to_utf8_in_frame(op: &mut Op, text: Own<Str>) -> Own<List<U8>> {
    let text = op.consume(text);
    let in_frame = || {
        let bytes = op.frame_buffer(op.result, op.byte_count(&text), size_of::<RawList>() as u32);
        for (offset, word) in (0..).step_by(Kind::WORD.size() as usize).zip(op.words(&text)) {
            op.store(op.offset(bytes.data, offset), word, op.region_of(Types::U8));
        }
        Value::from(bytes).scalars
    };
    op.own(Value {
        ty: op.result,
        scalars: op.choose(op.is_short(&text), Odds::Even, in_frame, || op.same_buffer(op.result, &text.scalars)),
    })
}

fn same_words(op: &Op, left: Words, right: Words) -> Scalar {
    let [first, second, third] = [0, 1, 2].map(|index| op.xor(left[index], right[index]));
    op.is(op.or(op.or(first, second), third), 0)
}

/// Two short strings are equal exactly when their words are, since their unused bytes are zero.
pub(crate) fn str_is_eq(op: &mut Op, left: Borrow<Str>, right: Borrow<Str>) -> Bool {
    let texts @ [left, right] = &[op.value(&left), op.value(&right)];
    let by_words = || smallvec![same_words(op, op.words(left), op.words(right))];
    let by_bytes = || {
        let may_agree = if op.is_cold { op.bool(true) } else { op.equal(op.byte_count(left), op.byte_count(right)) };
        let compare = || op.call_foreign(runtime_function(Symbol::STR_SAME_BYTES), texts, Types::BOOL).scalars;
        op.choose(may_agree, Odds::Even, compare, || smallvec![op.bool(false)])
    };
    op.put(op.choose(op.are_short(texts), Odds::Even, by_words, by_bytes)[0])
}

/// The first words that differ decide. Unused bytes are zero and the length comes last, so a prefix sorts first.
pub(crate) fn str_order(op: &mut Op, left: Borrow<Str>, right: Borrow<Str>) -> I8 {
    let texts @ [left, right] = &[op.value(&left), op.value(&right)];
    let by_words = || {
        let (left, right) = (op.words(left), op.words(right));
        let same = [0, 1].map(|index| op.equal(left[index], right[index]));
        let [left, right] = [left, right].map(|[first, second, third]| {
            let later = op.select_unpredictably(same[1], third, second);
            op.apply("llvm.bswap", &[op.select_unpredictably(same[0], later, first)])
        });
        let is_above = op.reinterpret(op.below(right, left), Kind::BYTE);
        smallvec![op.select(op.below(left, right), op.constant(Kind::BYTE, u128::MAX), is_above)]
    };
    let by_bytes = || op.call_foreign(runtime_function(Symbol::STR_ORDER_OF_BYTES), texts, op.result).scalars;
    op.put(op.choose(op.are_short(texts), Odds::Even, by_words, by_bytes)[0])
}

pub(crate) fn str_starts_with(op: &mut Op, text: Borrow<Str>, prefix: Borrow<Str>) -> Bool {
    op.put(has_at(op, &[op.value(&text), op.value(&prefix)], |_| op.word(0)))
}

/// A load of so many bytes seldom lies across two words.
const FEW_BYTES: u64 = 2;

pub(crate) fn str_ends_with(op: &mut Op, text: Borrow<Str>, suffix: Borrow<Str>) -> Bool {
    let texts @ [text, suffix] = &[op.value(&text), op.value(&suffix)];
    let len = op.byte_count(suffix);
    let is_few = |len: &u64| (1..=FEW_BYTES).contains(len) && op.known(op.is_short(suffix)) == Some(1);
    let Some(few) = op.known(len).filter(is_few) else { return op.put(has_at(op, texts, |whole| op.sub(whole, len))) };
    // To bring a few bytes from anywhere in the registers takes longer than to load them.
    let wanted = op.reinterpret(suffix.scalars[0], Kind::Int(8 * few as u32));
    let is_at = |bytes, whole| {
        op.equal(op.load_unaligned(Kind::of(wanted), op.index(bytes, op.sub(whole, len), 1), Region::Unknown), wanted)
    };
    let in_words = || if_it_fits(op, text, len, |whole| op.with_bytes(text, |bytes| is_at(bytes, whole)));
    let in_buffer = || if_it_fits(op, text, len, |whole| is_at(text.scalars[0], whole));
    op.put(op.choose(op.is_short(text), Odds::Even, in_words, in_buffer)[0])
}

/// Whether the second text occurs in the first, at the index that comes of the first's length. Each form tests its own
/// length, so that where LLVM knows the form it goes straight there.
fn has_at(op: &Op, texts @ [text, part]: &[Value; 2], start: impl Fn(Scalar) -> Scalar) -> Scalar {
    let len = op.byte_count(part);
    let by_words = || {
        let whole = op.byte_count(text);
        let agrees = same_words(op, op.words(&op.short_part(text, start(whole), len)), op.words(part));
        smallvec![op.and(op.not(op.below(whole, len)), agrees)]
    };
    let compare = |whole| {
        op.with_bytes(text, |text| {
            op.with_bytes(part, |part| op.same_bytes(op.index(text, start(whole), 1), part, len))
        })
    };
    op.choose(op.are_short(texts), Odds::Even, by_words, || if_it_fits(op, text, len, compare))[0]
}

/// False if the text has fewer than `len` bytes, and else what `test` says, given how many it has.
fn if_it_fits(op: &Op, text: &Value, len: Scalar, test: impl FnOnce(Scalar) -> Scalar) -> Scalars {
    let whole = op.byte_count(text);
    op.choose(op.below(whole, len), Odds::Even, || smallvec![op.bool(false)], || smallvec![test(whole)])
}

/// All of a short string's bytes are compared at once. A match past its end is in its padding.
pub(crate) fn str_find(op: &mut Op, text: Borrow<Str>, pattern: Borrow<Str>) -> (U64, Bool) {
    let texts @ [text, pattern] = &[op.value(&text), op.value(&pattern)];
    let by_words = || {
        let wanted = op.splat(op.reinterpret(pattern.scalars[0], Kind::BYTE), 8);
        let matches = op.words(text).map(|word| {
            let equal = op.compare_lanes(IntPredicate::EQ, op.as_lanes(word, Kind::BYTE), wanted);
            op.reinterpret(op.join_lanes(equal), Kind::WORD)
        });
        let matches = matches.into_iter().rev().reduce(|later, bits| op.or(op.mul(later, op.word(1 << 8)), bits));
        let first = op.apply("llvm.cttz", &[matches.expect("a string has words"), op.bool(false)]);
        let is_found = op.below(first, op.byte_count(text));
        smallvec![op.select(is_found, first, op.word(0)), is_found]
    };
    let by_bytes = || op.call_foreign(runtime_function(Symbol::STR_FIND_IN_BYTES), texts, op.result).scalars;
    let is_quick = op.and(op.are_short(texts), op.is(op.byte_count(pattern), 1));
    let found = if op.is_cold { by_bytes() } else { op.choose(is_quick, Odds::Even, by_words, by_bytes) };
    (op.put(found[0]), op.put(found[1]))
}

pub(crate) fn str_byte_at(op: &mut Op, text: Borrow<Str>, index: U64) -> U8 {
    let (text, index) = (op.value(&text), op.get(index));
    let in_words = || {
        let shift = op.mul(op.and(index, op.word(7)), op.word(8));
        smallvec![op.reinterpret(op.shift_right(op.word_with(op.words(&text), index), shift), Kind::BYTE)]
    };
    let in_buffer = || smallvec![op.load(Kind::BYTE, op.index(text.scalars[0], index, 1), op.region_of(Types::U8))];
    op.put(op.choose(op.is_short(&text), Odds::Even, in_words, in_buffer)[0])
}

pub(crate) fn str_slice(op: &mut Op, text: Own<Str<U>>, start: U64, len: U64) -> Own<Str<U>> {
    let (text, start, len) = (op.consume(text), op.get(start), op.get(len));
    op.own(cut(op, &text, start, len, || op.short_part(&text, start, len)))
}

pub(crate) fn str_drop_bytes(op: &mut Op, text: Own<Str<U>>, count: U64) -> Own<Str<U>> {
    let (text, start) = (op.consume(text), op.get(count));
    let len = op.sub(op.byte_count(&text), start);
    op.own(cut(op, &text, start, len, || op.short_rest(&text, start, len)))
}

/// A long part of a buffer is a view of it. The runtime takes over where a part is short, or would pin its buffer.
fn cut(op: &Op, text: &Value, start: Scalar, len: Scalar, of_words: impl FnOnce() -> Value) -> Value {
    let args = [text.clone(), Value::new(Types::U64, &[start]), Value::new(Types::U64, &[len])];
    let by_runtime = || op.call_foreign(runtime_function(Symbol::STR_SLICE_OF_BUFFER), &args, Types::STR).scalars;
    let of_buffer = || {
        let owner = op.owner(text);
        let is_long = op.below(op.word(SHORT_STR_CAPACITY as u64), len);
        let stays = op.and(is_long, op.not(op.pins(len, 1, owner, op.buffer_end(owner))));
        op.choose(
            stays,
            Odds::Even,
            || smallvec![op.index(text.scalars[0], start, 1), len, text.scalars[2]],
            by_runtime,
        )
    };
    let inline = || op.choose(op.is_short(text), Odds::Even, || of_words().scalars, of_buffer);
    Value { ty: Types::STR, scalars: if op.is_cold { by_runtime() } else { inline() } }
}
