// Conversions between number types and to text, and each type's limits.
rows! { num_conversions:

Num {
    /// The same integer in another type, wrapped to fit.
    int_cast: Int a -> Int b;
        op: NumIntCast, total;
        example: "Num.int_cast(-1i8) == 65535u16";

    /// The nearest fraction, from any number type. Crashes if it does not fit in a Dec that is asked for.
    to_frac: Num * -> Frac *;
        op: NumToFrac, crashes;
        example: "Num.to_frac(3u8) / 2 == 1.5dec";

    /// The nearest F32, with ties to even; an infinity if it is too large.
    to_f32: Num * -> F32;
        op: NumToF32, total;
        example: r#"Num.to_str(Num.to_f32(16_777_217)) == "16777216""#;

    /// The nearest F64, with ties to even.
    to_f64: Num * -> F64;
        op: NumToF64, total;
        example: r#"Num.to_str(Num.to_f64(0.25dec)) == "0.25""#;

    /// The nearest integer, with halves going away from zero. Crashes on NaN, or if the result does not fit.
    round: Frac * -> Int *;
        op: NumRound, crashes;
        example: "Num.round(-2.5) == -3";

    /// The greatest integer that is not above it. Crashes on NaN, or if the result does not fit.
    floor: Frac * -> Int *;
        op: NumFloor, crashes;
        example: "Num.floor(-2.1) == -3";

    /// The least integer that is not below it. Crashes on NaN, or if the result does not fit.
    ceiling: Frac * -> Int *;
        op: NumCeiling, crashes;
        example: "Num.ceiling(2.1) == 3";

    /// Decimal text with no exponent. A Dec is exact and always has a point; a float has the fewest digits that read
    /// back to it.
    to_str: Num * -> Str;
        uniq: Num * -> unique Str;
        op: NumToStr, total;
        example: r#"Num.to_str(-12) == "-12" and Num.to_str(2.0dec) == "2.0" and Num.to_str(2.0f64) == "2""#;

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

    /// The F64 with these IEEE 754 bits.
    f64_from_bits: U64 -> F64;
        op: NumF64FromBits, total;
        example: r#"Num.to_str(Num.f64_from_bits(0x3FF8_0000_0000_0000)) == "1.5""#;

    /// The value times 10^18.
    without_decimal_point: Dec -> I128;
        op: NumWithoutDecimalPoint, total;
        example: "Num.without_decimal_point(1.5) == 1_500_000_000_000_000_000";

    /// The value divided by 10^18.
    with_decimal_point: I128 -> Dec;
        op: NumWithDecimalPoint, total;
        example: "Num.with_decimal_point(1_500_000_000_000_000_000) == 1.5";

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
}

}
