// Each number type's limits.
rows! { num_limits:

Num {
    /// The lowest I8: -2^7.
    min_i8: I8;
        stdlib;
        example: "Num.sub_checked(Num.min_i8, 1) == Err(Overflow)";
        v01: I8.lowest: I8;
            example: "I8.lowest.minus_try(1) == Err(Overflow)";

    /// The highest I8: 2^7 - 1.
    max_i8: I8;
        stdlib;
        example: "Num.add_checked(Num.max_i8, 1) == Err(Overflow)";
        v01: I8.highest: I8;
            example: "I8.highest.plus_try(1) == Err(Overflow)";

    /// The lowest I16: -2^15.
    min_i16: I16;
        stdlib;
        example: "Num.sub_checked(Num.min_i16, 1) == Err(Overflow)";
        v01: I16.lowest: I16;
            example: "I16.lowest.minus_try(1) == Err(Overflow)";

    /// The highest I16: 2^15 - 1.
    max_i16: I16;
        stdlib;
        example: "Num.add_checked(Num.max_i16, 1) == Err(Overflow)";
        v01: I16.highest: I16;
            example: "I16.highest.plus_try(1) == Err(Overflow)";

    /// The lowest I32: -2^31.
    min_i32: I32;
        stdlib;
        example: "Num.sub_checked(Num.min_i32, 1) == Err(Overflow)";
        v01: I32.lowest: I32;
            example: "I32.lowest.minus_try(1) == Err(Overflow)";

    /// The highest I32: 2^31 - 1.
    max_i32: I32;
        stdlib;
        example: "Num.add_checked(Num.max_i32, 1) == Err(Overflow)";
        v01: I32.highest: I32;
            example: "I32.highest.plus_try(1) == Err(Overflow)";

    /// The lowest I64: -2^63.
    min_i64: I64;
        stdlib;
        example: "Num.sub_checked(Num.min_i64, 1) == Err(Overflow)";
        v01: I64.lowest: I64;
            example: "I64.lowest.minus_try(1) == Err(Overflow)";

    /// The highest I64: 2^63 - 1.
    max_i64: I64;
        stdlib;
        example: "Num.add_checked(Num.max_i64, 1) == Err(Overflow)";
        v01: I64.highest: I64;
            example: "I64.highest.plus_try(1) == Err(Overflow)";

    /// The lowest I128: -2^127.
    min_i128: I128;
        stdlib;
        example: "Num.sub_checked(Num.min_i128, 1) == Err(Overflow)";
        v01: I128.lowest: I128;
            example: "I128.lowest.minus_try(1) == Err(Overflow)";

    /// The highest I128: 2^127 - 1.
    max_i128: I128;
        stdlib;
        example: "Num.add_checked(Num.max_i128, 1) == Err(Overflow)";
        v01: I128.highest: I128;
            example: "I128.highest.plus_try(1) == Err(Overflow)";

    /// The lowest U8: 0.
    min_u8: U8;
        stdlib;
        example: "Num.sub_checked(Num.min_u8, 1) == Err(Overflow)";
        v01: U8.lowest: U8;
            example: "U8.lowest.minus_try(1) == Err(Overflow)";

    /// The highest U8: 2^8 - 1.
    max_u8: U8;
        stdlib;
        example: "Num.add_checked(Num.max_u8, 1) == Err(Overflow)";
        v01: U8.highest: U8;
            example: "U8.highest.plus_try(1) == Err(Overflow)";

    /// The lowest U16: 0.
    min_u16: U16;
        stdlib;
        example: "Num.sub_checked(Num.min_u16, 1) == Err(Overflow)";
        v01: U16.lowest: U16;
            example: "U16.lowest.minus_try(1) == Err(Overflow)";

    /// The highest U16: 2^16 - 1.
    max_u16: U16;
        stdlib;
        example: "Num.add_checked(Num.max_u16, 1) == Err(Overflow)";
        v01: U16.highest: U16;
            example: "U16.highest.plus_try(1) == Err(Overflow)";

    /// The lowest U32: 0.
    min_u32: U32;
        stdlib;
        example: "Num.sub_checked(Num.min_u32, 1) == Err(Overflow)";
        v01: U32.lowest: U32;
            example: "U32.lowest.minus_try(1) == Err(Overflow)";

    /// The highest U32: 2^32 - 1.
    max_u32: U32;
        stdlib;
        example: "Num.add_checked(Num.max_u32, 1) == Err(Overflow)";
        v01: U32.highest: U32;
            example: "U32.highest.plus_try(1) == Err(Overflow)";

    /// The lowest U64: 0.
    min_u64: U64;
        stdlib;
        example: "Num.sub_checked(Num.min_u64, 1) == Err(Overflow)";
        v01: U64.lowest: U64;
            example: "U64.lowest.minus_try(1) == Err(Overflow)";

    /// The highest U64: 2^64 - 1.
    max_u64: U64;
        stdlib;
        example: "Num.add_checked(Num.max_u64, 1) == Err(Overflow)";
        v01: U64.highest: U64;
            example: "U64.highest.plus_try(1) == Err(Overflow)";

    /// The lowest U128: 0.
    min_u128: U128;
        stdlib;
        example: "Num.sub_checked(Num.min_u128, 1) == Err(Overflow)";
        v01: U128.lowest: U128;
            example: "U128.lowest.minus_try(1) == Err(Overflow)";

    /// The highest U128: 2^128 - 1.
    max_u128: U128;
        stdlib;
        example: "Num.add_checked(Num.max_u128, 1) == Err(Overflow)";
        v01: U128.highest: U128;
            example: "U128.highest.plus_try(1) == Err(Overflow)";

    /// The most negative finite F32.
    min_f32: F32;
        stdlib;
        example: "Num.is_zero(Num.min_f32 + Num.max_f32)";
        v01: F32.lowest: F32;
            example: "F32.lowest == -F32.highest";

    /// The largest finite F32.
    max_f32: F32;
        stdlib;
        example: "Num.f32_to_bits(Num.max_f32) == 0x7F7F_FFFF";
        v01: F32.highest: F32;
            example: "(F32.highest * 2).is_infinite()";

    /// An F32 that is not a number. Its sign and payload are unspecified.
    nan_f32: F32;
        stdlib;
        example: "Num.is_nan(Num.nan_f32)";
        v01: F32.nan: F32;
            example: "F32.nan.is_nan()";

    /// The F32 above all others.
    infinity_f32: F32;
        stdlib;
        example: "Num.infinity_f32 > Num.max_f32";
        v01: F32.infinity: F32;
            example: "F32.infinity > F32.highest";

    /// The most negative finite F64.
    min_f64: F64;
        stdlib;
        example: "Num.is_zero(Num.min_f64 + Num.max_f64)";
        v01: F64.lowest: F64;
            example: "F64.lowest == -F64.highest";

    /// The largest finite F64.
    max_f64: F64;
        stdlib;
        example: "Num.f64_to_bits(Num.max_f64) == 0x7FEF_FFFF_FFFF_FFFF";
        v01: F64.highest: F64;
            example: "(F64.highest * 2).is_infinite()";

    /// An F64 that is not a number. Its sign and payload are unspecified.
    nan_f64: F64;
        stdlib;
        example: "Num.is_nan(Num.nan_f64)";
        v01: F64.nan: F64;
            example: "F64.nan.is_nan()";

    /// The F64 above all others.
    infinity_f64: F64;
        stdlib;
        example: "Num.infinity_f64 > Num.max_f64";
        v01: F64.infinity: F64;
            example: "F64.infinity > F64.highest";
}

}
