// Text to and from bytes, code units and numbers.
rows! { str_parsing:

Str {
    /// The bytes of the text.
    to_utf8: Str -> List U8;
        uniq: own u:Str -> u:List U8;
        runtime: roc_str_to_utf8, total;
        role: reinterpret;
        example: r#"Str.to_utf8("né") == [110, 195, 169]"#;
        v01: Str.to_utf8: Str -> List(U8);

    /// `to_utf8`, for a list that does not outlive the caller's frame. That is where a short string's bytes go.
    #toUtf8InFrame: Str -> List U8;
        uniq: own Str -> List U8;
        op: StrToUtf8InFrame, guarded;

    /// The text in these bytes, with U+FFFD for each sequence that is not UTF-8.
    from_utf8_lossy: List U8 -> Str;
        uniq: own u:List U8 -> u:Str;
        runtime: roc_str_from_utf8_lossy, total;
        example: r#"Str.from_utf8_lossy([97, 255, 98]) == "a\u(FFFD)b""#;
        v01: Str.from_utf8_lossy: List(U8) -> Str;

    /// Folds the bytes into a state.
    walk_utf8: Str, state, (state, U8 -> state) -> state;
        stdlib;
        example: r#"Str.walk_utf8("AB", [], List.append) == [65, 66]"#;

    /// Folds the bytes and their indices into a state.
    walk_utf8_with_index: Str, state, (state, U8, U64 -> state) -> state;
        stdlib;
        example: r#"Str.walk_utf8_with_index("AB", [], |seen, byte, i| List.append(seen, (i, byte))) == [(0, 65), (1, 66)]"#;

    /// The text in these bytes, or where and why they are not UTF-8.
    from_utf8: List U8 -> Result Str [BadUtf8 { problem : Utf8Problem, index : U64 }];
        stdlib;
        example: "Str.from_utf8([97, 255]) == Err(BadUtf8({ problem: InvalidStartByte, index: 1 }))";
        v01: Str.from_utf8: List(U8) -> Try(Str, [BadUtf8({ problem : Str.Utf8Problem, index : U64 })]);

    /// The text in these UTF-16 units, or where one is an unpaired surrogate.
    from_utf16: List U16 -> Result Str [BadUtf16 { problem : Utf8Problem, index : U64 }];
        stdlib;
        example: r#"Str.from_utf16([0x61, 0xD83D, 0xDC26]) == Ok("a\u(1F426)")"#;

    /// The text with these code points, or where one is a surrogate or too large.
    from_utf32: List U32 -> Result Str [BadUtf32 { problem : Utf8Problem, index : U64 }];
        stdlib;
        example: r#"Str.from_utf32([0x61, 0x1F426]) == Ok("a\u(1F426)")"#;

    /// The text in these UTF-16 units, with U+FFFD for each unpaired surrogate.
    from_utf16_lossy: List U16 -> Str;
        stdlib;
        example: r#"Str.from_utf16_lossy([0xD83D, 0x61]) == "\u(FFFD)a""#;

    /// The text with these code points, with U+FFFD for each invalid one.
    from_utf32_lossy: List U32 -> Str;
        stdlib;
        example: r#"Str.from_utf32_lossy([0x11_0000, 0x61]) == "\u(FFFD)a""#;

    /// Reads a Dec: an optional `-`, digits and an optional point, with at most 18 places.
    to_dec: Str -> Result Dec [InvalidNumStr];
        stdlib;
        example: r#"Str.to_dec("-.5") == Ok(-0.5) and Str.to_dec("1e3") == Err(InvalidNumStr)"#;

    /// Reads the nearest F64, from decimal or `0x` digits with an optional exponent, or from `inf`, `infinity` or
    /// `nan`.
    to_f64: Str -> Result F64 [InvalidNumStr];
        stdlib;
        example: r#"Result.map_ok(Str.to_f64("1.5e3"), Num.to_str) == Ok("1500")"#;

    /// Reads the nearest F32, written as for `Str.to_f64`.
    to_f32: Str -> Result F32 [InvalidNumStr];
        stdlib;
        example: r#"Result.map_ok(Str.to_f32("0.1"), Num.to_str) == Ok("0.1")"#;

    /// Reads an I8, written as for `Str.to_i64`.
    to_i8: Str -> Result I8 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_i8("-0x1F") == Ok(-31) and Str.to_i8("1.5") == Err(InvalidNumStr)"#;

    /// Reads an I16, written as for `Str.to_i64`.
    to_i16: Str -> Result I16 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_i16("-0x1F") == Ok(-31) and Str.to_i16("1.5") == Err(InvalidNumStr)"#;

    /// Reads an I32, written as for `Str.to_i64`.
    to_i32: Str -> Result I32 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_i32("-0x1F") == Ok(-31) and Str.to_i32("1.5") == Err(InvalidNumStr)"#;

    /// Reads an I64: an optional sign, an optional `0x`, `0o` or `0b`, and digits, with `_` allowed between them.
    to_i64: Str -> Result I64 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_i64("-0x1F") == Ok(-31) and Str.to_i64("1.5") == Err(InvalidNumStr)"#;

    /// Reads an I128, written as for `Str.to_i64`.
    to_i128: Str -> Result I128 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_i128("-0x1F") == Ok(-31) and Str.to_i128("1.5") == Err(InvalidNumStr)"#;

    /// Reads a U8, written as for `Str.to_i64`.
    to_u8: Str -> Result U8 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_u8("2_00") == Ok(200) and Str.to_u8("-1") == Err(InvalidNumStr)"#;

    /// Reads a U16, written as for `Str.to_i64`.
    to_u16: Str -> Result U16 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_u16("2_00") == Ok(200) and Str.to_u16("-1") == Err(InvalidNumStr)"#;

    /// Reads a U32, written as for `Str.to_i64`.
    to_u32: Str -> Result U32 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_u32("2_00") == Ok(200) and Str.to_u32("-1") == Err(InvalidNumStr)"#;

    /// Reads a U64, written as for `Str.to_i64`.
    to_u64: Str -> Result U64 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_u64("2_00") == Ok(200) and Str.to_u64("-1") == Err(InvalidNumStr)"#;

    /// Reads a U128, written as for `Str.to_i64`.
    to_u128: Str -> Result U128 [InvalidNumStr];
        stdlib;
        example: r#"Str.to_u128("2_00") == Ok(200) and Str.to_u128("-1") == Err(InvalidNumStr)"#;

    /// The text in these bytes, which must be UTF-8.
    #fromUtf8Unchecked: List U8 -> Str;
        uniq: own u:List U8 -> u:Str;
        runtime: roc_str_from_utf8_unchecked, guarded;

    /// The text with U+FFFD for each bad unit, and the index of the first of those, or else the length. Without the
    /// flag, the text is only good if there is none.
    #decodeUtf16: List U16, Bool -> (Str, U64);
        uniq: borrow List U16, Bool -> (unique Str, U64);
        runtime: roc_str_decode_utf16, total;

    /// As `#decodeUtf16`.
    #decodeUtf32: List U32, Bool -> (Str, U64);
        uniq: borrow List U32, Bool -> (unique Str, U64);
        runtime: roc_str_decode_utf32, total;

    /// Where the first bad sequence starts, and what is wrong: 0 nothing, 1 InvalidStartByte, 2
    /// UnexpectedEndOfSequence, 3 ExpectedContinuation, 4 OverlongEncoding, 5 EncodesSurrogateHalf, 6
    /// CodepointTooLarge.
    #utf8Problem: List U8 -> (U64, U8);
        uniq: borrow List U8 -> (U64, U8);
        runtime: roc_str_utf8_problem, total;

    /// The number, and whether the text is one, as for `to_i64`.
    #parseI128: Str -> (I128, Bool);
        uniq: borrow Str -> (I128, Bool);
        runtime: roc_str_parse_i128, total;

    /// The number, and whether the text is one, as for `to_u64`.
    #parseU128: Str -> (U128, Bool);
        uniq: borrow Str -> (U128, Bool);
        runtime: roc_str_parse_u128, total;

    /// The number, and whether the text is one, as for `to_f32`.
    #parseF32: Str -> (F32, Bool);
        uniq: borrow Str -> (F32, Bool);
        runtime: roc_str_parse_f32, total;

    /// The number, and whether the text is one, as for `to_f64`.
    #parseF64: Str -> (F64, Bool);
        uniq: borrow Str -> (F64, Bool);
        runtime: roc_str_parse_f64, total;

    /// The number, and whether the text is one, as for `to_dec`.
    #parseDec: Str -> (Dec, Bool);
        uniq: borrow Str -> (Dec, Bool);
        runtime: roc_str_parse_dec, total;
}

}
