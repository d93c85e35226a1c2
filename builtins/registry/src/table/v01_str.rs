// The methods of Roc 0.1's strings that classic lacks, or has with another meaning.
rows! { v01_str:

Str {
    /// What follows the prefix, which may differ in the case of A to Z.
    #dropPrefixCaseless: Str, Str -> Result Str [NotFound];
        stdlib;
        v01: Str.drop_prefix_caseless_ascii: Str, Str -> Try(Str, [NotFound]);
            example: r#""Host: a".drop_prefix_caseless_ascii("host: ") == Ok("a")"#;

    /// Without that many bytes at the start, unless that cuts a character.
    #dropFirstBytes: Str, U64 -> Result Str [BadUtf8];
        stdlib;
        v01: Str.drop_first_bytes: Str, U64 -> Try(Str, [BadUtf8]);
            example: r#""éa".drop_first_bytes(2) == Ok("a") and "éa".drop_first_bytes(1) == Err(BadUtf8)"#;

    /// Without that many bytes at the end, unless that cuts a character.
    #dropLastBytes: Str, U64 -> Result Str [BadUtf8];
        stdlib;
        v01: Str.drop_last_bytes: Str, U64 -> Try(Str, [BadUtf8]);
            example: r#""aé".drop_last_bytes(2) == Ok("a") and "aé".drop_last_bytes(1) == Err(BadUtf8)"#;

    /// Replaces the first occurrence of the second text by the third. An empty pattern changes nothing.
    #replaceFirstNonEmpty: Str, Str, Str -> Str;
        stdlib;
        v01: Str.replace_first: Str, Str, Str -> Str;
            example: r#""a-b-c".replace_first("-", "+") == "a+b-c""#;

    /// Replaces the last occurrence of the second text by the third. An empty pattern changes nothing.
    #replaceLastNonEmpty: Str, Str, Str -> Str;
        stdlib;
        v01: Str.replace_last: Str, Str, Str -> Str;
            example: r#""a-b-c".replace_last("-", "+") == "a-b+c""#;

    /// The text in UTF-16 or UTF-32 units of `width` bytes, from `start` on, or else the first bad unit. One that the
    /// end cuts off is the highest U32.
    #fromUnitBytes: List U8, { width : U64, big_endian : Bool, start : U64 } -> Result Str { index : U64, unit : U32 };
        stdlib;

    /// `#fromUnitBytes`, with U+FFFD for each bad unit.
    #fromUnitBytesLossy: List U8, { width : U64, big_endian : Bool, start : U64 } -> Str;
        stdlib;

    /// As `#decodeUtf16`, for the bytes from an index on, in units of a width that may be big-endian. It gives the bad
    /// unit too.
    #decodeUnitBytes: List U8, U64, U64, Bool, Bool -> (Str, U64, U32);
        uniq: borrow List U8, U64, U64, Bool, Bool -> (unique Str, U64, U32);
        runtime: roc_str_decode_unit_bytes, guarded;
}

v01 Str {
    /// Not a length, but advice on which length to ask for.
    len: Str -> [LearnAboutStringsInRoc(Str)];
        example: r#"match "a".len() { LearnAboutStringsInRoc(advice) => advice.contains("count_utf8_bytes") }"#;

    /// The text itself.
    to_str: Str -> Str;
        example: r#""a".to_str() == "a""#;

    /// The bytes in order.
    iter_utf8: Str -> Iter(U8);
        example: r#"List.from_iter("aé".iter_utf8()) == [97, 0xC3, 0xA9]"#;

    /// Feeds the bytes.
    to_hash: Str, Hasher -> Hasher;
        example: r#"{
    Key := Str.{
        is_eq : _
        to_hash = |Key.(value), hasher| Str.to_hash(value, hasher)
    }
    Set.single(Key.("ab")).contains(Key.("a".concat("b")))
}"#;

    /// What a string literal calls. It is always `Ok`.
    from_quote: Str -> Try(Str, [BadQuotedBytes(Str)]);
        example: r#"Str.from_quote("a") == Ok("a")"#;

    /// What a literal with `${}` calls, on its fixed pieces. The function that it gives puts the values between them.
    from_interpolation: List(Str) -> Try((List(Str) -> Str), [InvalidInterpolation(Str)]);
        example: r#"Str.from_interpolation(["<", ">"]).map_ok(|fill| fill(["a"])) == Ok("<a>")"#;

    /// The text in these bytes of little-endian UTF-16, or the offset of the first problem.
    from_utf16_le: List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 })]);
        example: r#"Str.from_utf16_le([0x61, 0]) == Ok("a")"#;

    /// `from_utf16_le`, with U+FFFD for each bad unit and for bytes left over.
    from_utf16_le_lossy: List(U8) -> Str;
        example: r#"Str.from_utf16_le_lossy([0x61, 0, 7]) == "a\u(FFFD)""#;

    /// The text in these bytes of big-endian UTF-16, or the offset of the first problem.
    from_utf16_be: List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 })]);
        example: r#"Str.from_utf16_be([0, 0x61]) == Ok("a")"#;

    /// `from_utf16_be`, with U+FFFD for each bad unit and for bytes left over.
    from_utf16_be_lossy: List(U8) -> Str;
        example: r#"Str.from_utf16_be_lossy([0, 0x61, 7]) == "a\u(FFFD)""#;

    /// The text in these bytes of UTF-16, which start with a byte order mark. Offsets count the mark.
    from_utf16_bom: List(U8) -> Try(Str, [BadUtf16({ problem : Str.Utf16Problem, index : U64 }),
            MissingByteOrderMark]);
        example: r#"Str.from_utf16_bom([0xFF, 0xFE, 0x61, 0]) == Ok("a")"#;

    /// `from_utf16_bom`, with U+FFFD for each bad unit and for bytes left over.
    from_utf16_bom_lossy: List(U8) -> Try(Str, [MissingByteOrderMark]);
        example: r#"Str.from_utf16_bom_lossy([0xFF, 0xFE, 0, 0xD8]) == Ok("\u(FFFD)")"#;

    /// The text in these bytes of little-endian UTF-32, or the offset of the first problem.
    from_utf32_le: List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 })]);
        example: r#"Str.from_utf32_le([0x61, 0, 0, 0]) == Ok("a")"#;

    /// `from_utf32_le`, with U+FFFD for each bad unit and for bytes left over.
    from_utf32_le_lossy: List(U8) -> Str;
        example: r#"Str.from_utf32_le_lossy([0x61, 0, 0, 0, 7]) == "a\u(FFFD)""#;

    /// The text in these bytes of big-endian UTF-32, or the offset of the first problem.
    from_utf32_be: List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 })]);
        example: r#"Str.from_utf32_be([0, 0, 0, 0x61]) == Ok("a")"#;

    /// `from_utf32_be`, with U+FFFD for each bad unit and for bytes left over.
    from_utf32_be_lossy: List(U8) -> Str;
        example: r#"Str.from_utf32_be_lossy([0, 0, 0, 0x61, 7]) == "a\u(FFFD)""#;

    /// The text in these bytes of UTF-32, which start with a byte order mark. Offsets count the mark.
    from_utf32_bom: List(U8) -> Try(Str, [BadUtf32({ problem : Str.Utf32Problem, index : U64 }),
            MissingByteOrderMark]);
        example: r#"Str.from_utf32_bom([0xFF, 0xFE, 0, 0, 0x61, 0, 0, 0]) == Ok("a")"#;

    /// `from_utf32_bom`, with U+FFFD for each bad unit and for bytes left over.
    from_utf32_bom_lossy: List(U8) -> Try(Str, [MissingByteOrderMark]);
        example: r#"Str.from_utf32_bom_lossy([0xFF, 0xFE, 0, 0, 0, 0xD8, 0, 0]) == Ok("\u(FFFD)")"#;
}

}
