module []

## Why bytes or code units are not text.
Utf8Problem : [
    InvalidStartByte,
    UnexpectedEndOfSequence,
    ExpectedContinuation,
    OverlongEncoding,
    CodepointTooLarge,
    EncodesSurrogateHalf,
]

is_empty : Str -> Bool
is_empty = |text| Str.count_utf8_bytes(text) == 0

compare : Str, Str -> [LT, EQ, GT]
compare = |a, b| Num.compare(Str.#order(a, b), 0)

# Building

with_capacity : U64 -> Str
with_capacity = |bytes| Str.reserve("", bytes)

with_prefix : Str, Str -> Str
with_prefix = |text, prefix| Str.concat(prefix, text)

pad_start : Str, U64, Str -> Str
pad_start = |text, width, fill| Str.concat(padding(text, width, fill), text)

pad_end : Str, U64, Str -> Str
pad_end = |text, width, fill|
    extra = padding(text, width, fill)
    Str.concat(text, extra)

padding : Str, U64, Str -> Str
padding = |text, width, fill|
    # A scalar has at most four bytes, so a long text need not be counted.
    missing = if Str.count_utf8_bytes(text) // 4 >= width then 0 else Num.sub_saturated(width, count_scalars(text))
    period = count_scalars(fill)
    if missing == 0 or period == 0 then
        ""
    else if period == 1 then
        Str.repeat(fill, missing)
    else
        Str.concat(Str.repeat(fill, missing // period), Str.#slice(fill, 0, scalar_offset(fill, 0, missing % period)))

count_scalars : Str -> U64
count_scalars = |text| Str.walk_utf8(text, 0, |count, byte| Num.add_wrap(count, Num.from_bool(starts_scalar(byte))))

# Where the scalar starts that has `skip` others between `index` and itself. There must be one.
scalar_offset : Str, U64, U64 -> U64
scalar_offset = |text, index, skip|
    starts = starts_scalar(Str.#byteAt(text, index))
    if starts and skip == 0 then index else scalar_offset(text, index + 1, skip - Num.from_bool(starts))

starts_scalar : U8 -> Bool
starts_scalar = |byte| Num.bitwise_and(byte, 0xC0) != 0x80

# Searching and cutting

contains : Str, Str -> Bool
contains = |text, part| Str.#find(text, part).1

trim : Str -> Str
trim = |text|
    start = Str.#spaceAtStart(text)
    Str.#slice(text, start, Num.sub_saturated(Num.sub_wrap(Str.count_utf8_bytes(text), start), Str.#spaceAtEnd(text)))

trim_start : Str -> Str
trim_start = |text| Str.#dropBytes(text, Str.#spaceAtStart(text))

trim_end : Str -> Str
trim_end = |text| Str.#slice(text, 0, Num.sub_wrap(Str.count_utf8_bytes(text), Str.#spaceAtEnd(text)))

drop_prefix : Str, Str -> Str
drop_prefix = |text, prefix|
    if Str.starts_with(text, prefix) then Str.#dropBytes(text, Str.count_utf8_bytes(prefix)) else text

drop_suffix : Str, Str -> Str
drop_suffix = |text, suffix|
    if Str.ends_with(text, suffix) then
        Str.#slice(text, 0, Num.sub_wrap(Str.count_utf8_bytes(text), Str.count_utf8_bytes(suffix)))
    else
        text

#dropPrefixCaseless : Str, Str -> Result Str [NotFound]
#dropPrefixCaseless = |text, prefix|
    count = Str.count_utf8_bytes(prefix)
    if count <= Str.count_utf8_bytes(text) and agree_but_for_case(text, prefix, 0) then Ok(Str.#dropBytes(text, count)) else Err(NotFound)

# From an index to the end of the prefix, which is no longer than the text.
agree_but_for_case : Str, Str, U64 -> Bool
agree_but_for_case = |text, prefix, index|
    if index < Str.count_utf8_bytes(prefix) then
        wanted = Str.#byteAt(prefix, index)
        is_letter = Num.sub_wrap(Num.bitwise_or(wanted, 0x20), 'a') < 26
        ignored = if is_letter then 0x20 else 0
        Num.bitwise_or(Str.#byteAt(text, index), ignored) == Num.bitwise_or(wanted, ignored)
        and agree_but_for_case(text, prefix, Num.add_wrap(index, 1))
    else
        Bool.true

#dropFirstBytes : Str, U64 -> Result Str [BadUtf8]
#dropFirstBytes = |text, count|
    if count >= Str.count_utf8_bytes(text) then
        Ok("")
    else if starts_scalar(Str.#byteAt(text, count)) then
        Ok(Str.#dropBytes(text, count))
    else
        Err(BadUtf8)

#dropLastBytes : Str, U64 -> Result Str [BadUtf8]
#dropLastBytes = |text, count|
    end = Num.sub_wrap(Str.count_utf8_bytes(text), count)
    if count >= Str.count_utf8_bytes(text) then
        Ok("")
    else if count == 0 or starts_scalar(Str.#byteAt(text, end)) then
        Ok(Str.#slice(text, 0, end))
    else
        Err(BadUtf8)

split_first : Str, Str -> Result { before : Str, after : Str } [NotFound]
split_first = |text, separator| split_around(text, separator, Str.#find(text, separator))

split_last : Str, Str -> Result { before : Str, after : Str } [NotFound]
split_last = |text, separator| split_around(text, separator, Str.#findLast(text, separator))

split_around : Str, Str, (U64, Bool) -> Result { before : Str, after : Str } [NotFound]
split_around = |text, separator, (start, found)|
    end = Num.add_wrap(start, Str.count_utf8_bytes(separator))
    if found then Ok({ before: Str.#slice(text, 0, start), after: Str.#dropBytes(text, end) }) else Err(NotFound)

replace_each : Str, Str, Str -> Str
replace_each = |text, pattern, replacement|
    if Str.contains(text, pattern) then Str.join_with(Str.split_on(text, pattern), replacement) else text

replace_first : Str, Str, Str -> Str
replace_first = |text, pattern, replacement| rejoin(text, Str.split_first(text, pattern), replacement)

replace_last : Str, Str, Str -> Str
replace_last = |text, pattern, replacement| rejoin(text, Str.split_last(text, pattern), replacement)

#replaceFirstNonEmpty : Str, Str, Str -> Str
#replaceFirstNonEmpty = |text, pattern, replacement|
    if Str.is_empty(pattern) then text else Str.replace_first(text, pattern, replacement)

#replaceLastNonEmpty : Str, Str, Str -> Str
#replaceLastNonEmpty = |text, pattern, replacement|
    if Str.is_empty(pattern) then text else Str.replace_last(text, pattern, replacement)

rejoin : Str, Result { before : Str, after : Str } [NotFound], Str -> Str
rejoin = |text, halves, middle|
    when halves is
        Ok({ before, after }) -> Str.join_with([before, after], middle)
        Err(NotFound) -> text

# Bytes

walk_utf8 : Str, state, (state, U8 -> state) -> state
walk_utf8 = |text, initial, step| walk_bytes_from(text, 0, initial, |state, byte, _| step(state, byte))

walk_utf8_with_index : Str, state, (state, U8, U64 -> state) -> state
walk_utf8_with_index = |text, state, step| walk_bytes_from(text, 0, state, step)

walk_bytes_from : Str, U64, state, (state, U8, U64 -> state) -> state
walk_bytes_from = |text, index, state, step|
    if index < Str.count_utf8_bytes(text) then
        walk_bytes_from(text, Num.add_wrap(index, 1), step(state, Str.#byteAt(text, index), index), step)
    else
        state

# Decoding

from_utf8 : List U8 -> Result Str [BadUtf8 { problem : Utf8Problem, index : U64 }]
from_utf8 = |bytes|
    (index, code) = Str.#utf8Problem(bytes)
    if code == 0 then Ok(Str.#fromUtf8Unchecked(bytes)) else Err(BadUtf8({ problem: utf8_problem(code), index }))

utf8_problem : U8 -> Utf8Problem
utf8_problem = |code|
    when code is
        1 -> InvalidStartByte
        2 -> UnexpectedEndOfSequence
        3 -> ExpectedContinuation
        4 -> OverlongEncoding
        5 -> EncodesSurrogateHalf
        _ -> CodepointTooLarge

from_utf16 : List U16 -> Result Str [BadUtf16 { problem : Utf8Problem, index : U64 }]
from_utf16 = |units|
    (text, index) = Str.#decodeUtf16(units, Bool.false)
    if index == List.len(units) then Ok(text) else Err(BadUtf16({ problem: EncodesSurrogateHalf, index }))

from_utf32 : List U32 -> Result Str [BadUtf32 { problem : Utf8Problem, index : U64 }]
from_utf32 = |units|
    (text, index) = Str.#decodeUtf32(units, Bool.false)
    when List.get(units, index) is
        Err(OutOfBounds) -> Ok(text)
        Ok(bad) if bad > 0x10_FFFF -> Err(BadUtf32({ problem: CodepointTooLarge, index }))
        Ok(_) -> Err(BadUtf32({ problem: EncodesSurrogateHalf, index }))

from_utf16_lossy : List U16 -> Str
from_utf16_lossy = |units| Str.#decodeUtf16(units, Bool.true).0

from_utf32_lossy : List U32 -> Str
from_utf32_lossy = |units| Str.#decodeUtf32(units, Bool.true).0

#fromUnitBytes : List U8, { width : U64, big_endian : Bool, start : U64 } -> Result Str { index : U64, unit : U32 }
#fromUnitBytes = |encoded, { width, big_endian, start }|
    (text, index, unit) = Str.#decodeUnitBytes(encoded, start, width, big_endian, Bool.false)
    if index == List.len(encoded) then Ok(text) else Err({ index, unit })

#fromUnitBytesLossy : List U8, { width : U64, big_endian : Bool, start : U64 } -> Str
#fromUnitBytesLossy = |encoded, { width, big_endian, start }| Str.#decodeUnitBytes(encoded, start, width, big_endian, Bool.true).0

# Numbers

if_parsed : (Num a, Bool) -> Result (Num a) [InvalidNumStr]
if_parsed = |(n, is_number)| if is_number then Ok(n) else Err(InvalidNumStr)

parse_narrow : Str -> Result (Int a) [InvalidNumStr]
parse_narrow = |text|
    (wide, is_number) = Str.#parseI128(text)
    when Num.#checkedCast(wide) is
        Ok(n) if is_number -> Ok(n)
        _ -> Err(InvalidNumStr)

to_i8 : Str -> Result I8 [InvalidNumStr]
to_i8 = |text| parse_narrow(text)

to_i16 : Str -> Result I16 [InvalidNumStr]
to_i16 = |text| parse_narrow(text)

to_i32 : Str -> Result I32 [InvalidNumStr]
to_i32 = |text| parse_narrow(text)

to_i64 : Str -> Result I64 [InvalidNumStr]
to_i64 = |text| parse_narrow(text)

to_u8 : Str -> Result U8 [InvalidNumStr]
to_u8 = |text| parse_narrow(text)

to_u16 : Str -> Result U16 [InvalidNumStr]
to_u16 = |text| parse_narrow(text)

to_u32 : Str -> Result U32 [InvalidNumStr]
to_u32 = |text| parse_narrow(text)

to_u64 : Str -> Result U64 [InvalidNumStr]
to_u64 = |text| parse_narrow(text)

to_i128 : Str -> Result I128 [InvalidNumStr]
to_i128 = |text| if_parsed(Str.#parseI128(text))

to_u128 : Str -> Result U128 [InvalidNumStr]
to_u128 = |text| if_parsed(Str.#parseU128(text))

to_f32 : Str -> Result F32 [InvalidNumStr]
to_f32 = |text| if_parsed(Str.#parseF32(text))

to_f64 : Str -> Result F64 [InvalidNumStr]
to_f64 = |text| if_parsed(Str.#parseF64(text))

to_dec : Str -> Result Dec [InvalidNumStr]
to_dec = |text| if_parsed(Str.#parseDec(text))
