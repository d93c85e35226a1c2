// Each number type's limits.
rows! { num_limits:

Num {
    /// The lowest I8: -2^7.
    min_i8: I8;
        stdlib;
        example: "Num.sub_checked(Num.min_i8, 1) == Err(Overflow)";

    /// The highest I8: 2^7 - 1.
    max_i8: I8;
        stdlib;
        example: "Num.add_checked(Num.max_i8, 1) == Err(Overflow)";

    /// The lowest I16: -2^15.
    min_i16: I16;
        stdlib;
        example: "Num.sub_checked(Num.min_i16, 1) == Err(Overflow)";

    /// The highest I16: 2^15 - 1.
    max_i16: I16;
        stdlib;
        example: "Num.add_checked(Num.max_i16, 1) == Err(Overflow)";

    /// The lowest I32: -2^31.
    min_i32: I32;
        stdlib;
        example: "Num.sub_checked(Num.min_i32, 1) == Err(Overflow)";

    /// The highest I32: 2^31 - 1.
    max_i32: I32;
        stdlib;
        example: "Num.add_checked(Num.max_i32, 1) == Err(Overflow)";

    /// The lowest I64: -2^63.
    min_i64: I64;
        stdlib;
        example: "Num.sub_checked(Num.min_i64, 1) == Err(Overflow)";

    /// The highest I64: 2^63 - 1.
    max_i64: I64;
        stdlib;
        example: "Num.add_checked(Num.max_i64, 1) == Err(Overflow)";

    /// The lowest I128: -2^127.
    min_i128: I128;
        stdlib;
        example: "Num.sub_checked(Num.min_i128, 1) == Err(Overflow)";

    /// The highest I128: 2^127 - 1.
    max_i128: I128;
        stdlib;
        example: "Num.add_checked(Num.max_i128, 1) == Err(Overflow)";

    /// The lowest U8: 0.
    min_u8: U8;
        stdlib;
        example: "Num.sub_checked(Num.min_u8, 1) == Err(Overflow)";

    /// The highest U8: 2^8 - 1.
    max_u8: U8;
        stdlib;
        example: "Num.add_checked(Num.max_u8, 1) == Err(Overflow)";

    /// The lowest U16: 0.
    min_u16: U16;
        stdlib;
        example: "Num.sub_checked(Num.min_u16, 1) == Err(Overflow)";

    /// The highest U16: 2^16 - 1.
    max_u16: U16;
        stdlib;
        example: "Num.add_checked(Num.max_u16, 1) == Err(Overflow)";

    /// The lowest U32: 0.
    min_u32: U32;
        stdlib;
        example: "Num.sub_checked(Num.min_u32, 1) == Err(Overflow)";

    /// The highest U32: 2^32 - 1.
    max_u32: U32;
        stdlib;
        example: "Num.add_checked(Num.max_u32, 1) == Err(Overflow)";

    /// The lowest U64: 0.
    min_u64: U64;
        stdlib;
        example: "Num.sub_checked(Num.min_u64, 1) == Err(Overflow)";

    /// The highest U64: 2^64 - 1.
    max_u64: U64;
        stdlib;
        example: "Num.add_checked(Num.max_u64, 1) == Err(Overflow)";

    /// The lowest U128: 0.
    min_u128: U128;
        stdlib;
        example: "Num.sub_checked(Num.min_u128, 1) == Err(Overflow)";

    /// The highest U128: 2^128 - 1.
    max_u128: U128;
        stdlib;
        example: "Num.add_checked(Num.max_u128, 1) == Err(Overflow)";

    /// The most negative finite F32.
    min_f32: F32;
        stdlib;
        example: "Num.is_zero(Num.min_f32 + Num.max_f32)";

    /// The largest finite F32.
    max_f32: F32;
        stdlib;
        example: "Num.f32_to_bits(Num.max_f32) == 0x7F7F_FFFF";

    /// An F32 that is not a number. Its sign and payload are unspecified.
    nan_f32: F32;
        stdlib;
        example: "Num.is_nan(Num.nan_f32)";

    /// The F32 above all others.
    infinity_f32: F32;
        stdlib;
        example: "Num.infinity_f32 > Num.max_f32";

    /// The most negative finite F64.
    min_f64: F64;
        stdlib;
        example: "Num.is_zero(Num.min_f64 + Num.max_f64)";

    /// The largest finite F64.
    max_f64: F64;
        stdlib;
        example: "Num.f64_to_bits(Num.max_f64) == 0x7FEF_FFFF_FFFF_FFFF";

    /// An F64 that is not a number. Its sign and payload are unspecified.
    nan_f64: F64;
        stdlib;
        example: "Num.is_nan(Num.nan_f64)";

    /// The F64 above all others.
    infinity_f64: F64;
        stdlib;
        example: "Num.infinity_f64 > Num.max_f64";
}

}
