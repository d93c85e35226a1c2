// Conversions between number types, and to text.
rows! { num_conversions:

Num {
    /// The same integer in another type, wrapped to fit.
    int_cast: Int a -> Int b;
        op: NumIntCast, total;
        example: "Num.int_cast(-1i8) == 65535u16";
        v01: Int.to_<t>: N -> T;
            targets: Int, holding;
            doc: "The same integer as T.";
            example: "N.to_<t>(100) == 100.T";
        v01: Int.to_<t>_wrap: N -> T;
            targets: Int, not_holding or same;
            doc: "The same integer as T, wrapped to fit.";
            example: "N.to_<t>_wrap(100) == 100.T";

    /// The nearest fraction, from any number type. Crashes if it does not fit in a Dec that is asked for.
    to_frac: Num * -> Frac *;
        op: NumToFrac, crashes;
        example: "Num.to_frac(3u8) / 2 == 1.5dec";
        v01: Int-U128-I128+Dec.to_dec: N -> Dec;
            doc: "The same number as a Dec.";
            example: "N.to_dec(3) / 2 == 1.5";

    /// The nearest F32, with ties to even; an infinity if it is too large.
    to_f32: Num * -> F32;
        op: NumToF32, total;
        example: r#"Num.to_str(Num.to_f32(16_777_217)) == "16777216""#;
        v01: Int.to_f32: N -> F32;
            example: "N.to_f32(3) / 2 == 1.5";
        v01: F32.to_f32: F32 -> F32;
            example: "F32.to_f32(0.25) == 0.25";
        v01: Frac.to_f32_wrap: N -> F32;
            example: "N.to_f32_wrap(0.25) == 0.25";

    /// The nearest F64, with ties to even.
    to_f64: Num * -> F64;
        op: NumToF64, total;
        example: r#"Num.to_str(Num.to_f64(0.25dec)) == "0.25""#;
        v01: Int.to_f64: N -> F64;
            example: "N.to_f64(3) / 2 == 1.5";
        v01: F64.to_f64_wrap: F64 -> F64;
            example: "F64.to_f64_wrap(0.25) == 0.25";
        v01: Frac.to_f64: N -> F64;
            example: "N.to_f64(0.25) == 0.25";

    /// The nearest integer, with halves going away from zero. Crashes on NaN, or if the result does not fit.
    round: Frac * -> Int *;
        op: NumRound, crashes;
        example: "Num.round(-2.5) == -3";
        v01: Dec.round_to_i128: Dec -> I128;
            example: "Dec.round_to_i128(-2.5) == -3";

    /// The greatest integer that is not above it. Crashes on NaN, or if the result does not fit.
    floor: Frac * -> Int *;
        op: NumFloor, crashes;
        example: "Num.floor(-2.1) == -3";
        v01: Dec.floor_to_i128: Dec -> I128;
            example: "Dec.floor_to_i128(-2.1) == -3";

    /// The least integer that is not below it. Crashes on NaN, or if the result does not fit.
    ceiling: Frac * -> Int *;
        op: NumCeiling, crashes;
        example: "Num.ceiling(2.1) == 3";
        v01: Dec.ceiling_to_i128: Dec -> I128;
            example: "Dec.ceiling_to_i128(2.1) == 3";

    /// Decimal text with no exponent. A Dec is exact and always has a point; a float has the fewest digits that read
    /// back to it.
    to_str: Num * -> Str;
        uniq: Num * -> unique Str;
        op: NumToStr, total;
        example: r#"Num.to_str(-12) == "-12" and Num.to_str(2.0dec) == "2.0" and Num.to_str(2.0f64) == "2""#;
        v01: Int+Dec.to_str: N -> Str;
            doc: "Decimal text with no exponent. A Dec is exact and always has a point.";
            example: r#"N.to_str(12).drop_suffix(".0") == "12""#;

    /// The IEEE 754 bits of an F32.
    f32_to_bits: F32 -> U32;
        op: NumF32ToBits, total;
        example: "Num.f32_to_bits(1) == 0x3F80_0000";

    /// The IEEE 754 bits of an F64.
    f64_to_bits: F64 -> U64;
        op: NumF64ToBits, total;
        example: "Num.f64_to_bits(1) == 0x3FF0_0000_0000_0000";

    /// The F32 with these IEEE 754 bits.
    f32_from_bits: U32 -> F32;
        op: NumF32FromBits, total;
        example: r#"Num.to_str(Num.f32_from_bits(0x3FC0_0000)) == "1.5""#;
        v01: F32.from_bits: U32 -> F32;
            example: "F32.from_bits(0x3FC0_0000) == 1.5";

    /// The F64 with these IEEE 754 bits.
    f64_from_bits: U64 -> F64;
        op: NumF64FromBits, total;
        example: r#"Num.to_str(Num.f64_from_bits(0x3FF8_0000_0000_0000)) == "1.5""#;
        v01: F64.from_bits: U64 -> F64;
            example: "F64.from_bits(0x3FF8_0000_0000_0000) == 1.5";

    /// The value times 10^18.
    without_decimal_point: Dec -> I128;
        op: NumWithoutDecimalPoint, total;
        example: "Num.without_decimal_point(1.5) == 1_500_000_000_000_000_000";
        v01: Dec.to_attos: Dec -> I128;
            example: "Dec.to_attos(1.5) == 1_500_000_000_000_000_000";

    /// The value divided by 10^18.
    with_decimal_point: I128 -> Dec;
        op: NumWithDecimalPoint, total;
        example: "Num.with_decimal_point(1_500_000_000_000_000_000) == 1.5";
        v01: Dec.from_attos: I128 -> Dec;
            example: "Dec.from_attos(1_500_000_000_000_000_000) == 1.5";

    /// Decimal text with exactly that many places. A Dec rounds halves away from zero; a float rounds its exact value,
    /// ties to even.
    to_fixed: Num *, U8 -> Str;
        stdlib;
        example: r#"Num.to_fixed(3.14159, 2) == "3.14" and Num.to_fixed(2.5f64, 3) == "2.500" and Num.to_fixed(7u8, 1) == "7.0""#;

    /// 1 for true, and 0 for false.
    from_bool: Bool -> Num *;
        stdlib;
        example: "Num.from_bool(Bool.true) == 1";

    /// The nearest F32, unless the number is finite and too large for one.
    to_f32_checked: Num * -> Result F32 [OutOfBounds];
        stdlib;
        example: "Result.is_ok(Num.to_f32_checked(1e38f64)) and Result.is_err(Num.to_f32_checked(1e39f64))";

    /// The nearest F64. Every number fits, so this is always `Ok`.
    to_f64_checked: Num * -> Result F64 [OutOfBounds];
        stdlib;
        example: r#"Result.map_ok(Num.to_f64_checked(3u8), Num.to_str) == Ok("3")"#;

    /// The value times 10^18, in two's complement.
    dec_to_bits: Dec -> U128;
        stdlib;
        example: "Num.dec_to_bits(-0.000000000000000001) == Num.max_u128";

    /// The inverse of `Num.dec_to_bits`.
    dec_from_bits: U128 -> Dec;
        stdlib;
        example: "Num.dec_from_bits(500_000_000_000_000_000) == 0.5";

    /// The raw IEEE 754 fields: the exponent is biased, and the fraction has no implicit 1.
    f32_to_parts: F32 -> { sign : Bool, exponent : U8, fraction : U32 };
        stdlib;
        example: "Num.f32_to_parts(-1.5) == { sign: Bool.true, exponent: 127, fraction: 0x40_0000 }";

    /// The raw IEEE 754 fields: the exponent is biased, and the fraction has no implicit 1.
    f64_to_parts: F64 -> { sign : Bool, exponent : U16, fraction : U64 };
        stdlib;
        example: "Num.f64_to_parts(2) == { sign: Bool.false, exponent: 1024, fraction: 0 }";

    /// The F32 with these raw fields. Excess high bits are dropped.
    f32_from_parts: { sign : Bool, exponent : U8, fraction : U32 } -> F32;
        stdlib;
        example: r#"Num.to_str(Num.f32_from_parts({ sign: Bool.true, exponent: 127, fraction: 0x40_0000 })) == "-1.5""#;

    /// The F64 with these raw fields. Excess high bits are dropped.
    f64_from_parts: { sign : Bool, exponent : U16, fraction : U64 } -> F64;
        stdlib;
        example: r#"Num.to_str(Num.f64_from_parts({ sign: Bool.false, exponent: 1024, fraction: 0 })) == "2""#;

    /// The integer as an I8, wrapped to fit.
    to_i8: Int * -> I8;
        stdlib;
        example: "Num.to_i8(Num.max_u8) == -1";

    /// The integer as an I8, if it fits.
    to_i8_checked: Int * -> Result I8 [OutOfBounds];
        stdlib;
        example: "Num.to_i8_checked(7) == Ok(7) and Num.to_i8_checked(Num.max_u8) == Err(OutOfBounds)";

    /// The integer as an I16, wrapped to fit.
    to_i16: Int * -> I16;
        stdlib;
        example: "Num.to_i16(Num.max_u16) == -1";

    /// The integer as an I16, if it fits.
    to_i16_checked: Int * -> Result I16 [OutOfBounds];
        stdlib;
        example: "Num.to_i16_checked(7) == Ok(7) and Num.to_i16_checked(Num.max_u16) == Err(OutOfBounds)";

    /// The integer as an I32, wrapped to fit.
    to_i32: Int * -> I32;
        stdlib;
        example: "Num.to_i32(Num.max_u32) == -1";

    /// The integer as an I32, if it fits.
    to_i32_checked: Int * -> Result I32 [OutOfBounds];
        stdlib;
        example: "Num.to_i32_checked(7) == Ok(7) and Num.to_i32_checked(Num.max_u32) == Err(OutOfBounds)";

    /// The integer as an I64, wrapped to fit.
    to_i64: Int * -> I64;
        stdlib;
        example: "Num.to_i64(Num.max_u64) == -1";

    /// The integer as an I64, if it fits.
    to_i64_checked: Int * -> Result I64 [OutOfBounds];
        stdlib;
        example: "Num.to_i64_checked(7) == Ok(7) and Num.to_i64_checked(Num.max_u64) == Err(OutOfBounds)";

    /// The integer as an I128, wrapped to fit.
    to_i128: Int * -> I128;
        stdlib;
        example: "Num.to_i128(Num.max_u128) == -1";

    /// The integer as an I128, if it fits.
    to_i128_checked: Int * -> Result I128 [OutOfBounds];
        stdlib;
        example: "Num.to_i128_checked(7) == Ok(7) and Num.to_i128_checked(Num.max_u128) == Err(OutOfBounds)";

    /// The integer as a U8, wrapped to fit.
    to_u8: Int * -> U8;
        stdlib;
        example: "Num.to_u8(-1) == Num.max_u8";

    /// The integer as a U8, if it fits.
    to_u8_checked: Int * -> Result U8 [OutOfBounds];
        stdlib;
        example: "Num.to_u8_checked(7) == Ok(7) and Num.to_u8_checked(-1) == Err(OutOfBounds)";

    /// The integer as a U16, wrapped to fit.
    to_u16: Int * -> U16;
        stdlib;
        example: "Num.to_u16(-1) == Num.max_u16";

    /// The integer as a U16, if it fits.
    to_u16_checked: Int * -> Result U16 [OutOfBounds];
        stdlib;
        example: "Num.to_u16_checked(7) == Ok(7) and Num.to_u16_checked(-1) == Err(OutOfBounds)";

    /// The integer as a U32, wrapped to fit.
    to_u32: Int * -> U32;
        stdlib;
        example: "Num.to_u32(-1) == Num.max_u32";

    /// The integer as a U32, if it fits.
    to_u32_checked: Int * -> Result U32 [OutOfBounds];
        stdlib;
        example: "Num.to_u32_checked(7) == Ok(7) and Num.to_u32_checked(-1) == Err(OutOfBounds)";

    /// The integer as a U64, wrapped to fit.
    to_u64: Int * -> U64;
        stdlib;
        example: "Num.to_u64(-1) == Num.max_u64";

    /// The integer as a U64, if it fits.
    to_u64_checked: Int * -> Result U64 [OutOfBounds];
        stdlib;
        example: "Num.to_u64_checked(7) == Ok(7) and Num.to_u64_checked(-1) == Err(OutOfBounds)";

    /// The integer as a U128, wrapped to fit.
    to_u128: Int * -> U128;
        stdlib;
        example: "Num.to_u128(-1) == Num.max_u128";

    /// The integer as a U128, if it fits.
    to_u128_checked: Int * -> Result U128 [OutOfBounds];
        stdlib;
        example: "Num.to_u128_checked(7) == Ok(7) and Num.to_u128_checked(-1) == Err(OutOfBounds)";

    /// `to_str` of a signed integer of at most 64 bits.
    #i64ToStr: I64 -> Str;
        uniq: I64 -> unique Str;
        runtime: roc_num_i64_to_str, total;

    /// `to_str` of an unsigned integer of at most 64 bits.
    #u64ToStr: U64 -> Str;
        uniq: U64 -> unique Str;
        runtime: roc_num_u64_to_str, total;

    /// `to_str` of an I128.
    #i128ToStr: I128 -> Str;
        uniq: I128 -> unique Str;
        runtime: roc_num_i128_to_str, total;

    /// `to_str` of a U128.
    #u128ToStr: U128 -> Str;
        uniq: U128 -> unique Str;
        runtime: roc_num_u128_to_str, total;

    /// `to_str` of an F32: `-0`, `nan`, `inf` and `-inf` are spelled so.
    #f32ToStr: F32 -> Str;
        uniq: F32 -> unique Str;
        runtime: roc_num_f32_to_str, total;

    /// `to_str` of an F64: `-0`, `nan`, `inf` and `-inf` are spelled so.
    #f64ToStr: F64 -> Str;
        uniq: F64 -> unique Str;
        runtime: roc_num_f64_to_str, total;

    /// `to_str` of a Dec: no trailing zeros, but a digit on each side of the point.
    #decToStr: Dec -> Str;
        uniq: Dec -> unique Str;
        runtime: roc_num_dec_to_str, total;

    /// `to_fixed` of a float.
    #f64ToFixed: F64, U8 -> Str;
        uniq: F64, U8 -> unique Str;
        runtime: roc_num_f64_to_fixed, total;

    /// `to_fixed` of a Dec.
    #decToFixed: Dec, U8 -> Str;
        uniq: Dec, U8 -> unique Str;
        runtime: roc_num_dec_to_fixed, total;

    /// The nearest F32, with ties to even.
    #decToF32: Dec -> F32;
        runtime: roc_num_dec_to_f32, total;

    /// The nearest F64, with ties to even.
    #decToF64: Dec -> F64;
        runtime: roc_num_dec_to_f64, total;

    /// The nearest Dec. Crashes on NaN and outside Dec's range.
    #f64ToDec: F64 -> Dec;
        runtime: roc_num_f64_to_dec, crashes;

    /// The same integer in another type, if it fits.
    #checkedCast: Int a -> Result (Int b) [OutOfBounds];
        stdlib;
}

}
