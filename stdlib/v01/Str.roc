Str :: [].{
	## What is wrong with bytes that are not UTF-8.
	Utf8Problem := [InvalidStartByte, UnexpectedEndOfSequence, ExpectedContinuation, OverlongEncoding, CodepointTooLarge, EncodesSurrogateHalf].{
		is_eq : _
	}

	## What is wrong with bytes that are not UTF-16.
	Utf16Problem := [UnpairedHighSurrogate, UnpairedLowSurrogate, UnexpectedEndOfSequence].{
		is_eq : _
	}

	## What is wrong with bytes that are not UTF-32.
	Utf32Problem := [CodePointTooLarge, SurrogateCodePoint, UnexpectedEndOfSequence].{
		is_eq : _
	}

	len : Str -> [LearnAboutStringsInRoc(Str)]
	len = |_| LearnAboutStringsInRoc("A string has several lengths: in bytes, in code points and in what readers see as characters. For bytes, use count_utf8_bytes. To test for no text at all, use is_empty.")

	to_str : Str -> Str
	to_str = |text| text

	iter_utf8 : Str -> Iter(U8)
	iter_utf8 = |text| Iter.{ hint: Ok(text.count_utf8_bytes()), cursor: Cursor.in_text(text, 0) }

	to_hash : Str, Hasher -> Hasher
	to_hash = |text, hasher| Derived.to_hash(text, hasher)

	from_quote : Str -> Try(Str, [BadQuotedBytes(Str)])
	from_quote = |text| Ok(text)

	from_interpolation : List(Str) -> Try((List(Str) -> Str), [InvalidInterpolation(Str)])
	from_interpolation = |pieces| Ok(
		|values| pieces.fold_with_index("", |text, piece, index| text.concat(piece).concat(values.get(index) ?? "")),
	)

	from_utf16_le : List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 })])
	from_utf16_le = |bytes| decode_utf16(bytes, { width: 2, big_endian: False, start: 0 })

	from_utf16_le_lossy : List(U8) -> Str
	from_utf16_le_lossy = |bytes| Classic.Str.#fromUnitBytesLossy(bytes, { width: 2, big_endian: False, start: 0 })

	from_utf16_be : List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 })])
	from_utf16_be = |bytes| decode_utf16(bytes, { width: 2, big_endian: True, start: 0 })

	from_utf16_be_lossy : List(U8) -> Str
	from_utf16_be_lossy = |bytes| Classic.Str.#fromUnitBytesLossy(bytes, { width: 2, big_endian: True, start: 0 })

	from_utf16_bom : List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 }), MissingByteOrderMark])
	from_utf16_bom = |bytes| decode_utf16(bytes, marked_units(bytes, 2)?)

	from_utf16_bom_lossy : List(U8) -> Try(Str, [MissingByteOrderMark])
	from_utf16_bom_lossy = |bytes| Ok(Classic.Str.#fromUnitBytesLossy(bytes, marked_units(bytes, 2)?))

	from_utf32_le : List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 })])
	from_utf32_le = |bytes| decode_utf32(bytes, { width: 4, big_endian: False, start: 0 })

	from_utf32_le_lossy : List(U8) -> Str
	from_utf32_le_lossy = |bytes| Classic.Str.#fromUnitBytesLossy(bytes, { width: 4, big_endian: False, start: 0 })

	from_utf32_be : List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 })])
	from_utf32_be = |bytes| decode_utf32(bytes, { width: 4, big_endian: True, start: 0 })

	from_utf32_be_lossy : List(U8) -> Str
	from_utf32_be_lossy = |bytes| Classic.Str.#fromUnitBytesLossy(bytes, { width: 4, big_endian: True, start: 0 })

	from_utf32_bom : List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 }), MissingByteOrderMark])
	from_utf32_bom = |bytes| decode_utf32(bytes, marked_units(bytes, 4)?)

	from_utf32_bom_lossy : List(U8) -> Try(Str, [MissingByteOrderMark])
	from_utf32_bom_lossy = |bytes| Ok(Classic.Str.#fromUnitBytesLossy(bytes, marked_units(bytes, 4)?))
}

## How units of text lie in bytes, and where the first is.
Units : { width : U64, big_endian : Bool, start : U64 }

marked_units : List(U8), U64 -> Try(Units, [MissingByteOrderMark])
marked_units = |bytes, width| match (width, bytes) {
	(2, [0xFF, 0xFE, ..]) | (4, [0xFF, 0xFE, 0, 0, ..]) => Ok({ width, big_endian: False, start: width })
	(2, [0xFE, 0xFF, ..]) | (4, [0, 0, 0xFE, 0xFF, ..]) => Ok({ width, big_endian: True, start: width })
	_ => Err(MissingByteOrderMark)
}

decode_utf16 : List(U8), Units -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 })])
decode_utf16 = |bytes, units| Try.map_err(
	Classic.Str.#fromUnitBytes(bytes, units),
	|{ index, unit }| {
		problem = if unit == U32.highest UnexpectedEndOfSequence else if unit < 0xDC00 UnpairedHighSurrogate else UnpairedLowSurrogate
		BadUtf16({ problem, index })
	},
)

decode_utf32 : List(U8), Units -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 })])
decode_utf32 = |bytes, units| Try.map_err(
	Classic.Str.#fromUnitBytes(bytes, units),
	|{ index, unit }| {
		problem = if index + 4 > bytes.len() UnexpectedEndOfSequence else if unit > 0x10_FFFF CodePointTooLarge else SurrogateCodePoint
		BadUtf32({ problem, index })
	},
)
