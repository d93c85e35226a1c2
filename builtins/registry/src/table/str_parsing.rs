// Text to and from bytes, code units and numbers.
rows! { str_parsing:

Str {
    /// The bytes of the text.
    to_utf8: Str -> List U8;
        uniq: own u:Str -> u:List U8;
        runtime: roc_str_to_utf8, total;
        example: r#"Str.to_utf8("né") == [110, 195, 169]"#;

    /// The text in these bytes, with U+FFFD for each sequence that is not UTF-8.
    from_utf8_lossy: List U8 -> Str;
        uniq: own u:List U8 -> u:Str;
        runtime: roc_str_from_utf8_lossy, total;
        example: r#"Str.from_utf8_lossy([97, 255, 98]) == "a\u(FFFD)b""#;

    /// The text in these bytes, which must be UTF-8.
    #fromUtf8Unchecked: List U8 -> Str;
        uniq: own u:List U8 -> u:Str;
        runtime: roc_str_from_utf8_unchecked, guarded;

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
